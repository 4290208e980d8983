"""Decides the requests about money: the stake, payments, and who pays for whom."""

from msgspec.structs import replace

import lcr
from lcr.catalogue import Language
from lcr.money import purses
from lcr.money.amounts import unit_of
from lcr.table import actions, requests
from lcr.table.actions import Action
from lcr.table.errors import Answer, Question, Refused
from lcr.table.rights import check_current, check_others_money_stays, seated, speaks_for
from lcr.table.state import Table
from lcr.words.amounts import commas, has_decimal_comma

FAR_MORE = 3
"""A typed payment is checked with the host if it is over this many times the payer's debt."""


def read_stake(table: Table, typed: str, say: Language) -> lcr.Stake | None:
    """Read a typed stake, with the decimal mark of the host's language.

    Every change of terms repeats the present stake. That text is not read again, because a host
    with another language would then change its decimal mark, and a fixed stake cannot change.
    """
    if (stake := table.evening.terms.stake) and typed == stake.show():
        return stake
    return lcr.read_stake(typed, comma=has_decimal_comma(say))


def pay(table: Table, request: requests.Pay) -> Action:
    ledger = table.evening.ledger
    check_current(request.recorded, ledger.recorded)
    payments = [lcr.Pay(p.payer, p.payee, _amount(ledger, p)) for p in request.payments]
    for index, each in enumerate(request.payments):
        if isinstance(each.amount, str) and not request.sure:
            _check_size(table, request, index, payments[index])
    return actions.PayAll(tuple(payments))


def forgive(table: Table, request: requests.Forgive) -> Action:
    ledger = table.evening.ledger
    check_current(request.recorded, ledger.recorded)
    debts = (lcr.Forgive(p.payer, p.payee, _amount(ledger, p)) for p in request.payments)
    return actions.PayAll(tuple(debts))


def share_purse(table: Table, device: str, request: lcr.SharePurse) -> Action:
    """Making a purse or taking one back moves money, so the device must speak for both sides."""
    ledger, name = table.evening.ledger, table.evening.seat_of(request.name).name
    holder = None if request.holder is None else table.evening.seat_of(request.holder).name
    sides = [name, holder or name, ledger.purse_of(name)]
    if holder in (None, name) and (taken_back := purses.latest(ledger.purses, name)):
        sides.append(taken_back.holder)
    if not all(speaks_for(table, device, each) for each in sides):
        raise Refused("table.both_seats")
    check_others_money_stays(table, device, action := lcr.SharePurse(name, holder))
    return action


def stop_paying(table: Table, device: str, request: lcr.StopPaying) -> Action:
    name = table.evening.seat_of(request.name).name
    holder = table.evening.ledger.purse_of(name)
    if not (speaks_for(table, device, name) or speaks_for(table, device, holder)):
        raise Refused("table.not_yours", player=name)
    return lcr.StopPaying(name)


def leave(table: Table, device: str, request: requests.Leave) -> Action:
    """A leaver who pays for players who are still seated is asked who pays for them next."""
    name, evening = seated(table, device, request.name), table.evening
    paid_for = [player for player, holder in evening.ledger.holders.items() if holder == name]
    staying = [player for player in paid_for if player in evening.players]
    if not paid_for or request.keep_paying:
        return lcr.Leave(name)
    candidates = _who_could_pay(table, device, name, staying)
    if request.holder is not None:
        if (holder := evening.seat_of(request.holder).name) not in candidates:
            raise Refused("table.cannot_pay_for", player=holder)
        return actions.HandOver(name, holder)
    if request.keep_paying is None and staying:
        facts = {"player": name, "players": commas(staying), "count": len(staying)}
        answers = [
            Answer("ask.pay_own", facts, requests.Leave(name, keep_paying=False)),
            Answer("ask.keep_paying", facts, requests.Leave(name, keep_paying=True)),
            *(
                Answer("ask.pays_next", {"player": each}, requests.Leave(name, holder=each))
                for each in candidates
            ),
        ]
        raise Question("table.pays_for_others", "ask.who_pays", answers, **facts)
    return actions.HandOver(name, None)


def _who_could_pay(table: Table, device: str, leaver: str, players: list[str]) -> list[str]:
    """The people whom this device could ask to pay for these players, in the leaver's place."""
    if not all(speaks_for(table, device, each) for each in players):
        return []
    unable = {leaver, *table.evening.ledger.holders}
    people = (seat.name for seat in table.evening.seats if not (seat.gone or seat.bot))
    return [name for name in people if name not in unable and speaks_for(table, device, name)]


def _amount(ledger: lcr.Ledger, paid: requests.Paid) -> lcr.Amount:
    amount = paid.amount
    return lcr.read_amount(amount, ledger.units) if isinstance(amount, str) else amount


def _check_size(table: Table, request: requests.Pay, index: int, payment: lcr.Pay) -> None:
    """Ask before recording far more than is owed, since `75` is often meant as 75 cents."""
    ledger, amount = table.evening.ledger, payment.amount
    if not isinstance(amount, lcr.Money):
        return
    payer = ledger.purse_of(table.evening.seat_of(payment.payer).name)
    debts = (each.money for each in ledger.payments if each.payer == payer)
    owed = sum(debt.cents for debt in debts if debt and debt.unit == unit_of(amount))
    if amount.cents <= FAR_MORE * owed:
        return
    table.evening.play(payment)  # a payment that would be refused anyway needs no question
    answers = [Answer("ask.record", {"amount": amount.show()}, replace(request, sure=True))]
    if "." in amount.decimal and not amount.cents % 100 and amount.cents // 100 <= FAR_MORE * owed:
        cents, payments = replace(amount, cents=amount.cents // 100), list(request.payments)
        payments[index] = replace(payments[index], amount=cents)
        meant = replace(request, payments=tuple(payments))
        answers.insert(0, Answer("ask.record", {"amount": cents.show()}, meant))
    facts = {"player": payer, "amount": amount.show(), "owed": replace(amount, cents=owed).show()}
    reason = "payment.far_more" if owed else "payment.nothing_owed"
    raise Question(reason, "ask.really_paid", answers, **facts)
