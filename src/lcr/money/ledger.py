"""Who has won what, what is still on the tab, and what has been paid."""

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
    """One player's evening. Amounts are in chips."""

    name: str
    wins: int = 0
    net: int = 0
    """Chips taken minus chips anted, in the rounds that were won."""
    carried: int = 0
    """Antes in the carried pot. They count against `net` only once somebody wins it."""
    rounds: int = 0


class Receipt(Struct, frozen=True):
    """A recorded payment that can still be reversed."""

    number: int
    payment: Payment
    earlier: bool = False
    """It is from the evening before this one."""


class Ledger(Struct, frozen=True, forbid_unknown_fields=True):
    """In each unit, the nets, the tab, what is paid and what is due all sum to zero."""

    accounts: tuple[Account, ...] = ()
    """One for everyone who has finished a round."""
    played: int = 0
    stake: Stake | None = None
    cash: bool = False
    purses: tuple[tuple[str, str], ...] = ()
    """Each player who shares a purse, with its holder."""
    tab: Balances = ()
    """What earlier evenings left unpaid."""
    paid: Balances = ()
    """What each has handed over during this evening, less what they have received."""
    begun_to_pay: tuple[Payment, ...] = ()
    """A list that must not change under those who are paying it. Paid ones stay, as nothing."""
    receipts: tuple[Receipt, ...] = ()
    recorded: int = 0
    """Counts payments and reversals, over every evening."""

    def account(self, name: str) -> Account:
        """A player's account, which is empty until they have finished a round."""
        return next((account for account in self.accounts if account.name == name), Account(name))

    @property
    def carried(self) -> int:
        """The chips that wait for the next round's winner."""
        return sum(account.carried for account in self.accounts)

    @property
    def nets(self) -> Balances:
        """What each player has won this evening."""
        return tuple(Balance(each.name, self.worth(each.net)) for each in self.accounts)

    @property
    def dues(self) -> Balances:
        """What each purse is still owed or, if negative, owes."""
        return self.by_purse((*(() if self.cash else self.nets), *self.tab, *self.paid))

    @property
    def payments(self) -> tuple[Payment, ...]:
        """Who pays whom to square everyone: in each unit, fewer payments than there are purses."""
        listed = [(each.payer, each.payee, each.amount) for each in self.begun_to_pay]
        return tuple(
            self.payment(*each) for each in listed or square(self.dues) if size_of(each[2])
        )

    @property
    def units(self) -> list[Amount]:
        """An amount in each unit that is in use, this evening's first."""
        units: dict[str | None, Amount] = {}
        for amount in (self.worth(1), *(each.amount for each in self.tab + self.paid)):
            units.setdefault(unit_of(amount), amount)
        return list(units.values())

    @property
    def names(self) -> set[str]:
        """Everyone who is in it."""
        named = {each.name for each in self.accounts} | {each.name for each in self.tab + self.paid}
        paying = (*self.begun_to_pay, *(receipt.payment for receipt in self.receipts))
        return named.union(*self.purses, *((each.payer, each.payee) for each in paying))

    def purse_of(self, name: str) -> str:
        """Who pays for this player, which is usually themselves."""
        return dict(self.purses).get(name, name)

    def by_purse(self, balances: Iterable[Balance]) -> Balances:
        holders = dict(self.purses)
        return add_up(Balance(holders.get(each.name, each.name), each.amount) for each in balances)

    def payments_for(self, name: str) -> tuple[Payment, ...]:
        """Those of the payments that square this purse."""
        return tuple(each for each in self.payments if name in (each.payer, each.payee))

    def worth(self, chips: int) -> Amount:
        return self.stake.worth(chips) if self.stake else chips

    def chips_in(self, *amounts: Amount) -> int | None:
        """These amounts as this evening's chips, if they are a whole number of them."""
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
        """The ledger with one more finished round counted.

        `takings` has every player of that round, with the chips that they end it with. If nobody
        has won, the antes are carried and no net changes.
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
        """The ledger with the carried pot handed back."""
        return replace(self, accounts=tuple(replace(each, carried=0) for each in self.accounts))

    def after_payments(self, payments: tuple[Payment, ...]) -> Self:
        """The ledger with these payments recorded, whether or not it had listed them."""
        new = tuple(Receipt(n, each) for n, each in enumerate(payments, self.recorded + 1))
        receipts = (self.receipts + new)[-MAX_RECEIPTS:]
        return replace(self._move_money(payments, 1), receipts=receipts)

    def after_reversal(self, number: int) -> tuple[Self, Payment]:
        """The ledger without the effect of one payment, and that payment."""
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
        """Unpaid money goes on the tab. A score in chips does not."""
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
        paid = list(self.paid)
        listed = {_route(each): each.amount for each in self.begun_to_pay or self.payments}
        for payment in payments:
            route, size = _route(payment), way * size_of(payment.amount)
            amount = resized(payment.amount, size)
            paid += Balance(payment.payer, amount), Balance(payment.payee, -amount)
            if route in listed and size <= size_of(listed[route]):
                listed[route] = resized(listed[route], size_of(listed[route]) - size)
            else:  # so the list no longer fits
                listed = {}
        rest = tuple(self.payment(*route[:2], amount) for route, amount in listed.items())
        recorded = self.recorded + len(payments)
        return replace(self, paid=add_up(paid), begun_to_pay=rest, recorded=recorded)


def _route(payment: Payment) -> tuple[str, str, str | None]:
    return payment.payer, payment.payee, unit_of(payment.amount)
