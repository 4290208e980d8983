"""Sets up the players of a terminal game: asks for names, adds bots and shares purses."""

import sys
from contextlib import suppress

from lcr import Evening, GameError, Join, SharePurse
from lcr.cli.language import say
from lcr.cli.prompts import ask, ask_yes, explain, tell
from lcr.game.names import bot_name, split
from lcr.game.rules import MIN_PLAYERS


def seat(evening: Evening, bots: int, auto: bool) -> Evening:
    """Add the bots, and prompt for players if the command line did not name enough."""
    if not evening.players and bots < MIN_PLAYERS and not auto:
        # This trial raises an error now if bots are not allowed, before anyone has typed names.
        _with_bots(evening, bots)
        evening = _ask_names(evening)
    evening = _with_bots(evening, bots)
    if not auto and sys.stdin.isatty():
        with suppress(EOFError):
            evening = _offer_bots(evening)
    return evening


def share_purses(evening: Evening, purses: list[str]) -> Evening:
    for purse in purses:
        holder, _, others = purse.replace(":", "=").partition("=")
        if not split(others):
            raise GameError("play.bad_purse", typed=purse[:40])
        evening = evening.replay(SharePurse(name, holder) for name in split(others))
    return evening


def _ask_names(evening: Evening) -> Evening:
    tell(say("play.who"))
    with suppress(EOFError):
        while typed := ask(say("play.next_name", number=len(evening.players) + 1)):
            try:
                evening = evening.replay(map(Join, split(typed)))
                if " " in typed and len(split(typed)) == 1:
                    tell(say("play.one_player", player=evening.players[-1]))
            except GameError as error:
                explain(error)
    return evening


def _with_bots(evening: Evening, bots: int) -> Evening:
    for _ in range(bots):
        evening, _events = evening.play(Join(bot_name(evening.players, say), bot=True))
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
