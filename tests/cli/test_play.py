"""`lcr play` as a real process: in pipes, and at a pseudo-terminal."""

import re
import subprocess
import sys

import pytest
from rich.cells import cell_len
from terminals import PLAY, REAL, events, run, talk, terminal


def test_json_to_the_last_payment():
    lines = events(f"{REAL} --auto --stake 0,25", b"1 2 4\n222\n333\n2\n")
    assert (
        lines[1].items() >= {"player": "Ana", "faces": "LC.", "chips": [1, 4, 3], "pot": 1}.items()
    )
    ended = {"event": "round", "winner": "Ben", "rolls": 4, "chips": [0, 4, 0], "pot": 5}
    assert lines[-2].items() >= ended.items()
    assert lines[-1] == {
        "event": "evening",
        "champion": "Ben",
        "wins": {"Ana": 0, "Ben": 1, "Mia": 0},
        "net": {"Ana": -3, "Ben": 6, "Mia": -3},
        "payments": [
            {"from": "Ana", "to": "Ben", "chips": 3, "amount": "0.75"},
            {"from": "Mia", "to": "Ben", "chips": 3, "amount": "0.75"},
        ],
    }


def test_any_numbering():
    (roll,) = events("Ana Ben Mia --first Ana --dice 4,6,5 --wild", b"5 6 2\n", only="roll")
    assert roll["faces"] == "RC."


def test_just_keeping_the_score():
    typed = b"mia\n\n2\nundo\nM\ny\n"
    *_, last = events("Ana Ben Mia --score-only --first-to 2 --stake 0.25", typed)
    assert (last["champion"], last["net"]) == ("Mia", {"Ana": -6, "Ben": -6, "Mia": 12})


def test_a_wrong_winner_is_asked_again_and_the_deciding_win_is_confirmed():
    rest = talk(
        terminal("Ana Ben Mia --score-only --rounds 1 --stake 1"),
        ("Who won round 1?", "Zoe"),
        ("is not a player", "Ben"),
        ("That win decides the evening.", "n"),
        ("Ben's win is taken back.", None),
        ("Every win so far counts.", "n"),
        ("Who won round 1?", "1"),
        ("That win decides the evening.", ""),
    )
    assert "Ben pays Ana 3.00." in rest


def test_keeping_the_score_needs_three_players():
    status, shown, told = run("Ana Ben --score-only")
    assert (status, shown) == (2, "")
    assert "needs three players" in told


def test_messy_input_gives_the_same_evening():
    clean = events(f"{REAL} --rounds 1", b"CCC\nCCC\nundo\nCCL\ny\n")
    messy = b"\xef\xbb\xbf 2,2,2 \r\n\r\nc c c\r\n\r\nUNDO\rcentre, center, left\n\nYes"
    assert events(f"{REAL} --rounds 1", messy) == clean


@pytest.mark.parametrize(
    ("options", "typed", "line", "cause"),
    [
        (f"{REAL} --auto", b"ccc\n.,c\nccc\n", 2, "Ben rolls 3 dice, not 2."),
        (f"{REAL} --auto", "ccc\nccc\n".encode("utf-16"), 1, "not UTF-8"),
        (f"{REAL} --auto", "ccc\nccc\n".encode("utf-16-be"), 1, "not UTF-8"),
        (f"{REAL} --auto", b"\n\nccc\n\xff\nccc\n", 4, "is not a face"),
        (REAL, b"ccc\nccc\nmaybe\nn\n", 3, "y or n"),
        (REAL, b"undo\nccc\nccc\n", 1, "no roll to undo"),
        (f"{REAL} --wild", b"W..\nnobody\nMia\n", 2, "nobody with chips"),
        ("Ana Ben Mia", b"\nhelp\n\n", 2, "Enter alone rolls"),
        ("", b"Ana\nana\nBen\nMia\n\n", 2, "already a player"),
    ],
)
def test_piped_input_stops_at_its_first_mistake(options, typed, line, cause):
    status, out, messages = run(f"{options} --stake 1", typed)
    assert status == 2
    assert re.search(f"line {line},.*{cause}", messages.splitlines()[-1])
    assert not re.search("pays|square", out)


def test_a_person_is_told_what_was_wrong_and_asked_again():
    rest = talk(
        terminal(f"{REAL} --plain"),
        ("Ana rolls 3:", "12"),
        ("Ana rolls 3 dice, not 2.", "127"),
        ("7 is not a face", "111"),
        ("Ben rolls 3:", "quit"),
    )
    assert "Round 1 is void" in rest


def test_purses_cash_and_things():
    _, out, _ = run(f"{REAL} --auto --stake candy --purse ana=Ben", b"CCC\nCCC\n")
    assert "Ben has 0 wins and is down 3 chips." in out
    assert out.endswith("chips.\nAna pays Mia 6 candy.\n")
    _, out, _ = run(f"{REAL} --auto --stake $1 --cash", b"CCC\nCCC\n")
    assert out.endswith("with 3 chips.\nEveryone is square.\n")
    (evening,) = events(f"{REAL} --auto --stake '25 cents'", b"CCC\nCCC\n", only="evening")
    assert evening["payments"][0]["amount"] == "0.75"


def test_undo_takes_back_a_roll_that_ended_a_round():
    lines = events(f"{REAL} --rounds 2 --auto", b"CCC\nCCC\nundo\n...\nCCC\n")
    assert {"event": "undo", "player": "Ben"} in lines
    assert lines[-1]["wins"] == {"Ana": 0, "Ben": 1, "Mia": 0}


def test_nobody_is_told_to_pay_before_the_deciding_roll_is_confirmed():
    (evening,) = events(f"{REAL} --first-to 1", b"CCC\nCCC\nundo\n", only="evening")
    assert (evening["champion"], evening["payments"]) == (None, [])


