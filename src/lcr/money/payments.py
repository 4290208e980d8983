"""Works out who should pay whom to settle a set of balances."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct, field

from lcr.money.amounts import Amount, Balance, Balances, Money, resized, size_of, sizes_of, unit_of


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

    @property
    def balances(self) -> Balances:
        """What making this payment adds to the dues of its payer and its payee."""
        return Balance(self.payer, self.amount), Balance(self.payee, -self.amount)

    @property
    def transfer(self) -> "Transfer":
        return self.payer, self.payee, self.amount


Route = tuple[str, str]
"""A payer and a payee."""
Transfer = tuple[str, str, Amount]
"""A payer, a payee and an amount."""


def square(
    dues: Balances,
    told: Sequence[Transfer] = (),
    changed: Collection[str] = (),
    *,
    passing_on: bool = True,
) -> Iterator[Transfer]:
    """Yield the payments that bring every balance to zero.

    In each unit there are fewer payments than people in them. Within that limit, a player whose
    dues have not `changed` keeps the payments that they were `told`. With `passing_on`, they keep
    one even if the other side must then pass some of that money on to a third player.
    """
    amounts = (*(amount for _, _, amount in told), *(due.amount for due in dues))
    for unit, like in {unit_of(amount): amount for amount in amounts}.items():
        sizes = {due.name: size_of(due.amount) for due in dues if unit_of(due.amount) == unit}
        before = Counter[Route]()
        for payer, payee, amount in told:
            if unit_of(amount) == unit and payer != payee:
                before[payer, payee] += size_of(amount)
        # The first try keeps every earlier payment that it can. If that makes the list too long,
        # the second keeps fewer. It begins with those that are somebody's only payment.
        only = _only_payments(before, changed)
        for strictly, routes in (False, [*before]), (True, dict.fromkeys([*only, *before])):
            plan = _Plan(sizes, changed)
            for route in routes:
                if plan.can_keep(route, before[route], passing_on, strictly and route not in only):
                    plan.add(route, before[route])
            plan.finish(familiar=before)
            if plan.is_short:
                break
        for route in dict.fromkeys([*before, *plan.payments]):
            if route in plan.payments:
                yield *route, resized(like, plan.payments[route])


def _only_payments(routes: Collection[Route], changed: Collection[str]) -> list[Route]:
    """Return the routes that are the only one of a player whose dues have not changed."""
    counts = Counter(name for route in routes for name in route if name not in changed)
    return [(payer, payee) for payer, payee in routes if 1 in (counts[payer], counts[payee])]


def handed_back(
    told: Iterable[Transfer], dues: Balances, holder: str, player: str
) -> Iterator[Transfer]:
    """Yield these payments, with the player in the holder's place where the `dues` call for that.

    The `dues` are those after the holder's purse with that player has been taken back.
    """
    left = sizes_of(dues)
    for payer, payee, amount in told:
        if holder not in (payer, payee):
            yield payer, payee, amount
            continue
        unit, size, way = unit_of(amount), size_of(amount), 1 if payee == holder else -1
        # The holder keeps as much of the payment as their own dues cover, and the player gets the
        # rest, up to the player's dues.
        beyond_the_holder = size - max(0, way * left[holder, unit])
        players_part = max(0, min(beyond_the_holder, way * left[player, unit]))
        for name, part in (holder, size - players_part), (player, players_part):
            left[name, unit] -= way * part
            if part:
                yield *((payer, name) if payee == holder else (name, payee)), resized(amount, part)


class _Plan:
    """A list of payments in one unit that is being put together."""

    def __init__(self, dues: dict[str, int], changed: Collection[str]) -> None:
        self.payments: dict[Route, int] = {}
        self._left = Counter(dues)
        """What each player is still owed after those payments. A debt is negative."""
        self._changed = changed

    @property
    def is_short(self) -> bool:
        """Whether there are fewer payments than people in them."""
        return len(self.payments) < len({name for route in self.payments for name in route})

    def can_keep(self, route: Route, size: int, passing_on: bool, strictly: bool) -> bool:
        """Return whether this payment from an earlier list should be in the new one.

        With `strictly`, it must by itself settle a player whose dues have not changed. A plan that
        keeps only such payments is always short.
        """
        payer, payee = route
        room = {payer: -self._left[payer], payee: self._left[payee]}
        unchanged = [room[name] for name in route if name not in self._changed]
        if not unchanged or (strictly and (size not in unchanged or 0 in unchanged)):
            return False
        return passing_on or all(room[name] >= size for name in route if name in self._changed)

    def add(self, route: Route, size: int) -> None:
        payer, payee = route
        self._left[payer] += size
        self._left[payee] -= size
        size += self.payments.pop(route, 0) - self.payments.pop((payee, payer), 0)
        if size:
            self.payments[route if size > 0 else (payee, payer)] = abs(size)

    def finish(self, familiar: Collection[Route]) -> None:
        """Settle everyone who is left. Each payment that this adds settles at least one side."""
        left = self._left
        owed = [name for name, size in left.items() if size > 0]
        for payer, debt in (-left).most_common():
            while debt:
                # A payee from the earlier list comes first. Next is a creditor who is owed exactly
                # this debt, because one payment then settles both. Last is whoever is owed most.
                ranks = {n: ((payer, n) in familiar, left[n] == debt, left[n]) for n in owed}
                payee = max(ranks, key=ranks.__getitem__)
                self.add((payer, payee), min(debt, left[payee]))
                debt = -left[payer]
                if not left[payee]:
                    owed.remove(payee)
