"""Tests the double-click launcher for this system, in a folder with an awkward name."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from machine import posix_only

ROOT = Path(__file__).parents[2]
WINDOWS = sys.platform == "win32"
LAUNCHER = "Start on Windows.bat" if WINDOWS else "Start on Mac.command"
WAITS = "Press any key" if WINDOWS else "Press Enter"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Ana's games (1)").mkdir()
    shutil.copy(ROOT / LAUNCHER, folder)
    (folder / "run.py").write_text("print('playing')")
    return folder


@pytest.fixture
def this_python():
    return Path(sys.executable).parent


@pytest.fixture
def bad_python(tmp_path):
    """Return a folder with a Python that fails the launcher's version check.

    It stands in for a Python that is too old, and for the Microsoft Store's placeholder.
    """
    (folder := tmp_path / "bad").mkdir()
    if WINDOWS:
        shutil.copy(shutil.which("where"), folder / "python.exe")
    else:
        script(folder / "python3", "exit 1")
    return folder


def script(file, line):
    file.write_text(f"#!/bin/sh\n{line}\n")
    file.chmod(0o700)


def double_click(folder, *path):
    env = {**os.environ, "PATH": os.pathsep.join(map(str, path))}
    # Explorer runs a batch file with these two pairs of quotes.
    command = f'cmd /c ""{folder / LAUNCHER}""' if WINDOWS else [folder / LAUNCHER]
    done = subprocess.run(command, env=env, input="\n", capture_output=True, text=True)
    return done.returncode, done.stdout


def test_it_finds_a_python_that_will_do(folder, this_python, bad_python):
    if WINDOWS:  # the Windows launcher tries several command names, not each folder
        (bad_python / "python.exe").rename(bad_python / "py.exe")
    assert double_click(folder, bad_python, this_python) == (0, "playing\n")


def test_it_says_where_to_get_python_and_waits(folder, bad_python):
    status, shown = double_click(folder, bad_python)
    assert status == 1
    assert "https://www.python.org/downloads/" in shown
    assert WAITS in shown


def test_the_window_stays_open_after_an_error(folder, this_python):
    (folder / "run.py").write_text("raise SystemExit(2)")
    status, shown = double_click(folder, this_python)
    assert status == 1
    assert "has stopped" in shown
    assert WAITS in shown


def test_away_from_its_folder_it_says_so(folder, this_python):
    (folder / "run.py").unlink()
    assert "beside run.py" in double_click(folder, this_python)[1]


@posix_only
def test_apples_stub_is_never_started(folder, this_python, bad_python):
    script(bad_python / "xcode-select", "exit 2")
    script(bad_python / "python3", "echo 'Install the developer tools?'; exit 1")
    assert double_click(folder, bad_python, this_python) == (0, "playing\n")


def test_each_has_its_systems_line_ends():
    batch = (ROOT / "Start on Windows.bat").read_bytes()
    assert batch.count(b"\r\n") == batch.count(b"\n")
    assert b"\r" not in (ROOT / "Start on Mac.command").read_bytes()
