"""One change to a table: who did what, and what came of it."""

from time import time
from typing import Self

from msgspec import Struct

from lcr import Evening, Roll, Take
from lcr.events import Events
from lcr.table.actions import Action, Rematch
from lcr.table.state import Table

THE_TABLE = "table"
"""Stands in for a device when a bot, a seat that plays itself or the turn timer moves."""


class Entry(Struct, frozen=True):
    """A change as the history keeps it."""

    version: int
    at: int
    """In seconds since 1970."""
    by: str | None
    """A device or `THE_TABLE`. None when the action is `Unrecorded`, or as old as those."""
    action: Action
    events: Events
    closed: Evening | None
    """The evening that a rematch has replaced, as it ended."""


class Change(Struct, frozen=True):
    entry: Entry
    table: Table
    """As it then stands."""

    @classmethod
    def of(cls, before: Table, by: str, action: Action) -> Self:
        table, events = before.after(action)
        closed = before.evening.without_undo() if isinstance(action, Rematch) else None
        return cls(Entry(table.version, int(time()), by, action, events, closed), table)

    @property
    def routine(self) -> bool:
        """Only chips have moved, so the entry alone is enough to store and to send."""
        return isinstance(self.entry.action, (Roll, Take)) and bool(self.table.evening.playing)
