"""The journal: every change to every table, in one SQLite file.

Replaying a table's entries gives its state. But every change other than a roll or wild in mid-round
also saves a snapshot of that state. Loading therefore replays only moves of an unfinished round,
and a later fix to the rules cannot change who owes what.
"""

import logging
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from lcr import Balance, CashReturned, EveningOver, Event, Settled, TabCarried
from lcr.game.events import Events
from lcr.journal.errors import Damaged, DiskFailed, FileDamaged, as_damage
from lcr.journal.folder import TABLES, check_not_newer, connect
from lcr.journal.migrations import is_damage
from lcr.journal.stored_format import decode, encode
from lcr.money.amounts import sizes_of
from lcr.table.actions import Delete
from lcr.table.applying import apply
from lcr.table.changes import Change, Entry, EveningSummary
from lcr.table.state import Table

SNAPSHOT_EVERY = 200
KEEP_DAYS = 30
LATEST = 2**31
"""A number above any table's version. Asking for what came before it gives the latest page."""
PAGE = 500
PAGE_BYTES = 250_000
"""A page of entries also ends at this size, so that no page takes long to work through."""

Row = tuple[int | bytes | None, ...]


class EntryRow(NamedTuple):
    code: int
    version: int
    summary: bytes | None
    entry: bytes
    checksum: int


_ENTRIES = "SELECT CAST(entry AS BLOB), checksum FROM entries WHERE code = ?"
_AFTER = f"{_ENTRIES} AND version > ? ORDER BY version LIMIT ?"
_BEFORE = f"{_ENTRIES} AND version < ? ORDER BY version DESC LIMIT ?"
_SNAPSHOT = "SELECT CAST(snapshot AS BLOB), checksum FROM snapshots WHERE code = ?"
_SUMMARIES = (
    "SELECT summary FROM entries INDEXED BY summaries"
    " WHERE summary NOT NULL AND code = ? AND version < ? ORDER BY version DESC LIMIT ?"
)
# This condition leaves out the rows of deleted tables. SQLite calls the first of VALUES column1.
_STILL_THERE = "column1 IN (SELECT code FROM snapshots)"

log = logging.getLogger(__name__)


