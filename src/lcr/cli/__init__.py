"""The `lcr` command. Each subcommand delays its slow imports until it runs, to start quickly."""

import atexit
import gc
import sys
from io import TextIOWrapper
from pathlib import Path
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


def _version() -> str:
    import tomllib
    from importlib.metadata import version

    # run.py starts the game from its source, which has no installed metadata.
    source = Path(__file__).parents[2]
    if source.name == "src" and (file := source.with_name("pyproject.toml")).exists():
        return str(tomllib.loads(file.read_text("utf-8"))["project"]["version"])
    return version("left-center-right")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lcr {_version()}")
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
            # On Windows, files and pipes default to a legacy code page that cannot encode most
            # non-Latin names, so use UTF-8 for everything but a terminal.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            # Replace undecodable bytes and accept any line ending, so that neither crashes a game.
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    # Windows' classic console shows colour codes as text unless it is switched to ANSI mode.
    just_fix_windows_console()
    # Skip the final garbage collection, which would spend 0.3 s scanning Numba's objects.
    atexit.register(gc.freeze)
    try:
        app(prog_name="lcr")
    except OSError as error:
        sys.exit(say("cli.error", message=error))
