"""The game in sentences."""

import pytest
from scripts import THREE, play

import lcr
from lcr.catalogue import ENGLISH
from lcr.words.narration import describe


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("RWL", "Ana rolls. Left: one to Ben. Right: one to Mia. Wild!"),
        ("RR.", "Ana rolls. Right: two to Mia."),
        ("...", "Ana rolls. All dots: safe."),
        ("CC. ... ... .", "Ana rolls. A dot: safe."),
        ("C.. WWW", "Ben rolls. Three wilds! Ben takes the pot of 1 chip."),
        ("CCC R..", "Ben rolls. Right: one to Ana. Ana is back in!"),
    ],
)
def test_a_roll(script, said):
    _, events = play(lcr.Round.deal(THREE, lcr.Rules(wild=True, three_wilds="pot")), script)
    assert lcr.narrate(events) == said


def test_the_terms():
    assert describe(lcr.Terms(rounds=1), ENGLISH) == "Classic, 3 chips, 1 round"
    rules = lcr.Rules(chips=1, wild=True, three_wilds="win", dot_to_win=True)
    terms = lcr.Terms(rules=rules, stake=lcr.Stake(5, "£"), first_to=2, real_dice=True)
    assert describe(terms, ENGLISH) == (
        "Wild (three win), dot to win, 1 chip at £0.05, first to 2, real dice"
    )
