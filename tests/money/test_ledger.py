"""Purses, cash, payments and the tab, in the library."""

import msgspec
import pytest
from scripts import FOUR, moves

import lcr
from lcr import (
    Agree,
    Deal,
    End,
    Forgive,
    Join,
    Leave,
    Merge,
    Pay,
    Rematch,
    Rename,
    Reverse,
    Settle,
    SharePurse,
    StopPaying,
)
from lcr.catalogue import ENGLISH
from lcr.words.accounts import Accounts
from lcr.words.amounts import settling_up

ZOE_WINS = [Deal("Ana"), *moves("CCC CCC CCC")]
ANA_WINS = [Deal("Ben"), *moves("CCC CCC CCC")]


def at(stake, **more):
    return lcr.Terms(stake=lcr.read_stake(stake), **more)


def after(*done, terms=None):
    return lcr.Evening.of(FOUR, terms or at("$0.25")).replay(done)


def owed(evening):
    return settling_up(evening.ledger.payments, ENGLISH)


def notes(evening, name):
    return Accounts(evening.ledger, ENGLISH).notes(name)


def dues(evening):
    return {due.name: due.amount.cents for due in evening.ledger.dues}


def dollars(cents):
    return lcr.Money(cents, "$")


def test_a_rematch_records_nothing_and_the_next_payments_include_the_tab():
    ended = after(*ZOE_WINS, Settle("Mia"), End())
    evening, events = ended.play(Rematch())
    assert lcr.narrate(events) == "Ana still owes Zoe $0.75. Ben still owes Zoe $0.75."
    assert owed(evening) == owed(ended)
    assert owed(evening.replay(ANA_WINS)) == [
        "Ben pays Ana $1.50.",
        "Mia pays Zoe $0.75.",
    ]


def test_a_leaver_stays_on_the_tab_until_paid():
    evening = after(*ZOE_WINS, Leave("Ben"), End(), Rematch(), End(), Rematch())
    assert ("Ben" in evening.players, "Ben pays Zoe $0.75." in owed(evening)) == (False, True)
    later = evening.replay([Settle("Ben"), End(), Rematch(), End(), Rematch()])
    assert [seat.name for seat in later.seats] == ["Ana", "Mia", "Zoe"]


def test_units_are_never_added_and_chips_are_not_carried():
    rematch = [*ZOE_WINS, End(), Rematch()]
    evening = after(*rematch, Agree(at("")), *rematch, Agree(at("candy")), *rematch)
    evening = evening.replay([Agree(at("0,10 $")), *ZOE_WINS])
    assert [line for line in owed(evening) if "Ana" in line] == [
        "Ana pays Zoe 1,05 $.",
        "Ana pays Zoe 3 candy.",
    ]
    assert [payment.chips for payment in evening.ledger.payments_for("Ana")] == [None, None]


def test_any_payment_can_be_recorded_and_reversed():
    played = after(*ZOE_WINS)
    evening = played.replay([Pay("Ana", "Ben", dollars(100))])
    assert owed(evening) == ["Ben pays Zoe $1.50.", "Mia pays Zoe $0.75.", "Ben pays Ana $0.25."]
    evening, events = evening.play(Reverse(1))
    assert lcr.narrate(events) == "The payment of $1.00 from Ana to Ben is reversed."
    assert sorted(owed(evening)) == owed(played)
    with pytest.raises(lcr.IllegalMove, match="reversed already"):
        evening.play(Reverse(1))


def test_a_list_holds_still_while_it_is_paid():
    accounts = tuple(lcr.Account(*each) for each in zip(FOUR, [0] * 4, [-5, -4, 3, 6], strict=True))
    ledger = lcr.Ledger(accounts)
    first, *rest = ledger.payments
    part = ledger.after_payments((ledger.payment(first.payer, first.payee, first.chips - 3),))
    assert part.payments == (ledger.payment(first.payer, first.payee, 3), *rest)
    assert part.after_reversal(1)[0].payments == ledger.payments


