"""Purses, cash, payments and the tab, in the library."""

import msgspec
import pytest
from scripts import FOUR, moves

import lcr
from lcr import Agree, Deal, End, Leave, Pay, Rematch, Rename, Reverse, Settle, SharePurse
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
    assert owed(evening) == ["Ben pays Zoe $1.75.", "Mia pays Zoe $0.50.", "Mia pays Ana $0.25."]
    evening, events = evening.play(Reverse(1))
    assert lcr.narrate(events) == "The payment of $1.00 from Ana to Ben is reversed."
    assert owed(evening) == owed(played)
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
    assert evening.replay([End(), Rematch()]).ledger.receipts == ()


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


def test_a_purse_that_has_paid_is_not_billed_again():
    paid = after(SharePurse("Mia", "Ben"), *ZOE_WINS, Settle("Ben"))
    for holder in ("Ana", None):
        with pytest.raises(lcr.IllegalMove, match="stays in it until the rematch"):
            paid.play(SharePurse("Mia", holder))
    assert "Mia pays Zoe $0.75." in owed(paid.replay([Reverse(1), SharePurse("Mia", None)]))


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
        (Pay("Ana", "Ana", 1), "one purse to another"),
        (Pay("Mia", "Ben", 1), "one purse to another"),
        (Pay("Ana", "Zoe", 0), "above zero"),
        (Pay("Ana", "Zoe", dollars(-5)), "above zero"),
        (Pay("Ana", "Zoe", lcr.Money(100, "€")), "Nothing at this table"),
        (Settle("Mia"), "goes through Ben"),
        (SharePurse("Ana", "Mia"), "goes through Ben"),
        (SharePurse("Ben", "Ana"), "pays for others"),
        (SharePurse("Mia", "Ben"), "already"),
        (Rename("Ana", "BEN"), "already a player"),
        (Agree(at("$0.25", cash=True)), "fixed"),
        (Rematch(), "End this evening first"),
    ],
)
def test_what_the_books_refuse(move, cause):
    with pytest.raises(lcr.GameError, match=cause):
        after(SharePurse("Mia", "Ben"), *ZOE_WINS).play(move)
