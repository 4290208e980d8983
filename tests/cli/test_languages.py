"""The commands follow the system's language, and the terminal announces suspense and awards."""

import shutil
from pathlib import Path

import pytest
from pseudo import plain_words, pseudo_language
from scripts import THREE
from terminals import REAL, events, run, talk, terminal

import lcr
from lcr.catalogue import LANGUAGES


@pytest.mark.parametrize(
    ("settings", "tag"),
    [
        ({"LANG": "de_DE.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "pt_BR"}, "pt"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "ja:fr:es"}, "fr"),
        ({"LC_ALL": "C", "LANGUAGE": "fr"}, "en"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_it_follows_the_locale_and_json_does_not(monkeypatch, settings, tag):
    options = "Ana Ben Mia --auto --seed 1 --first Ana"
    english = events(options)
    for name in ("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert run(options)[1].startswith(LANGUAGES[tag]("event.dealt", number=1, first="Ana"))
    assert events(options) == english


def test_answers_can_be_in_the_language_or_in_english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    typed = "Izquierda, derecha, punto\ndeshacer\nccc\nleft dot dot\nundo\nccc\nSÍ\nsalir\n"
    played = events(REAL, typed.encode())
    assert [each["faces"] for each in played if "faces" in each] == ["LR.", "CCC", "L..", "CCC"]
    assert [each["event"] for each in played[-4:]] == ["round", "deal", "void", "evening"]


def test_a_d_is_no_dot_where_it_could_mean_right(monkeypatch):
    assert events(REAL, b"lcd\n", only="roll")[0]["faces"] == "LC."
    monkeypatch.setenv("LANGUAGE", "fr")
    assert run(REAL, b"lcd\n")[0] == 2


def test_no_words_are_outside_the_catalogue(tmp_path, monkeypatch):
    own = Path(lcr.__file__).parent
    copy = shutil.copytree(own, tmp_path / "lcr", ignore=shutil.ignore_patterns("page", "pocket"))
    pseudo_language(copy / "catalogue")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("LANGUAGE", "eo")
    options = "Ana Ben Mia --wild --dot-to-win --stake $1 --rounds 3 --seed 2"
    status, shown, told = run(options, b"\n" * 999)
    assert (status, plain_words(shown + told, *THREE)) == (0, [])


def test_it_says_what_hangs_on_a_roll_and_gives_awards_even_after_a_resume(tmp_path):
    game = terminal(f"{REAL} --stake $1 --plain --data {tmp_path}")
    game.expect_exact("Ana rolls 3:")
    game.sendline("ccc")
    game.expect_exact("Only Ls or Cs here and Mia wins at least $3.00.")
    game.terminate(force=True)
    again = terminal(f"--resume --plain --data {tmp_path}")
    ending = talk(again, ("Ben rolls 3:", "ccl"), ("Another round?", "n")).splitlines()
    assert ending[-4:-1] == [
        "Mia is the champion!",
        "Most generous to the pot: Ana, with 3 chips.",
        "Ana pays Mia $3.00.",
    ]


def test_in_colour_a_die_that_could_end_the_round_is_slow_and_outlasts_ctrl_c():
    game = terminal("Ana Ben Mia --chips 1 --stake $1 --seed 1")
    while game.expect_exact(["here and", "press Enter"]):
        assert " ? " not in game.before
        game.sendline()
    game.expect_exact("press Enter")
    game.sendline()
    game.expect_exact(" ? ")
    game.sendintr()
    game.expect_exact("rolls.")
    game.expect_exact("End the evening?")
    game.terminate(force=True)
