"""The `lcr pocket` command, which builds the edition that runs entirely in a browser."""

from pathlib import Path
from typing import Annotated

import typer

from lcr.cli import options
from lcr.cli.language import say


def pocket(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write the pocket edition: the whole game as static files, for phones and tablets.

    It needs Node and npm, and the internet once.
    """
    from lcr.pocket.build import build

    typer.echo(say("build.starting"), err=True)
    with options.refusals():
        size = build(folder)
    print(say("build.done", folder=folder, megabytes=size / 1e6))
