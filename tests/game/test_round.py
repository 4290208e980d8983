"""Hand-worked rounds, one rule at a time."""

import pytest
from scripts import FOUR, THREE, play, round_after

import lcr


@pytest.mark.parametrize(
    ("script", "chips", "pot", "player"),
    [
        ("...", (3, 3, 3, 3), 0, "Ben"),
        ("L..", (2, 4, 3, 3), 0, "Ben"),  # L reaches the player who rolls next
        ("R..", (2, 3, 3, 4), 0, "Ben"),
        ("C..", (2, 3, 3, 3), 1, "Ben"),
        ("LCR", (0, 4, 3, 4), 1, "Ben"),
        # the last seat's left neighbour is the first seat
        ("... ... ... LRR", (4, 3, 5, 0), 0, "Ana"),
        ("CCC ... ... ...", (0, 3, 3, 3), 3, "Ben"),  # Ana has no chips, so she is skipped
        ("CCC ... ... L..", (1, 3, 3, 2), 3, "Ana"),  # Ana gets a chip, so she rolls again
        ("CC. ... ... ... L", (0, 4, 3, 3), 2, "Ben"),  # one chip, one die
    ],
)
def test_the_classic_game(script, chips, pot, player):
    round = round_after(script, FOUR)
    assert (round.chips, round.pot, round.player, round.over) == (chips, pot, player, False)


@pytest.mark.parametrize(("chips", "dice"), [(1, 1), (2, 2), (3, 3), (5, 3), (20, 3)])
def test_a_die_for_each_chip_up_to_three(chips, dice):
    assert round_after("", chips=chips).dice == dice


def test_the_last_holder_wins_without_rolling():
    round, events = play(lcr.Round.deal(THREE), "CCC CCL")
    assert round.winner == "Mia"
    assert events[-1] == lcr.RoundOver("Mia", 2, 2, (0, 0, 4), 5, 0)


def test_turns_count_skipped_players_and_rolls_do_not():
    round = round_after("CCC ... ... CCC")
    assert (round.rolls, round.turns) == (4, 5)


def test_events_name_everyone_concerned():
    _, events = play(lcr.Round.deal(THREE), "CCC LCR")
    assert events == (
        lcr.Rolled("Ben", "LCR", "Mia", "Ana", (1, 0, 4), 4),
        lcr.BackIn("Ana"),
        lcr.RanOut("Ben"),
    )
    assert lcr.narrate(events) == (
        "Ben rolls. Left: one to Mia. Center: one to the pot. Right: one to Ana. "
        "Ana is back in! Ben is out of chips."
    )


@pytest.mark.parametrize(
    ("script", "ending", "chips", "pot", "wilds", "winner"),
    [
        ("W..", "steal", (3, 3, 3), 0, 1, None),
        ("WW. >Mia", "steal", (4, 3, 2), 0, 1, None),
        ("LW. >Ben", "steal", (3, 3, 3), 0, 0, None),  # a chip just passed is taken back
        ("CCC W..", "steal", (0, 4, 2), 3, 0, None),  # one target, so nobody is asked
        ("CCC RW. >Ana", "steal", (0, 3, 3), 3, 0, None),  # the pass makes a second target
        ("CC. WW. >Ana", "steal", (0, 5, 2), 2, 0, None),  # the second wild has one target
        # The second wild has nobody left to take from.
        ("CCC CC. WW.", "steal", (0, 0, 4), 5, 0, "Mia"),
        ("C.. WWW >Ana >Mia >Ana", "steal", (0, 6, 2), 1, 0, None),
        ("CC. WWW", "pot", (1, 5, 3), 0, 0, None),
        ("CC. WWW", "win", (1, 3, 3), 2, 0, "Ben"),
        ("CC. ... ... W", "win", (1, 3, 3), 2, 1, None),  # all wilds, but not three
    ],
)
def test_wild(script, ending, chips, pot, wilds, winner):
    round = round_after(script, wild=True, three_wilds=ending)
    assert (round.chips, round.pot, round.wilds, round.winner) == (chips, pot, wilds, winner)


