"""What `lcr odds` prints: bars and sentences for people, JSON and CSV for programs."""

import csv
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from math import ceil, floor, log10, sqrt
from textwrap import fill
from typing import NamedTuple

import msgspec
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from lcr.narration import count, duration, listed
from lcr.odds import Length, Odds, percent, when_compiling
from lcr.odds.answer import Z95, known_decimals
from lcr.odds.question import Question

SECONDS_A_ROLL = 10
DECIMALS = 3
BAR = 18
SEATS_IN_A_SENTENCE = 8
SEATS_IN_A_CELL = 3
WORTH_A_BAR_SECONDS = 0.4

_THREE_WILDS = {"steal": "", "pot": " (three take the pot)", "win": " (three win)"}
_COLUMNS = ["no_winner", "rolls", "turns", "method", "games", "error"]


class Finding(NamedTuple):
    question: Question
    odds: Odds


@contextmanager
def working(tables: int) -> Iterator[Callable[[float], None]]:
    """Say when kernels compile, and on a terminal show how many tables are done."""
    console = Console(stderr=True, highlight=False)
    columns = "Working out the odds", BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=tables, visible=False)

    @cache
    def tell_once() -> None:
        console.print("Compiling the odds for this computer. That takes a few seconds, once.")

    def progress(done: float) -> None:
        bar.update(task, completed=done, visible=(bar.tasks[0].elapsed or 0) > WORTH_A_BAR_SECONDS)

    with bar, when_compiling(tell_once):
        yield progress


def print_json(findings: list[Finding]) -> None:
    for question, odds in findings:
        asked = {"players": question.players, "position": question.stacks, "die": question.die}
        print(msgspec.json.encode(asked | msgspec.structs.asdict(odds)).decode())


def print_csv(findings: list[Finding]) -> None:
    rows = csv.writer(sys.stdout, lineterminator="\n")
    rows.writerow(["players", "seat", "chips", "win", *_COLUMNS])
    for question, odds in findings:
        shared = [getattr(odds, column) for column in _COLUMNS]
        for seat, (chips, win) in enumerate(zip(question.stacks, odds.win, strict=True), 1):
            rows.writerow([question.players, seat, chips, win, *shared])


def show_table(finding: Finding, length: Length, *, dealt: bool) -> None:
    """One table's seats as bars, and what they mean in sentences."""
    question, odds = finding
    console = Console(highlight=False)
    start = f"{count(question.rules.chips, 'chip')} each" if dealt else "from this position"
    _say(console, f"{question.players} players, {start}, {_rules(question)}. Seat 1 rolls first.")
    if question.over:
        _say(console, f"This round is over: only seat {odds.best[0] + 1} has chips, and has won.")
        return

    fair = (1 - odds.no_winner) / question.players
    # Differences that the error could explain never fill the scale.
    scale = max(5 * odds.error, *(abs(chance - fair) for chance in odds.win))
    table = _table("Seat", *([] if dealt else ["Chips"]), "Wins")
    share = percent(fair, odds.error_of(odds.no_winner) / question.players, DECIMALS)
    table.add_column(f"{'less':>{BAR - 1}} | more than a fair {share}", no_wrap=True)
    for seat, (chips, chance) in enumerate(zip(question.stacks, odds.win, strict=True), 1):
        bar = _bar(round(BAR * (chance - fair) / scale), plain=console.options.ascii_only)
        shown = percent(chance, odds.error, DECIMALS)
        table.add_row(str(seat), *([] if dealt else [str(chips)]), shown, bar)
    console.print("", table, "")

    if len(odds.best) == question.players:
        _say(console, "The seats are too close to call.")
    else:
        _say(console, _rank("best", odds.best, odds), _rank("worst", odds.worst, odds))
    if question.rules.dot_to_win:
        _say(console, f"Nobody wins {_no_winner(odds)} of rounds.")
    rolls = _mean(odds.rolls, length.deviation, odds.games)
    turns = _mean(odds.turns, length.turns_deviation, odds.games)
    _say(
        console,
        f"On average {'a round takes' if dealt else 'it goes on for'} {rolls} rolls, "
        f"or {turns} turns counting skipped players.",
    )
    minutes = duration(length.short * SECONDS_A_ROLL, length.long * SECONDS_A_ROLL)
    _say(
        console,
        f"Eight in ten take about {_rough(length.short)} to {_rough(length.long)} rolls: "
        f"{minutes} at {SECONDS_A_ROLL} seconds a roll.",
    )
    if odds.games:
        games = f"{odds.games:,} game" + "s" * (odds.games > 1)
        _say(console, f"Simulated from {games}: ±{_points(odds)} points at 95% confidence.")
    else:
        _say(console, f"Exact: every chance is within 1e{ceil(log10(odds.error))}.")


