"""A live table with no server: a list is its `Connection`, and a plain journal its `Storage`."""

import asyncio
import json

from lcr.catalogue import ENGLISH
from lcr.journal.async_journal import DirectJournal
from lcr.table import actions
from lcr.table.changes import Change
from lcr.table.screen import Screen
from lcr.table.state import Table

CODE = 1
DEVICES = HOST, BEN, MIA, ZOE = [f"{n:032x}" for n in range(4)]


class Inbox(list):
    """A connection that keeps what it is sent."""

    closed = False

    def send(self, message):
        self.append(json.loads(message))

    def close(self):
        self.closed = True

    def latest(self, kind):
        return next(message for message in reversed(self) if message["type"] == kind)


class Direct(DirectJournal):
    """A `Storage` with no thread. Like the real ones, it lets other requests run during a save."""

    def __init__(self, journal):
        super().__init__(journal)
        self.journal = journal

    async def save(self, code, change):
        await asyncio.sleep(0)
        self.journal.write([(code, change)])


def screen(device, language=ENGLISH):
    return Screen(Inbox(), language, device)


def changes(*done, table=None):
    """The changes that these actions of the host make, to `table` or else to a new table."""
    made = []
    for action in done if table else (actions.Open(HOST), *done):
        made.append(Change.of(made[-1].table if made else table or Table(), HOST, action))
    return made


def seated(*names):
    return [actions.Sit(name, device) for name, device in zip(names, DEVICES, strict=False)]


def write(journal, made, code=CODE):
    journal.write([(code, change) for change in made])
    return made[-1].table
