"""Endgame tables: what they hold, and how they are kept."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odds_tables import EVERY_RULES, SOLVABLE, name_of
from pytest import approx

from lcr import Rules
from lcr.odds import endgame as tables
from lcr.odds import live, odds
from lcr.odds.endgame import Kind, endgame, solved_level
from lcr.odds.exact import looked_up
from lcr.odds.forward import solve
from lcr.odds.question import Question


@pytest.fixture
def kept(monkeypatch):
    monkeypatch.setattr(tables, "_cache", {})
    return tables._cache


def kind_of(players, rules=None, best_play=False):
    return Kind.of(Question.of(players, rules), best_play=best_play)


def assert_both_solvers_agree(question):
    backward, forward = looked_up(question), solve(question, lambda done: None)
    assert (*backward.win, backward.no_winner) == approx(
        (*forward.win, forward.no_winner), abs=1e-9
    )
    assert (backward.rolls, backward.turns) == approx((forward.rolls, forward.turns), rel=1e-6)


@pytest.mark.parametrize("rules", SOLVABLE, ids=name_of)
def test_every_position_of_a_table(rules):
    positions = [stacks for stacks in product(range(6), repeat=3) if 0 < sum(stacks) <= 5]
    for question in (Question.of(stacks, rules) for stacks in positions):
        if not question.over:
            assert_both_solvers_agree(question)


@settings(max_examples=40)
@given(
    seats=st.lists(st.integers(0, 29), min_size=2, max_size=4, unique=True),
    die=st.text("LCR.", min_size=5, max_size=5),
    dot_to_win=st.booleans(),
)
def test_a_few_chips_at_a_large_table_with_any_die(seats, die, dot_to_win):
    stacks = np.bincount(seats).tolist()
    assert_both_solvers_agree(Question.of(stacks, Rules(dot_to_win=dot_to_win), die=die + "C"))


def test_the_error_holds_over_hundreds_of_levels():
    assert_both_solvers_agree(Question.of([300, 290]))


def test_two_chips_cannot_take_the_pot():
    pot = odds([1, 0, 1], Rules(wild=True, three_wilds="pot"), pot=9, method="exact")
    assert pot == odds([1, 0, 1], Rules(wild=True))


@pytest.mark.parametrize("best_play", [False, True])
def test_a_table_is_the_same_however_it_grew(kept, monkeypatch, best_play):
    kind = kind_of(4, Rules(wild=True), best_play)
    at_once = endgame(kind, 9)
    assert np.array_equal(endgame(kind, 5).rows, at_once.rows[: kind.rows(5)])
    kept.clear()
    for chips in (1, 2, 6):
        endgame(kind, chips)
    assert np.array_equal(endgame(kind, 9).rows, at_once.rows)

    kept.clear()
    monkeypatch.setattr(Kind, "reach", lambda _: 3)  # as if it were too large to keep
    assert np.array_equal(solved_level(kind, 9), at_once.positions(9))
    assert kept[kind].chips <= 3


def test_an_answer_does_not_depend_on_what_was_asked_before(kept):
    first = odds(9, seed=1, effort=0.05)
    assert odds(9, seed=1, effort=1).error < first.error
    assert odds(9, seed=1, effort=0.05) == first


def test_a_table_is_solved_once(kept, monkeypatch):
    odds(5)
    monkeypatch.setattr(tables, "solve_level", None)
    assert odds([2, 0, 4, 1, 1]).method == "exact"
    assert odds(5, Rules(chips=2)).method == "exact"


def test_the_tables_used_longest_ago_make_room(kept, monkeypatch):
    kinds = [kind_of(5, rules) for rules in SOLVABLE[:3]]
    monkeypatch.setattr(tables, "CACHE_BYTES", 2.5 * endgame(kinds[0], 6).rows.nbytes)
    for index in (1, 0, 2):
        endgame(kinds[index], 6)
    assert list(kept) == [kinds[0], kinds[2]]


@pytest.mark.parametrize("players", [2, 3, 6, 10, 37, 100])
@pytest.mark.parametrize("best_play", [False, True])
def test_no_table_is_larger_than_its_limit(players, best_play):
    kind = kind_of(players, Rules(wild=True), best_play)
    row = endgame(kind, 0).rows[0].nbytes
    assert row * kind.rows(kind.reach()) <= tables.MAX_TABLE_BYTES < tables.CACHE_BYTES
    assert row * kind.rows(kind.reach(1e6)) <= 1e6 < row * kind.rows(kind.reach(1e6) + 1)


def test_an_interrupted_table_leaves_nothing_wrong(kept):
    def interrupt(done):
        if done > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        odds(4, progress=interrupt)
    assert odds(4).win[3] == approx(0.262216716, abs=2e-9)


def test_threads_can_share_the_tables(kept):
    questions = [Rules(chips=chips) for chips in (1, 4, 2, 3)] * 3
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda rules: odds(4, rules), questions))
    kept.clear()
    assert answers == [odds(4, rules) for rules in questions]


def test_a_server_can_keep_the_live_tables_of_a_hundred_kinds_of_game():
    games = [(kind_of(n, rules), rules) for n in range(3, 17) for rules in EVERY_RULES]
    sizes = [kind.bytes(kind.rows(live._reach(kind, rules))) for kind, rules in games]
    assert sum(sizes) <= tables.CACHE_BYTES
    assert live.live_odds(6).method == "exact"
