"""An argument of the wrong type is a `GameError`, never a crash and never a guess."""

from random import Random

import pytest
from scripts import THREE, round_after

import lcr
from lcr import odds

ROUND, WILD = round_after(""), round_after("W..", wild=True)
EVENING = lcr.Evening.of(THREE)
VALUES = [None, True, 2, 0.25, "no", b"no", [1], {"wild": True}, object()]
NOTHING, TEXT, NUMBER, FLAG = (), (str,), (int,), (bool,)
OR_NONE, NAMES = (type(None),), (dict,)

# Each row calls the public API with one argument under test, and lists the types among VALUES that
# the call should accept.
CALLS = [
    (lambda x: lcr.Rules(chips=x), NUMBER),
    (lambda x: lcr.Rules(wild=x), FLAG),
    (lambda x: lcr.Rules(dot_to_win=x), FLAG),
    (lambda x: lcr.Rules(wild=True, three_wilds=x), NOTHING),
    (lambda x: lcr.Stake(x), NUMBER),
    (lambda x: lcr.Stake(1, x), TEXT),
    (lambda x: lcr.Stake(1).show(x), NUMBER),
    (lambda x: lcr.Terms(rules=x), NOTHING),
    (lambda x: lcr.Terms(stake=x), OR_NONE),
    (lambda x: lcr.Terms(first_to=x), NUMBER + OR_NONE),
    (lambda x: lcr.Terms(rounds=x), NUMBER + OR_NONE),
    (lambda x: lcr.Terms(real_dice=x), FLAG),
    (lambda x: lcr.Terms(cash=x), FLAG),
    (lambda x: lcr.Terms(score_only=x), FLAG),
    (lambda x: lcr.Evening.of(THREE, lcr.Terms(score_only=True)).play(lcr.Win(x)), NOTHING),
    (lambda x: lcr.read_stake(x), TEXT),
    (lambda x: lcr.read_amount(x, [1]), NOTHING),
    (lambda x: lcr.read_dice(x), NOTHING),
    (lambda x: lcr.read_numbering(x), NOTHING),
    (lambda x: lcr.read_dice("L", x), OR_NONE),
    (lambda x: lcr.read_dice("L", wild=x), FLAG),
    (lambda x: lcr.throw(x), NOTHING),
    (lambda x: lcr.throw(ROUND, x), NOTHING),
    (lambda x: lcr.auto_move(x), NOTHING),
    (lambda x: lcr.auto_move(EVENING, x), NOTHING),
    (lambda x: lcr.narrate(x), NOTHING),
    (lambda x: lcr.Round.deal(x), NOTHING),
    (lambda x: lcr.Round.deal(["Ana", "Ben", x]), TEXT),
    (lambda x: lcr.Round.deal(THREE, x), NOTHING),
    (lambda x: lcr.Round.deal(THREE, first=x), OR_NONE),
    (lambda x: lcr.Round.deal(THREE, carried=x), NUMBER),
    (lambda x: ROUND.play(x), NOTHING),
    (lambda x: ROUND.play(lcr.Roll(x)), NOTHING),
    (lambda x: WILD.play(lcr.Take(x)), NOTHING),
    (lambda x: lcr.Evening.of(x), NAMES),
    (lambda x: lcr.Evening.of(THREE, x), OR_NONE),
    (lambda x: EVENING.play(x), NOTHING),
    (lambda x: EVENING.replay(x), NOTHING),
    (lambda x: EVENING.at_stake(x), TEXT),
    (lambda x: EVENING.play(lcr.Deal(x)), NOTHING),
    (lambda x: EVENING.play(lcr.Join(x)), TEXT),
    (lambda x: EVENING.play(lcr.Join("Zoe", x)), FLAG),
    (lambda x: EVENING.play(lcr.Leave(x)), NOTHING),
    (lambda x: EVENING.play(lcr.Reseat(x)), NOTHING),
    (lambda x: EVENING.play(lcr.Agree(x)), NOTHING),
    (lambda x: EVENING.play(lcr.Settle(x)), NOTHING),
    (lambda x: EVENING.play(lcr.Pay("Ana", "Ben", x)), NUMBER),
    (lambda x: EVENING.play(lcr.Pay("Ana", "Ben", lcr.Money(x))), NOTHING),
    (lambda x: EVENING.play(lcr.Pay("Ana", "Ben", lcr.Money(1, x))), NOTHING),
    (lambda x: EVENING.play(lcr.Reverse(x)), NOTHING),
    (lambda x: EVENING.play(lcr.Rename("Ana", x)), TEXT),
    (lambda x: EVENING.play(lcr.SharePurse("Ana", x)), NOTHING),
    (lambda x: odds.odds(x), NUMBER),
    (lambda x: odds.odds(3, x), OR_NONE),
    (lambda x: odds.odds(3, pot=x), NUMBER),
    (lambda x: odds.odds(3, die=x), OR_NONE),
    (lambda x: odds.odds(3, method=x), OR_NONE),
    (lambda x: odds.odds(3, games=x), NUMBER + OR_NONE),
    (lambda x: odds.odds(3, effort=x), (int, float)),
    (lambda x: odds.odds(3, seed=x), NUMBER + OR_NONE),
    (lambda x: odds.odds(3, threads=x), NUMBER + OR_NONE),
    (lambda x: odds.odds(3, progress=x), NOTHING),
    (lambda x: odds.length(3, seed=x), NUMBER),
    (lambda x: odds.hint(x), NOTHING),
]


def accepts(call, value):
    try:
        call(value)
    except lcr.GameError as error:
        assert str(error).endswith(".")
        return False
    return True


@pytest.mark.parametrize(("call", "right"), CALLS)
def test_only_the_right_types_get_in(call, right):
    assert {type(value) for value in VALUES if accepts(call, value)} == {*right}


def test_the_refusal_names_the_argument():
    with pytest.raises(lcr.BadRules, match=r"^The argument wild must be of type bool, not 'no'\.$"):
        lcr.Rules(wild="no")
    with pytest.raises(lcr.BadStake, match=r"of type str, not 0\.25"):
        lcr.read_stake(0.25)
    with pytest.raises(lcr.BadName, match="list of names"):
        lcr.Round.deal("Ben")


def test_any_collection_of_names_and_any_luck_will_do():
    evening = lcr.Evening.of(iter(THREE)).replay([lcr.Reseat(["Mia", "Ben", "Ana"])])
    assert lcr.auto_move(evening, Random(0)).first in evening.players