def test_last_evenings_payment_can_still_be_reversed():
    evening = after(*ZOE_WINS, End(), Settle(), Leave("Ben"), Rematch(), Reverse(2))
    assert owed(evening) == ["Ben pays Zoe $0.75."]
    assert (notes(evening, "Ben"), evening.ledger.paid) == (["$0.75 to pay from earlier"], ())
    assert notes(evening, "Zoe") == ["$0.75 to collect from earlier"]
    assert evening.replay([End(), Rematch()]).ledger.receipts == ()


def test_a_forgiven_debt_is_never_shown_as_paid_and_can_be_reversed():
    played = after(*ZOE_WINS)
    evening, events = played.play(Forgive("Ben", "Zoe", 3))
    assert lcr.narrate(events) == "Ben's debt of $0.75 to Zoe is forgiven."
    assert owed(evening) == ["Ana pays Zoe $0.75.", "Mia pays Zoe $0.75."]
    assert notes(evening, "Ben") + notes(evening, "Zoe") == [
        "let off $0.75",
        "forgave $0.75",
    ]
    assert evening.ledger.paid == ()
    for forgiven in evening, evening.replay([End(), Rematch()]):
        reversed, events = forgiven.play(Reverse(1))
        assert lcr.narrate(events) == "Ben's debt of $0.75 to Zoe is not forgiven after all."
        assert (sorted(owed(reversed)), reversed.ledger.forgiven) == (owed(played), ())


@pytest.mark.parametrize("winner", ["Ben", "Mia", "Zoe"])
def test_someone_who_has_gone_home_still_pays_whom_they_were_told(winner):
    three = ["Ben", "Mia", "Zoe"]
    first = three[(three.index(winner) + 1) % 3]
    evening = after(*ZOE_WINS, Leave("Ana"))
    for _ in range(3):
        evening = evening.replay([Deal(first), *moves("CCC CCC")])
        assert evening.round.winner == winner
        assert [line for line in owed(evening) if "Ana" in line] == ["Ana pays Zoe $0.75."]
        assert len(owed(evening)) < 4


def test_a_purse_that_is_made_and_taken_back_leaves_an_absent_players_payment_as_it_was():
    evening = after(*ZOE_WINS, Leave("Ana"), *[Deal("Zoe"), *moves("CCC CCC")] * 2)
    shared = evening.replay([SharePurse("Zoe", "Ben")])
    assert "Ana pays Ben $0.75." in owed(shared)
    assert "Ana pays Zoe $0.75." in owed(shared.replay([SharePurse("Zoe", None)]))


def test_a_merge_that_adds_up_to_enough_wins_ends_the_evening():
    again = [Leave("Zoe"), Join("Zo"), *ZOE_WINS, Merge("Zo", "Zoe")]
    evening = after(*ZOE_WINS, *again, terms=at("$1", first_to=2))
    assert (evening.over, evening.champion) == (True, "Zoe")


def test_with_cash_on_the_table_a_pot_that_nobody_wins_says_who_takes_what_back():
    cash = at("$1", cash=True, rules=lcr.Rules(dot_to_win=True))
    begun = after(Deal("Ana"), *moves("CCL"), terms=cash)
    for move in End(), lcr.Void():
        assert "Everyone who put in takes back $3.00." in lcr.narrate(begun.play(move)[1])
    carried = after(Deal("Ana"), *moves("CCC CCC CCC CCC"), Leave("Zoe"), terms=cash)
    events = carried.replay([Deal(), *moves("CC.")]).play(End())[1]
    assert lcr.narrate(events, stake=cash.stake) == (
        "Round 2 is void and costs nobody anything. "
        "Put this round's money back in the middle. Everyone who put in takes back $3.00. "
        "The carried pot of $12.00 cannot be played for, so it goes back. "
        "Share out the carried pot. Everyone who put in takes back $3.00. "
        "The evening ends without a champion."
    )
    assert "takes back $3.00" in lcr.narrate(
        carried.replay([Leave("Mia"), Join("Al")]).play(Deal())[1]
    )
    twice = carried.replay([Deal(), *moves("CCC CCC CCC")]).play(End())[1]
    assert "Zoe takes back $3.00. Each of the others takes back $6.00." in lcr.narrate(twice)
    assert "back" not in lcr.narrate(after(Deal("Ana"), *moves("CCL")).play(End())[1])


