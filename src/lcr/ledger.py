"""Who has won what, and who pays whom."""

from collections import Counter
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr.events import Payment
from lcr.round import Round


class Account(Struct, frozen=True):
    """One player's evening. Amounts are in chips."""

    name: str
    wins: int = 0
    net: int = 0
    """Chips taken minus chips anted, in the rounds that were won."""
    carried: int = 0
    """Antes in the carried pot. They count against `net` only once somebody wins it."""
    paid: int = 0
    """What has been handed over already, less what has been received."""

    @property
    def due(self) -> int:
        """What this player is still owed or, if negative, owes."""
        return self.net + self.paid


class Ledger(Struct, frozen=True):
    """An account for everyone who has finished a round. The nets always sum to zero."""

    accounts: tuple[Account, ...] = ()
    played: int = 0
    unpaid: tuple[Payment, ...] = ()
    """The rest of a list that people have begun to pay, which must not change under them."""

    def account(self, name: str) -> Account:
        """A player's account, which is empty until they have finished a round."""
        return next((account for account in self.accounts if account.name == name), Account(name))

    @property
    def carried(self) -> int:
        """The chips that wait for the next round's winner."""
        return sum(account.carried for account in self.accounts)

    @property
    def payments(self) -> tuple[Payment, ...]:
        """Who pays whom to square everyone, in fewer payments than there are players."""
        return self.unpaid or _payments({account.name: account.due for account in self.accounts})

    def payments_for(self, name: str) -> tuple[Payment, ...]:
        """Those of the payments that square this player."""
        return tuple(each for each in self.payments if name in (each.payer, each.payee))

    def after_round(self, round: Round) -> Self:
        """The ledger with a finished round counted."""
        accounts = {account.name: account for account in self.accounts}
        for name in round.players:
            account = accounts.get(name) or Account(name)
            accounts[name] = replace(account, carried=account.carried + round.rules.chips)
        if round.winner is not None:
            takings = Counter(dict(zip(round.players, round.chips, strict=True)))
            takings[round.winner] += round.pot + round.carried
            for name, account in accounts.items():
                wins = account.wins + (name == round.winner)
                net = account.net + takings[name] - account.carried
                accounts[name] = replace(account, wins=wins, net=net, carried=0)
        return replace(self, accounts=tuple(accounts.values()), played=self.played + 1, unpaid=())

    def after_payments(self, payments: tuple[Payment, ...]) -> Self:
        """The ledger with these of its payments made."""
        paid: Counter[str] = Counter()
        for payment in payments:
            paid[payment.payer] += payment.chips
            paid[payment.payee] -= payment.chips
        accounts = (replace(each, paid=each.paid + paid[each.name]) for each in self.accounts)
        unpaid = tuple(payment for payment in self.payments if payment not in payments)
        return replace(self, accounts=tuple(accounts), unpaid=unpaid)

    def without_carried(self) -> Self:
        """The ledger with the carried pot handed back."""
        return replace(self, accounts=tuple(replace(each, carried=0) for each in self.accounts))


def _payments(dues: dict[str, int]) -> tuple[Payment, ...]:
    """Each payment clears at least one player, and the last clears two."""
    owing = Counter({name: -due for name, due in dues.items() if due < 0})
    owed = Counter({name: due for name, due in dues.items() if due > 0})
    payments = []
    for payer, debt in owing.most_common():
        while debt:
            # A creditor owed exactly this much saves a payment.
            payee = max(owed, key=lambda name: (owed[name] == debt, owed[name]))
            chips = min(debt, owed[payee])
            payments.append(Payment(payer, payee, chips))
            debt -= chips
            owed[payee] -= chips
    return tuple(payments)
