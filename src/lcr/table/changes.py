"""One change to a table: who did what, and what came of it."""

from time import time
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from lcr import Evening, Rematch, Roll, Stake, Take
from lcr.game.events import Events
from lcr.table.actions import Action, Appoint, Reclaim, RemoveDevice
from lcr.table.applying import apply
from lcr.table.state import Table

THE_TABLE = "table"
"""Used in place of a device's id when a bot, an automatic seat or the turn timer has moved."""


class EveningSummary(Struct, frozen=True):
    """One evening's line in the all-time record."""

    version: int
    """The table's version at the rematch that closed the evening. The record is paged by it."""
    number: int
    began: int | None
    rounds: int
    champion: int | None
    """The champion's number in the all-time record."""


class ClosedEvening(Struct, frozen=True):
    """An evening as it stood when a rematch replaced it."""

    number: int
    began: int | None
    evening: Evening
    people: dict[str, int]
    """The number in the all-time record of each of the evening's players, by their name then."""

    @classmethod
    def of(cls, table: Table) -> Self:
        evening = table.evening.without_undo()
        return cls(table.all_time.evenings + 1, table.began, evening, table.numbers)

    def summary(self, version: int) -> EveningSummary:
        champion = self.people.get(self.evening.champion or "") if self.evening.over else None
        return EveningSummary(
            version, self.number, self.began, self.evening.ledger.played, champion
        )


class Notice(Struct, frozen=True):
    """Something that a host did, such as locking the table. It is kept only for the history."""

    kind: Literal["removed", "appointed", "took_over", "locked", "unlocked"]
    players: tuple[str, ...] = ()
    """Those who were removed, or the new host's name if that is known."""

    @classmethod
    def of(cls, before: Table, after: Table, by: str, action: Action) -> Self | None:
        if isinstance(action, RemoveDevice):
            return cls("removed", tuple(before.seats_of(action.device)))
        if isinstance(action, Appoint | Reclaim) and after.host != before.host:
            main = after.main_player_of(after.host)
            return cls("took_over" if by == after.host else "appointed", (main,) if main else ())
        if after.options.locked != before.options.locked:
            return cls("locked" if after.options.locked else "unlocked")
        return None


class Entry(Struct, frozen=True, omit_defaults=True):
    """One change, as the journal stores it."""

    version: int
    at: int
    """When the change was made, in seconds since 1970."""
    by: str | None
    """The device that made the change, or `THE_TABLE`. It is None in entries from format 1."""
    by_name: str | None
    """The player whose device that is, if known. It is never stored for a roll or a wild."""
    action: Action
    events: Events
    closed: ClosedEvening | None = None
    """For a rematch, the evening that it replaced."""
    snapshot: Table | None = None
    """The table after this change, as an upgrade or import found it. A rebuild starts from it."""
    notice: Notice | None = None
    stake: Stake | None = None
    """The stake when a round began or ended, by which the history says what a pot was worth."""


class Change(Struct, frozen=True):
    """An entry for the journal, together with the table that results from it."""

    entry: Entry
    table: Table
    routine: bool
    """Whether this is a roll or wild in mid-round, which needs no snapshot and no new overview."""

    @classmethod
    def of(cls, before: Table, by: str, action: Action) -> Self:
        table, events = apply(before, action, at := int(time()))
        entry = Entry(table.version, at, by, None, action, events)
        is_a_turn = isinstance(action, (Roll, Take))
        if is_a_turn and table.evening.playing:
            return cls(entry, table, routine=True)
        is_about_a_pot = table.step != before.step or table.evening.over
        entry = replace(
            entry,
            by_name=None if is_a_turn else before.main_player_of(by),
            closed=ClosedEvening.of(before) if isinstance(action, Rematch) else None,
            notice=Notice.of(before, table, by, action),
            stake=table.evening.terms.stake if is_about_a_pot else None,
        )
        return cls(entry, table, routine=False)
