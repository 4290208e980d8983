"""Creates the project's virtual environment in .venv, and installs the packages with uv."""

import os
import re
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENV = ROOT / ".venv"
PYTHON = str(ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

# These paths are relative to ROOT, where the installers run. An absolute path could contain spaces,
# and uv would split it there.
PINS = "requirements-dev.txt"
OPTIONAL = "bootstrap/optional.txt"

NO_SOLUTION = 1
"""The exit status of uv's dry run when the requirements cannot be met. A network error gives 2."""


def install(purpose: str, *requirements: str) -> bool:
    """Install the packages for `purpose` unless they are up to date. Return whether it did."""
    stamp = ENV / f"{purpose}.stamp"
    # The stamp includes the project's path, because an editable install breaks when the folder
    # moves.
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + (ROOT / PINS).read_bytes()
    new = not _is_usable()
    if not new and stamp.exists() and stamp.read_bytes() == wanted:
        return False
    tell(f"Setting up the {purpose} in {ENV}. This happens once, and needs the internet.")
    try:
        _install_packages(_pip(new), requirements)
        stamp.write_bytes(wanted)
    except (OSError, subprocess.CalledProcessError) as error:
        if new:  # remove the half-made environment, since the next try may use another Python
            shutil.rmtree(ENV, ignore_errors=True)
        sys.exit(_explain(error))
    tell("Ready.")
    return True


def optional_packages() -> list[str]:
    return re.findall(r"^\w+", (ROOT / OPTIONAL).read_text("utf-8"), re.MULTILINE)


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _is_usable() -> bool:
    """Return whether .venv works.

    It does not if its set-up was interrupted, or if the Python that created it has been removed.
    """
    trial = [PYTHON, "-c", "import pip"]
    return bool(shutil.which(PYTHON)) and subprocess.call(trial, stderr=subprocess.DEVNULL) == 0


def _pip(new: bool) -> list[str]:
    """Create the environment if `new` is true, and return the command that runs pip.

    The running Python's pip is used if it has one, because unpacking another takes seconds.
    """
    borrowed = bool(find_spec("pip"))
    if new:
        venv.create(ENV, clear=True, with_pip=not borrowed, symlinks=os.name != "nt")
    return [sys.executable if borrowed else PYTHON, "-m", "pip", "--disable-pip-version-check"]


def _install_packages(pip: list[str], requirements: tuple[str, ...]) -> None:
    tell("1 of 2: getting the installer.")
    wheel = ["--only-binary=:all:", "--constraint", PINS, "uv"]
    _run(*pip, "--python", PYTHON, "install", "--quiet", *wheel)

    tell("2 of 2: getting the packages.")
    uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, "--system-certs"]
    uv += ["--editable", ".", *requirements]
    uv += [f"--only-binary={name}" for name in optional_packages()]
    # uv's default cache is in the home folder, which may be read-only.
    os.environ.setdefault("UV_CACHE_DIR", str(ENV / "downloads"))
    if index := _index_of(pip):
        os.environ.setdefault("UV_DEFAULT_INDEX", index)
    try:
        _run(*uv)
    except subprocess.CalledProcessError:
        # Environment markers cannot detect musl, or a 32-bit Python on a 64-bit machine, where
        # Numba has no wheel. So use a dry run to tell a missing wheel from a failed download.
        trial = subprocess.run([*uv, "--dry-run"], cwd=ROOT, capture_output=True)
        if trial.returncode != NO_SOLUTION:
            raise
        tell("Not everything is made for this Python. Going on without the odds.")
        _run(*uv, "--excludes", OPTIONAL)


def _index_of(pip: list[str]) -> str | None:
    """Return the package index that pip is configured to use, if any, so that uv can use it too.

    uv ignores pip's settings, and some networks can reach only the index that is set there.
    """
    listed = subprocess.check_output([*pip, "config", "list"], text=True, errors="replace")
    indexes = dict(re.findall(r"^(\S+)\.index-url='(.+)'$", listed, re.MULTILINE))
    return indexes.get(":env:") or indexes.get("install") or indexes.get("global")


def _run(*command: str) -> None:
    subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=True)


def _explain(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"The set-up failed: {error}\nCopy this folder to one that you can write in."
    advice = "Check the internet connection, and try again."
    if sys.maxsize < 2**32:  # msgspec has no 32-bit wheels
        advice += "\nThis Python is 32-bit, so it also needs a C compiler. A 64-bit one does not."
    return f"The set-up failed, for the reason above. {advice}"
