"""Both methods against reference values, a plain solver, and their own claims of error."""

import json
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from odds_tables import EVERY_RULES, SOLVABLE, name_of, round_at, stacks_in_play
from pytest import approx

from lcr import Roll, Rules, Take
from lcr.odds import Bar, length, odds
from lcr.odds.endgame import Kind, endgame
from lcr.odds.question import Question
from lcr.odds.simulation import simulate
from lcr.odds.sizing import Goal

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())["tables"]


def asked(known):
    rules = Rules(**{field: known[field] for field in Rules.__struct_fields__ if field in known})
    return known.get("position") or known["players"], rules


def label(known):
    table, rules = asked(known)
    return f"{table}-{rules.chips}-{name_of(rules)}"


def solved_plainly(start):
    """Return the chances, mean rolls and mean turns, from one linear system over all states."""
    states, rows = [(start.chips, start.seat)], []
    for chips, seat in states:
        round, row = round_at(chips, start.rules, seat=seat), []
        for faces in product(start.rules.die, repeat=round.dice):
            after, _ = round.play(Roll("".join(faces)))
            while after.wilds and not after.over:
                after, _ = after.play(Take(after.richest))
            if not after.over and (after.chips, after.seat) not in states:
                states.append((after.chips, after.seat))
            row.append(after)
        rows.append(row)
    system, gains = np.eye(len(states)), np.zeros((len(states), len(start.players) + 2))
    for index, row in enumerate(rows):
        for after in row:
            won = [after.winner == name for name in start.players]
            gains[index] += np.array([*won, after.rolls, after.turns]) / len(row)
            if not after.over:
                system[index, states.index((after.chips, after.seat))] -= 1 / len(row)
    *win, rolls, turns = np.linalg.solve(system, gains)[0]
    return win, rolls, turns


@pytest.mark.parametrize(
    "known", [known for known in REFERENCE if known.get("three_wilds") != "pot"], ids=label
)
def test_exact_matches_the_reference(known):
    answer = odds(*asked(known), method="exact")
    assert (answer.method, answer.games) == ("exact", None)
    assert 0 < answer.error < 2e-9
    assert answer.win == approx(known["win"], abs=3e-9)
    assert answer.no_winner == approx(known["no_winner"], abs=3e-9)
    last_digit = 1e-3 if known.get("players") == 8 else 1e-6
    assert (answer.rolls, answer.turns) == approx((known["rolls"], known["turns"]), abs=last_digit)


@pytest.mark.parametrize("known", REFERENCE, ids=label)
def test_simulation_matches_the_reference(known):
    answer = odds(*asked(known), games=10_000_000, seed=1)
    assert (answer.method, answer.games) == ("simulation", 10_000_000)
    assert answer.error < 0.0003
    assert answer.win == approx(known["win"], abs=2 * answer.error)
    assert answer.no_winner == approx(known["no_winner"], abs=2 * answer.error)
    assert (answer.rolls, answer.turns) == approx((known["rolls"], known["turns"]), rel=1e-3)


@pytest.mark.parametrize("rules", SOLVABLE, ids=name_of)
@settings(max_examples=8)
@given(stacks=stacks_in_play(4, 3).filter(lambda stacks: sum(stacks) <= 6), seat=st.integers(0, 2))
def test_exact_is_within_its_bound_of_a_plain_solver(rules, stacks, seat):
    round = round_at(np.roll(stacks, seat).tolist(), rules, seat=seat)
    answer, (win, rolls, turns) = odds(round, method="exact"), solved_plainly(round)
    assert answer.win == approx(win, abs=answer.error)
    assert (answer.rolls, answer.turns) == approx((rolls, turns), abs=1e-6)


@settings(max_examples=30)
@given(
    stacks=st.lists(st.integers(0, 4), min_size=2, max_size=5).filter(any),
    die=st.text("LCR.", min_size=5, max_size=5),
    dot_to_win=st.booleans(),
)
def test_the_methods_agree_on_any_die(stacks, die, dot_to_win):
    question = {"table": stacks, "rules": Rules(dot_to_win=dot_to_win), "die": die + "C"}
    exact, played = odds(**question, method="exact"), odds(**question, games=200_000, seed=2)
    assert played.win == approx(exact.win, abs=2.5 * played.error)
    assert (played.rolls, played.turns) == approx((exact.rolls, exact.turns), rel=0.02)


@pytest.mark.parametrize(
    ("table", "die", "shown"),
    [
        (4, "CCCCCC", ["0%", "0%", "0%", "100%"]),
        (7, "CCCCCC", ["0%"] * 6 + ["100%"]),  # too large for an endgame table
        ([1, 0, 1], "C.....", ["45.455%", "0%", "54.545%"]),
        ([1, 40], "C.....", ["<0.001%", ">99.999%"]),
    ],
)
def test_only_what_is_certain_shows_as_certain(table, die, shown):
    assert odds(table, die=die).shown(3) == shown