class Journal:
    """The stored tables of one data folder. Only one thread at a time may use a journal.

    Any method can raise `DiskFailed`, and the methods that read a table can raise `Damaged`.
    """

    def __init__(self, folder: Path, open: Callable[[Path], sqlite3.Connection] = connect) -> None:
        """Open the folder's tables, upgrading an older format. Raises `CannotOpen`."""
        self._db, self.file = open(folder), folder / TABLES
        self._seen = self.select("PRAGMA data_version")

    def close(self) -> None:
        with suppress(DiskFailed):
            # SQLite checkpoints on closing only if no other process has the file open.
            self.checkpoint()
        self._db.close()

    def checkpoint(self) -> None:
        """Move every commit from the -wal file into the main file, which people may copy."""
        with _disk():
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def changed_elsewhere(self) -> bool:
        """Whether another process has written to the file since the last call of this method."""
        before, self._seen = self._seen, self.select("PRAGMA data_version")
        return before != self._seen

    def write(self, changes: Sequence[tuple[int, Change]]) -> set[int]:
        """Put these changes, each with its table's code, on the disk in one commit.

        Returns the codes of tables that another process has deleted, whose changes are dropped.
        """
        opened: list[Row] = []
        entries: list[Row] = []
        snapshots: dict[int, Change] = {}
        deleted = []
        for code, change in changes:
            entry = change.entry
            if isinstance(entry.action, Delete):
                deleted.append(code)
                continue
            entries.append(entry_row(code, entry))
            if not entry.version:
                opened.append(snapshot_row(code, entry.at, change.table))
            elif not change.routine or entry.version % SNAPSHOT_EVERY == 0:
                snapshots[code] = change
        rows = [snapshot_row(code, each.entry.at, each.table) for code, each in snapshots.items()]
        with self.transaction("journal.not_saved"):
            self.insert("INSERT INTO snapshots", opened)
            written = self.insert("INSERT INTO entries", entries, _STILL_THERE)
            self.insert("REPLACE INTO snapshots", rows, _STILL_THERE)
            gone = {code for code, _ in changes} - self.codes() if written < len(entries) else set()
            self._delete(deleted)
        return gone

    def load(self, code: int) -> Table | None:
        """A table's latest state, or None if it does not exist. A damaged snapshot is rebuilt."""
        with _disk():  # a newer program may have upgraded the file since it was opened
            check_not_newer(self._db, self.file.parent)
        try:
            if (table := self.snapshot(code)) is None:
                return None
        except Damaged:
            table = self.rebuild(code)
            with suppress(DiskFailed), self.transaction():
                mended = snapshot_row(code, int(time.time()), table)
                self.insert("REPLACE INTO snapshots", [mended], _STILL_THERE)
            return table
        with as_damage("journal.damaged"):
            for entry in self._unbroken_entries(code, table.version):
                table, _ = apply(table, entry.action, entry.at)
        return table

    def snapshot(self, code: int) -> Table | None:
        """A table as it was last stored whole, which may be some rolls ago."""
        with as_damage("journal.damaged"):
            return next((decode(Table, *row) for row in self.rows(_SNAPSHOT, code)), None)

    def rebuild(self, code: int) -> Table:
        """Replay a table's entries. Each must have the same effect as when it was stored.

        The replay starts from the state that the last upgrade or import stored, if there is one,
        because an older version may have had other rules.
        """
        table = Table()
        with as_damage("journal.damaged"):
            for entry in self._unbroken_entries(code, table.version):
                table = entry.snapshot or table
            for entry in self._unbroken_entries(code, table.version):
                table, events = apply(table, entry.action, entry.at)
                if events != entry.events and _effect(events) != _effect(entry.events):
                    raise ValueError(f"change {entry.version} comes out differently")
            if not table.owner:
                raise ValueError("the opening is missing")
        return table

    def entries(self, code: int, after: int = -1) -> list[Entry]:
        """The page of entries that follows the version `after`. At the end it is empty."""
        return self._read(_AFTER, code, after, PAGE)

    def pages(self, code: int) -> Iterator[list[Entry]]:
        """All of a table's entries, a page at a time."""
        after = -1
        while entries := self.entries(code, after):
            yield entries
            after = entries[-1].version

    def latest(self, code: int, before: int, count: int) -> list[Entry]:
        """The entries before this version, the latest first."""
        return self._read(_BEFORE, code, before, count)

    def last_played(self, code: int) -> int:
        """The time of a table's latest change, or 0 if that cannot be read."""
        with suppress(Damaged):
            return max((entry.at for entry in self.latest(code, LATEST, 1)), default=0)
        return 0

    def summaries(self, code: int, before: int, count: int) -> list[EveningSummary]:
        """The summaries of the evenings that were closed before this version, the latest first."""
        with as_damage("journal.partly_damaged"):
            found = self.select(_SUMMARIES, code, before, count)
            return [msgspec.json.decode(each, type=EveningSummary) for each in found]

    def codes(self) -> set[int]:
        try:
            return set(self.select("SELECT code FROM snapshots"))
        except FileDamaged:  # the index of the entries has the codes too, on other pages
            return set(self.select("SELECT code FROM entries EXCEPT SELECT code FROM leftovers"))

    def latest_resumable(self) -> int | None:
        """The code of the terminal's unfinished evening that was played last."""
        last = "SELECT rowid FROM entries WHERE code = snapshots.code ORDER BY version DESC LIMIT 1"
        query = f"SELECT code FROM snapshots WHERE resumable ORDER BY ({last}) DESC LIMIT 1"
        return next(iter(self.select(query)), None)

    def expire(self, in_use: Collection[int]) -> list[int]:
        """Delete the empty and solo tables where nothing has happened for a month."""
        query = "SELECT code FROM snapshots WHERE NOT kept AND at < ?"
        old = self.select(query, int(time.time()) - KEEP_DAYS * 86400)
        self.delete(*(codes := [code for code in old if code not in in_use]))
        return codes

    def delete(self, *codes: int) -> None:
        """Delete these tables at once. `erasing.py` then removes what is left of them."""
        with self.transaction():
            self._delete(codes)

    # The next four methods are for the other modules of this package, which have SQL of their own.

    @contextmanager
    def transaction(self, reason: str = "journal.disk_failed") -> Iterator[sqlite3.Connection]:
        """Commit everything that the block writes, or else nothing."""
        with _disk(reason), self._db:
            yield self._db

    def select(self, query: str, *values: object) -> list[Any]:
        """The values of a query that has one column."""
        return [value for (value,) in self.rows(query, *values)]

    def rows(self, query: str, *values: object) -> list[Any]:
        with _disk():
            return self._db.execute(query, values).fetchall()

    def insert(self, statement: str, rows: Sequence[Row], condition: str = "1") -> int:
        """Insert the rows that meet the condition, and return how many those were.

        Each statement takes up to 100 rows. `executemany` is slower beside a busy event loop,
        because it gives up Python's global interpreter lock for each row and must wait for it.
        """
        inserted = 0
        for start in range(0, len(rows), 100):
            some = rows[start : start + 100]
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            query = f"{statement} SELECT * FROM (VALUES {places}) WHERE {condition}"
            inserted += self._db.execute(query, [part for row in some for part in row]).rowcount
        return inserted

    def _unbroken_entries(self, code: int, after: int) -> Iterator[Entry]:
        """Every entry after this version, in order. Raises a `ValueError` if one is missing."""
        while page := self.rows(_AFTER, code, after, PAGE):
            for entry in (decode(Entry, *row) for row in page):
                if entry.version != (after := after + 1):
                    raise ValueError(f"change {after} is missing")
                yield entry

    def _read(self, query: str, *values: int) -> list[Entry]:
        with as_damage("journal.partly_damaged"):
            entries, size = [], 0
            with _disk(), closing(self._db.execute(query, values)) as rows:
                while size < PAGE_BYTES and (row := rows.fetchone()):
                    entries.append(decode(Entry, *row))
                    size += len(row[0])
            return entries

    def _delete(self, codes: Sequence[int]) -> None:
        for code in codes:
            self._db.execute("DELETE FROM snapshots WHERE code = ?", [code])
            self._db.execute("DELETE FROM host_keys WHERE code = ?", [code])
            self._db.execute("REPLACE INTO leftovers VALUES (?, 0)", [code])


