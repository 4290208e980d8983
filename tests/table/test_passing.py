"""A player who passes her own chips: the table waits for her, and the dice stay the same."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import BEN, HOST, changes, seated

import lcr
from lcr.table import actions, requests
from lcr.table.applying import apply
from lcr.table.options import Options
from lcr.table.permissions import decide
from lcr.table.rights import Presence


def dealt(*done, rules=None):
    terms = lcr.Agree(lcr.Terms(rules=rules or lcr.Rules()))
    return changes(terms, *seated("Ana", "Lily", "Mia"), *done, lcr.Deal("Lily"))[-1].table


def ask(table, device, request, luck):
    return apply(table, decide(table, device, request, Presence(), luck), at=0)


@settings(max_examples=50)
@given(st.integers(), st.booleans(), st.booleans())
def test_the_same_dice_give_the_same_round_and_nothing_moves_until_she_has_passed(seed, wild, dot):
    def play(table):
        luck, told = Random(seed), []
        while round := table.evening.playing:
            device = table.places[round.player].device
            request = (
                requests.Take(table.step, round.richest)
                if round.wilds
                else requests.Roll(table.step)
            )
            thrown = table.thrown
            table, events = ask(table, device, request, luck)
            if table.thrown:
                assert (table.evening.round, events, round.player) == (round, (), "Lily")
            assert not thrown or events[0].faces == thrown
            told += events
        return told

    rules = lcr.Rules(wild=wild, dot_to_win=dot)
    assert play(dealt(actions.PassOwn("Lily", True), rules=rules)) == play(dealt(rules=rules))


@pytest.mark.parametrize("mover", ["the host", "the timer"])
def test_the_game_can_be_moved_on_without_her(mover):
    table, _ = apply(dealt(actions.PassOwn("Lily", True)), actions.Throw("LC."), at=0)
    table, _ = apply(table, lcr.Rename("Lily", "Lil"), at=0)
    request = (
        requests.Roll(table.step)
        if mover == "the host"
        else requests.TimeIsUp(table.step, table.wait)
    )
    table, (rolled,) = ask(table, HOST, request, Random(0))
    assert (rolled.faces, table.thrown, table.evening.round.player) == ("LC.", "", "Mia")


def test_the_timer_gives_her_three_times_as_long():
    table = dealt(actions.PassOwn("Lily", True), actions.SetOptions(Options(timer=5)))
    assert (table.wait, apply(table, actions.Throw("LLL"), at=0)[0].wait) == (5, 15)


def test_a_second_tap_on_roll_does_not_pass_for_her():
    before = dealt(actions.PassOwn("Lily", True))
    table, _ = apply(before, actions.Throw("LLL"), at=0)
    with pytest.raises(lcr.GameError, match="moved on"):
        ask(table, BEN, requests.Roll(before.step), Random(0))


def test_the_host_rolling_for_her_does_not_wait_and_a_void_drops_her_dice():
    table = dealt(actions.PassOwn("Lily", True))
    assert not any(
        ask(table, HOST, requests.Roll(table.step), Random(n))[0].thrown for n in range(9)
    )
    assert not apply(apply(table, actions.Throw("LLL"), at=0)[0], lcr.Void(), at=0)[0].thrown
