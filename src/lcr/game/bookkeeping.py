"""Applies the moves that only change the ledger: payments, reversals and sharing a purse."""

from collections.abc import Callable

from lcr.errors import BadStake, IllegalMove, check_type
from lcr.game.events import Event, PurseShared, Reversed, Settled
from lcr.game.moves import Bookkeeping, Pay, Reverse, Settle, SharePurse
from lcr.game.seat import Seat
from lcr.money.amounts import MAX_CENTS, Amount, Money, resized, size_of, unit_of
from lcr.money.ledger import Ledger
from lcr.money.payments import Payment

MAX_PAYMENT = 1_000_000 * MAX_CENTS


def book(ledger: Ledger, move: Bookkeeping, seat_of: Callable[[str], Seat]) -> tuple[Ledger, Event]:
    """Return the ledger after this move, and its event. An illegal move raises a `GameError`."""
    match move:
        case Settle(typed):
            name = None if typed is None else seat_of(typed).name
            payments = _listed(ledger, name)
            return ledger.after_payments(payments), Settled(name, payments)
        case Pay(payer, payee, amount):
            payments = (_payment(ledger, seat_of(payer), seat_of(payee), amount),)
            return ledger.after_payments(payments), Settled(None, payments)
        case Reverse(number):
            check_type(IllegalMove, "number", number, int)
            ledger, payment = ledger.after_reversal(number)
            return ledger, Reversed(payment)
        case SharePurse(typed, typed_holder):
            seat = seat_of(typed)
            holder = seat if typed_holder is None else seat_of(typed_holder)
            _check_purse(ledger, seat, holder)
            shared = PurseShared(seat.name, None if holder == seat else holder.name)
            return ledger.with_purse(shared.player, shared.holder), shared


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


def _check_purse(ledger: Ledger, seat: Seat, holder: Seat) -> None:
    """Raise `IllegalMove` unless `holder` may start paying for the player in `seat`.

    If the two are the same, the player is asking to pay for themselves again.
    """
    name, present = seat.name, ledger.purse_of(seat.name)
    if present == holder.name:
        raise IllegalMove("purse.no_change")
    # A player cannot leave a purse that has made or received payments this evening, because their
    # losses could then be charged twice: once to the purse, and once to them.
    if present != name and any(ledger.purse_of(each.name) == present for each in ledger.paid):
        raise IllegalMove("purse.has_paid", player=name, holder=present)
    if holder == seat:
        return
    if seat.bot or holder.bot:
        raise IllegalMove("purse.bot")
    _check_holds_a_purse(ledger, holder.name)
    if name in dict(ledger.purses).values():
        raise IllegalMove("purse.pays_for_others", player=name)


def _check_holds_a_purse(ledger: Ledger, name: str) -> None:
    if (holder := ledger.purse_of(name)) != name:
        raise IllegalMove("purse.settles_through", player=name, holder=holder)
