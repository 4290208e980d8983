"""Sets up the players of a terminal game: reads names, adds bots or seats, and shares purses."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import list2cmdline

from lcr import Evening, GameError, Join, SharePurse
from lcr.cli.language import say
from lcr.cli.prompts import ask, ask_yes, explain, tell
from lcr.game.names import bot_name, second_names
from lcr.game.rules import MIN_PLAYERS
from lcr.words.name_lists import Names, Unclear, read_arguments, read_names, split


def named(arguments: Sequence[str], auto: bool) -> Names:
    """The players whom the command line names."""
    try:
        return read_arguments(arguments, say)
    except Unclear as unclear:
        return _which(unclear, arguments, may_ask=not auto)


def seat(evening: Evening, *, bots: int, purses: list[str], two_seats: bool, auto: bool) -> Evening:
    """Fill the table, and prompt for players if the command line did not name enough."""
    already = len(evening.players)
    if not already and bots < MIN_PLAYERS and not auto:
        # This trial raises an error now if bots are not allowed, before anyone has typed names.
        _with_bots(evening, bots)
        evening = _ask_names(evening)
    evening = _with_bots(evening, bots)
    if not (auto or two_seats) and sys.stdin.isatty():
        with suppress(EOFError):
            evening = _offer_bots(evening)
    evening = _with_purses(evening, purses)
    if len(evening.players) == 2 and not evening.has_bots:
        if two_seats:
            return _with_second_seats(evening)
        raise _too_few(evening, prompted=evening.players[already:])
    if two_seats:
        raise GameError("table.two_people_only")
    return evening


def _which(unclear: Unclear, literal: Sequence[str], may_ask: bool = True) -> Names:
    """Ask a person which reading they meant. A script gets the literal one, if there is one."""
    readings = {str(n): each for n, each in enumerate(unclear.readings, 1)}
    if may_ask and sys.stdin.isatty():
        tell(say("ask.which_names"))
        for number, reading in readings.items():
            label = say("ask.these_names", count=len(reading), players=unclear.brief(reading))
            tell(f"  {number}) {label}")
        with suppress(EOFError):
            while (typed := ask(say("play.which_reading")).rstrip(".)") or "1") not in readings:
                pass
            return readings[typed]
    elif tuple(literal) in unclear.readings:
        return tuple(literal)
    raise GameError("play.unclear_names", message=unclear.sentence(say))


def _ask_names(evening: Evening) -> Evening:
    tell(say("play.who"))
    with suppress(EOFError):
        while typed := ask(say("play.next_name", number=len(evening.players) + 1)):
            try:
                evening = evening.replay(map(Join, players := _on_a_line(typed)))
                if len(players) == 1 and " " in players[0]:
                    tell(say("play.one_player", player=evening.players[-1]))
            except GameError as error:
                explain(error)
    return evening


def _on_a_line(typed: str) -> Names:
    try:
        return read_names(typed, say)
    except Unclear as unclear:
        return _which(unclear, [typed])


def _with_bots(evening: Evening, bots: int) -> Evening:
    for _ in range(bots):
        evening, _events = evening.play(Join(bot_name(evening.players, say), bot=True))
    return evening


def _with_purses(evening: Evening, purses: list[str]) -> Evening:
    for purse in purses:
        holder, _, others = purse.replace(":", "=").partition("=")
        if not split(others):
            raise GameError("play.bad_purse", typed=purse[:40])
        evening = evening.replay(SharePurse(name, holder) for name in split(others))
    return evening


def _with_second_seats(evening: Evening) -> Evening:
    for name, second in second_names(evening.players, evening.players).items():
        evening = evening.replay([Join(second), SharePurse(second, evening.ledger.purse_of(name))])
    return evening


def _offer_bots(evening: Evening) -> Evening:
    if not (missing := evening.players_missing):
        return evening
    if not evening.terms.allows_bots:
        tell(say("play.no_bots"))
        return _ask_names(evening)
    if ask_yes(say("play.add_bots", count=missing), default=True):
        return _with_bots(evening, missing)
    return evening


def _too_few(evening: Evening, prompted: Names) -> GameError:
    """The refusal for two people. Its commands repeat theirs, with any names typed at a prompt."""
    program = os.getenv("LCR_STARTED_AS", "lcr").split("\n")
    quoted = list2cmdline if sys.platform == "win32" else shlex.join
    command = quoted([*program, *sys.argv[1:], *prompted])
    seats, bot = f"{command} --two-seats", f"{command} --bots 1"
    if evening.terms.allows_bots:
        return GameError("play.two_people", seats=seats, bot=bot)
    return GameError("play.two_people_with_a_stake", seats=seats)
