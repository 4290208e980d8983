"""From the options to a seated table."""

import os
import shutil
import sys
from contextlib import suppress
from random import Random
from typing import Annotated

import typer

from lcr import BadRules, BadStake, Evening, GameError, Join, Numbering, Terms, read_stake
from lcr.cli import options
from lcr.cli.language import say
from lcr.cli.play.output import JsonLines, Output, Sentences
from lcr.cli.play.prompts import ask, ask_yes, tell
from lcr.cli.play.turns import Turns
from lcr.dice import LUCK
from lcr.names import bot_name
from lcr.rules import MAX_PLAYERS, MIN_PLAYERS

NARROWEST_BOARD = 40


def play(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The players, clockwise.")
    ] = None,
    bots: Annotated[int, typer.Option(metavar="N", help="Seat this many bots as well.")] = 0,
    chips: options.Chips = 3,
    wild: options.Wild = False,
    three_wilds: options.ThreeWildsDo = None,
    dot_to_win: options.DotToWin = False,
    first: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who starts. Otherwise lots are drawn.")
    ] = None,
    first_to: Annotated[
        int | None, typer.Option(metavar="N", help="Play until somebody has won N rounds.")
    ] = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", help="Play N rounds.")] = None,
    stake: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="What a chip is worth, such as 0.25 or €1.")
    ] = None,
    dice: Annotated[
        Numbering | None,
        typer.Option(help="Type in real dice. These numbers stand for L, C and R."),
    ] = None,
    seed: options.Seed = None,
    auto: Annotated[
        bool, typer.Option("--auto", help="Never wait for Enter, and make every choice.")
    ] = False,
    odds: Annotated[
        bool, typer.Option("--odds", help="Show everyone's chances after each move.")
    ] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="Only sentences, as for a screen reader.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")] = False,
) -> None:
    """Play an evening in the terminal."""
    with options.refusals():
        if not 0 <= bots <= MAX_PLAYERS:
            raise BadRules("play.bad_bots", most=MAX_PLAYERS, given=bots)
        if stake == "":
            raise BadStake("play.empty_stake")
        terms = Terms(
            rules=options.rules_from(chips, wild, three_wilds, dot_to_win),
            stake=read_stake(stake or ""),
            first_to=first_to,
            rounds=1 if auto and first_to is None and rounds is None else rounds,
            real_dice=dice is not None,
        )
        evening = Evening.of(_split(",".join(names or [])), terms)
        if not evening.players and bots < MIN_PLAYERS and not auto:
            _with_bots(evening, bots)  # refuse a stake with bots before anyone types a name
            evening = _ask_names(evening)
        evening = _with_bots(evening, bots)
        if not auto and sys.stdin.isatty():
            with suppress(EOFError):
                evening = _offer_bots(evening)
        luck = LUCK if seed is None else Random(seed)
        turns = Turns(evening, _output(json, plain), luck, dice, auto)
        if odds:
            from lcr.cli.play.live_odds import LiveOdds

            turns.odds = LiveOdds()
        turns.play(first)


def _output(json: bool, plain: bool) -> Output:
    if json:
        return JsonLines()
    if plain or not sys.stdout.isatty() or os.getenv("NO_COLOR") or os.getenv("TERM") == "dumb":
        return Sentences()
    if shutil.get_terminal_size().columns < NARROWEST_BOARD:
        return Sentences()
    from lcr.cli.play.colour import Colour

    return Colour()


def _split(typed: str) -> list[str]:
    return [name for name in typed.replace(";", ",").split(",") if name.strip()]


def _ask_names(evening: Evening) -> Evening:
    tell(say("play.who"))
    with suppress(EOFError):
        while typed := ask(say("play.next_name", number=len(evening.players) + 1)):
            try:
                evening = evening.replay(map(Join, _split(typed)))
                if " " in typed and len(_split(typed)) == 1:
                    tell(say("play.one_player", player=evening.players[-1]))
            except GameError as error:
                tell(error.sentence(say))
    return evening


def _with_bots(evening: Evening, bots: int) -> Evening:
    for _ in range(bots):
        evening, _events = evening.play(Join(bot_name(evening.players), bot=True))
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
