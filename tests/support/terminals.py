"""`lcr play` as a real process: in pipes, and at a pseudo-terminal."""

import json
import os
import shlex
import subprocess
import sys

import pexpect
import pytest

PLAY = [sys.executable, "-m", "lcr", "play"]
REAL = "Ana Ben Mia --first Ana --dice 123"


def run(options, typed=b""):
    done = subprocess.run([*PLAY, *shlex.split(options)], input=typed, capture_output=True)
    assert b"Traceback" not in done.stderr
    shown, told = (each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))
    return done.returncode, shown, told


def events(options, typed=b"", only=None):
    status, out, _ = run(f"{options} --json", typed)
    assert status == 0
    lines = [json.loads(line) for line in out.splitlines()]
    return [line for line in lines if only in (None, line["event"])]


def terminal(options, **env):
    env = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "", "COLUMNS": "80", **env}
    arguments = [*PLAY[1:], *shlex.split(options)]
    return at_a_terminal(arguments, env=env, timeout=20)


def at_a_terminal(arguments, **options):
    """Start Python with these arguments in a pseudo-terminal."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    return pexpect.spawn(sys.executable, arguments, encoding="utf-8", **options)


def talk(game, *exchanges):
    """Answer each question in turn, and return all that was shown after the last answer."""
    for question, answer in exchanges:
        game.expect_exact(question)
        game.sendintr() if answer is None else game.sendline(answer)
    rest = game.read()
    game.close()
    assert game.exitstatus == 0
    return rest
