"""One change to a table: who did what, and what came of it."""

from time import time
from typing import Self

from msgspec import Struct

from lcr import Evening, Rematch, Roll, Take
from lcr.game.events import Events
from lcr.table.actions import Action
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
    champion: str | None


class ClosedEvening(Struct, frozen=True):
    """An evening as it stood when a rematch replaced it."""

    number: int
    began: int | None
    evening: Evening

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table.all_time.evenings + 1, table.began, table.evening.without_undo())

    def summary(self, version: int) -> EveningSummary:
        champion = self.evening.champion if self.evening.over else None
        return EveningSummary(
            version, self.number, self.began, self.evening.ledger.played, champion
        )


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
    """For a table's last `Unrecorded` action, the table after it, which no replay could give."""


class Change(Struct, frozen=True):
    """An entry for the journal, together with the table that results from it."""

    entry: Entry
    table: Table
    routine: bool
    """Whether this is a roll or wild in mid-round, which needs no snapshot and no new overview."""

    @classmethod
    def of(cls, before: Table, by: str, action: Action) -> Self:
        table, events = before.after(action, at := int(time()))
        if isinstance(action, (Roll, Take)):
            entry = Entry(table.version, at, by, None, action, events)
            return cls(entry, table, routine=table.evening.playing is not None)
        closed = ClosedEvening.of(before) if isinstance(action, Rematch) else None
        entry = Entry(table.version, at, by, before.main_player_of(by), action, events, closed)
        return cls(entry, table, routine=False)
