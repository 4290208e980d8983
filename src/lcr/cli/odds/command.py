"""The `lcr odds` command, which parses its options, computes the odds and prints them."""

import re
from typing import Annotated, Literal

import typer

from lcr import GameError
from lcr.cli.options import Chips, DotToWin, Seed, ThreeWildsDo, Wild, refusals, rules_from
from lcr.game.rules import CLASSIC

USUAL_PLAYERS = "6"

_RANGE = re.compile(r"(\d{1,9})(?:\s*(?:-|–|—|\.{2,3}|to)\s*(\d{1,9}))?")
_THOUSANDS = re.compile(r"\d{1,3}([,.'_\s])\d{3}(\1\d{3})*")
_ERROR = re.compile(r"±?\s*(\d*[.,]?\d+(?:[eE][-+]?\d{1,3})?)\s*(%?)")


def odds(
    players: Annotated[
        str | None,
        typer.Option(
            metavar="N",
            help=f"How many play, or a range to compare, such as 3-12.  [default: {USUAL_PLAYERS}]",
        ),
    ] = None,
    position: Annotated[
        str | None,
        typer.Option(metavar="STACKS", help="Everyone's chips from the next to roll, as in 2,3,1."),
    ] = None,
    pot: Annotated[
        int, typer.Option(metavar="N", help="Chips in the pot, for when three wilds take it.")
    ] = 0,
    chips: Chips = CLASSIC.chips,
    wild: Wild = False,
    three_wilds: ThreeWildsDo = None,
    dot_to_win: DotToWin = False,
    die: Annotated[
        str | None,
        typer.Option(metavar="FACES", help="Another die: six of L, C, R and a dot, as in LLCCRR."),
    ] = None,
    method: Annotated[
        Literal["exact", "simulation"] | None,
        typer.Option(case_sensitive=False, help="By default, exact where that is quick."),
    ] = None,
    games: Annotated[
        str | None, typer.Option(metavar="N", help="Simulate exactly this many games.")
    ] = None,
    error: Annotated[
        str | None,
        typer.Option(metavar="E", help="Work until every chance is within this, such as 1e-5."),
    ] = None,
    best_play: Annotated[
        bool,
        typer.Option("--best-play", help="With Wild, add each seat's chance if it chooses best."),
    ] = False,
    seed: Seed = None,
    threads: Annotated[
        int | None, typer.Option(metavar="N", help="Threads for a simulation. By default, all.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print a JSON line for each table.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print a CSV row for each seat.")] = False,
) -> None:
    """Work out each seat's chance of winning, and how long a round takes."""
    with refusals():
        from lcr import odds as engine
        from lcr.cli.odds import report
        from lcr.odds.question import Question

        if json and csv:
            raise GameError("cli.json_and_csv")
        if position is not None and (players is not None or chips != CLASSIC.chips):
            raise GameError("cli.position_and_players")
        rules = rules_from(chips, wild, three_wilds, dot_to_win)
        tables: range | list[tuple[int, ...]]
        if position is None:
            tables = read_players(USUAL_PLAYERS if players is None else players)
        else:
            tables = [read_position(position)]
        count = None if games is None else read_games(games)
        within = None if error is None else read_error(error)
        questions = [Question.of(table, rules, pot, die) for table in tables]

        findings: list[report.Finding] = []
        lengths: list[engine.Length] = []
        with report.working(len(questions)) as progress:
            # Start with the most players, so that a question that is too large is refused before
            # time is spent on the smaller ones.
            for question in reversed(questions):
                answer = engine.odds(
                    question.stacks,
                    rules,
                    pot=pot,
                    die=die,
                    method=method,
                    games=count,
                    error=within,
                    best_play=best_play,
                    seed=seed,
                    threads=threads,
                    progress=lambda done: progress(len(findings) + done),
                )
                findings.insert(0, report.Finding(question, answer))
                if not json and not csv:
                    lengths.insert(0, engine.length(question.stacks, rules, pot=pot, die=die))

    if json:
        report.print_json(findings)
    elif csv:
        report.print_csv(findings)
    elif len(findings) > 1:
        report.show_comparison(findings, lengths)
    else:
        report.show_table(findings[0], lengths[0], dealt=position is None)


def read_players(typed: str) -> range:
    if not (match := _RANGE.fullmatch(typed.strip().casefold())):
        raise GameError("cli.bad_players", typed=typed)
    fewest, most = sorted(map(int, match.groups(match[1])))
    return range(fewest, most + 1)


def read_position(typed: str) -> tuple[int, ...]:
    stacks = re.split(r"\s*[,;/]\s*|\s+", typed.strip().strip("[](),; "))
    if len(stacks) < 2:
        raise GameError("cli.too_few_stacks", typed=typed)
    for stack in stacks:
        if not stack:
            raise GameError("cli.missing_stack", typed=typed)
        if not re.fullmatch(r"\d{1,9}", stack):
            raise GameError("cli.bad_stack", typed=stack)
    return tuple(map(int, stacks))


def read_games(typed: str) -> int:
    number = typed.strip()
    if grouped := _THOUSANDS.fullmatch(number):
        number = number.replace(grouped[1], "")
    if not re.fullmatch(r"\d{1,20}(\.\d+)?([eE]\+?\d\d?)?", number) or float(number) % 1:
        raise GameError("cli.bad_games", typed=typed)
    return int(float(number))


def read_error(typed: str) -> float:
    if not (match := _ERROR.fullmatch(typed.strip())):
        raise GameError("cli.bad_error", typed=typed)
    return float(match[1].replace(",", ".")) / (100 if match[2] else 1)
