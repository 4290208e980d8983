"""The odds in sentences, from figures that are given here."""

import pytest
from scripts import round_after

from lcr.catalogue import ENGLISH
from lcr.chances.answers import Hint, Odds
from lcr.chances.forecast import Forecast
from lcr.chances.story import Story
from lcr.words.odds import advise, foretell, retell

MIA_WINS = "... ... ... CCC CCC"
LEAD, TRAIL, WON = (0.2, 0.3, 0.5), (0.6, 0.3, 0.1), (0, 0, 1)


def exact(win):
    return Odds("exact", win, 1 - sum(win), 0, 0, None, 0)


def story(script, chances, **rules):
    """Build a story from a script. `chances` maps the roll numbers to include to their chances."""
    rolls = script.split()
    rounds = [round_after(" ".join(rolls[:roll]), **rules) for roll in chances]
    return Story(rounds, [exact(win) for win in chances.values()])


def test_the_turning_point_is_the_last_time_that_the_winner_went_ahead():
    told = story(MIA_WINS, {0: LEAD, 1: TRAIL, 2: LEAD, 3: (0.5, 0.3, 0.2), 4: LEAD, 5: WON})
    assert told.turning_point == 4
    assert retell(told, ENGLISH) == [
        "Mia won from 10% after roll 1.",
        "The turning point was roll 4, by Ana: Mia went from 20% to 50% and stayed ahead.",
    ]


def test_a_turning_point_among_rolls_that_were_left_out():
    assert retell(story(MIA_WINS, {0: TRAIL, 3: LEAD, 5: WON}), ENGLISH) == [
        "Mia won from 10% at the deal.",
        "The turning point was between rolls 0 and 3: Mia went from 10% to 50% and stayed ahead.",
    ]


def test_a_round_with_no_turning_point():
    assert retell(story(MIA_WINS, {0: LEAD, 5: WON}), ENGLISH) == [
        "Mia was the favourite all the way."
    ]
    nobody = story("CCC CCC CCC", {0: LEAD, 1: TRAIL, 3: (0, 0, 0)}, dot_to_win=True)
    assert (nobody.turning_point, retell(nobody, ENGLISH)) == (None, ["Ana came closest, at 60%."])


@pytest.mark.parametrize(
    ("hint", "said"),
    [
        (Hint("exact", {"Ben": 0.4, "Mia": 0.41}, 0), "Take from Mia: that gives Ana 41.0%."),
        (Hint("exact", {"Ben": 0.4, "Mia": 0.4}, 0), "It makes no difference between Ben and Mia."),
        (
            Hint("simulation", {f"P{n}": 0.1 for n in range(9)}, 0.01),
            "Too close to call between 9 players.",
        ),
    ],
)
def test_advice(hint, said):
    assert advise("Ana", hint, ENGLISH) == said


def test_a_forecast():
    assert foretell(Forecast((20, 80), (6000, 7000), 2, exact(LEAD)), ENGLISH) == [
        "A round takes 20 to 80 seconds.",
        "The rest of the evening takes about 2 hours.",
        "Whoever starts wins 20.0% of rounds, against a fair share of 33.3%.",
    ]
    assert foretell(Forecast((20, 100), None, 0, exact((0.5, 0.5))), ENGLISH) == [
        "A round takes up to 2 minutes.",
        "Who starts makes too little difference to tell.",
    ]
    hardly = Forecast((20, 100), None, 0, exact((0.3328, 0.3336, 0.3336)))
    assert foretell(hardly, ENGLISH)[-1] == "Who starts makes too little difference to tell."