def test_the_methods_agree_on_stacks_above_a_byte():
    exact, played = odds([262, 258], method="exact"), odds([262, 258], games=200_000, seed=3)
    assert played.win == approx(exact.win, abs=2 * played.error)
    assert played.rolls == approx(exact.rolls, rel=1e-3)


def coverage(stacks, rules, reach, goal):
    """Return how often the margins of error contain the true chances, and the true gaps."""
    question = Question.of(stacks, rules)
    truth, table = odds(stacks, rules, method="exact"), endgame(Kind.of(question), reach)
    answers = [simulate(question, table, goal, seed) for seed in range(600)]
    assert all(answer.error == max(answer.errors) for answer in answers)
    off = np.array([(*each.win, each.no_winner) for each in answers]) - (
        *truth.win,
        truth.no_winner,
    )
    gaps_off = off[:, :-1] - np.roll(off[:, :-1], -1, axis=1)
    chances = (abs(off) <= [each.errors for each in answers]).mean(axis=0)
    return chances, (abs(gaps_off) <= [each.gap_errors for each in answers]).mean(axis=0)


@pytest.mark.parametrize(
    ("stacks", "rules", "reach", "goal"),
    [
        ([3] * 4, Rules(), 0, Goal(games=5000)),
        ([3] * 5, Rules(), 4, Goal(games=20_000)),
        ([3] * 5, Rules(wild=True, dot_to_win=True), 3, Goal(games=20_000)),
        ([3] * 5, Rules(), 4, Goal(error=0.002)),  # the results so far decide when to stop
    ],
)
def test_intervals_cover_as_often_as_they_claim(stacks, rules, reach, goal):
    chances, gaps = coverage(stacks, rules, reach, goal)
    assert chances.min() >= 0.925  # 95%, less three standard deviations for 600 trials
    assert 0.94 <= chances[:-1].mean() <= 0.975
    assert gaps.mean() >= 0.985


@pytest.mark.parametrize("games", [1, 5, 100, 3000])
@pytest.mark.parametrize("reach", [0, 2, 4])
def test_intervals_cover_long_shots_and_few_games(games, reach):
    long_shots = [3, 2] + [0] * 24
    assert min(odds(long_shots).win) < 0.0005
    chances, _ = coverage(long_shots, Rules(), reach, Goal(games=games))
    assert chances.min() >= 0.93


def test_a_table_cuts_the_error_that_so_many_games_would_have():
    answer = odds(10, games=20_000_000, seed=1)
    assert answer.error < 1.96 * (0.1 * 0.9 / answer.games) ** 0.5 / 7


def test_few_games_do_not_favour_short_ones():
    rolls = [odds(4, games=70, seed=seed, threads=1).rolls for seed in range(1000)]
    assert np.mean(rolls) == approx(odds(4).rolls, abs=4 * np.std(rolls) / np.sqrt(len(rolls)))


@given(games=st.integers(1, 3000) | st.integers(1, 3_000_000))
@settings(max_examples=40)
def test_exactly_so_many_games_are_counted(games):
    answer = odds(5, games=games, seed=0)
    assert (answer.games, answer.no_winner) == (games, 0)


@pytest.mark.parametrize("how", [{"games": 3_000_001}, {"effort": 0.1}, {"error": 1e-4}, {}])
def test_a_seed_repeats_on_any_number_of_threads(how):
    assert len({odds(9, seed=7, threads=threads, **how) for threads in (1, 2, 5)}) == 1


def test_other_seeds_throw_other_dice():
    assert len({odds(9, games=10_000, seed=seed) for seed in (0, 1, -1, 2**80, None, None)}) == 6


def test_length_matches_a_known_distribution():
    # Each roll of one die ends this round unless it shows a dot, so the length is geometric.
    sample = length([1, 1], die="C.....")
    assert (sample.short, sample.median, sample.long) == (1, 4, 13)
    assert (sample.mean, sample.deviation) == approx((6, 30**0.5), rel=0.03)
    for bar in sample.histogram:
        assert bar.share == approx((5 / 6) ** (bar.fewest - 1) - (5 / 6) ** bar.most, abs=0.01)


@settings(max_examples=25)
@given(players=st.integers(2, 30), chips=st.integers(1, 10), rules=st.sampled_from(EVERY_RULES))
def test_a_histogram_has_every_round_once(players, chips, rules):
    sample = length(players, replace(rules, chips=chips), effort=0.002)
    bars = sample.histogram
    assert 1 <= len(bars) <= 16
    assert sum(bar.share for bar in bars) == approx(1)
    assert all(bar.fewest <= bar.most == after.fewest - 1 for bar, after in pairwise(bars))
    assert len({bar.most - bar.fewest for bar in bars[1:-1]}) <= 1
    assert sum(bar.share for bar in bars if bar.fewest <= sample.median) >= 0.499


def test_rounds_of_one_length_make_one_bar():
    assert length(4, die="CCCCCC").histogram == (Bar(3, 3, 1.0),)
