"""A table's all-time record: the people who have sat at it, and their totals over its evenings.

The record knows each person by a number, so it stays theirs whatever they are called later. No two
people at a table have the same name at one time, so requests and replies can still use names.
"""

from collections.abc import Mapping
from itertools import count
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr import Amount, Evening, Stake
from lcr.game import names
from lcr.money.amounts import by_name, total
from lcr.money.lineups import Lineups, have_met, with_lineup


class Person(Struct, frozen=True):
    """One person's present name, and their totals."""

    name: str
    rounds: int = 0
    wins: int = 0
    nets: tuple[Amount, ...] = ()
    bot: bool = False

    def plus(self, other: "Person") -> Self:
        rounds, wins = self.rounds + other.rounds, self.wins + other.wins
        return replace(self, rounds=rounds, wins=wins, nets=total(other.nets + self.nets))


class AllTime(Struct, frozen=True):
    """The totals of past evenings."""

    evenings: int = 0
    people: dict[int, Person] = {}
    merged: dict[int, int] = {}
    """For each number that a merge of two people has dropped, the number that it kept."""
    lineups: Lineups[int] = ()
    stakes: tuple[Stake, ...] = ()
    """The latest stake in each unit that has been played for, with the most recent first."""

    def find(self, name: str) -> int | None:
        """The number of the person who has this name, in any letter case."""
        numbers = {person.name: number for number, person in self.people.items()}
        return numbers.get(names.find(name, numbers) or "")

    def name_of(self, number: int) -> str:
        """The present name of the person who had this number."""
        return self.people[self.merged.get(number, number)].name

    def numbered(self, seated: Mapping[str, int | None]) -> dict[str, int]:
        """These players' numbers, with a new one for each player who is not in the record yet."""
        free = count(len(self.people) + len(self.merged))
        return {name: next(free) if number is None else number for name, number in seated.items()}

    def after(self, evening: Evening, numbers: Mapping[str, int]) -> Self:
        """The record with this evening added. `numbers` says who its players are."""
        ledger = evening.ledger
        people, winnings = dict(self.people), by_name(ledger.winnings)
        for seat in evening.seats:
            name, number, account = seat.name, numbers[seat.name], ledger.account(seat.name)
            tonight = Person(name, account.rounds, account.wins, tuple(winnings.get(name, ())))
            people[number] = replace(
                people.get(number, Person(name)).plus(tonight), name=name, bot=seat.bot
            )
        lineups, stakes = self.lineups, self.stakes
        for lineup in ledger.lineups:
            lineups = with_lineup(lineups, [numbers[name] for name in lineup])
        if (stake := ledger.stake) and ledger.played:
            stakes = (stake, *(each for each in stakes if each.unit != stake.unit))
        return type(self)(self.evenings + 1, people, self.merged, lineups, stakes)

    def have_met(self, one: int, other: int) -> bool:
        """Whether these two people have played in the same round."""
        lineups = ([self.merged.get(n, n) for n in each] for each in self.lineups)
        return have_met(lineups, one, other)

    def after_renaming(self, number: int, name: str) -> Self:
        return replace(self, people=self.people | {number: replace(self.people[number], name=name)})

    def after_merging(self, number: int, into: int) -> Self:
        people = self.people | {into: self.people[into].plus(self.people[number])}
        del people[number]
        merged = {old: into if new == number else new for old, new in self.merged.items()}
        return replace(self, people=people, merged=merged | {number: into})
