"""`lcr odds`, as people and programs use it."""

import csv
import json
import shlex
import subprocess
import sys

import pexpect
import pytest
from pytest import approx
from terminals import at_a_terminal
from typer.testing import CliRunner

from lcr import Rules
from lcr.cli import app
from lcr.odds import odds


def run(options):
    return CliRunner().invoke(app, ["odds", *shlex.split(options)], env={"COLUMNS": "80"})


def said(options):
    result = run(options)
    assert result.exit_code == 0, result.output
    assert max(map(len, result.stdout.splitlines())) <= 80
    return " ".join(result.stdout.split())


def tables(options):
    return [json.loads(line) for line in run(f"{options} --json --seed 1").stdout.splitlines()]


def test_an_exact_table_for_a_person():
    text = said("--players 3")
    assert "Seat 3 is the best, with 36.514%. Seat 1 is the worst, with 30.684%." in text
    assert "17.5 rolls, or 18.9 turns" in text
    assert "minutes at 10 seconds a roll" in text
    assert "Exact: every chance is within 1e-9." in text


def test_a_rough_simulation_names_no_best_seat():
    text = said("--players 8 --games 1000 --seed 1")
    assert "too close to call" in text
    assert "is the best" not in text
    assert "Simulated from 1,000 games: ±2." in text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--players 3 --dot-to-win", "Nobody wins 20.01% of rounds."),
        ("--position 0,4,0", "only seat 2 has chips"),
        ("--players 3 --games 1", "from 1 game:"),
        ("--players 3 --die CCCCCC", "Seat 3 is the best, with 100%."),
        ("--players 4", "Rolls Rounds 5–9 <1% █ 10–14 4% ███████ 15–19 11%"),
        ("--players 4 --wild --best-play", "Wins Best play"),
        ("--players 4 --wild --best-play", "1 24.231% 25.973%"),
        ("--players 4 --wild --best-play", "gains 1.6–1.7 points."),
        ("--players 3-5 --wild --dot-to-win --best-play", "17.31% 0.7–0.8"),
        ("--players 9 --error 5e-5 --seed 1", "Seat 7 is the best"),
        ("--position 3,1,1 --three-wilds pot --pot 9 --games 99", "9 in the pot"),
        ("--players 3-5", "4 4 26.22% 1 23.93% 28.9 3–7 exact"),
        ("--players 98-100 --chips 20 --dot-to-win --games 100", "too close to call"),
    ],
)
def test_what_is_said(options, words):
    assert words in said(options)


def test_json_is_the_librarys_answer_a_line():
    lines = tables("--players 3-5 --chips 2 --three-wilds win --dot-to-win --games 500")
    assert [line["players"] for line in lines] == [3, 4, 5]
    rules = Rules(chips=2, wild=True, three_wilds="win", dot_to_win=True)
    answer = odds(4, rules, games=500, seed=1)
    assert tuple(lines[1]["win"]) == answer.win
    for field in ("method", "no_winner", "rolls", "turns", "games", "error"):
        assert lines[1][field] == getattr(answer, field)


def test_best_play_is_added_only_when_asked_for():
    best = odds([2, 3, 1], Rules(wild=True), best_play=True).best_play
    assert tuple(tables("--position 2,3,1 --wild --best-play")[0]["best_play"]) == best
    assert "best_play" not in tables("--position 2,3,1 --wild")[0]
    plain, more = (
        run(f"--position 2,3,1 --wild --csv {each}").stdout for each in ("", "--best-play")
    )
    columns = "players,seat,chips,win,no_winner,rolls,turns,method,games,error"
    assert (plain.split()[0], more.split()[0]) == (columns, f"{columns},best_play")


def test_csv_has_a_row_for_each_seat():
    rows = list(csv.DictReader(run("--position 2,3,1 --csv").stdout.splitlines()))
    assert [(row["seat"], row["chips"]) for row in rows] == [("1", "2"), ("2", "3"), ("3", "1")]
    assert [float(row["win"]) for row in rows] == approx(odds([2, 3, 1]).win)


@pytest.mark.parametrize(
    ("option", "clean", "typed"),
    [
        ("--position", "2,3,1", ["2 3 1", "2;3;1", " 2, 3 ,1, ", "[2, 3, 1]", "2/3/1"]),
        ("--players", "3-4", ["3 - 4", "3–4", "3..4", "3 to 4", "4-3"]),
        ("--die", "LLCC..", ["llcc..", " L L C C . . ", "l,l,c,c,.,."]),
        ("--games", "10000", ["10,000", "10 000", "10.000", "10_000", "1e4", "0.1E5"]),
        ("--method", "simulation", ["Simulation"]),
        ("--players 9 --error", "0.001", ["1e-3", "0,001", ".001", " 0.1 %", "±0,1%", "1E-03"]),
    ],
)
def test_input_as_people_type_it(option, clean, typed):
    expected = tables(f"{option} {clean}")
    assert expected
    for text in typed:
        assert tables(f"{option} {shlex.quote(text)}") == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--players lots", "a number or a range"),
        ("--players 1", "2 to 100"),
        ("--players 3-999999999", "2 to 100"),
        ("--position 231", "two stacks or more"),
        ("--position 2,,1", "missing"),
        ("--position 2,-3,1", "'-3' is not a number of chips"),
        ("--position 2,3,1 --players 3", "leave out"),
        ("--position 2,3,1 --chips 5", "leave out"),
        ("--games 1.5", "whole number"),
        ("--games 1,00", "whole number"),
        ("--games 1e99", "number of games"),
        ("--error small", "such as 0.0001"),
        ("--error 5", "above 0 and below 1"),
        ("--players 12 --error 1e-8", "out of reach at this table. Ask for"),
        ("--error 0.01 --games 100", "not both"),
        ("--best-play", "needs Wild"),
        ("--players 3-9 --wild --best-play", "fewer players"),
        ("--chips 0", "1 to 20"),
        ("--wild --die LLCCRR", "does not combine"),
        ("--json --csv", "not both"),
        ("--players 3-20 --method exact", "20 players"),
        ("--players 100 --chips 20 --three-wilds pot", "hardly ever ends"),
    ],
)
def test_bad_input_gets_one_message(options, cause):
    result = run(options)
    assert (result.exit_code, result.stdout) == (2, "")
    [message] = result.stderr.splitlines()
    assert cause in message


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "lcr", "odds", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "lcr.cli.odds" in loaded
    assert not loaded & {"numpy", "numba", "rich"}


def test_long_work_shows_progress_and_stops_on_ctrl_c(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    options = ["-m", "lcr", "odds", "--players", "8", "--games", "5e9", "--threads", "1"]
    with at_a_terminal(options, timeout=60) as child:
        child.expect("Working out the odds")
        child.sendintr()
        child.expect(pexpect.EOF)
        assert "Traceback" not in child.before
    assert child.exitstatus == 130
