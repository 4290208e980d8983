"""The tests' subprocesses can be stopped by signals, however the tests were started."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest
from machine import posix_only

pytestmark = posix_only

STOPPING = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"]


def test_a_subprocess_neither_ignores_nor_blocks_a_signal():
    script = f"""
import signal
for number in map(signal.Signals.__getitem__, {STOPPING}):
    assert signal.getsignal(number) != signal.SIG_IGN, number
    assert number not in signal.pthread_sigmask(signal.SIG_BLOCK, []), number
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("workers", [0, 1])
def test_the_same_when_pytest_starts_with_signals_ignored_and_blocked(workers):
    """`nohup ... &` in a script starts pytest with signals ignored, and with nothing to read."""
    test = f"{__file__}::{test_a_subprocess_neither_ignores_nor_blocks_a_signal.__name__}"
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", f"-n{workers}", test]
    script = f"""
import os, signal
for number in {[int(signal.Signals[name]) for name in STOPPING]}:
    signal.signal(number, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_BLOCK, [number])
os.execv({sys.executable!r}, {command})
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[1],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
