"""Applies the moves that only change the ledger: payments, forgiven debts, reversals and purses."""

from typing import Protocol

from lcr.errors import BadStake, IllegalMove, check_type
from lcr.game.events import Event, Forgiven, PurseShared, PurseStopped, Reversed, Settled
from lcr.game.moves import Bookkeeping, Forgive, Pay, Reverse, Settle, SharePurse, StopPaying
from lcr.game.round import Round
from lcr.game.seat import Seat
from lcr.money import purses
from lcr.money.amounts import MAX_CENTS, Amount, Money, resized, size_of, unit_of
from lcr.money.ledger import Ledger
from lcr.money.lineups import have_met
from lcr.money.payments import Payment

MAX_PAYMENT = 1_000_000 * MAX_CENTS


class Books(Protocol):
    """What this module needs of an `Evening`, which it cannot import."""

    @property
    def ledger(self) -> Ledger: ...
    @property
    def playing(self) -> Round | None: ...
    def seat_of(self, typed: str) -> Seat: ...
    def at_stake(self, name: str) -> int: ...


def book(evening: Books, move: Bookkeeping) -> tuple[Ledger, Event]:
    """Return the ledger after this move, and its event. An illegal move raises a `GameError`."""
    ledger, seat_of = evening.ledger, evening.seat_of
    match move:
        case Settle(typed):
            name = None if typed is None else seat_of(typed).name
            payments = _listed(ledger, name)
            return ledger.after_payments(payments), Settled(name, payments)
        case Pay(payer, payee, amount):
            payments = (_payment(ledger, seat_of(payer), seat_of(payee), amount),)
            return ledger.after_payments(payments), Settled(None, payments)
        case Forgive(payer, payee, amount):
            debt = _payment(ledger, seat_of(payer), seat_of(payee), amount)
            if not ledger.asks_for(debt):
                raise IllegalMove("payment.not_owed", payer=debt.payer, payee=debt.payee)
            return ledger.after_payments((debt,), forgiven=True), Forgiven(debt)
        case Reverse(number):
            check_type(IllegalMove, "number", number, int)
            ledger, receipt = ledger.after_reversal(number)
            return ledger, Reversed(receipt.payment, receipt.forgiven)
        case SharePurse(typed, typed_holder):
            seat = seat_of(typed)
            holder = seat if typed_holder is None else seat_of(typed_holder)
            if holder == seat:
                return _taken_back(ledger, seat.name), PurseShared(seat.name, None)
            return _shared(ledger, seat, holder), PurseShared(seat.name, holder.name)
        case StopPaying(typed):
            name = seat_of(typed).name
            if name not in ledger.holders:
                raise IllegalMove("purse.no_change")
            stopped = ledger.with_purse_stopped(name, in_a_pot=evening.at_stake(name) > 0)
            return stopped, PurseStopped(name, ledger.purse_of(name))


def check_one_person(evening: Books, one: Seat, other: Seat) -> None:
    """Raise `IllegalMove` unless these two players' accounts can be added up as one person's."""
    if one == other:
        raise IllegalMove("merge.same_name")
    if one.bot or other.bot:
        raise IllegalMove("merge.bot")
    ledger, round = evening.ledger, evening.playing
    if have_met((*ledger.lineups, round.players if round else ()), one.name, other.name):
        raise IllegalMove("merge.have_met", player=one.name, other=other.name)
    # A person can have only one holder, and someone who is paid for cannot pay for others.
    both = {one.name, other.name}
    links = [pair for pair in ledger.holders.items() if len(both.intersection(pair)) == 1]
    paid_by = {holder for player, holder in links if player in both}
    if len(paid_by) + any(holder in both for _, holder in links) > 1:
        raise IllegalMove("merge.purses", player=one.name, other=other.name)


def _listed(ledger: Ledger, name: str | None) -> tuple[Payment, ...]:
    """Return the suggested payments that settle this player, or everyone if `name` is None."""
    if name is None:
        if not (payments := ledger.payments):
            raise IllegalMove("move.all_square_already")
        return payments
    _check_holds_a_purse(ledger, name)
    if not (payments := ledger.payments_for(name)):
        raise IllegalMove("move.square_already", player=name)
    return payments


def _payment(ledger: Ledger, payer: Seat, payee: Seat, amount: Amount) -> Payment:
    check_type(BadStake, "amount", amount, Amount)
    if ledger.purse_of(payer.name) == ledger.purse_of(payee.name):
        raise IllegalMove("payment.same_purse")
    amount = ledger.worth(amount) if isinstance(amount, int) else amount
    if not 0 < size_of(amount) <= MAX_PAYMENT:
        raise BadStake("payment.no_amount")
    if isinstance(amount, Money) and (payer.bot or payee.bot):
        raise IllegalMove("purse.bot")
    if ledger.cash and all(unit_of(due.amount) != unit_of(amount) for due in ledger.dues):
        raise IllegalMove("payment.cash")
    for unit in ledger.units:
        if unit_of(unit) == unit_of(amount):
            return ledger.payment(payer.name, payee.name, resized(unit, size_of(amount)))
    raise BadStake("payment.other_unit", typed=unit_of(amount))


def _taken_back(ledger: Ledger, name: str) -> Ledger:
    if not (purse := purses.latest(ledger.purses, name)):
        raise IllegalMove("purse.no_change")
    return ledger.without_purse(purse)


def _shared(ledger: Ledger, seat: Seat, holder: Seat) -> Ledger:
    """Put a player in the holder's purse. Any purse that they are in now is taken back first."""
    if ledger.purse_of(seat.name) == holder.name:
        raise IllegalMove("purse.no_change")
    if seat.bot or holder.bot:
        raise IllegalMove("purse.bot")
    _check_holds_a_purse(ledger, holder.name)
    if seat.name in ledger.holders.values():
        raise IllegalMove("purse.pays_for_others", player=seat.name)
    if seat.name in ledger.holders:
        ledger = _taken_back(ledger, seat.name)
    return ledger.with_purse(seat.name, holder.name)


def _check_holds_a_purse(ledger: Ledger, name: str) -> None:
    if (holder := ledger.purse_of(name)) != name:
        raise IllegalMove("purse.settles_through", player=name, holder=holder)