def test_a_wild_target_by_name_number_or_first_letters():
    takes = events(f"{REAL} --wild", b"666\nMIA\n2\nm\n", only="take")
    assert [take["target"] for take in takes] == ["Mia", "Ben", "Mia"]


def test_odds_follow_each_move_and_leave_the_dice_alone():
    _, out, messages = run(f"{REAL} --wild --odds", b"W..\nhint\n")
    assert out.count("Chances: Ana ") == 2
    assert "Ben 41.4%, Mia 41.8%. Take from Mia" in messages
    lines = events("--bots 3 --auto --seed 4 --odds")
    assert sorted(lines[1]["win"]) == pytest.approx([0.306843014, 0.32801873, 0.365138256])
    assert [line for line in lines if line["event"] != "odds"] == events("--bots 3 --auto --seed 4")


def test_a_seed_repeats_and_no_seed_does_not():
    options = "--bots 5 --auto --wild --dot-to-win --rounds 3"
    assert events(f"{options} --seed 7") == events(f"{options} --seed 7")
    assert events(options) != events(options)


def test_a_pipe_gets_plain_sentences():
    _, out, _ = run(f"{REAL} --auto --stake $1", b"CCC\nCCL\n")
    assert "Ben rolls. Left: one to Mia. Center: two to the pot." in out
    assert "Mia has 1 win and is up $6.00." in out
    assert out.endswith("Ana pays Mia $3.00.\nBen pays Mia $3.00.\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("Ana --bots 1", "3 to 100 players, not 2"),
        ("Ana Ben Mia --two-seats", "exactly two people"),
        ("Mum and Dad, Ana, Ben", "could be 4 players: Mum, Dad, Ana, Ben"),
        ("--auto", "3 to 100 players, not 0"),
        ("Ana --bots 100", "at most 100"),
        ("Ana Ben Mia --bots -1", "bots"),
        ("Ana Ben Mia --chips 0", "1 to 20 chips"),
        ("Ana Ben ANA", "already a player called Ana"),
        ("Ana Ben Mia --first Eve", "'Eve' is not playing"),
        ("Ana Ben Mia --stake -1", "negative"),
        ("Ana Ben Mia --purse Ana", "like Grandpa=Lily"),
        ("Ana Ben Mia --purse Ana=Eve", "Nobody here"),
        ("Ana Ben Mia --resume", "leave those out"),
        ("--resume", "no unfinished evening"),
        ("Ana Ben Mia --stake=", "in quotes"),
        ("Ana Ben --bots 1 --stake 1", "no wallets"),
        ("Ana Ben Mia --first-to 2 --rounds 2", "not both"),
        ("Ana Ben Mia --rounds 0", "at least one"),
        ("Ana Ben '\x1b[2J'", "control character"),
        ("--bots 50 --chips 20 --three-wilds pot", "hardly ever ends"),
        ("Ana Ben Mia --dice 4 6 5", "'4' is not three digits"),
        ("Ana Ben Mia --dice 446", "more than once"),
        ("Ana Ben Mia --score-only --dice 123", "has no rolls"),
    ],
)
def test_bad_options_get_one_message(options, cause):
    status, out, message = run(options)
    assert (status, out) == (2, "")
    assert cause in message
    assert message.strip().isprintable()


def test_playing_imports_neither_the_odds_nor_the_server():
    command = [sys.executable, "-X", "importtime", *PLAY[1:], "--bots", "3", "--auto"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "lcr.game.round" in imported
    assert not re.search("numba|numpy|aiohttp|sqlite3", imported)


def test_an_evening_at_a_terminal():
    game = terminal("--seed 1 --first '[red]Al' --chips 1")
    for question, answer in [(1, "[red]Al"), (2, "Ben"), (3, "")]:
        game.expect_exact(f"Player {question}:")
        game.sendline(answer)
    game.expect_exact("Add a bot?")
    game.sendline()
    game.expect_exact("[red]Al starts")
    for another in ("", "n"):
        while game.expect_exact(["Another round?", "press Enter to roll"]):
            game.sendline()
        assert "Standings" in game.before
        game.sendline(another)
    assert re.search("pays .* chips?|square", talk(game))


def test_ctrl_c_asks_first_when_there_is_a_stake():
    rest = talk(
        terminal(f"{REAL} --stake $0.25"),
        ("Ana rolls 3:", "ccc"),
        ("Ben rolls 3:", "ccc"),
        ("Another round?", ""),
        ("Ben rolls 3:", None),
        ("End the evening?", ""),
        ("Ben rolls 3:", None),
        ("End the evening?", "y"),
    )
    assert "Round 2 is void" in rest
    assert "Ana pays Mia $0.75." in rest
    assert "Traceback" not in rest


def test_no_color_is_plain_even_at_a_terminal():
    shown = talk(terminal("--bots 3 --auto", NO_COLOR="1"))
    assert "wins the round" in shown
    assert shown.isascii()
    assert "\x1b" not in shown


@pytest.mark.parametrize("bots", [1, 48, 98])
def test_the_board_fits_eighty_columns(bots):
    game = terminal(f"{'W' * 24} {'明' * 24} --bots {bots} --first {'W' * 24}", COLUMNS="200")
    game.expect_exact("press Enter")
    lines = re.sub(r"\x1b\[[\d;]*\w", "", game.before).splitlines()[2:]
    game.close()
    assert max(map(cell_len, lines)) == 80
    assert len(lines) <= 24


def test_under_dot_to_win_the_chances_include_nobody():
    _, out, _ = run(f"{REAL} --dot-to-win --odds", b"")
    assert "Chances: Ana 26%, Ben 27%, Mia 27%, and nobody 20%." in out
