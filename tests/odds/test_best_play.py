"""Best play and the hint, against reference values and a plain search of the game."""

import json
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from odds_tables import SOLVABLE, name_of, round_at, stacks_in_play
from pytest import approx
from scripts import THREE, play

from lcr import IllegalMove, Roll, Round, Rules, Take
from lcr.odds import endgame, hint, odds
from lcr.odds.endgame import Kind
from lcr.odds.live import live_hint
from lcr.odds.positions import Positions
from lcr.odds.question import Question
from lcr.odds.simulation import simulated_hint

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())["best_play"]
WILD = Rules(wild=True)
WITH_A_CHOICE = [rules for rules in SOLVABLE if rules.wild]


def searched_plainly(start, expert):
    """Return a function from a round to the chance of `expert`, who alone plays optimally.

    The chances come from plain value iteration over every state that can follow `start`.
    """

    def key(round):
        return round.winner if round.over else (round.chips, round.seat, round.wilds)

    @cache
    def following(chips, seat, wilds):
        round = Round(start.rules, start.players, chips, seat, wilds=wilds)
        if wilds:
            targets = round.targets if round.player == expert else [round.richest]
            return [(key(round.play(Take(target))[0]), 1) for target in targets]
        rolls = Counter("".join(sorted(f)) for f in product(start.rules.die, repeat=round.dice))
        return [(key(round.play(Roll(f))[0]), n / rolls.total()) for f, n in rolls.items()]

    states, values = (
        [key(start)],
        {None: 0.0} | {name: float(name == expert) for name in start.players},
    )
    for state in states:
        values[state] = 0.0
        states += {after for after, _ in following(*state) if after not in values} - set(states)
    change = 1
    while change > 1e-12:
        change = 0
        for state in reversed(states):
            value = (max if state[2] else sum)(values[after] * p for after, p in following(*state))
            change, values[state] = max(change, value - values[state]), value
    return lambda round: values[key(round)]


@pytest.mark.parametrize("known", REFERENCE, ids=lambda known: known["players"])
def test_best_play_matches_the_reference(known):
    answer = odds(known["players"], WILD, best_play=True)
    assert answer.best_play == approx(known["best_play"], abs=2e-8)
    assert (answer.method, answer.win) == ("exact", odds(known["players"], WILD).win)


@pytest.mark.parametrize("rules", WITH_A_CHOICE, ids=name_of)
@settings(max_examples=4)
@given(stacks=stacks_in_play(4, 3).filter(lambda stacks: 4 <= sum(stacks) <= 5))
def test_best_play_from_a_position_is_what_a_plain_search_finds(rules, stacks):
    round = round_at(np.roll(stacks, 1).tolist(), rules, seat=1)
    found = [searched_plainly(round, name)(round) for name in round.players]
    answer = odds(round, best_play=True)
    assert answer.best_play == approx(found, abs=answer.error)
    assert all(np.array(answer.best_play) >= np.array(answer.win) - 2 * answer.error)


@pytest.mark.parametrize("rules", WITH_A_CHOICE, ids=name_of)
@pytest.mark.parametrize(
    ("stacks", "faces"), [([1, 2, 1, 2], "W."), ([1, 2, 1, 2], "WW"), ([1, 2, 1, 0], "WW")]
)
def test_a_hint_and_best_play_while_wilds_wait(rules, stacks, faces):
    round, _ = play(round_at(stacks, rules, seat=1), faces)
    chance = searched_plainly(round, round.player)
    advice = hint(round)
    found = {target: chance(round.play(Take(target))[0]) for target in round.targets}
    assert (advice.method, advice.chances) == ("exact", approx(found, abs=advice.error))
    assert live_hint(round) == advice
    assert odds(round, best_play=True).best_play[1] == approx(max(found.values()), abs=1e-9)


def test_a_finished_round_leaves_nothing_to_choose():
    assert odds([0, 2, 0], WILD, best_play=True).best_play == (0, 1, 0)


def test_a_simulated_hint_counts_best_play_from_where_it_enters_the_table():
    round, _ = play(round_at([3] * 5, WILD), "W..")
    exact, kind = hint(round), Kind.of(Question.of(round), best_play=True)
    simulated = simulated_hint(round, endgame.endgame(kind, 15), seconds=0.5, seed=1, threads=1)
    assert simulated.best == exact.best
    for target, chance in simulated.chances.items():
        plain = odds(round.play(Take(target))[0]).win[0]
        assert plain + 0.01 < chance < exact.chances[target] + 2 * simulated.error


def test_a_hint_at_a_large_table_spares_the_neighbours():
    round, _ = play(round_at([3] * 10, WILD), "W..")
    for advice in hint(round, seed=1), live_hint(round):
        assert advice.method == "simulation"
        assert not {"P1", "P9"} & set(advice.best)


def test_a_rough_hint_is_too_close_to_call():
    round, _ = play(round_at([3] * 12, WILD), "W..")
    assert len(hint(round, effort=0.002, seed=1).best) > 1


def test_a_hint_when_three_wilds_take_the_pot():
    round, _ = play(round_at([2, 1, 1], Rules(wild=True, three_wilds="pot"), pot=5), "WW")
    assert hint(round, effort=0.05).chances == approx({"P1": 1, "P2": 1})


def test_a_hint_needs_a_wild():
    with pytest.raises(IllegalMove):
        hint(Round.deal(THREE, WILD))


def mean_gain(players):
    answer = odds(players, WILD, best_play=True)
    return 100 * (np.mean(answer.best_play) - np.mean(answer.win))


@pytest.mark.parametrize(
    ("players", "gain", "kept"), [(3, 0.3, 0), (4, 1.7, 86), (5, 2.1, 87), (6, 2.4, 93)]
)
def test_the_rule_of_thumb_in_the_docs(monkeypatch, players, gain, kept):
    """Measure the rule of thumb by removing every other target from the best-play solver."""
    every_take = Positions.takes

    def farthest_then_richest(positions, level):
        takes, seats = every_take(positions, level), np.arange(1, players)[:, None]
        stacks = np.hstack([some for _, some in positions._stacks(level, 0, takes.shape[1])])[1:]
        choice = ((100 * np.minimum(seats, players - seats) + stacks) * (stacks > 0)).argmax(axis=0)
        takes[seats - 1 != choice] = players
        return takes

    best = mean_gain(players)
    monkeypatch.setattr(endgame, "_cache", {})
    monkeypatch.setattr(Positions, "takes", farthest_then_richest)
    assert (round(best, 1), round(100 * mean_gain(players) / best)) == (gain, kept)
    docs = (Path(__file__).parents[2] / "docs/odds.md").read_text("utf-8")
    assert f"| {players} | {gain} points | {kept}% |" in docs
