"""The journal: every change to every table, in one SQLite file.

The entries alone can rebuild a table. But any change other than a routine move also saves a
snapshot, so loading repeats a few moves at most, and a fix to the rules cannot rewrite who owes
what.
"""

import logging
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from lcr.journal import records
from lcr.journal.convert import read_entry, read_snapshot, to_record
from lcr.journal.errors import CannotOpen, Damaged, DiskFailed
from lcr.journal.migrations import format_of, migrate, present_format
from lcr.table.actions import Delete
from lcr.table.changes import Change, Entry
from lcr.table.state import Table

SNAPSHOT_EVERY = 200
KEEP_DAYS = 30
PAGE = 500

Row = tuple[int | bytes, ...]

_ENTRY = msgspec.json.Decoder(records.Entry)
_SNAPSHOT = msgspec.json.Decoder(records.Snapshot)
_encode = msgspec.json.Encoder().encode
_AFTER = "SELECT entry FROM entries WHERE code = ? AND version > ? ORDER BY version LIMIT ?"
_BEFORE = "SELECT entry FROM entries WHERE code = ? AND version < ? ORDER BY version DESC LIMIT ?"

log = logging.getLogger(__name__)


class Journal:
    """For one thread at a time. Any method can raise `DiskFailed`, and a reader `Damaged`."""

    def __init__(self, folder: Path) -> None:
        """Open the folder's tables, upgrading an older format. Raises `CannotOpen`."""
        self._db = _connect(folder)

    def close(self) -> None:
        self._db.close()

    def write(self, changes: Sequence[tuple[int, Change]]) -> None:
        """Put these changes, each with its table's code, on the disk in one commit."""
        entries: list[Row] = []
        snapshots: list[Row] = []
        deleted = []
        for code, change in changes:
            entry = change.entry
            if isinstance(entry.action, Delete):
                deleted.append(code)
                continue
            entries.append((code, entry.version, _encode(to_record(entry))))
            if not change.routine or entry.version % SNAPSHOT_EVERY == 0:
                snapshots.append(_snapshot(code, entry.at, change.table))
        with _disk("journal.not_saved"), self._db:
            self._insert("INSERT INTO entries", entries)
            self._insert("REPLACE INTO snapshots", snapshots)
            self._delete(deleted)

    def load(self, code: int) -> Table | None:
        """A table as it last stood. A damaged snapshot is rebuilt."""
        if not (found := self._select("SELECT snapshot FROM snapshots WHERE code = ?", code)):
            return None
        try:
            with _reading("journal.damaged"):
                table = read_snapshot(_SNAPSHOT.decode(found[0]))
        except Damaged:
            table = self.rebuild(code)
            with _disk(), self._db:
                self._insert("REPLACE INTO snapshots", [_snapshot(code, int(time.time()), table)])
            return table
        with _reading("journal.damaged"):
            for record in self._records(code, table.version):
                table, _ = table.after(read_entry(record).action)
        return table

    def rebuild(self, code: int) -> Table:
        """A table from its entries alone, each of which must come out as it was told."""
        table = Table()
        with _reading("journal.damaged"):
            for record in self._records(code, table.version):
                entry = read_entry(record)
                table, events = table.after(entry.action)
                if isinstance(record.action, records.Unrecorded):
                    if record.action.snapshot:
                        table = read_snapshot(record.action.snapshot)
                elif events != entry.events:
                    raise ValueError(f"change {entry.version} comes out differently")
            if not table.owner:
                raise ValueError("the opening is missing")
        return table

    def entries(self, code: int, after: int = -1) -> list[Entry]:
        """The next page of a table's entries, in order. It is empty past the last."""
        return self._read(_AFTER, code, after, PAGE)

    def latest(self, code: int, before: int, count: int) -> list[Entry]:
        """The entries before this version, the latest first."""
        return self._read(_BEFORE, code, before, count)

    def codes(self) -> set[int]:
        return set(map(int, self._select("SELECT code FROM snapshots")))

    def expire(self, in_use: Collection[int]) -> list[int]:
        """Delete the tables where everyone is square and nothing has happened for a month."""
        query = "SELECT code FROM snapshots WHERE settled AND at < ?"
        old = map(int, self._select(query, int(time.time()) - KEEP_DAYS * 86400))
        codes = [code for code in old if code not in in_use]
        with _disk(), self._db:
            self._delete(codes)
        return codes

    def _records(self, code: int, after: int) -> Iterator[records.Entry]:
        while page := self._select(_AFTER, code, after, PAGE):
            for record in map(_ENTRY.decode, page):
                if record.version != (after := after + 1):
                    raise ValueError(f"change {after} is missing")
                yield record

    def _read(self, query: str, *values: int) -> list[Entry]:
        with _reading("journal.partly_damaged"):
            return [read_entry(_ENTRY.decode(entry)) for entry in self._select(query, *values)]

    def _select(self, query: str, *values: int) -> list[bytes]:
        with _disk():
            return [value for (value,) in self._db.execute(query, values).fetchall()]

    def _insert(self, statement: str, rows: list[Row]) -> None:
        # `executemany` would queue for the interpreter's lock again after every row.
        for start in range(0, len(rows), 100):
            some = rows[start : start + 100]
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            self._db.execute(f"{statement} VALUES {places}", [part for row in some for part in row])

    def _delete(self, codes: list[int]) -> None:
        for code in codes:
            self._db.execute("DELETE FROM entries WHERE code = ?", [code])
            self._db.execute("DELETE FROM snapshots WHERE code = ?", [code])


def _snapshot(code: int, at: int, table: Table) -> Row:
    return code, at, table.settled, _encode(to_record(table))


@contextmanager
def _disk(reason: str = "journal.disk_failed") -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        log.error("The database failed: %s", error)
        raise DiskFailed(reason, detail=str(error)) from None


@contextmanager
def _reading(reason: str) -> Iterator[None]:
    try:
        yield
    except DiskFailed:
        raise
    except (ValueError, TypeError, LookupError) as error:
        log.error("A table's record is damaged, and is left as it is: %r", error)
        raise Damaged(reason) from None


def _connect(folder: Path) -> sqlite3.Connection:
    file = folder / "tables.sqlite3"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        db = sqlite3.connect(file, timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen("journal.cannot_write", folder=folder, detail=str(error)) from None
    try:
        # The lock is then held until the process ends, which keeps a second server out.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        if format_of(db) > present_format():
            raise CannotOpen("journal.too_new", folder=folder)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            # Each busy table has a page or two that it keeps rewriting.
            "PRAGMA cache_size = -20000; PRAGMA wal_autocheckpoint = 8000;"
            "BEGIN EXCLUSIVE; COMMIT;"
        )
        try:
            migrate(db, file)
        except (OSError, sqlite3.Error) as error:
            raise CannotOpen("journal.cannot_upgrade", folder=folder, detail=str(error)) from None
    except BaseException as error:
        db.close()
        if not isinstance(error, sqlite3.Error):
            raise
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise CannotOpen("journal.in_use", folder=folder) from None
        raise CannotOpen("journal.cannot_use", folder=folder, detail=str(error)) from None
    return db
