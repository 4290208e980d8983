"""The options and the error handling that the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from lcr import GameError, Rules, ThreeWilds
from lcr.cli.language import say

Chips = Annotated[int, typer.Option(metavar="N", help="Chips that each player starts with.")]
Wild = Annotated[bool, typer.Option("--wild", help="One dot on each die takes a chip.")]
ThreeWildsDo = Annotated[
    ThreeWilds | None,
    typer.Option(
        case_sensitive=False,
        help="Three wilds take three chips (the default), take the pot, or win. Implies --wild.",
    ),
]
DotToWin = Annotated[
    bool, typer.Option("--dot-to-win", help="The last holder must roll only dots to win.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed repeats the dice.")]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where tables are kept, instead of your data folder."),
]

PORT = 5270  # 527 spells LCR on a phone's keypad, and the 0 stands for a dot


def data_folder(given: Path | None) -> Path:
    from lcr.cli.data_folder import default_folder

    return given or default_folder()


def rules_from(chips: int, wild: bool, three_wilds: ThreeWilds | None, dot_to_win: bool) -> Rules:
    return Rules(
        chips=chips,
        wild=wild or three_wilds is not None,
        three_wilds=three_wilds or "steal",
        dot_to_win=dot_to_win,
    )


@contextmanager
def refusals() -> Iterator[None]:
    """Print any `GameError` as one message on standard error, and exit with status 2."""
    try:
        yield
    except GameError as error:
        typer.echo(say("cli.error", message=error.sentence(say)), err=True)
        raise typer.Exit(2) from None
