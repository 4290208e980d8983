"""What `lcr odds` prints: bars and sentences for people, JSON and CSV for programs."""

import csv
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from textwrap import fill
from typing import NamedTuple

import msgspec
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from lcr.chances.forecast import REAL_DICE_SECONDS
from lcr.cli.language import say
from lcr.odds import Length, Odds, percent, when_compiling
from lcr.odds.question import Question
from lcr.words.narration import variants
from lcr.words.odds import mean, no_winner, points, report, rough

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
    columns = say("report.working"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=tables, visible=False)

    @cache
    def tell_once() -> None:
        console.print(say("odds.compiling"))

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
    console, rules = Console(highlight=False), _rules(question)
    heading = "report.from_deal" if dealt else "report.from_position"
    _print(console, say(heading, players=question.players, count=question.rules.chips, rules=rules))
    if question.over:
        _print(console, say("report.over", seat=odds.best[0] + 1))
        return

    # Differences that the error could explain never fill the scale.
    scale = max(5 * odds.error, *(abs(chance - odds.fair) for chance in odds.win))
    table = _table(
        say("report.seat"), *([] if dealt else [say("report.chips")]), say("report.wins")
    )
    share = percent(odds.fair, odds.error_of(odds.no_winner) / question.players, DECIMALS)
    less, more = say("report.less"), say("report.more", share=share)
    table.add_column(f"{less:>{BAR - 1}} | {more}", no_wrap=True)
    for seat, (chips, chance) in enumerate(zip(question.stacks, odds.win, strict=True), 1):
        bar = _bar(round(BAR * (chance - odds.fair) / scale), plain=console.options.ascii_only)
        shown = percent(chance, odds.error, DECIMALS)
        table.add_row(str(seat), *([] if dealt else [str(chips)]), shown, bar)
    console.print("", table, "")
    for line in report(odds, length, say, decimals=DECIMALS, dealt=dealt):
        _print(console, line)


def show_comparison(findings: list[Finding], lengths: list[Length]) -> None:
    """Tables of several sizes, one to a row."""
    console, first = Console(highlight=False), findings[0].question
    _print(console, say("report.comparison", count=first.rules.chips, rules=_rules(first)))
    nobody = ["report.nobody"] * first.rules.dot_to_win
    seats = "report.best", "report.its_wins", "report.worst", "report.its_wins"
    headings = "report.players", *seats, *nobody, "report.rolls", "report.minutes", "report.error"
    table = _table(*map(say, headings))
    for (question, odds), length in zip(findings, lengths, strict=True):
        table.add_row(
            str(question.players),
            *_seats(odds.best, odds),
            *_seats(odds.worst, odds),
            *(no_winner(odds) for _ in nobody),
            mean(odds.rolls, length.deviation, odds.games),
            "–".join(rough(seconds / 60) for seconds in length.seconds(REAL_DICE_SECONDS)),
            f"±{points(odds)}" if odds.games else say("report.exact"),
        )
    console.print("", table, "")
    _print(console, say("report.about_lengths", pace=REAL_DICE_SECONDS))
    if any(odds.games for _, odds in findings):
        _print(console, say("report.about_errors"))


def _print(console: Console, paragraph: str) -> None:
    console.out(fill(paragraph, console.width))


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _rules(question: Question) -> str:
    parts = variants(question.rules, say)
    if sorted(question.die) != sorted(question.rules.die):
        parts.append(say("report.die", die=question.die))
    if question.pot:
        parts.append(say("report.pot", pot=question.pot))
    return ", ".join(parts) or say("report.classic")


def _bar(cells: int, *, plain: bool) -> Text:
    block, axis = "#|" if plain else "█│"
    return Text.assemble(((block * -cells).rjust(BAR), "red"), axis, (block * cells, "green"))


def _seats(seats: tuple[int, ...], odds: Odds) -> tuple[str, str]:
    numbers = (
        "/".join(str(seat + 1) for seat in sorted(seats)) if len(seats) <= SEATS_IN_A_CELL else "?"
    )
    return numbers, percent(odds.win[seats[0]], odds.error, 2)
