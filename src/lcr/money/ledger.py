"""The ledger: who has won what, what has been paid, and what earlier evenings left unpaid."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr.errors import IllegalMove
from lcr.money.amounts import (
    Amount,
    Balance,
    Balances,
    Money,
    Stake,
    add_up,
    resized,
    size_of,
    unit_of,
)
from lcr.money.payments import Payment, square

MAX_RECEIPTS = 100


class Account(Struct, frozen=True):
    """One player's results in the current evening. Amounts are in chips."""

    name: str
    wins: int = 0
    net: int = 0
    """The chips won minus the chips anted, counted whenever a round ends with a winner."""
    carried: int = 0
    """The chips anted in rounds that nobody won. They come off `net` once that pot is won."""
    rounds: int = 0


class Receipt(Struct, frozen=True):
    """A recorded payment that can still be reversed."""

    number: int
    payment: Payment
    earlier: bool = False
    """Whether the payment was recorded during the previous evening."""


class Ledger(Struct, frozen=True, forbid_unknown_fields=True):
    """The immutable record of a table's wins, debts and payments.

    A purse is a player together with anyone they pay for, and debts are between purses. Money only
    moves between players, so in each unit `nets`, `tab`, `paid` and `dues` each sum to zero.
    """

    accounts: tuple[Account, ...] = ()
    """An account for each player who has finished a round this evening."""
    played: int = 0
    stake: Stake | None = None
    cash: bool = False
    purses: tuple[tuple[str, str], ...] = ()
    """A `(player, holder)` pair for each player whom somebody else, the holder, pays for."""
    tab: Balances = ()
    """The balances that earlier evenings left unpaid. A positive balance is owed to the player."""
    paid: Balances = ()
    """What each player has paid during this evening, minus what they have received."""
    begun_to_pay: tuple[Payment, ...] = ()
    """The list of who pays whom, frozen once people have started to pay it.

    Working the list out again after each payment could pair people differently while they are
    paying. A finished payment stays in the list with an amount of zero, so that a reversal can
    restore it. When this is empty, `payments` works out a new list.
    """
    receipts: tuple[Receipt, ...] = ()
    recorded: int = 0
    """How many payments and reversals have been recorded, over all the table's evenings."""

    def account(self, name: str) -> Account:
        """Return a player's account, which is empty until they have finished a round."""
        return next((account for account in self.accounts if account.name == name), Account(name))

    @property
    def carried(self) -> int:
        """The size of the carried pot: the chips from rounds that nobody won."""
        return sum(account.carried for account in self.accounts)

    @property
    def nets(self) -> Balances:
        """What each player has won or lost this evening, in money if there is a stake."""
        return tuple(Balance(each.name, self.worth(each.net)) for each in self.accounts)

    @property
    def dues(self) -> Balances:
        """What each purse is still owed. A negative amount is what the purse still owes."""
        return self.by_purse((*(() if self.cash else self.nets), *self.tab, *self.paid))

    @property
    def payments(self) -> tuple[Payment, ...]:
        """The payments that would settle all debts. Each unit has fewer payments than purses."""
        listed = [(each.payer, each.payee, each.amount) for each in self.begun_to_pay]
        return tuple(
            self.payment(*each) for each in listed or square(self.dues) if size_of(each[2])
        )

    @property
    def units(self) -> list[Amount]:
        """One sample amount for each unit in use, starting with the unit of this evening."""
        units: dict[str | None, Amount] = {}
        for amount in (self.worth(1), *(each.amount for each in self.tab + self.paid)):
            units.setdefault(unit_of(amount), amount)
        return list(units.values())

    @property
    def names(self) -> set[str]:
        """The names of all the players whom any part of the ledger mentions."""
        named = {each.name for each in self.accounts} | {each.name for each in self.tab + self.paid}
        paying = (*self.begun_to_pay, *(receipt.payment for receipt in self.receipts))
        return named.union(*self.purses, *((each.payer, each.payee) for each in paying))

    def purse_of(self, name: str) -> str:
        """Return who pays for this player: their purse's holder, or else the player themselves."""
        return dict(self.purses).get(name, name)

    def by_purse(self, balances: Iterable[Balance]) -> Balances:
        """Add up the balances for each purse, under the name of the purse's holder."""
        holders = dict(self.purses)
        return add_up(Balance(holders.get(each.name, each.name), each.amount) for each in balances)

    def payments_for(self, name: str) -> tuple[Payment, ...]:
        """Return the entries of `payments` that this player is to make or to receive."""
        return tuple(each for each in self.payments if name in (each.payer, each.payee))

    def worth(self, chips: int) -> Amount:
        return self.stake.worth(chips) if self.stake else chips

    def chips_in(self, *amounts: Amount) -> int | None:
        """Convert the sum of these amounts to chips at this evening's stake.

        Returns None if an amount is in another unit, or the sum is not a whole number of chips.
        """
        chip = self.worth(1)
        if any(unit_of(amount) != unit_of(chip) for amount in amounts):
            return None
        chips, rest = divmod(sum(map(size_of, amounts)), size_of(chip))
        return None if rest else chips

    def payment(self, payer: str, payee: str, amount: Amount) -> Payment:
        if isinstance(amount, Money):
            return Payment(payer, payee, self.chips_in(amount), amount)
        return Payment(payer, payee, amount)

    def after_round(self, ante: int, takings: Mapping[str, int], winner: str | None) -> Self:
        """Return the ledger with one more finished round counted.

        `takings` maps every player of that round to the chips that they end it with. If nobody has
        won, the antes are carried over and no player's net changes.
        """
        accounts = {account.name: account for account in self.accounts}
        for name in takings:
            account = accounts.get(name) or Account(name)
            carried = account.carried + ante
            accounts[name] = replace(account, carried=carried, rounds=account.rounds + 1)
        if winner is not None:
            for name, account in accounts.items():
                wins = account.wins + (name == winner)
                net = account.net + takings.get(name, 0) - account.carried
                accounts[name] = replace(account, wins=wins, net=net, carried=0)
        counted = tuple(accounts.values())
        return replace(self, accounts=counted, played=self.played + 1, begun_to_pay=())

    def without_carried(self) -> Self:
        """Return the ledger with the carried pot handed back to the players who anted it."""
        return replace(self, accounts=tuple(replace(each, carried=0) for each in self.accounts))

    def after_payments(self, payments: tuple[Payment, ...]) -> Self:
        """Return the ledger with these payments recorded, even ones that it did not suggest."""
        new = tuple(Receipt(n, each) for n, each in enumerate(payments, self.recorded + 1))
        receipts = (self.receipts + new)[-MAX_RECEIPTS:]
        return replace(self._move_money(payments, 1), receipts=receipts)

    def after_reversal(self, number: int) -> tuple[Self, Payment]:
        """Cancel the payment with this receipt number. Return the new ledger and that payment."""
        for receipt in self.receipts:
            if receipt.number == number:
                others = tuple(each for each in self.receipts if each != receipt)
                ledger = replace(self._move_money((receipt.payment,), -1), receipts=others)
                return ledger, receipt.payment
        raise IllegalMove("payment.not_reversible")

    def with_purse(self, name: str, holder: str | None) -> Self:
        purses = {**dict(self.purses), name: holder}
        shared = tuple((each, holder) for each, holder in purses.items() if holder)
        return replace(self, purses=shared, begun_to_pay=())

    def next_evening(self) -> Self:
        """Return the next evening's ledger, with unpaid money moved to the tab.

        Debts in chips are only a score, so they are dropped.
        """
        owed = tuple(each for each in self.payments if each.money)
        recent = [each for each in self.receipts if each.payment.money and not each.earlier]
        return replace(
            self,
            accounts=(),
            played=0,
            tab=tuple(due for due in self.dues if isinstance(due.amount, Money)),
            paid=(),
            begun_to_pay=owed,
            receipts=tuple(replace(each, earlier=True) for each in recent),
        )

    def _move_money(self, payments: tuple[Payment, ...], way: int) -> Self:
        """Apply these payments if `way` is 1, or take them back if `way` is -1."""
        paid = list(self.paid)
        listed = {_route(each): each.amount for each in self.begun_to_pay or self.payments}
        for payment in payments:
            route, size = _route(payment), way * size_of(payment.amount)
            amount = resized(payment.amount, size)
            paid += Balance(payment.payer, amount), Balance(payment.payee, -amount)
            if route in listed and size <= size_of(listed[route]):
                listed[route] = resized(listed[route], size_of(listed[route]) - size)
            else:  # this payment is not covered by the frozen list, so discard the list
                listed = {}
        rest = tuple(self.payment(*route[:2], amount) for route, amount in listed.items())
        recorded = self.recorded + len(payments)
        return replace(self, paid=add_up(paid), begun_to_pay=rest, recorded=recorded)


def _route(payment: Payment) -> tuple[str, str, str | None]:
    return payment.payer, payment.payee, unit_of(payment.amount)
