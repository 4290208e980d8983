"""Set up a private environment in .venv on first use, then run the game or its tests.

python run.py              open the party table
python run.py play|odds    any other `lcr` command, with its options
python run.py test         run the tests, with any pytest options
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENV = ROOT / ".venv"
PYTHON = str(ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
PINS = ROOT / "requirements-dev.txt"


def install(purpose: str, *pip_options: str) -> bool:
    """Install what `purpose` needs, unless that is done and the requirements are unchanged."""
    stamp = ENV / f"{purpose}.stamp"
    wanted = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return False
    print(f"Setting up the {purpose} in {ENV}. This happens once.", file=sys.stderr)
    venv.create(ENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *pip_options, "--editable", str(ROOT)], stdout=sys.stderr):
        sys.exit("The set-up failed. It needs the internet once; pip's reason is above.")
    stamp.write_bytes(wanted)
    return True


def become(*command: str) -> None:
    if os.name == "nt":  # there, exec would return to the prompt while the game still runs
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything is installed)
        sys.exit("Left Center Right needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        if install("tests", "--requirement", str(PINS)) and not shutil.which("chromium"):
            subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"])
        os.chdir(ROOT)
        become(PYTHON, "-m", "pytest", *arguments[1:])
    else:
        install("game", "--constraint", str(PINS))
        become(PYTHON, "-m", "lcr", *(arguments or ["serve"]))


if __name__ == "__main__":
    main(sys.argv[1:])
