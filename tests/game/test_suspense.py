"""Checks the ways a roll could end the round, against playing every roll and every target."""

from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import lcr
from lcr.catalogue import ENGLISH, LANGUAGES
from lcr.game.suspense import deciders
from lcr.words.drama import what_hangs

NAMES = ("Hana", "Gus", "Ivy", "Jo", "Kit", "Lou")


def position(*chips, pot=31, carried=0, **rules):
    return lcr.Round(lcr.Rules(**rules), NAMES[: len(chips)], chips, 0, pot, carried)


def outcomes(round):
    if not round.wilds:
        return {(round.winner, round.pot + round.carried) if round.over else None}
    return {each for name in round.targets for each in outcomes(round.play(lcr.Take(name))[0])}


@settings(max_examples=400)
@given(
    st.integers(1, 4),
    st.lists(st.sampled_from([0, 0, 0, 1, 1, 2, 3]), min_size=2, max_size=5),
    st.sampled_from([None, "steal", "pot", "win"]),
    st.booleans(),
)
def test_all_that_is_said_is_true_and_no_ending_goes_unsaid(own, others, wilds, dot_to_win):
    assume(dot_to_win or any(others))
    rules = {"wild": bool(wilds), "three_wilds": wilds or "steal", "dot_to_win": dot_to_win}
    round = position(own, *others, carried=5, **rules)
    said, prizes = {each.winner: each for each in deciders(round)}, {}
    for faces in product({*round.rules.die}, repeat=round.dice):
        (ending,) = outcomes(round.play(lcr.Roll("".join(faces)))[0])
        met = [each for each in said.values() if sum(map(faces.count, each.faces)) >= each.dice]
        if ending:
            assert said[ending[0]] in met
            prizes.setdefault(ending[0], []).append(ending[1])
        assert all(ending and ending[0] == each.winner for each in met if each.enough)
    assert {name: (min(each), max(each)) for name, each in prizes.items()} == {
        name: each.prizes for name, each in said.items()
    }
    for say in LANGUAGES.values():
        assert bool(what_hangs(round, None, say)) == bool(said)


@pytest.mark.parametrize(
    ("round", "sentence"),
    [
        (position(1, 0, 1, 0), "A C here and Ivy wins $32.00."),
        (position(2, 0, 1, 0, carried=9), "2 Cs here and Ivy wins $42.00."),
        (position(1, 4, 0), "An L or a C here and Gus wins at least $31.00."),
        (position(3, 0, 1, pot=0), "Only Cs or Rs here and Ivy wins the round."),
        (position(4, 0, 1), ""),
        (position(1, 1, 1), ""),
        (position(1, 0, 1, dot_to_win=True), ""),
        (
            position(1, 0, 0, dot_to_win=True),
            "A C here and nobody wins. A dot here and Hana wins $31.00.",
        ),
        (position(2, 1, 1, wild=True), "2 wilds here and Hana wins $31.00."),
        (position(4, 0, 1, wild=True), "A wild here and Hana could win the round."),
        (
            position(3, 3, 3, 3, 3, wild=True, three_wilds="win"),
            "3 wilds here and Hana wins $31.00.",
        ),
    ],
)
def test_the_sentences(round, sentence):
    assert what_hangs(round, lcr.read_stake("$1"), ENGLISH) == sentence


def test_without_a_stake_the_prize_is_chips():
    assert what_hangs(position(1, 0, 1, 0), None, ENGLISH) == "A C here and Ivy wins 32 chips."
