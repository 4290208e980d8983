"""Installs packages in .venv: with uv where that is a safe shortcut, and otherwise with pip."""

import os
import subprocess
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENV = ROOT / ".venv"
PYTHON = str(ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

# This path is relative to ROOT, where the installers run. An absolute path could contain spaces,
# and uv would split it there.
PINS = "requirements-dev.txt"

# This imports pip from the folder in its first argument, and leaves that folder's other packages
# out of sight. pip's own `--python` does the same, but only from version 22.3.
_BORROW_PIP = (
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); import pip; del sys.path[0];"
    "runpy.run_module('pip', run_name='__main__', alter_sys=True)"
)


def pip_to_borrow() -> Path | None:
    """Return the folder that holds the running Python's pip, as unpacking another takes seconds."""
    spec = find_spec("pip")
    folder = Path(spec.origin).resolve().parents[1] if spec and spec.origin else None
    return folder if folder and not folder.is_relative_to(ENV.resolve()) else None


def with_pip(*arguments: str) -> None:
    """Run `pip install`. Raises `CalledProcessError`."""
    # These options cancel any setting that would send the packages somewhere else.
    here = ["--no-user", "--target=", f"--prefix={ENV}"]
    _pip("install", *here, "--no-input", "--no-compile", "--constraint", PINS, *arguments)


def with_uv(*arguments: str) -> bool:
    """Try the faster installer, and return whether it worked.

    uv reads none of pip's settings, so it is not tried where pip has any.
    """
    uv = [PYTHON, "-I", "-m", "uv", "pip", "install", "--python", PYTHON, "--system-certs"]
    try:
        if _pip_has_settings():
            return False
        with_pip("--only-binary=uv", "uv")
        run_quietly(*uv, "--no-cache", "--constraints", PINS, *arguments)
    except subprocess.CalledProcessError:
        return False
    return True


def run_quietly(*command: str) -> str:
    """Run a command and return all its output. Raises `CalledProcessError`, which holds it too."""
    return subprocess.check_output(
        command, cwd=ROOT, stderr=subprocess.STDOUT, text=True, errors="replace"
    )


def _pip_has_settings() -> bool:
    # PIP_CONFIG_FILE is listed too, though it only says where to look for settings.
    listed = _pip("config", "list").splitlines()
    return any(not line.startswith(":env:.config-file=") for line in listed)


def _pip(*arguments: str) -> str:
    folder = pip_to_borrow()
    pip = ["-c", _BORROW_PIP, str(folder)] if folder else ["-m", "pip"]
    # With -I, a package that is only on PYTHONPATH does not count as installed.
    return run_quietly(PYTHON, "-I", *pip, "--disable-pip-version-check", *arguments)
