"""Hand-worked evenings: who starts, who sits in, and who pays whom."""

import pytest
from scripts import FOUR, THREE, moves, play

import lcr
from lcr import Agree, Deal, End, Join, Leave, Payment, Reseat, Settle, Terms, Undo, Void

THIRD_WINS = moves("CCC CCC")
NOBODY_WINS = moves("CCC CCC CCC")
DOTS = lcr.Rules(dot_to_win=True)
QUARTER = lcr.Stake(25, "$")


def evening_after(*played, players=THREE, **terms):
    return lcr.Evening.of(players, Terms(**terms)).replay([Deal("Ana"), *played])


def nets(evening):
    return {account.name: account.net for account in evening.ledger.accounts}


def test_the_winner_takes_the_pot_and_everyone_keeps_their_chips():
    evening = evening_after(*moves("CC. WWW"), rules=lcr.Rules(wild=True, three_wilds="win"))
    assert nets(evening) == {"Ana": -2, "Ben": 2, "Mia": 0}
    assert evening.ledger.payments == (Payment("Ana", "Ben", 2),)


def test_the_first_round_needs_a_starter():
    with pytest.raises(lcr.IllegalMove, match="draw lots"):
        lcr.Evening.of(THREE).play(Deal())


def test_lots_can_fall_on_anyone():
    assert {lcr.auto_move(lcr.Evening.of(THREE)).first for _ in range(200)} == set(THREE)


def test_the_start_moves_left_even_when_the_starter_has_gone():
    evening = evening_after(*moves("CCC CCC CCC"), players=FOUR)
    assert evening.next_starter == "Ben"
    assert evening.replay([Leave("Ana")]).next_starter == "Ben"
    assert evening.replay([Leave("Ben")]).next_starter == "Mia"
    assert evening.replay([Reseat(("Zoe", "Ben", "Ana", "Mia"))]).next_starter == "Mia"


def test_a_voided_round_costs_nothing_and_is_dealt_again():
    evening = evening_after(*moves("CCC"), Void(), Deal())
    assert (evening.ledger, evening.round.player) == (lcr.Ledger(), "Ana")


def test_first_to_two():
    won_once = evening_after(*THIRD_WINS, first_to=2)
    assert won_once.replay([End()]).champion is None
    evening, events = play(won_once.replay([Deal("Ana")]), "CCC CCC")
    payments = (Payment("Ana", "Mia", 6), Payment("Ben", "Mia", 6))
    assert events[-1] == lcr.EveningOver("Mia", payments)
    with pytest.raises(lcr.IllegalMove, match="over"):
        evening.play(Deal())


def test_a_tie_has_no_champion():
    evening = evening_after(*THIRD_WINS, Deal(), *THIRD_WINS, rounds=2)
    assert (evening.over, evening.champion) == (True, None)


def test_a_carried_pot_goes_to_the_next_winner():
    carried = evening_after(*NOBODY_WINS, rules=DOTS)
    assert (carried.ledger.played, carried.ledger.carried) == (1, 9)
    assert carried.replay([Deal()]).at_stake("Ana") == 6
    ended, events = carried.play(End())
    assert (events[0], set(nets(ended).values())) == (lcr.PotReturned(9), {0})
    won = carried.replay([Deal(), *moves("CCC CCC ...")])
    assert nets(won) == {"Ana": 12, "Ben": -6, "Mia": -6}


def test_a_latecomer_waits_for_a_round_with_no_carried_pot():
    evening = evening_after(Join("Zoe"), *NOBODY_WINS, Deal(), rules=DOTS)
    assert evening.round.players == THREE
    evening = evening.replay([*moves("CCC CCC ..."), Deal()])
    assert evening.round.players == FOUR
    assert evening.ledger.account("Zoe").net == 0


def test_a_leavers_share_stays_in_the_carried_pot():
    evening = evening_after(Leave("Zoe"), *moves("CCC " * 4), Deal(), players=FOUR, rules=DOTS)
    evening = evening.replay(moves("CCC CCC ..."))
    assert nets(evening) == {"Ana": 15, "Ben": -6, "Mia": -6, "Zoe": -3}


def test_a_carried_pot_goes_back_when_too_few_can_play_for_it():
    evening = evening_after(*NOBODY_WINS, Leave("Ben"), Join("Zoe"), rules=DOTS)
    evening, events = evening.play(Deal())
    assert events == (lcr.PotReturned(9), lcr.Dealt(2, ("Ana", "Mia", "Zoe"), "Mia", 0))


def test_settling_early_is_allowed_for_at_the_end():
    evening, (settled,) = evening_after(*THIRD_WINS, stake=QUARTER).play(Settle("ben"))
    assert lcr.narrate([settled]) == "Ben paid Mia $0.75."
    assert evening.ledger.payments == (Payment("Ana", "Mia", 3, lcr.Money(75, "$")),)
    assert nets(evening) == {"Ana": -3, "Ben": -3, "Mia": 6}


def test_someone_who_comes_back_finds_their_seat_and_account():
    evening = evening_after(*THIRD_WINS, Leave("Ben"), Join("Zoe"), Join("BEN"))
    assert (evening.players, evening.ledger.account("Ben").net) == (FOUR, -3)


def test_someone_who_was_never_dealt_in_leaves_no_seat_behind():
    assert len(evening_after(Join("Zoe"), Leave("Zoe"), Leave("Ben")).seats) == 3


def test_undo_reaches_back_over_a_deal_and_keeps_a_newcomer():
    evening = evening_after(*THIRD_WINS, Join("Zoe"), Deal(), Undo(), real_dice=True)
    assert (evening.round.chips, evening.round.player) == ((0, 3, 3), "Ben")
    assert (evening.ledger, evening.players) == (lcr.Ledger(), FOUR)


def test_undo_reopens_a_decided_evening():
    assert not evening_after(*THIRD_WINS, Undo(), real_dice=True, rounds=1).over


@pytest.mark.parametrize(
    ("played", "terms", "cause"),
    [
        ([*moves("..."), Undo()], {}, "real dice"),
        ([*THIRD_WINS, Agree(Terms(real_dice=True)), Undo()], {}, "no roll to undo"),
        ([*THIRD_WINS, Settle("Ana"), Undo()], {"real_dice": True}, "no roll to undo"),
        ([Deal()], {}, "Finish this round"),
        ([Agree(Terms(rounds=2))], {}, "middle of a round"),
        ([*moves("..."), Void(), Agree(Terms(stake=QUARTER))], {}, "stake is fixed"),
        ([Join("Zap", bot=True)], {"stake": QUARTER}, "no wallets"),
        ([Void(), Join("Zap", bot=True), Agree(Terms(stake=QUARTER))], {}, "no wallets"),
        ([*THIRD_WINS, Agree(Terms(first_to=1))], {}, "past that length"),
        ([*THIRD_WINS, Leave("Ana"), Deal()], {}, "3 to 100 players, not 2"),
        ([Join("ana")], {}, "already a player called Ana"),
        ([Reseat(("Ana", "Ana", "Ben"))], {}, "every player once"),
        ([Settle("Ana")], {}, "square already"),
        ([Leave("Eve")], {}, "Nobody here"),
    ],
)
def test_refusals_name_their_cause(played, terms, cause):
    with pytest.raises(lcr.GameError, match=cause):
        evening_after(*played, **terms)