def _effect(events: Events) -> tuple[list[Event], Counter[tuple[str, str | None]]]:
    """The events that change the game, and how much each player pays or receives in all of them.

    This leaves out who pays whom, because an older version may have paired people differently. It
    also leaves out who takes cash back, which 2.0.0 did not say.
    """
    others, balances = list[Event](), list[Balance]()
    for event in events:
        if isinstance(event, Settled | TabCarried | EveningOver):
            balances += (balance for each in event.payments for balance in each.balances)
        elif not isinstance(event, CashReturned):
            others.append(event)
    return others, sizes_of(balances)


def entry_row(code: int, entry: Entry) -> EntryRow:
    closed = entry.closed
    summary = msgspec.json.encode(closed.summary(entry.version)) if closed else None
    return EntryRow(code, entry.version, summary, *encode(entry))


def snapshot_row(code: int, at: int, table: Table) -> Row:
    return code, at, table.kept, table.resumable, *encode(table)


@contextmanager
def _disk(reason: str = "journal.disk_failed") -> Iterator[None]:
    """Raise `FileDamaged` for a damaged page. Log any other error of SQLite, and give a reason."""
    try:
        yield
    except sqlite3.Error as error:
        if is_damage(error):
            raise FileDamaged("journal.file_damaged") from None
        log.error("The database failed: %s", error)
        raise DiskFailed(reason, detail=str(error)) from None