@pytest.mark.parametrize(
    ("script", "target"), [("W..", "Ben"), ("RW.", "Zoe"), ("... W..", "Mia"), ("... RW.", "Ana")]
)
def test_bots_take_from_the_richest_who_plays_soonest(script, target):
    assert lcr.auto_move(round_after(script, FOUR, wild=True)) == lcr.Take(target)


@pytest.mark.parametrize(
    ("script", "over", "winner"),
    [
        ("CCC CCC", False, None),
        ("CCC CCC ...", True, "Mia"),
        ("CCC CCC C..", False, None),
        ("CCC CCC C.. ..", True, "Mia"),
        ("CCC CCC CCL .", True, "Ana"),
        ("CCC CCC L.. .", False, None),  # Ana did not begin her turn as the only holder
        ("CCC CCC CCC", True, None),
    ],
)
def test_dot_to_win(script, over, winner):
    round = round_after(script, dot_to_win=True)
    assert (round.over, round.winner) == (over, winner)


@pytest.mark.parametrize("ending", ["steal", "pot", "win"])
def test_a_last_holders_three_wilds_simply_win(ending):
    round = round_after("CCC CCC WWW", wild=True, three_wilds=ending, dot_to_win=True)
    assert (round.winner, round.pot) == ("Mia", 6)


def test_taking_the_last_other_chip_does_not_win_dot_to_win():
    round = round_after("CCC CCC LW.", wild=True, dot_to_win=True)
    assert (round.chips, round.player, round.over) == ((0, 0, 3), "Mia", False)


def test_three_wilds_cannot_take_a_carried_pot():
    rules = lcr.Rules(wild=True, three_wilds="pot", dot_to_win=True)
    round, _ = play(lcr.Round.deal(THREE, rules, carried=9), "C.. WWW")
    assert (round.chips, round.pot, round.carried) == ((2, 4, 3), 0, 9)


@pytest.mark.parametrize(
    ("script", "wild", "error", "cause"),
    [
        ("LC", False, lcr.BadDice, "Ana rolls 3 dice, not 2"),
        ("LXC", False, lcr.BadDice, "'X' is not a face"),
        ("LWC", False, lcr.BadDice, "no wilds"),
        (">Ben", True, lcr.IllegalMove, "no wild"),
        ("W.. ...", True, lcr.IllegalMove, "first choose"),
        ("W.. >Ana", True, lcr.IllegalMove, "another player"),
        ("W.. >Eve", True, lcr.BadName, "not playing"),
        ("CCC W.. >Ana", True, lcr.IllegalMove, "no chips"),
        ("CCC CCC CCC ...", False, lcr.IllegalMove, "over"),
    ],
)
def test_illegal_moves_name_their_cause(script, wild, error, cause):
    with pytest.raises(error, match=cause):
        round_after(script, FOUR, wild=wild)


def test_tables_that_cannot_be_dealt():
    crowd = [f"P{n}" for n in range(101)]
    for players in (crowd[:2], crowd):
        with pytest.raises(lcr.BadRules, match="3 to 100"):
            lcr.Round.deal(players)
    with pytest.raises(lcr.BadName, match="same name"):
        lcr.Round.deal(["Ana", "Ben", " ANA"])
    assert round_after("", crowd[:100], wild=True, three_wilds="pot").pot == 0
    with pytest.raises(lcr.BadRules, match="hardly ever ends"):
        round_after("", crowd[:76], chips=4, wild=True, three_wilds="pot")


@pytest.mark.parametrize(
    ("script", "rules", "ending"),
    [
        ("CCC CCC", {}, "last_holder"),
        ("CCC WWW", {"wild": True}, "last_holder"),
        ("WWW", {"wild": True, "three_wilds": "win"}, "three_wilds"),
        ("CCC CCC ...", {"dot_to_win": True}, "dots"),
        ("CCC CCC WWW", {"wild": True, "three_wilds": "win", "dot_to_win": True}, "dots"),
        ("CCC CCC CCC", {"dot_to_win": True}, "no_chips"),
    ],
)
def test_a_result_says_why_the_round_ended(script, rules, ending):
    dealt = lcr.Round.deal(THREE, lcr.Rules(**rules))
    round, events = play(dealt, script)
    assert (dealt.result, round.result, round.result.ending) == (None, events[-1], ending)
