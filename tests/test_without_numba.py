"""Where Numba has no wheel, the game plays and one sentence stands in for the odds."""

import os
import subprocess
import sys

import pytest
from guests import Guest
from hosting import server_process
from scripts import THREE
from terminals import REAL, run

from lcr.catalogue import ENGLISH

SENTENCE = ENGLISH("odds.missing")

pytestmark = pytest.mark.usefixtures("without_numba")


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def test_the_command():
    done = python("-m", "lcr", "odds")
    refusal = ENGLISH("cli.error", message=SENTENCE)
    assert (done.returncode, done.stdout, done.stderr) == (2, "", f"{refusal}\n")


@pytest.mark.parametrize("caught", ["ImportError", "lcr.NoOdds"])
def test_the_library(caught):
    script = f"import lcr\ntry: from lcr import odds\nexcept {caught} as error: print(error)"
    assert python("-c", script).stdout == f"{SENTENCE}\n"


def test_a_numba_that_does_not_load(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise OSError('Could not load llvmlite.dll')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    assert python("-m", "lcr", "odds").stderr.endswith(f"Error: {SENTENCE}\n")


def test_the_terminal_game_says_so_once_and_plays_on():
    status, shown, told = run(f"{REAL} --odds --auto", b"ccc\nccc\n")
    assert (status, told.count(SENTENCE)) == (0, 1)
    assert "Mia is the champion" in shown


async def test_the_table_its_hint_and_the_odds_page(tmp_path, http):
    with server_process(tmp_path) as (_, url):
        host = await (await Guest(http, url).open_table()).seat(*THREE, odds=True)
        assert (await host.until("forecast"))["lines"] == [SENTENCE]
        await host.do("setterms", real_dice=True, rules={"wild": True})
        await host.do("deal", first="Ana")
        await host.do("roll", faces="CCW")
        await host.socket.send_json({"type": "hint"})
        assert (await host.until("refusal"))["message"] == SENTENCE
        await host.do("take", target="Ben")

        async with http.get(url / "odds.json", params={"players": 3}) as response:
            assert (await response.json())["message"] == SENTENCE
