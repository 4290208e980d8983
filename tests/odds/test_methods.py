"""Both methods against reference values, a plain solver, and their own claims of error."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odds_tables import EVERY_RULES, name_of, round_at, stacks_in_play
from pytest import approx

from lcr import Roll, Rules, Take
from lcr.odds import length, odds

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())["tables"]
SOLVABLE = [rules for rules in EVERY_RULES if rules.three_wilds != "pot"]


def asked(known):
    rules = Rules(**{field: known[field] for field in Rules.__struct_fields__ if field in known})
    return known.get("position") or known["players"], rules


def label(known):
    table, rules = asked(known)
    return f"{table}-{rules.chips}-{name_of(rules)}"


def solved_plainly(start):
    """Wins, rolls and turns from one linear system over the rounds that can follow."""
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
    assert answer.error < 0.00031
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


def test_a_die_of_centers_leaves_the_last_seat_to_win():
    answer = odds(4, die="CCCCCC")
    assert (answer.win, answer.rolls) == ((0, 0, 0, 1), 3)


def test_the_methods_agree_on_stacks_above_a_byte():
    exact, played = odds([262, 258], method="exact"), odds([262, 258], games=200_000, seed=3)
    assert played.win == approx(exact.win, abs=2 * played.error)
    assert played.rolls == approx(exact.rolls, rel=1e-3)


@pytest.mark.parametrize(("games", "most"), [(100, 0.99), (5000, 0.965)])
def test_intervals_cover_as_often_as_they_claim(games, most):
    truth = np.array(odds(4).win)
    answers = [odds(4, games=games, seed=seed, threads=1) for seed in range(1000)]
    covered = [
        abs(chance - true) <= answer.error_of(chance)
        for answer in answers
        for chance, true in zip(answer.win, truth, strict=True)
    ]
    assert 0.94 <= np.mean(covered) <= most
    assert all(answer.error == max(map(answer.error_of, answer.win)) for answer in answers)


def test_few_games_do_not_favour_short_ones():
    rolls = [odds(4, games=70, seed=seed, threads=1).rolls for seed in range(1000)]
    assert np.mean(rolls) == approx(odds(4).rolls, abs=4 * np.std(rolls) / np.sqrt(len(rolls)))


@given(games=st.integers(1, 3000) | st.integers(1, 3_000_000))
@settings(max_examples=40)
def test_exactly_so_many_games_are_counted(games):
    answer = odds(5, games=games, seed=0)
    assert (answer.games, answer.no_winner) == (games, 0)


@pytest.mark.parametrize("how", [{"games": 3_000_001}, {"effort": 0.1}, {}])
def test_a_seed_repeats_on_any_number_of_threads(how):
    assert len({odds(9, seed=7, threads=threads, **how) for threads in (1, 2, 5)}) == 1


def test_other_seeds_throw_other_dice():
    assert len({odds(9, games=10_000, seed=seed) for seed in (0, 1, -1, 2**80, None, None)}) == 6


def test_length_matches_a_known_distribution():
    # Each roll of one die ends this round unless it shows a dot, so the length is geometric.
    sample = length([1, 1], die="C.....")
    assert (sample.short, sample.median, sample.long) == (1, 4, 13)
    assert (sample.mean, sample.deviation) == approx((6, 30**0.5), rel=0.03)
