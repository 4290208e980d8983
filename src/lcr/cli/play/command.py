"""The `lcr play` command: it reads the options, seats the players or resumes, and starts play."""

import os
import shutil
import sys
from contextlib import ExitStack
from random import Random
from typing import Annotated

import typer

from lcr import (
    Agree,
    BadRules,
    BadStake,
    Deal,
    Evening,
    GameError,
    NoOdds,
    Numbering,
    Round,
    SharePurse,
    Terms,
    auto_move,
    read_numbering,
    read_stake,
)
from lcr.cli import options
from lcr.cli.language import say
from lcr.cli.play.output import JsonLines, Output, Sentences
from lcr.cli.play.seating import named, seat
from lcr.cli.play.turns import Turns
from lcr.cli.prompts import tell
from lcr.game.dice import LUCK
from lcr.game.rules import CLASSIC, MAX_PLAYERS
from lcr.table import actions
from lcr.table.changes import Change
from lcr.table.options import Options
from lcr.table.state import THE_TERMINAL, Table
from lcr.words.amounts import has_decimal_comma

NARROWEST_BOARD = 40


def play(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The players, clockwise.")
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Each argument is one name, just as it is typed.")
    ] = False,
    bots: Annotated[int, typer.Option(metavar="N", help="Seat this many bots as well.")] = 0,
    two_seats: Annotated[
        bool, typer.Option("--two-seats", help="Two people take two seats each.")
    ] = False,
    chips: options.Chips = CLASSIC.chips,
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
        str | None,
        typer.Option(metavar="AMOUNT", help="What a chip is worth, such as 0.25, €1 or candy."),
    ] = None,
    cash: Annotated[
        bool, typer.Option("--cash", help="The chips are the real money, so nobody ever owes.")
    ] = False,
    purse: Annotated[
        list[str] | None,
        typer.Option(metavar="PAYER=NAMES", help="Such as Grandpa=Lily,Tom. Repeatable."),
    ] = None,
    dice: Annotated[
        str | None,
        typer.Option(
            metavar="NUMBERS", help="Type in real dice. Give the numbers for L, C and R, as in 456."
        ),
    ] = None,
    score_only: Annotated[
        bool, typer.Option("--score-only", help="Just keep the score: ask only who won each round.")
    ] = False,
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
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on with the latest unfinished evening.")
    ] = False,
    data: options.Data = None,
) -> None:
    """Play an evening in the terminal."""
    with options.refusals(), ExitStack() as stack:
        if not 0 <= bots <= MAX_PLAYERS:
            raise BadRules("play.bad_bots", most=MAX_PLAYERS, given=bots)
        if stake == "":
            raise BadStake("play.empty_stake")
        if score_only and (dice is not None or first is not None or odds):
            raise BadRules("play.score_alone")
        numbering = None if dice is None else read_numbering(dice)
        terms = Terms(
            rules=options.rules_from(chips, wild, three_wilds, dot_to_win),
            stake=read_stake(stake or "", comma=has_decimal_comma(say)),
            first_to=first_to,
            rounds=1 if auto and first_to is None and rounds is None else rounds,
            real_dice=dice is not None,
            cash=cash,
            score_only=score_only,
        )
        unasked = Terms(rounds=1 if auto else None)
        says_nothing = (
            not (names or bots or two_seats or first or purse or rounds) and terms == unasked
        )
        if resume and not says_nothing:
            raise GameError("play.resume_alone")
        evening = Evening.of((names or ()) if exact else named(names or (), auto), terms)

        # Only people's evenings are saved. A script that runs --auto may still have a terminal
        # as its input, so there the output must be a terminal too.
        in_person = sys.stdin.isatty() and (sys.stdout.isatty() or not auto)
        journal = resumed = deal = None
        if in_person or resume:
            from lcr.cli.play import saving

            journal = stack.enter_context(saving.journal_in(options.data_folder(data), resume))
            if journal and (resume or (says_nothing and not auto)):
                resumed = saving.unfinished(journal, ask_first=not resume)

        luck = LUCK if seed is None else Random(seed)
        output = _output(json, plain, slow_dice=in_person and not auto)
        saved: saving.SavedEvening | None
        if resumed:
            saved, table = resumed
            output.judge.hear(saved.events())
        else:
            evening = seat(evening, bots=bots, purses=purse or [], two_seats=two_seats, auto=auto)
            deal = _first_deal(evening, first, luck)
            opening = _open_table(evening, numbering)
            table = opening[-1].table
            saved = saving.SavedEvening.begin(journal, opening) if journal else None
        turns = Turns(table, output, luck, auto, saved=saved if in_person else None)
        if odds:
            try:
                from lcr.cli.play.live_odds import LiveOdds

                turns.odds = LiveOdds()
            except NoOdds as error:
                tell(error.sentence(say))
        turns.play(deal)


def _first_deal(evening: Evening, first: str | None, luck: Random) -> actions.Action | None:
    """The evening's first move, if it has one. It is tried now, before anything is saved."""
    if evening.terms.score_only:
        Round.deal(evening.players, evening.terms.rules)
        return None
    deal = auto_move(evening, luck) if first is None else Deal(first)
    evening.play(deal)
    return deal


def _open_table(evening: Evening, numbering: Numbering | None) -> list[Change]:
    """The changes that make a new table with this evening's terms, players and purses."""
    steps: list[actions.Action] = [
        actions.Open.marked(THE_TERMINAL),
        actions.SetOptions(Options(numbering=numbering)),
        Agree(evening.terms),
        *(actions.Sit(seat.name, None if seat.bot else THE_TERMINAL) for seat in evening.seats),
        *(SharePurse(*pair) for pair in evening.ledger.holders.items()),
    ]
    table, changes = Table(), []
    for action in steps:
        changes.append(change := Change.of(table, THE_TERMINAL, action))
        table = change.table
    return changes


def _output(json: bool, plain: bool, *, slow_dice: bool) -> Output:
    if json:
        return JsonLines()
    if plain or not sys.stdout.isatty() or os.getenv("NO_COLOR") or os.getenv("TERM") == "dumb":
        return Sentences()
    if shutil.get_terminal_size().columns < NARROWEST_BOARD:
        return Sentences()
    from lcr.cli.play.colour import Colour

    return Colour(slow_dice)
