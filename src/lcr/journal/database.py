"""The journal: every change to every table, in one SQLite file.

The entries alone can rebuild a table. But any change other than a routine move also saves a
snapshot, so loading repeats only moves of an unfinished round, and a fix to the rules cannot
rewrite who owes what.
"""

import logging
import secrets
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import product
from pathlib import Path

import msgspec

from lcr.journal import records
from lcr.journal.convert import read_entry, read_snapshot, read_summary, to_record
from lcr.journal.errors import Damaged, DiskFailed
from lcr.journal.folder import TABLES, connect
from lcr.journal.migrations import back_up
from lcr.table.actions import Delete
from lcr.table.changes import Change, Entry, Summary
from lcr.table.state import Table

SNAPSHOT_EVERY = 200
KEEP_DAYS = 30
KEY_SECONDS = 86400
PAGE = 500

Row = tuple[int | bytes | None, ...]

_ENTRY = msgspec.json.Decoder(records.Entry)
_SUMMARY = msgspec.json.Decoder(records.Summary)
_SNAPSHOT = msgspec.json.Decoder(records.Snapshot)
_encode = msgspec.json.Encoder().encode
_AFTER = "SELECT entry FROM entries WHERE code = ? AND version > ? ORDER BY version LIMIT ?"
_BEFORE = "SELECT entry FROM entries WHERE code = ? AND version < ? ORDER BY version DESC LIMIT ?"
_SUMMARIES = (
    "SELECT summary FROM entries INDEXED BY summaries"
    " WHERE summary NOT NULL AND code = ? AND version < ? ORDER BY version DESC LIMIT ?"
)
_STILL_THERE = "column1 IN (SELECT code FROM snapshots)"

log = logging.getLogger(__name__)


class Journal:
    """For one thread at a time. Any method can raise `DiskFailed`, and a reader `Damaged`."""

    def __init__(self, folder: Path) -> None:
        """Open the folder's tables, upgrading an older format. Raises `CannotOpen`."""
        self._db, self._file = connect(folder), folder / TABLES
        self._seen = self._select("PRAGMA data_version")

    def close(self) -> None:
        with suppress(DiskFailed):
            self.checkpoint()  # closing does that only if no other process has the file open
        self._db.close()

    def checkpoint(self) -> None:
        """Move every commit from the -wal file into the main one, which people copy."""
        with _disk():
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def back_up(self, copy: Path) -> None:
        try:
            back_up(self._file, copy)
        except (OSError, sqlite3.Error) as error:
            raise DiskFailed("journal.cannot_copy", file=copy, detail=str(error)) from None

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since this was last asked."""
        before, self._seen = self._seen, self._select("PRAGMA data_version")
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
            summary = (
                _encode(to_record(entry.closed.summary(entry.version))) if entry.closed else None
            )
            entries.append((code, entry.version, summary, _encode(to_record(entry))))
            if not entry.version:
                opened.append(_snapshot(code, entry.at, change.table))
            elif not change.routine or entry.version % SNAPSHOT_EVERY == 0:
                snapshots[code] = change
        rows = [_snapshot(code, each.entry.at, each.table) for code, each in snapshots.items()]
        with _disk("journal.not_saved"), self._db:
            self._insert("INSERT INTO snapshots", opened, condition="1")
            written = self._insert("INSERT INTO entries", entries)
            self._insert("REPLACE INTO snapshots", rows)
            gone = {code for code, _ in changes} - self.codes() if written < len(entries) else set()
            self._delete(deleted)
        return gone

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
                table, _ = table.after(read_entry(record).action, record.at)
        return table

    def rebuild(self, code: int) -> Table:
        """A table from its entries alone, each of which must come out as it was told."""
        table = Table()
        with _reading("journal.damaged"):
            for record in self._records(code, table.version):
                entry = read_entry(record)
                table, events = table.after(entry.action, entry.at)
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

    def pages(self, code: int) -> Iterator[list[Entry]]:
        """All of a table's entries, a page at a time."""
        after = -1
        while entries := self.entries(code, after):
            yield entries
            after = entries[-1].version

    def latest(self, code: int, before: int, count: int) -> list[Entry]:
        """The entries before this version, the latest first."""
        return self._read(_BEFORE, code, before, count)

    def summaries(self, code: int, before: int, count: int) -> list[Summary]:
        """Of the evenings that were closed before this version, the latest first."""
        with _reading("journal.partly_damaged"):
            found = self._select(_SUMMARIES, code, before, count)
            return [read_summary(_SUMMARY.decode(each)) for each in found]

    def codes(self) -> set[int]:
        return set(map(int, self._select("SELECT code FROM snapshots")))

    def latest_resumable(self) -> int | None:
        """The code of the terminal's unfinished evening that was played last."""
        last = "SELECT rowid FROM entries WHERE code = snapshots.code ORDER BY version DESC LIMIT 1"
        query = f"SELECT code FROM snapshots WHERE resumable ORDER BY ({last}) DESC LIMIT 1"
        return next(map(int, self._select(query)), None)

    def expire(self, in_use: Collection[int]) -> list[int]:
        """Delete the empty and solo tables where nothing has happened for a month."""
        query = "SELECT code FROM snapshots WHERE NOT kept AND at < ?"
        old = map(int, self._select(query, int(time.time()) - KEEP_DAYS * 86400))
        self.delete(*(codes := [code for code in old if code not in in_use]))
        return codes

    def delete(self, *codes: int) -> None:
        with _disk(), self._db:
            self._delete(codes)

    def new_host_key(self, code: int) -> str:
        """A secret that is good once, for a day, and only until the next is made."""
        key, until = secrets.token_urlsafe(24), int(time.time()) + KEY_SECONDS
        with _disk(), self._db:
            self._db.execute("REPLACE INTO host_keys VALUES (?, ?, ?)", [code, _hash(key), until])
        return key

    def redeem(self, code: int, key: str) -> bool:
        query = "DELETE FROM host_keys WHERE code = ? AND hash = ? AND until > ?"
        with _disk(), self._db:
            return bool(self._db.execute(query, [code, _hash(key), time.time()]).rowcount)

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

    def _delete(self, codes: Sequence[int]) -> None:
        for code, name in product(codes, ("entries", "snapshots", "host_keys")):
            self._db.execute(f"DELETE FROM {name} WHERE code = ?", [code])

    def _insert(self, statement: str, rows: list[Row], condition: str = _STILL_THERE) -> int:
        """How many went in. `executemany` would queue for the interpreter's lock after each row."""
        inserted = 0
        for start in range(0, len(rows), 100):
            some = rows[start : start + 100]
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            query = f"{statement} SELECT * FROM (VALUES {places}) WHERE {condition}"
            inserted += self._db.execute(query, [part for row in some for part in row]).rowcount
        return inserted


def _snapshot(code: int, at: int, table: Table) -> Row:
    return code, at, table.kept, table.resumable, _encode(to_record(table))


def _hash(key: str) -> str:
    return sha256(key.encode()).hexdigest()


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
