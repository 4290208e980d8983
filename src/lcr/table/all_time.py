"""A table's all-time record: each player's totals over its evenings."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr import Balance, Ledger
from lcr.game import names
from lcr.game.renaming import renamed
from lcr.money.amounts import Balances, add_up


class Career(Struct, frozen=True):
    """One player's totals over all their evenings at a table."""

    name: str
    rounds: int
    wins: int


class AllTime(Struct, frozen=True):
    """The totals of past evenings. Names that differ only in letter case are one player."""

    evenings: int = 0
    careers: tuple[Career, ...] = ()
    nets: Balances = ()

    def after(self, ledger: Ledger) -> Self:
        """The totals with the evening of this ledger added."""
        careers = tuple(Career(each.name, each.rounds, each.wins) for each in ledger.accounts)
        grown = replace(self, careers=self.careers + careers, nets=ledger.nets + self.nets)
        return replace(grown._merged(), evenings=self.evenings + 1)

    def known_as(self, name: str) -> str | None:
        """This name as the record spells it, or None if it is not in the record."""
        return names.find(name, (career.name for career in self.careers))

    def after_renaming(self, old: str, new: str) -> Self:
        return renamed(self, known, new) if (known := self.known_as(old)) else self

    def _merged(self) -> Self:
        """The same totals with one career for each player, under the latest spelling."""
        careers: dict[str, Career] = {}
        for each in self.careers:
            old = careers.get(key := names.key(each.name), Career("", 0, 0))
            careers[key] = Career(each.name, old.rounds + each.rounds, old.wins + each.wins)
        nets = add_up(Balance(careers[names.key(net.name)].name, net.amount) for net in self.nets)
        return replace(self, careers=tuple(careers.values()), nets=nets)
