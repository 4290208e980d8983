"""An evening in a pseudo-terminal can be resumed after the terminal closes or the game dies."""

import json
import signal
import time
from contextlib import closing, suppress
from random import Random

import msgspec
import pexpect
import pytest
from guests import Guest
from hosting import server_process
from machine import posix_only
from terminals import REAL, run, talk, terminal

from lcr.journal.database import Journal

pytestmark = posix_only


@pytest.fixture
def data(tmp_path):
    return f"--plain --data {tmp_path}"


def answer(game, *exchanges):
    for question, typed in exchanges:
        game.expect_exact(question)
        game.sendline(typed)


def into_round_two(data):
    game = terminal(f"{REAL} --wild --stake $0.25 --purse Ana=Ben {data}")
    answer(game, ("Ana rolls 3:", "ccc"), ("Ben rolls 3:", "ccc"), ("Another round?", ""))
    answer(game, ("Ben rolls 3:", "6 2 4"))
    game.expect_exact("take from whom")
    return game


def stored(folder):
    with closing(Journal(folder)) as journal:
        (code,) = journal.codes()
        entries = journal.latest(code, 10**9, 10**9)[::-1]
    return json.loads(msgspec.json.encode([event for each in entries for event in each.events]))


def test_an_evening_that_only_keeps_the_score_is_resumed(data):
    game = terminal(f"Ana Ben Mia --score-only {data}")
    answer(game, ("Who won round 1?", "Ana"), ("Who won round 2?", "Ben"))
    game.expect_exact("Who won round 3?")
    game.terminate(force=True)
    again = terminal(f"--resume {data}")
    rest = talk(again, ("Who won round 3?", "undo"), ("Who won round 2?", "quit"))
    assert "Ana is the champion!" in rest


@pytest.mark.parametrize("hears_the_hangup", [True, False])
def test_closing_the_terminal_mid_wild(data, hears_the_hangup):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL if hears_the_hangup else signal.SIG_IGN)
    try:
        game = into_round_two(data)
    finally:
        signal.signal(signal.SIGHUP, usual)
    game.ptyproc.fileobj.close()
    game.wait()

    again = terminal(f"--resume {data}")
    again.expect_exact("Mia has 1 win and is up $1.50.")
    again.expect_exact("Round 2 goes on. Chips: Ana 3, Ben 2, Mia 3. Pot: 1.")
    exchanges = [("take from whom", "mia"), ("Mia rolls 2:", "undo"), ("Ben rolls 3:", "undo")]
    rest = talk(again, *exchanges, ("Ben rolls 3:", "222"), ("Another round?", "n"))
    assert "Ana pays Mia $1.50." in rest
    assert run(f"--resume {data}")[0] == 2  # the evening has ended, so it cannot be resumed


def test_plain_play_offers_to_resume_and_takes_no_for_an_answer(data):
    into_round_two(data).kill(signal.SIGKILL)
    declined = terminal(data)
    answer(declined, ("with Ana, Ben, Mia is unfinished. Carry on with it?", "n"))
    declined.expect_exact("Player 1:")
    declined.close()
    assert "Ana pays Mia" in talk(terminal(data), ("Carry on", ""), ("take from whom", "quit"))


def test_a_deciding_roll_can_still_be_taken_back_after_a_crash(data):
    game = terminal(f"{REAL} --rounds 1 {data}")
    answer(game, ("Ana rolls 3:", "ccc"), ("Ben rolls 3:", "ccc"))
    game.expect_exact("Is it right?")
    game.kill(signal.SIGKILL)
    rest = talk(terminal(f"--resume {data}"), ("Is it right?", "n"), ("Ben rolls 3:", "quit"))
    assert "without a champion" in rest


def test_two_terminals_cannot_both_play_one_evening(data):
    first, second = into_round_two(data), terminal(f"--resume {data}")
    answer(second, ("take from whom", "ana"))
    second.expect_exact("Mia rolls 3:")
    first.sendline("mia")
    assert "played on in another terminal" in first.read()
    second.close()


def test_no_move_that_was_shown_is_lost_to_kill_9(tmp_path):
    luck, shown, options = Random(0), [], "Ana Ben Mia Zoe --wild --dot-to-win --rounds 999"
    for _ in range(12):
        game = terminal(f"{options} --json --data {tmp_path}")
        game.delaybeforesend = None
        game.expect("press Enter|take from whom")
        heard = game.before
        game.send("\n" * 60)
        for _ in range(5):  # wait for some moves, so that even a busy machine makes progress
            game.expect_exact('{"event"')
            heard += game.before + game.after
        time.sleep(luck.uniform(0, 0.05))
        game.kill(signal.SIGKILL)
        with suppress(pexpect.EOF):
            heard += game.read()
        game.close()
        lines = [line[line.index("{") :] for line in heard.splitlines() if line.endswith("}")]
        shown += [json.loads(line) for line in lines if line.startswith('{"event"')]
        saved = [event for event in stored(tmp_path) if event["event"] != "join"]
        # The last move may have been saved and not yet shown, but never the other way round.
        assert saved[: len(shown)] == shown
        assert sum(event["event"] in ("roll", "deal") for event in saved[len(shown) :]) <= 2
        shown, options = saved, "--resume"
    assert len(shown) > 50


def test_a_script_saves_nothing(tmp_path):
    assert run(f"{REAL} --auto --data {tmp_path}", b"ccc\nccc\n")[0] == 0
    assert list(tmp_path.iterdir()) == []
    into_round_two(f"--data {tmp_path}").kill(signal.SIGKILL)
    before = stored(tmp_path)
    assert "Ana pays Mia" in run(f"--resume --data {tmp_path}", b"mia\n")[1]
    assert stored(tmp_path) == before


def test_a_folder_that_cannot_be_used_is_said_before_anyone_plays(tmp_path):
    (tmp_path / "file").touch()
    game = terminal(f"{REAL} --plain --data {tmp_path}/file/below")
    assert "void" in talk(game, ("Play without saving?", "y"), ("Ana rolls 3:", "quit"))


async def test_beside_a_running_server(tmp_path, http, data):
    with server_process(tmp_path) as (_, url):
        host = await (await Guest(http, url).open_table()).seat("Al", "Bo", "Cy")
        into_round_two(data).kill(signal.SIGKILL)
        await host.do("deal")
        assert "Ana pays Mia" in talk(terminal(f"--resume {data}"), ("take from whom", "quit"))
        await host.do("roll")
