"""The ledger: who has won what, what has been paid, and what earlier evenings left unpaid."""

from collections.abc import Collection, Iterable, Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr.errors import IllegalMove
from lcr.money import purses
from lcr.money.amounts import (
    Amount,
    Balance,
    Balances,
    Money,
    Stake,
    add_up,
    by_name,
    size_of,
    unit_of,
)
from lcr.money.lineups import Lineups, with_lineup
from lcr.money.payments import Payment, Transfer, handed_back, square
from lcr.money.purses import Purse, Purses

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
    """A recorded payment, or a forgiven debt, that can still be reversed."""

    number: int
    payment: Payment
    earlier: bool = False
    """Whether it was recorded during the previous evening."""
    forgiven: bool = False
    listed: bool = False
    """Whether the ledger had asked for this payment, so that a reversal asks for it again."""


class Ledger(Struct, frozen=True, forbid_unknown_fields=True):
    """The immutable record of a table's wins, debts and payments.

    Money only moves between players. So in each unit, every list of balances here sums to zero.
    """

    accounts: tuple[Account, ...] = ()
    """An account for each player who has finished a round this evening."""
    played: int = 0
    lineups: Lineups[str] = ()
    """The groups of players who have finished a round together this evening."""
    stake: Stake | None = None
    cash: bool = False
    purses: Purses = ()
    tab: Balances = ()
    """The balances that earlier evenings left unpaid. A positive balance is owed to the player."""
    paid: Balances = ()
    """What each player has paid during this evening, minus what they have received."""
    forgiven: Balances = ()
    """What each player has been let off during this evening, minus what they have given up."""
    listed: tuple[Payment, ...] = ()
    """The list of who pays whom. When this is empty, `payments` works out a new list.

    It is stored because people act on what they were told, so a change to the dues must alter as
    little of the list as it can.
    """
    receipts: tuple[Receipt, ...] = ()
    recorded: int = 0
    """How many receipts and reversals have been recorded, over all the table's evenings."""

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
    def winnings(self) -> Balances:
        """The `nets`, with money counted for the holder of a purse that has taken it over."""
        moved = self.taken_over(rounds=True)
        return add_up((*self.nets, *(each for each in moved if isinstance(each.amount, Money))))

    @property
    def dues(self) -> Balances:
        """What each player is still owed, or if negative still owes.

        A player whom somebody else pays for has no dues.
        """
        nets, moved = () if self.cash else self.nets, self.taken_over(rounds=not self.cash)
        return add_up((*nets, *moved, *self.tab, *self.paid, *self.forgiven))

    @property
    def payments(self) -> tuple[Payment, ...]:
        """The payments that would settle all debts. Each unit has fewer payments than purses."""
        return tuple(self.payment(*each) for each in self._transfers())

    @property
    def units(self) -> list[Amount]:
        """One sample amount for each unit in use, starting with the unit of this evening."""
        units: dict[str | None, Amount] = {}
        balances = self.tab + self.paid + self.forgiven + self.taken_over(rounds=False)
        for amount in (self.worth(1), *(each.amount for each in balances)):
            units.setdefault(unit_of(amount), amount)
        return list(units.values())

    @property
    def names(self) -> set[str]:
        """The names of all the players whom any part of the ledger mentions."""
        paying = (*self.listed, *(receipt.payment for receipt in self.receipts))
        return {each.name for each in self.accounts}.union(
            (each.name for each in self.tab + self.paid + self.forgiven),
            *((each.player, each.holder) for each in self.purses),
            *((each.payer, each.payee) for each in paying),
        )

    @property
    def holders(self) -> dict[str, str]:
        """Who pays for each player whom somebody else pays for."""
        return purses.holders(self.purses)

    def purse_of(self, name: str) -> str:
        """Return who pays for this player: their purse's holder, or else the player themselves."""
        return self.holders.get(name, name)

    def pot_payer(self, name: str) -> str:
        """Return who will pay or be paid when the pot that this player is in has been won."""
        return self.purse_of(purses.pot_payers(self.purses).get(name, name))

    def taken_by(self, purse: Purse, rounds: bool) -> tuple[Amount, ...]:
        """Return what a purse has taken over, with its player's rounds only if `rounds` is true.

        With cash on the table, rounds are left out of the dues, because they are paid at once.
        """
        return (self.worth(purse.chips), *purse.dues) if rounds and purse.chips else purse.dues

    def taken_over(self, rounds: bool) -> Balances:
        """Return what the purses have added to their holders' balances and taken from others'."""
        return tuple(
            balance
            for purse in self.purses
            for amount in self.taken_by(purse, rounds)
            for balance in (Balance(purse.holder, amount), Balance(purse.player, -amount))
        )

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
        nets = {}
        if winner is not None:
            nets = {n: takings.get(n, 0) - a.carried for n, a in accounts.items() if a.carried}
        for name, net in nets.items():
            account = accounts[name]
            wins = account.wins + (name == winner)
            accounts[name] = replace(account, wins=wins, net=account.net + net, carried=0)
        ledger = replace(
            self,
            accounts=tuple(accounts.values()),
            played=self.played + 1,
            lineups=with_lineup(self.lineups, takings),
            purses=purses.after_pot(self.purses, nets),
        )
        if self.names <= nets.keys():  # nobody was absent, so there is no payment to keep
            return replace(ledger._taking_over(), listed=())
        payers = (each.holder for each in self.purses if each.player in nets)
        return ledger._relisted(self._transfers(), {*nets, *payers})

    def after_void(self) -> Self:
        """Return the ledger after an abandoned round.

        A purse that was waiting for its last pot now stops, unless its player is in a carried pot.
        """
        out = {each.player: 0 for each in self.purses if not self.account(each.player).carried}
        return replace(self, purses=purses.after_pot(self.purses, out))

    def without_carried(self) -> Self:
        """Return the ledger with the carried pot handed back to the players who anted it."""
        accounts = tuple(replace(each, carried=0) for each in self.accounts)
        return replace(self, accounts=accounts).after_void()

    def after_payments(self, payments: tuple[Payment, ...], *, forgiven: bool = False) -> Self:
        """Return the ledger with these payments recorded, even ones that it did not suggest.

        With `forgiven`, they are recorded as debts that nobody has paid or needs to pay.
        """
        listed = self.asks_for(*payments)
        numbered = enumerate(payments, self.recorded + 1)
        new = tuple(Receipt(n, each, forgiven=forgiven, listed=listed) for n, each in numbered)
        ledger = replace(self, receipts=(self.receipts + new)[-MAX_RECEIPTS:])
        return ledger._posted(new, reverse=False)

    def after_reversal(self, number: int) -> tuple[Self, Receipt]:
        """Cancel the receipt with this number. Return the new ledger and that receipt."""
        for receipt in self.receipts:
            if receipt.number == number:
                others = tuple(each for each in self.receipts if each != receipt)
                ledger = replace(self, receipts=others)
                return ledger._posted((receipt,), reverse=True), receipt
        raise IllegalMove("payment.not_reversible")

    def asks_for(self, *payments: Payment) -> bool:
        """Return whether each of these is one of the listed payments, or a part of one."""
        listed = {_route(*each): size_of(each[2]) for each in self._transfers()}
        return all(size_of(p.amount) <= listed.get(_route(*p.transfer), 0) for p in payments)

    def with_purse(self, name: str, holder: str) -> Self:
        """Return the ledger with `holder` taking over this player's dues and later rounds."""
        ledger = replace(self, purses=purses.combined((*self.purses, Purse(name, holder))))
        return ledger._relisted(self._transfers(), {holder})

    def without_purse(self, purse: Purse) -> Self:
        """Return the ledger as if this purse had taken nothing over. Payments stay as they are."""
        ledger = replace(self, purses=tuple(each for each in self.purses if each != purse))
        told = handed_back(self._transfers(), ledger.dues, purse.holder, purse.player)
        return ledger._relisted(told, {purse.player, purse.holder})

    def with_purse_stopped(self, name: str, *, in_a_pot: bool) -> Self:
        """Return the ledger with nobody paying for this player from now on. No dues change."""
        return replace(self, purses=purses.stopped(self.purses, name, in_a_pot=in_a_pot))

    def combined(self) -> Self:
        """Return the ledger with its entries added up, after two players have got the same name."""
        accounts: dict[str, Account] = {}
        for new in self.accounts:
            old = accounts.get(new.name, Account(new.name))
            sums = old.wins + new.wins, old.net + new.net, old.carried + new.carried
            accounts[new.name] = Account(new.name, *sums, old.rounds + new.rounds)
        return replace(
            self,
            accounts=tuple(accounts.values()),
            purses=purses.combined(self.purses),
            tab=add_up(self.tab),
            paid=add_up(self.paid),
            forgiven=add_up(self.forgiven),
            receipts=tuple(r for r in self.receipts if r.payment.payer != r.payment.payee),
        )

    def after_merge(self, name: str) -> Self:
        """Return the ledger with one account and one set of payments for all who have this name."""
        return self.combined()._relisted((each.transfer for each in self.listed), {name})

    def next_evening(self, seated: Collection[str]) -> Self:
        """Return the next evening's ledger, with unpaid money moved to the tab.

        Debts in chips are only a score, so they are dropped. A purse goes on only if its holder is
        among the `seated`, so that nobody is billed for an evening that they did not come to.
        """
        recent = [each for each in self.receipts if each.payment.money and not each.earlier]
        return type(self)(
            stake=self.stake,
            cash=self.cash,
            purses=tuple(Purse(*pair) for pair in self.holders.items() if pair[1] in seated),
            tab=tuple(due for due in self.dues if isinstance(due.amount, Money)),
            listed=tuple(each for each in self.payments if each.money),
            receipts=tuple(replace(each, earlier=True) for each in recent),
            recorded=self.recorded,
        )

    def _transfers(self) -> list[Transfer]:
        return [each.transfer for each in self.listed] or list(square(self.dues))

    def _posted(self, receipts: tuple[Receipt, ...], *, reverse: bool) -> Self:
        """Add these receipts, which are all of one kind, to the balances, or take them off."""
        if not receipts:
            return self
        first = receipts[0]
        # Last evening's books are closed, so a reversal of its payment is a debt from earlier.
        column = "tab" if first.earlier else "forgiven" if first.forgiven else "paid"
        moved = [balance for each in receipts for balance in each.payment.balances]
        if reverse:
            moved = [Balance(each.name, -each.amount) for each in moved]
        balances = {column: add_up((*getattr(self, column), *moved))}
        ledger = replace(self, recorded=self.recorded + len(receipts), **balances)
        # A payment that was not listed may have replaced one that was, as when someone has paid the
        # wrong creditor. Keeping the listed one would then only send money round in a circle.
        changed = {each.name for each in moved}
        return ledger._relisted(self._transfers(), changed, passing_on=first.listed)

    def _taking_over(self) -> Self:
        """Move any dues of a player whom somebody else pays for to that player's purse."""
        if not self.purses:
            return self
        return replace(self, purses=purses.taking_over(self.purses, by_name(self.dues)))

    def _relisted(
        self, told: Iterable[Transfer], changed: Collection[str], *, passing_on: bool = True
    ) -> Self:
        """Finish a change to these players' dues, and keep what can be kept of the `told` list."""
        ledger, holders = self._taking_over(), self.holders

        def purse(name: str) -> str:
            return holders.get(name, name)

        told = [(purse(payer), purse(payee), amount) for payer, payee, amount in told]
        listed = square(ledger.dues, told, {*map(purse, changed)}, passing_on=passing_on)
        return replace(ledger, listed=tuple(self.payment(*each) for each in listed))


def _route(payer: str, payee: str, amount: Amount) -> tuple[str, str, str | None]:
    return payer, payee, unit_of(amount)
