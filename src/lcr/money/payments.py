"""Works out who should pay whom to settle a set of balances."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, field

from lcr.money.amounts import Amount, Balances, Money, resized, size_of, unit_of


class Payment(Struct, frozen=True):
    """A payment that is due or has been made. A player who pays for others stands for them all."""

    payer: str = field(name="from")
    payee: str = field(name="to")
    chips: int | None
    """The amount in this evening's chips, or None if it is not a whole number of them."""
    money: Money | None = None
    """The amount in money, or None if the payment is in chips at a table without a stake."""

    @property
    def amount(self) -> Amount:
        return self.money or self.chips or 0


def square(dues: Balances) -> Iterator[tuple[str, str, Amount]]:
    """Yield the `(payer, payee, amount)` payments that bring every balance to zero.

    Each payment settles at least one purse, and the last payment in a unit settles two. So each
    unit needs fewer payments than it has purses.
    """
    for unit, like in {unit_of(due.amount): due.amount for due in dues}.items():
        sizes = {due.name: size_of(due.amount) for due in dues if unit_of(due.amount) == unit}
        owing = Counter({name: -size for name, size in sizes.items() if size < 0})
        owed = {name: size for name, size in sizes.items() if size > 0}
        for payer, debt in owing.most_common():
            while debt:
                # Prefer a creditor who is owed exactly this debt, because one payment then settles
                # both sides. Otherwise pay whoever is owed the most.
                payee = max(owed, key=lambda name: (owed[name] == debt, owed[name]))
                size = min(debt, owed[payee])
                yield payer, payee, resized(like, size)
                debt -= size
                owed[payee] -= size
