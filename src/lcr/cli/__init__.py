"""The `lcr` command. Each subcommand imports its heavy parts only when it runs."""

import atexit
import gc
import sys
from io import TextIOWrapper
from typing import Annotated

import typer
from colorama import just_fix_windows_console

from lcr.cli.language import say
from lcr.cli.odds.command import odds
from lcr.cli.play.command import play
from lcr.cli.pocket import pocket
from lcr.cli.serve.command import serve
from lcr.cli.tables.command import tables

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve)
app.command()(play)
app.command()(odds)
app.command()(tables)
app.command()(pocket)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"lcr {version('left-center-right')}")
        raise typer.Exit


@app.callback()
def _lcr(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Left Center Right, the family dice game."""


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Windows gives files and pipes a code page, which lacks most of the world's names.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            # A stray byte or line end must not end the evening.
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    just_fix_windows_console()  # the classic one prints escape codes until it is told to obey them
    atexit.register(gc.freeze)  # or the last collection walks all of Numba, for 0.3 s
    try:
        app(prog_name="lcr")
    except OSError as error:
        sys.exit(say("cli.error", message=error))
