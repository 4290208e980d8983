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

from lcr.narration import REAL_DICE_SECONDS, count, duration, variants
from lcr.odds import Length, Odds, percent, when_compiling
from lcr.odds.answer import Z95, known_decimals
from lcr.odds.question import Question
from lcr.odds.telling import rank_seats

DECIMALS = 3
BAR = 18
SEATS_IN_A_CELL = 3
WORTH_A_BAR_SECONDS = 0.4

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

    _say(console, rank_seats(odds, DECIMALS))
    if question.rules.dot_to_win:
        _say(console, f"Nobody wins {_no_winner(odds)} of rounds.")
    rolls = _mean(odds.rolls, length.deviation, odds.games)
    turns = _mean(odds.turns, length.turns_deviation, odds.games)
    _say(
        console,
        f"On average {'a round takes' if dealt else 'it goes on for'} {rolls} rolls, "
        f"or {turns} turns counting skipped players.",
    )
    minutes = duration(length.short * REAL_DICE_SECONDS, length.long * REAL_DICE_SECONDS)
    _say(
        console,
        f"Eight in ten take about {_rough(length.short)} to {_rough(length.long)} rolls: "
        f"{minutes} at {REAL_DICE_SECONDS} seconds a roll.",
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
        minutes = (rolls * REAL_DICE_SECONDS / 60 for rolls in (length.short, length.long))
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
        f"Minutes cover eight rounds in ten, at {REAL_DICE_SECONDS} seconds a roll.",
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
    parts = variants(question.rules)
    if sorted(question.die) != sorted(question.rules.die):
        parts.append(f"the die “{question.die}”")
    if question.pot:
        parts.append(f"{question.pot} in the pot")
    return ", ".join(parts) or "classic rules"


def _bar(cells: int, *, plain: bool) -> Text:
    block, axis = "#|" if plain else "█│"
    return Text.assemble(((block * -cells).rjust(BAR), "red"), axis, (block * cells, "green"))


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