def test_a_purse_pays_as_one_and_each_keeps_their_own_wins():
    evening = after(SharePurse("mia", "ben"), *ZOE_WINS, Settle("Ana"))
    assert owed(evening) == ["Ben pays Zoe $1.50."]
    words = Accounts(evening.ledger, ENGLISH)
    assert [words.net(evening.ledger.account(name)) for name in FOUR] == [
        *("-$0.75", "-$0.75", "-3 chips", "+$2.25")
    ]
    assert [words.notes(name) for name in FOUR] == [
        *(["already paid $0.75"], ["one purse with Mia"]),
        *(["in Ben's purse"], ["already received $0.75"]),
    ]
    assert owed(evening.replay([SharePurse("Mia", None)])) == [
        *("Ben pays Zoe $0.75.", "Mia pays Zoe $0.75.")
    ]
    next_time = evening.replay([End(), Rematch(), SharePurse("Mia", None)])
    assert owed(next_time) == ["Ben pays Zoe $1.50."]


def test_cash_on_the_table_makes_no_debts_but_forgives_none():
    evening = after(*ZOE_WINS, terms=at("$1", cash=True))
    assert (evening.standings[0].net, evening.ledger.payments) == (9, ())
    tab = after(*ZOE_WINS, End(), Rematch())
    later = tab.replay([Agree(at("$1", cash=True)), *ANA_WINS])
    assert owed(later) == owed(tab)
    assert owed(later.replay([Pay("Ana", "Zoe", dollars(75))])) == owed(tab)[1:]
    with pytest.raises(lcr.IllegalMove, match="nothing to record"):
        evening.play(Pay("Ana", "Zoe", 3))


def test_a_purse_can_always_be_taken_back_and_payments_stay_with_who_made_them():
    mistake = after(*ZOE_WINS, Settle("Ben"), SharePurse("Mia", "Ben"))
    assert dues(mistake) == {"Ana": -75, "Ben": -75, "Zoe": 150}
    assert dues(mistake.replay([SharePurse("Mia", None)])) == {"Ana": -75, "Mia": -75, "Zoe": 150}
    for more in [], [StopPaying("Mia")]:
        paid_twice = mistake.replay([Settle("Ben"), *more, SharePurse("Mia", None)])
        assert dues(paid_twice) == {"Ana": -75, "Ben": 75, "Mia": -75, "Zoe": 75}


def test_stopping_a_purse_moves_no_past_money():
    shared = after(SharePurse("Mia", "Ben"), *ZOE_WINS)
    stopped = shared.replay([StopPaying("Mia")])
    assert dues(stopped) == dues(shared)
    assert notes(stopped, "Mia") + notes(stopped, "Ben") == [
        *("Ben covered $0.75", "$0.75 covered for Mia")
    ]
    assert dues(stopped.replay(ZOE_WINS)) == {"Ana": -150, "Ben": -225, "Mia": -75, "Zoe": 450}
    handed_on = stopped.replay([SharePurse("Mia", "Ana"), *ZOE_WINS])
    assert dues(handed_on) == {"Ana": -225, "Ben": -225, "Zoe": 450}


def test_a_pot_that_is_open_when_a_purse_stops_is_still_the_holders():
    about_to_win = after(SharePurse("Zoe", "Ben"), *ZOE_WINS[:-1], StopPaying("Zoe"))
    won = about_to_win.replay(ZOE_WINS[-1:])
    assert dues(won) == {"Ana": -75, "Ben": 150, "Mia": -75}
    assert dues(won.replay(ZOE_WINS))["Zoe"] == 225
    assert dues(about_to_win.replay([lcr.Void(), *ZOE_WINS]))["Zoe"] == 225


