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
from lcr.words import odds as words

DECIMALS = 3
BAR = 18
SEATS_IN_A_CELL = 3
WORTH_A_BAR_SECONDS = 0.4


class Finding(NamedTuple):
    question: Question
    odds: Odds


@contextmanager
def working(tables: int) -> Iterator[Callable[[float], None]]:
    """Show progress on standard error, and yield a function to report how many tables are done.

    The progress bar appears only on a terminal. A message says when Numba has to compile.
    """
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
        print(msgspec.json.encode(asked | msgspec.to_builtins(odds)).decode())


def print_csv(findings: list[Finding]) -> None:
    rows = [
        {"players": row["players"], "seat": row["seat"], "chips": chips} | row
        for question, odds in findings
        for chips, row in zip(question.stacks, odds.rows(), strict=True)
    ]
    table = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
    table.writeheader()
    table.writerows(rows)


def show_table(finding: Finding, length: Length, *, dealt: bool) -> None:
    """Print the odds for one game: charts of the chances and the lengths, and then a summary."""
    question, odds = finding
    console, rules = Console(highlight=False), question.rules
    asked = words.question(
        question.players, rules, say, die=question.die, pot=question.pot, dealt=dealt
    )
    _print(console, asked)
    if question.over:
        _print(console, say("report.over", seat=odds.best[0] + 1))
        return
    plain = console.options.ascii_only
    console.print("", _chances(finding, dealt=dealt, plain=plain), "")
    console.print(_histogram(length, plain=plain), "")
    for line in words.report(odds, length, say, decimals=DECIMALS, dealt=dealt):
        _print(console, line)


def _chances(finding: Finding, *, dealt: bool, plain: bool) -> Table:
    question, odds = finding

    def shown(chances: tuple[float, ...]) -> list[str]:
        return [say.figure(percent(chance, odds.error, DECIMALS)) for chance in chances]

    columns = {"report.seat": [str(seat + 1) for seat in range(question.players)]}
    if not dealt:
        columns["report.chips"] = list(map(str, question.stacks))
    columns["report.wins"] = shown(odds.win)
    if odds.best_play:
        columns["report.best_play"] = shown(odds.best_play)
    table = _table(*map(say, columns))
    share = percent(odds.fair, odds.error_of(odds.no_winner) / question.players, DECIMALS)
    less, more = say("report.less"), say("report.more", share=say.figure(share))
    table.add_column(f"{less:>{BAR - 1}} | {more}", no_wrap=True)
    # The scale is at least five times the error, so that mere noise is never drawn as a long bar.
    scale = max(5 * odds.error, *(abs(chance - odds.fair) for chance in odds.win))
    for chance, *cells in zip(odds.win, *columns.values(), strict=True):
        table.add_row(*cells, _bar(round(BAR * (chance - odds.fair) / scale), plain=plain))
    return table


def _histogram(length: Length, *, plain: bool) -> Table:
    table = _table(say("report.rolls"), say("report.rounds"))
    most = max(bar.share for bar in length.histogram)
    for bar, cells in zip(length.histogram, words.histogram(length, say), strict=True):
        blocks = ("#" if plain else "█") * round(2 * BAR * bar.share / most)
        table.add_row(*cells, Text(blocks, "cyan"))
    return table


def show_comparison(findings: list[Finding], lengths: list[Length]) -> None:
    """Print a comparison with one row for each number of players."""
    console, first = Console(highlight=False), findings[0].question
    rules = words.rules_of(first.rules, first.die, first.pot, say)
    _print(console, say("report.comparison", count=first.rules.chips, rules=rules))
    nobody = ["report.nobody"] * first.rules.dot_to_win
    gain = ["report.gain"] * bool(findings[0].odds.best_play)
    seats = "report.best", "report.its_wins", "report.worst", "report.its_wins"
    rest = "report.rolls", "report.minutes", "report.error"
    table = _table(*map(say, ("report.players", *seats, *nobody, *gain, *rest)))
    for (question, odds), length in zip(findings, lengths, strict=True):
        figures = (
            str(question.players),
            *_seats(odds.best, odds),
            *_seats(odds.worst, odds),
            *(odds.nobody_shown(2) for _ in nobody),
            *(words.gain(odds) for _ in gain),
            words.mean(odds.rolls, length.deviation, odds.games),
            "–".join(words.rough(seconds / 60) for seconds in length.seconds(REAL_DICE_SECONDS)),
            f"±{words.points(odds)}" if odds.games else say("report.exact"),
        )
        table.add_row(*map(say.figure, figures))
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


def _bar(cells: int, *, plain: bool) -> Text:
    block, axis = "#|" if plain else "█│"
    return Text.assemble(((block * -cells).rjust(BAR), "red"), axis, (block * cells, "green"))


def _seats(seats: tuple[int, ...], odds: Odds) -> tuple[str, str]:
    numbers = (
        "/".join(str(seat + 1) for seat in sorted(seats)) if len(seats) <= SEATS_IN_A_CELL else "?"
    )
    return numbers, percent(odds.win[seats[0]], odds.error, 2)
