"""Who pays whom."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, field

from lcr.money.amounts import Amount, Balances, Money, resized, size_of, unit_of


class Payment(Struct, frozen=True):
    """What one purse owes another, or has paid it."""

    payer: str = field(name="from")
    payee: str = field(name="to")
    chips: int | None
    """None for money that is no whole number of this evening's chips."""
    money: Money | None = None
    """None for chips that have no stake."""

    @property
    def amount(self) -> Amount:
        return self.money or self.chips or 0


def square(dues: Balances) -> Iterator[tuple[str, str, Amount]]:
    """Payers, payees and amounts. Each clears at least one purse, and a unit's last two."""
    for unit, like in {unit_of(due.amount): due.amount for due in dues}.items():
        sizes = {due.name: size_of(due.amount) for due in dues if unit_of(due.amount) == unit}
        owing = Counter({name: -size for name, size in sizes.items() if size < 0})
        owed = {name: size for name, size in sizes.items() if size > 0}
        for payer, debt in owing.most_common():
            while debt:
                # A creditor owed exactly this much saves a payment.
                payee = max(owed, key=lambda name: (owed[name] == debt, owed[name]))
                size = min(debt, owed[payee])
                yield payer, payee, resized(like, size)
                debt -= size
                owed[payee] -= size
