"""The kernels and `Round` play the same games from the same dice."""

import shutil
import subprocess
import sys
from itertools import count, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit
from odds_tables import EVERY_RULES, name_of, round_at, stacks_in_play

import lcr
from lcr import Roll, Take
from lcr.odds import turn
from lcr.odds.endgame import Kind
from lcr.odds.lockstep import THROWS_A_WORD, VECTOR, luck_from, play_games, throw_dice
from lcr.odds.positions import place_of
from lcr.odds.question import Question

every_rules = pytest.mark.parametrize("rules", EVERY_RULES, ids=name_of)


def throws_from(seed, turns, lanes):
    return throws_with(luck_from(seed, lanes), turns)


@njit
def throws_with(luck, turns):
    words = np.empty((turns, luck.shape[1]), np.uint32)
    for thrown, row in enumerate(words):
        throw_dice(row, luck, thrown)
    return words.view(np.uint8)


def after_throw(round, throw):
    sides = "LCRW.." if round.rules.wild else "LCR..."
    faces = sides[throw // 36] + sides[throw // 6 % 6] + sides[throw % 6]
    round, _ = round.play(Roll(faces[: round.dice]))
    while round.wilds and not round.over:
        round, _ = round.play(Take(round.richest))
    return round


def assert_every_throw_agrees(round):
    question = Question.of(round.chips, round.rules, round.pot)
    stacks = np.array([round.chips] * turn.THROWS, np.min_scalar_type(question.chips)).T
    tables, variant = turn.set_out(stacks, question.pot), turn.variant_of(question)
    turn.play_turn(tables, round.seat, np.arange(turn.THROWS, dtype=np.uint8), variant)
    for throw in range(turn.THROWS):
        after = after_throw(round, throw)
        assert tuple(tables[turn.STACKS :, throw]) == after.chips
        assert turn.is_playing(tables, throw, variant) != after.over
        if round.rules.three_wilds == "pot" and question.pot == round.pot:
            assert tables[turn.POT, throw] == after.pot
        if after.over:
            seats = enumerate(round.players, turn.STACKS)
            winners = [name for row, name in seats if turn.is_winner(tables, throw, row)]
            assert winners == ([after.winner] if after.winner else [])


@every_rules
@settings(max_examples=40)
@given(stacks=stacks_in_play(7, 4), pot=st.integers(0, 9), seat=st.integers(0, 6))
def test_one_turn(rules, stacks, pot, seat):
    seat %= len(stacks)
    assert_every_throw_agrees(round_at(np.roll(stacks, seat).tolist(), rules, pot, seat))


@every_rules
@pytest.mark.parametrize(
    ("stacks", "pot"),
    [([3, 252, 0], 0), ([3, 254, 2], 0), ([256, 1, 1], 0), ([3, 0, 256, 2], 0), ([4, 1, 1], 290)],
)
def test_one_turn_at_the_edge_of_a_byte(rules, stacks, pot):
    assert_every_throw_agrees(round_at(stacks, rules, pot))


@pytest.mark.parametrize("rules", [r for r in EVERY_RULES if r.dot_to_win], ids=name_of)
@pytest.mark.parametrize("chips", [1, 2, 3, 4])
def test_the_last_holders_turn(rules, chips):
    assert_every_throw_agrees(round_at([0, chips, 0], rules, pot=5, seat=1))


def stop_of(round, kind):
    """Return what `play_games` should record for this round: the next roller and the row."""
    players = len(round.players)
    if round.over:
        return 0, round.players.index(round.winner) if round.winner else players
    _, cell = place_of(round.chips, kind.variant, skipping=True)
    return round.seat, kind.rows(sum(round.chips) - 1) + cell - players - 1


@every_rules
@pytest.mark.parametrize(
    ("stacks", "games", "reach"),
    [
        ([3] * 5, 300, 0),
        ([3] * 5, 100, 6),
        ([1, 0, 0, 2], 70, 2),
        ([3] * 100, 2, 3),  # the total overflows a byte, but each stack fits in one
        ([270, 3, 3], 3, 0),
    ],
)
def test_whole_games_with_tables_dealt_afresh(rules, stacks, games, reach):
    start, players, seed = round_at(stacks, rules), len(stacks), 2027
    played = play_games(Question.of(start), reach, games, VECTOR, seed)

    throws, kind = throws_from(seed, 100_000, VECTOR).tolist(), Kind.of(Question.of(start))
    stops, rolls, turns = [], [0] * VECTOR, [0] * VECTOR
    playing, to_deal = {}, games
    for step in count():
        if step % players == 0:
            for lane, round in sorted(playing.items()):
                if round.over or sum(round.chips) <= reach:
                    stops.append(stop_of(playing.pop(lane), kind))
                    rolls[lane] += round.rolls
                    # `Round` has already counted the chipless seats before the next roller, but the
                    # kernel has not.
                    turns[lane] += round.turns - stops[-1][0]
            free = [lane for lane in range(VECTOR) if lane not in playing][:to_deal]
            playing |= dict.fromkeys(free, start)
            to_deal -= len(free)
            if not playing:
                break
        for lane, round in playing.items():
            if round.seat == step % players and not round.over:
                playing[lane] = after_throw(round, throws[step][lane])

    assert len(stops) == games
    assert list(zip(played.rollers.tolist(), played.rows.tolist(), strict=True)) == stops
    assert (played.rolls.tolist(), played.turns.tolist()) == (rolls, turns)


def test_the_generator_steps_as_numpys_does():
    luck, theirs = luck_from(7, THROWS_A_WORD), np.random.SFC64()
    theirs.state = {**theirs.state, "state": {"state": np.append(luck, np.uint64(0))}}
    throws_with(luck, 1000)
    theirs.random_raw(1000)
    assert luck.ravel().tolist() == theirs.state["state"]["state"][:3].tolist()


def test_throws_are_fair_and_independent():
    throws = throws_from(1, 1_000_000, 8).astype(int)
    assert throws.max() == turn.THROWS - 1
    # Test pairs of throws from one 32-bit word, from adjacent words, and from consecutive turns.
    pairs = [(throws[:, a], throws[:, b]) for a, b in product(range(4), range(5)) if a < b]
    for first, second in [*pairs, (throws[:-1, 0], throws[1:, 0])]:
        seen = np.bincount(first * turn.THROWS + second, minlength=turn.THROWS**2)
        chi_squared = ((seen - seen.mean()) ** 2).sum() / seen.mean()
        assert abs(chi_squared - len(seen)) < 4 * np.sqrt(2 * len(seen))


@pytest.mark.slow
def test_a_change_to_the_rules_is_compiled_afresh(tmp_path):
    package = tmp_path / "lcr"
    shutil.copytree(Path(lcr.__file__).parent, package, ignore=shutil.ignore_patterns("*.nb?"))

    def run():
        command = [sys.executable, "-m", "lcr", "odds", "--players", "3", "--csv"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        return done.stdout, "Compiling" in done.stderr

    before, compiled = run()
    assert compiled
    assert run() == (before, False)

    rules = package / "game/rules.py"
    rules.write_text(rules.read_text() + "\ndef dice_for(chips):\n    return min(chips, 1)\n")
    after, compiled = run()
    assert compiled
    assert after != before