def test_a_purse_ends_with_the_evening_if_its_holder_has_left():
    gone = [SharePurse("Mia", "Ben"), *ZOE_WINS, Settle(), Leave("Ben"), End(), Rematch()]
    evening = after(*gone, Deal("Ana"), *moves("CCC CCC"))
    assert dues(evening) == {"Ana": -75, "Mia": -75, "Zoe": 150}


def test_two_players_who_are_one_person_have_their_accounts_added():
    twice = after(*ZOE_WINS, Leave("Mia"), Join("Mimi"), Deal("Ana"), *moves("CCC CCC CCC"))
    assert dues(twice)["Mia"] + dues(twice)["Mimi"] == 150
    evening, events = twice.play(Merge("mimi", "Mia"))
    assert lcr.narrate(events) == "Mimi and Mia are one person, called Mia."
    assert evening.ledger.account("Mia") == lcr.Account("Mia", wins=1, net=6, rounds=2)
    assert (evening.players, len(evening.seats)) == (("Ana", "Ben", "Zoe", "Mia"), 4)
    assert "Mimi" not in msgspec.json.encode(evening).decode()
    with pytest.raises(lcr.IllegalMove, match="different purses"):
        twice.replay([SharePurse("Mia", "Ana"), SharePurse("Mimi", "Ben"), Merge("Mimi", "Mia")])


def test_a_child_who_went_home_early_is_in_her_purse_next_time():
    away = [SharePurse("Mia", "Ben"), Leave("Mia"), End(), Rematch(), lcr.Join("Mia")]
    assert "Ben pays Zoe $1.50." in owed(after(*away, *ZOE_WINS))


def test_a_bot_is_never_owed_money():
    evening = after(*ZOE_WINS, End(), Rematch(), Agree(at("")), lcr.Join("Beep", bot=True))
    with pytest.raises(lcr.IllegalMove, match="no wallets"):
        evening.play(Pay("Ana", "Beep", dollars(75)))


def test_a_new_name_keeps_the_seat_the_account_and_the_undo():
    terms = at("Ben", real_dice=True)  # a stake that looks like a name
    before = [SharePurse("Mia", "Ben"), *ZOE_WINS, Pay("Ben", "Zoe", 1), End(), Rematch()]
    evening = after(*before, *ZOE_WINS[:3], Rename("ben", "Benny"), lcr.Undo(), terms=terms)
    assert evening.playing.player == evening.ledger.purse_of("Mia") == "Benny"
    assert "Benny pays Zoe 5 Ben." in owed(evening)
    assert b'"Ben"' not in msgspec.json.encode(evening).replace(b'"sign":"Ben"', b"")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Pay("Ana", "Ana", 1), "do not share a purse"),
        (Pay("Mia", "Ben", 1), "do not share a purse"),
        (Pay("Ana", "Zoe", 0), "above zero"),
        (Pay("Ana", "Zoe", dollars(-5)), "above zero"),
        (Pay("Ana", "Zoe", lcr.Money(100, "€")), "Nothing at this table"),
        (Settle("Mia"), "goes through Ben"),
        (SharePurse("Ana", "Mia"), "goes through Ben"),
        (SharePurse("Ben", "Ana"), "pays for others"),
        (SharePurse("Mia", "Ben"), "already"),
        (Rename("Ana", "BEN"), "already a player"),
        (Agree(at("$0.25", cash=True)), "fixed"),
        (Forgive("Ana", "Zoe", 4), "not listed as owing"),
        (Forgive("Zoe", "Ana", 1), "not listed as owing"),
        (StopPaying("Ana"), "already"),
        (SharePurse("Ana", None), "already"),
        (Merge("Ana", "Zoe"), "same round"),
        (Merge("Ana", "ANA"), "two different names"),
        (Rematch(), "End this evening first"),
    ],
)
def test_what_the_books_refuse(move, cause):
    with pytest.raises(lcr.GameError, match=cause):
        after(SharePurse("Mia", "Ben"), *ZOE_WINS).play(move)