def show_comparison(findings: list[Finding], lengths: list[Length]) -> None:
    """Tables of several sizes, one to a row."""
    console, first = Console(highlight=False), findings[0].question
    _say(console, f"{count(first.rules.chips, 'chip')} each, {_rules(first)}. Seat 1 rolls first.")
    nobody = ["Nobody\nwins"] * first.rules.dot_to_win
    seats = "Best\nseat", "wins", "Worst\nseat", "wins"
    table = _table("Players", *seats, *nobody, "Rolls", "Minutes", "Error")
    for (question, odds), length in zip(findings, lengths, strict=True):
        minutes = (rolls * SECONDS_A_ROLL / 60 for rolls in (length.short, length.long))
        table.add_row(
            str(question.players),
            *_seats(odds.best, odds),
            *_seats(odds.worst, odds),
            *(_no_winner(odds) for _ in nobody),
            _mean(odds.rolls, length.deviation, odds.games),
            "–".join(map(_rough, minutes)),
            f"±{_points(odds)}" if odds.games else "exact",
        )
    console.print("", table, "")
    _say(
        console,
        "Rolls are the mean.",
        f"Minutes cover eight rounds in ten, at {SECONDS_A_ROLL} seconds a roll.",
    )
    if any(odds.games for _, odds in findings):
        _say(
            console,
            "A simulation's error is in percentage points, at 95% confidence.",
            "Several seats, or a question mark, mean that it is too close to call.",
        )


def _say(console: Console, *sentences: str) -> None:
    console.out(fill(" ".join(sentences), console.width))


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _rules(question: Question) -> str:
    rules, parts = question.rules, []
    if rules.wild:
        parts.append("Wild" + _THREE_WILDS[rules.three_wilds])
    if sorted(question.die) != sorted(rules.die):
        parts.append(f"the die “{question.die}”")
    if rules.dot_to_win:
        parts.append("dot to win")
    if question.pot:
        parts.append(f"{question.pot} in the pot")
    return ", ".join(parts) or "classic rules"


def _bar(cells: int, *, plain: bool) -> Text:
    block, axis = "#|" if plain else "█│"
    return Text.assemble(((block * -cells).rjust(BAR), "red"), axis, (block * cells, "green"))


def _rank(what: str, seats: tuple[int, ...], odds: Odds) -> str:
    numbers = [str(seat + 1) for seat in sorted(seats)]
    if len(seats) == 1:
        chance = percent(odds.win[seats[0]], odds.error, DECIMALS)
        return f"Seat {numbers[0]} is the {what}, with {chance}."
    among = (
        f"seats {listed(numbers)}" if len(seats) <= SEATS_IN_A_SENTENCE else f"{len(seats)} seats"
    )
    return f"The {what} is too close to call between {among}."


def _seats(seats: tuple[int, ...], odds: Odds) -> tuple[str, str]:
    numbers = (
        "/".join(str(seat + 1) for seat in sorted(seats)) if len(seats) <= SEATS_IN_A_CELL else "?"
    )
    return numbers, percent(odds.win[seats[0]], odds.error, 2)


def _no_winner(odds: Odds) -> str:
    return percent(odds.no_winner, odds.error_of(odds.no_winner), 2)


def _mean(mean: float, deviation: float, games: int | None) -> str:
    error = Z95 * deviation / sqrt(games) if games else 0
    decimals = known_decimals(error, 1)
    return f"{mean:,.{decimals}f}" if decimals >= 0 else f"{mean:,.0f}±{error:,.0f}"


def _points(odds: Odds) -> str:
    return f"{100 * odds.error:.2g}"


def _rough(number: float) -> str:
    """A whole number with two significant digits, as befits a small sample."""
    return f"{round(number, min(0, 1 - floor(log10(max(1, number))))):,.0f}"
