"""One change to a table: who did what, and what came of it."""

from time import time
from typing import Self

from msgspec import Struct

from lcr import Evening, Rematch, Roll, Take
from lcr.game.events import Events
from lcr.table.actions import Action
from lcr.table.state import Table

THE_TABLE = "table"
"""Stands in for a device when a bot, a seat that plays itself or the turn timer moves."""


class Summary(Struct, frozen=True):
    """An evening's line in the all-time record, as of this version of its table."""

    version: int
    number: int
    began: int | None
    rounds: int
    champion: str | None


class Closed(Struct, frozen=True):
    """An evening that a rematch has replaced, as it ended."""

    number: int
    began: int | None
    evening: Evening

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table.all_time.evenings + 1, table.began, table.evening.without_undo())

    def summary(self, version: int) -> Summary:
        champion = self.evening.champion if self.evening.over else None
        return Summary(version, self.number, self.began, self.evening.ledger.played, champion)


class Entry(Struct, frozen=True):
    """A change as the history keeps it."""

    version: int
    at: int
    """In seconds since 1970."""
    by: str | None
    """A device or `THE_TABLE`. None when the action is `Unrecorded`, or as old as those."""
    by_name: str | None
    """A player on that device, for anything but a roll or a wild."""
    action: Action
    events: Events
    closed: Closed | None


class Change(Struct, frozen=True):
    entry: Entry
    table: Table
    """As it then stands."""
    routine: bool
    """Only chips have moved, so the entry alone is enough to store and to send."""

    @classmethod
    def of(cls, before: Table, by: str, action: Action) -> Self:
        table, events = before.after(action, at := int(time()))
        if isinstance(action, (Roll, Take)):
            entry = Entry(table.version, at, by, None, action, events, None)
            return cls(entry, table, routine=table.evening.playing is not None)
        closed = Closed.of(before) if isinstance(action, Rematch) else None
        entry = Entry(table.version, at, by, before.speaker_for(by), action, events, closed)
        return cls(entry, table, routine=False)
