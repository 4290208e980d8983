"""A table that only keeps the score: each round is one `Win`."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from scripts import FOUR, THREE, moves

import lcr
from lcr import Agree, Deal, Join, Leave, Terms, Undo, Win
from lcr.game.awards import Judge
from lcr.game.undo import MAX_UNDO_WINS

SCORE = Terms(score_only=True)
DOT_TO_WIN = Terms(rules=lcr.Rules(chips=1, dot_to_win=True))
NOBODY_WINS = [Deal("Ana"), *moves("C C C"), Agree(replace(DOT_TO_WIN, score_only=True))]


def nets(evening):
    return {account.name: account.net for account in evening.standings}


def test_the_winner_takes_every_ante():
    evening, events = lcr.Evening.of(THREE, SCORE).play(Win("mia"))
    assert events == (
        lcr.Dealt(1, THREE, None, 0),
        lcr.RoundOver("Mia", 0, 0, (0, 0, 0), 9, 0, "named"),
    )
    assert lcr.narrate(events) == "Round 1. Mia wins the round and a pot of 9!"
    assert nets(evening) == {"Mia": 6, "Ana": -3, "Ben": -3}


@pytest.mark.parametrize("length", [{"first_to": 2}, {"rounds": 3}])
def test_the_deciding_win_ends_the_evening_and_can_be_undone(length):
    before = lcr.Evening.of(THREE, replace(SCORE, **length)).replay([Win("Ana"), Win("Ben")])
    evening, events = before.play(Win("Ben"))
    assert (evening.over, events[-1].champion) == (True, "Ben")
    with pytest.raises(lcr.IllegalMove):
        evening.play(Win("Ben"))
    assert evening.play(Undo()) == (before, (lcr.Undone("Ben", win=True),))
    assert lcr.narrate(evening.play(Undo())[1]) == "Ben's win is taken back."


@given(st.lists(st.sampled_from(FOUR), min_size=1, max_size=15), st.integers(1, 20))
def test_wins_add_up_and_each_undo_goes_back_exactly(winners, chips):
    terms = replace(SCORE, rules=lcr.Rules(chips=chips), stake=lcr.read_stake("$1"))
    past = [lcr.Evening.of(FOUR, terms).replay([lcr.SharePurse("Zoe", "Ana")])]
    for winner in winners:
        past.append(past[-1].play(Win(winner))[0])
    evening = past.pop()
    assert nets(evening) == {n: chips * (4 * winners.count(n) - len(winners)) for n in FOUR}
    assert all("Zoe" not in (each.payer, each.payee) for each in evening.ledger.payments)
    for before in past[::-1][:MAX_UNDO_WINS]:
        evening, _ = evening.play(Undo())
        assert evening.without_undo() == before.without_undo()
    with pytest.raises(lcr.IllegalMove, match="no win"):
        evening.play(Undo())


def test_the_stake_is_fixed_while_a_win_stands():
    evening = lcr.Evening.of(THREE, SCORE).replay([Win("Ana")])
    for_candy = Agree(replace(SCORE, stake=lcr.read_stake("candy")))
    with pytest.raises(lcr.BadStake):
        evening.play(for_candy)
    assert evening.replay([Undo(), for_candy]).terms.stake


def test_only_those_who_are_seated_ante():
    played = [Win("Ana"), Join("Zoe"), Leave("Ben"), Win("Zoe")]
    evening = lcr.Evening.of(THREE, SCORE).replay(played)
    assert nets(evening) == {"Ana": 3, "Ben": -3, "Mia": -6, "Zoe": 6}


def test_a_carried_pot_goes_to_the_winner_or_back_to_its_players():
    carrying = lcr.Evening.of(THREE, DOT_TO_WIN).replay([*NOBODY_WINS, Join("Zoe")])
    assert nets(carrying.replay([Win("Ben")])) == {"Ana": -2, "Ben": 4, "Mia": -2, "Zoe": 0}
    too_few = carrying.replay([Leave("Ana")])
    evening, events = too_few.play(Win("Zoe"))
    assert (events[0], nets(evening)["Zoe"]) == (lcr.PotReturned(3), 2)
    assert evening.replay([Undo()]) == too_few


@pytest.mark.parametrize(
    ("terms", "played", "cause"),
    [
        (Terms(real_dice=True), [Win("Ana")], "only at a table that just keeps the score"),
        (SCORE, [Deal("Ana")], "Say who won"),
        (SCORE, [lcr.Roll("...")], "Say who won"),
        (SCORE, [Win("Zoe")], "not playing"),
        (SCORE, [Leave("Ben"), Win("Ana")], "3 to 100"),
        (SCORE, [Win("Ana"), lcr.Settle(), Undo()], "no win"),
    ],
)
def test_refusals(terms, played, cause):
    with pytest.raises(lcr.GameError, match=cause):
        lcr.Evening.of(THREE, terms).replay(played)


def test_scored_rounds_leave_the_awards_of_rolled_ones_alone():
    evening, judge, luck = lcr.Evening.of(THREE), Judge(), Random(1)
    while not evening.ledger.played:
        evening, events = evening.play(lcr.auto_move(evening, luck))
        judge.hear(events)
    assert (earned := judge.awards())
    for move in Agree(SCORE), Win("Ana"), Win("Ben"), Undo(), Undo(), Win("Mia"):
        evening, events = evening.play(move)
        judge.hear(events)
        assert judge.awards() == earned
