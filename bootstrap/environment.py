"""Keeps the virtual environment in .venv up to date. It holds the dependencies, not the game."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
import venv
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from bootstrap import installers
from bootstrap.installers import ENV, PINS, PYTHON, ROOT

SOURCE = ROOT / "src"
LOCK = ROOT / ".cache/set-up.lock"
UNFINISHED = ENV / "unfinished"
"""A file that marks a new environment until its first set-up has succeeded."""

_NO_CONNECTION = "NewConnectionError|NameResolutionError|ConnectTimeoutError|ReadTimeoutError"


class Packages(NamedTuple):
    """Requirements that are installed together, and then recorded in a stamp file."""

    purpose: str
    requirements: list[str]

    def are_installed(self) -> bool:
        return self._stamp.exists() and self._stamp.read_bytes() == self._wanted()

    def record(self) -> None:
        self._stamp.write_bytes(self._wanted())

    @property
    def _stamp(self) -> Path:
        return ENV / f"{self.purpose}.stamp"

    def _wanted(self) -> bytes:
        return "\n".join(self.requirements).encode() + (ROOT / PINS).read_bytes()


def install(purpose: Literal["game", "tests"]) -> bool:
    """Install whatever `purpose` lacks. Return whether it lacked more than optional packages."""
    needed, optional = _packages_for(purpose)
    ready = _is_usable() and needed.are_installed()
    if ready and optional.are_installed():
        return False
    try:
        with _one_at_a_time():
            _set_up(needed, optional)
    except subprocess.CalledProcessError as error:
        sys.exit(_explain(error.output))
    except (OSError, sqlite3.Error, ValueError) as error:
        if not ready:  # a folder that has become read-only can still play without the odds
            sys.exit(f"The set-up failed: {error}\nCopy this folder to one that you can write in.")
    return not ready


def optional_packages() -> list[str]:
    return _lines_of("bootstrap/optional.txt")


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _explain(output: str) -> str:
    message = f"{output}\nThe set-up failed, for the reason above."
    if re.search(_NO_CONNECTION, output):
        return f"{message} Check the internet connection, and try again."
    if sys.maxsize < 2**32:  # msgspec has no 32-bit wheels
        return f"{message} This Python is 32-bit, so it needs a C compiler. A 64-bit one does not."
    return message


def _packages_for(purpose: str) -> tuple[Packages, Packages]:
    """Return the packages that `purpose` needs, and those that it can do without."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    game = [*project["dependencies"], "pip"]  # `lcr pocket` downloads its wheels with pip
    is_optional = re.compile(rf"({'|'.join(optional_packages())})(?![\w.-])").match
    wanted = game if purpose == "game" else _lines_of(PINS)
    return (
        Packages(purpose, [each for each in wanted if not is_optional(each)]),
        Packages("odds", [each for each in game if is_optional(each)]),
    )


def _lines_of(file: str) -> list[str]:
    return re.findall(r"^\w.*", (ROOT / file).read_text("utf-8"), re.MULTILINE)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Wait for any other set-up. SQLite's lock works on every system, and ends with its process."""

    def take_the_lock() -> bool:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
        return lock.in_transaction

    LOCK.parent.mkdir(exist_ok=True)
    # Each wait is short, because Ctrl-C cannot interrupt it.
    with closing(sqlite3.connect(LOCK, timeout=0.2)) as lock:
        if not take_the_lock():
            tell("Waiting for the set-up in another window.")
            while not take_the_lock():
                pass
        yield


def _set_up(needed: Packages, optional: Packages) -> None:
    usable = _is_usable()
    if usable and needed.are_installed() and optional.are_installed():
        return
    wheels_only = [f"--only-binary={name}" for name in optional_packages()]
    if not (usable and needed.are_installed()):
        tell(f"Setting up the {needed.purpose}. This happens once, and needs the internet.")
        if not usable:
            _create()
        if installers.with_uv(*wheels_only, *needed.requirements, *optional.requirements):
            optional.record()
        else:
            installers.with_pip(*needed.requirements)
        _link_the_source()
        UNFINISHED.unlink(missing_ok=True)
        needed.record()
    if not optional.are_installed():
        # An installer cannot tell a missing wheel from a refused one, so every start tries again.
        # It asks only once, because a party may have no internet.
        tell("Getting the packages for the odds.")
        try:
            installers.with_pip(*wheels_only, "--retries=0", *optional.requirements)
        except subprocess.CalledProcessError as error:
            (log := ENV / "odds.log").write_text(error.output, "utf-8")
            tell(f"Going on without the odds this time. The reason is in {log}")
            return
        optional.record()
    tell("Ready.")


def _is_usable() -> bool:
    """Return whether .venv works.

    It does not if its set-up was interrupted, or if the Python that created it has been removed.
    """
    if UNFINISHED.exists() or not shutil.which(PYTHON):
        return False
    return subprocess.call([PYTHON, "-I", "-c", "import pip"], stderr=subprocess.DEVNULL) == 0


def _create() -> None:
    venv.create(ENV, clear=True, symlinks=os.name != "nt")
    UNFINISHED.touch()
    # pip also reads settings from the folder of the Python that runs it.
    with suppress(FileNotFoundError):
        shutil.copy(Path(sys.prefix, "pip.ini" if os.name == "nt" else "pip.conf"), ENV)
    if not installers.pip_to_borrow():
        installers.run_quietly(PYTHON, "-I", "-m", "ensurepip")


def _link_the_source() -> None:
    """Let a developer's own commands, such as `.venv/bin/python tools/...`, import the game.

    run.py does not rely on this. The path is relative, so it is plain ASCII and survives a move.
    """
    for site in (*ENV.glob("lib/*/site-packages"), *ENV.glob("Lib/site-packages")):
        # An editable install may name the folder that this one was copied from.
        for editable in site.glob("*left_center_right.pth"):
            editable.unlink()
        (site / "lcr.pth").write_text(os.path.relpath(SOURCE, site), "ascii")
