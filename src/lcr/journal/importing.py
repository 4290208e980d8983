"""Adding a saved table to a journal, as a new table with a new host.

The entries are written in many small commits, so that other tables can play in between. The table
exists only once its snapshot follows them. Until then they are listed as leftovers, so they are
erased even if the process is killed.
"""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple, Self

from msgspec.structs import replace

from lcr import GameError
from lcr.catalogue import Language
from lcr.journal.async_journal import AsyncJournal
from lcr.journal.database import EntryRow, Journal, entry_row, snapshot_row
from lcr.journal.errors import Damaged, DiskFailed
from lcr.journal.table_file import TableFile
from lcr.table.actions import Open
from lcr.table.changes import Entry
from lcr.table.replies import Duplicate
from lcr.table.state import THE_TERMINAL, Table

BYTES_A_COMMIT = 500_000
ALLOWED_SECONDS = 86400
"""After this long, an import counts as abandoned."""


class SavedTable(NamedTuple):
    file: TableFile
    table: Table
    opening: Entry | None
    unpacked: int
    """The size of the file's content, in bytes."""

    @classmethod
    async def read(cls, file: TableFile) -> Self:
        """Check that the file is whole and that its table makes sense. Raises `BadFile`."""
        unpacked = 0
        for lines in file.pieces():
            unpacked += sum(map(len, lines))
            await asyncio.sleep(0)
        return cls(file, *file.head(), unpacked)

    async def copies_in(self, journal: AsyncJournal) -> dict[int, Table]:
        """The stored tables that began as the same table as this one, by their codes."""
        found = await journal.call(_opened_with, self.opening) if self.opening else []
        copies = {}
        for code in found:
            # A damaged copy is not counted, so that the saved file can be opened in its place.
            with suppress(Damaged):
                copies[code] = await journal.call(Journal.load, code)
        return {code: table for code, table in copies.items() if table}

    def compared_with(self, copies: dict[int, Table], say: Language) -> Duplicate:
        """Say whether the file has played more than the furthest of these copies."""
        code = max(copies, key=lambda code: _progress(copies[code]))
        here, saved = _progress(copies[code]), _progress(self.table)
        further = "saved.more_in_file" if saved > here else "saved.more_here"
        is_same = _outcome(self.table) == _outcome(copies[code])
        said = say(further if saved != here else "saved.same" if is_same else "saved.different")
        if saved[0] != here[0]:
            said += " " + say("saved.rounds", here=here[0], saved=saved[0])
        return Duplicate("saved.already_here", said, code, saved > here)

    async def store(self, journal: AsyncJournal, code: int, host: str) -> Table:
        """Add the table under an unused code, with every seat on the device `host`."""
        table, rows, size = _held_by(self.table, host), list[EntryRow](), 0
        await journal.call(_reserve, code)
        try:
            for entries in self.file.pages(self.table):
                for entry in entries:
                    # A replay of the entries would give the seats back to their old devices.
                    last = entry.version == table.version
                    rows.append(entry_row(code, replace(entry, snapshot=table) if last else entry))
                    size += len(rows[-1].entry)
                if size > BYTES_A_COMMIT:
                    await journal.call(_add, rows)
                    rows, size = [], 0
                await asyncio.sleep(0)
            await journal.call(_finish, code, rows, table)
        except GameError:
            with suppress(DiskFailed):
                await journal.call(Journal.delete, code)
            raise
        return table


def _held_by(table: Table, host: str) -> Table:
    places = {
        name: replace(place, device=place.device and host) for name, place in table.places.items()
    }
    table = replace(table, owner=host, host=host, places=places, first_seated={})
    return replace(table, barred=frozenset(), finished=table.finished and host == THE_TERMINAL)


def _progress(table: Table) -> tuple[int, ...]:
    """How much a table has played. Rounds won count first, and the other figures break a tie."""
    evening, ledger = table.evening, table.evening.ledger
    won = sum(person.wins for person in table.all_time.people.values())
    won += sum(account.wins for account in ledger.accounts)
    rolls = evening.playing.rolls if evening.playing else -1
    return won, table.all_time.evenings, ledger.played, evening.over, rolls, ledger.recorded


def _outcome(table: Table) -> object:
    return table.all_time, table.evening.ledger, table.evening.round


def _opened_with(journal: Journal, opening: Entry) -> list[int]:
    """The codes of the tables whose first entry has the same time and mark as this one."""
    query = (
        "SELECT code FROM snapshots CROSS JOIN entries USING (code)"
        " WHERE version = 0 AND instr(entry, ?)"
    )
    with suppress(Damaged):
        same_time = journal.select(query, f'"at":{opening.at},'.encode())
        mark = _mark(opening)
        return [code for code in same_time if _mark(journal.latest(code, 1, 1)[0]) == mark]
    return []


def _mark(opening: Entry) -> str:
    return opening.action.mark if isinstance(opening.action, Open) else ""


def _reserve(journal: Journal, code: int) -> None:
    with journal.transaction("journal.not_saved") as db:
        db.execute("INSERT INTO leftovers VALUES (?, ?)", [code, time.time() + ALLOWED_SECONDS])


def _add(journal: Journal, rows: list[EntryRow]) -> None:
    with journal.transaction("journal.not_saved"):
        journal.insert("INSERT INTO entries", rows)


def _finish(journal: Journal, code: int, rows: list[EntryRow], table: Table) -> None:
    with journal.transaction("journal.not_saved") as db:
        journal.insert("INSERT INTO entries", rows)
        journal.insert("INSERT INTO snapshots", [snapshot_row(code, int(time.time()), table)])
        db.execute("DELETE FROM leftovers WHERE code = ?", [code])
