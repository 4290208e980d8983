"""Who sits down at `lcr play`: lists of names, bots, and two people."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from terminals import events, run, talk, terminal


def players(options, typed=b""):
    return events(options, typed, only="deal")[0]["players"]


@pytest.mark.parametrize(
    ("options", "typed", "seated"),
    [
        ("Ana, Ben and Mia", b"", ["Ana", "Ben", "Mia"]),
        ("--exact 'Lee, Jr.' and Mia.", b"", ["Lee, Jr.", "and", "Mia."]),
        ("'Mary Jane Smith' --bots 2", b"", ["Mary Jane Smith", "Beep Bot", "Boop Bot"]),
        ("", b"Mum and Dad\nAna & Ben\n\n", ["Mum and Dad", "Ana", "Ben"]),
    ],
)
def test_a_script_is_never_asked(options, typed, seated):
    assert players(options, typed) == seated


def test_a_person_is_asked_about_an_unclear_list():
    game = terminal("'Mum and Dad' --plain --stake 1 --dice 123 --first 'Mum and Dad'")
    talk(
        game,
        ("2) 1 player: Mum and Dad", "7"),
        ("Type its number", "2"),
        ("Player 2:", "Rose Tom Ann"),
        ("1) 3 players: Rose, Tom, Ann", ""),
        ("Player 5:", ""),
        ("Mum and Dad rolls 3:", "quit"),
    )


def test_bots_have_names_in_the_terminals_language(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    assert players("Ana --bots 2") == ["Ana", "Piep-Bot", "Blink-Bot"]


@pytest.mark.skipif(
    sys.platform == "win32", reason="The commands are split as a POSIX shell would."
)
@pytest.mark.parametrize(
    ("options", "typed", "others"),
    [
        ("'Mary Jane' Ben", b"", [["Beep Bot"], ["Mary Jane 2", "Ben 2"]]),
        ("--stake '$1'", b"Mary Jane\nBen\n\n", [["Mary Jane 2", "Ben 2"]]),
    ],
)
def test_two_people_are_given_commands_that_work(options, typed, others):
    status, _, message = run(options, typed)
    commands = re.findall("^  lcr play (.*)", message, re.MULTILINE)
    assert status == 2
    assert all(options in each for each in commands)
    assert [*map(players, commands)] == [["Mary Jane", "Ben", *each] for each in others]


def test_from_a_clone_the_command_begins_as_it_was_typed():
    command = [sys.executable, "run.py", "play", "Ana", "Ben", "--auto"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert "run.py play Ana Ben --auto --two-seats" in done.stderr


def test_with_two_seats_each_only_the_two_people_pay():
    (evening,) = events("Ana Ben --two-seats --stake 1 --auto --seed 1", only="evening")
    assert [{each["from"], each["to"]} for each in evening["payments"]] == [{"Ana", "Ben"}]
