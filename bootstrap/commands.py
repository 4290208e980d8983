"""Installs what run.py's arguments call for, and then starts the game or the tests."""

import os
import signal
import subprocess
import sys

from bootstrap.environment import SOURCE, install
from bootstrap.installers import PYTHON, ROOT
from bootstrap.programs import find, get_a_browser

INTERRUPTED = 130
WINDOWS = os.name == "nt"


def main(arguments: list[str]) -> None:
    # Python skips a .pth file in a Mac's iCloud folders, and can misread one on Windows. This
    # variable works everywhere, and reaches every subprocess.
    inherited = os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = f"{SOURCE}{os.pathsep}{inherited}" if inherited else str(SOURCE)
    try:
        command = _tests(arguments[1:]) if arguments[:1] == ["test"] else _game(arguments)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    _exec(command)


def _game(arguments: list[str]) -> list[str]:
    install("game")
    # The game suggests commands to type, and there is no `lcr` command in a clone.
    os.environ["LCR_STARTED_AS"] = "\n".join(sys.orig_argv[: len(sys.orig_argv) - len(arguments)])
    return [PYTHON, "-m", "lcr", *(arguments or ["serve"])]


def _tests(options: list[str]) -> list[str]:
    if install("tests"):
        get_a_browser()
    if find("npm"):  # download Pyodide now, so that no test needs the internet
        subprocess.call([PYTHON, "-m", "lcr.pocket.parts"])
    os.chdir(ROOT)
    # The tests start Python hundreds of times, which is much faster with cached bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Use two workers for each core, because a test spends about half of its time waiting.
    workers = min(2 * (os.cpu_count() or 1), 8)
    return [PYTHON, "-m", "pytest", f"--numprocesses={workers}", "--dist=worksteal", *options]


def _exec(command: list[str]) -> None:
    # On Windows, exec returns to the prompt while the game still runs, so use a subprocess.
    if WINDOWS:
        # Ignore Ctrl-C here. The console sends it to the game too, which decides whether to stop.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
