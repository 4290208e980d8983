"""Tables on disk: the only SQL.

Every change is a row in a table's log. Anything but a routine move also saves the whole table, so
loading replays a few moves at most, and a later fix to the rules cannot rewrite who owes what.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from itertools import filterfalse
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from lcr import Evening, GameError, Move
from lcr.events import Events
from lcr.web.protocol import Refused
from lcr.web.table import Change, Table

FORMAT = 1
SAVE_EVERY = 200
KEEP_DAYS = 30
PAGE = 500
_NOT_SAVED = "That could not be saved, so it did not happen. Is the disk full?"

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    code INTEGER PRIMARY KEY, saved INTEGER NOT NULL, settled INTEGER NOT NULL, state BLOB NOT NULL
);
CREATE TABLE log (
    code INTEGER, version INTEGER, entry BLOB NOT NULL, PRIMARY KEY (code, version)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""

Result = TypeVar("Result")
Row = tuple[int | bytes, ...]
log = logging.getLogger(__name__)


class CannotStart(GameError):
    """The server cannot start, for a reason that the host can act on."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """One change in a table's log. Its events are kept as they were told."""

    version: int
    at: int
    move: Move | None
    events: Events
    closed: Evening | None = None


_ENTRY = msgspec.json.Decoder(Entry)
_encode = msgspec.json.Encoder().encode


class Store:
    """One connection, used by one thread, so that the disk never holds up the event loop."""

    def __init__(self, folder: Path) -> None:
        self._db = _connect(folder)
        self._thread = ThreadPoolExecutor(1, "store")
        self._entries: list[Row] = []
        self._tables: list[Row] = []
        self._waiting: list[asyncio.Future[None]] = []
        self._writer: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self._run(self._db.close)
        self._thread.shutdown()

    def save(self, code: int, change: Change) -> asyncio.Future[None]:
        """Done once the change is on disk. Changes that arrive together share one commit."""
        table, now = change.table, int(time.time())
        entry = Entry(table.version, now, change.move, change.events, change.closed)
        self._entries.append((code, table.version, _encode(entry)))
        if not change.routine or table.version % SAVE_EVERY == 0:
            self._tables.append((code, now, table.settled, _encode(table)))
        self._waiting.append(saved := asyncio.get_running_loop().create_future())
        self._writer = self._writer or asyncio.create_task(self._write())
        return saved

    async def _write(self) -> None:
        while self._waiting:
            entries, tables, waiting = self._entries, self._tables, self._waiting
            self._entries, self._tables, self._waiting = [], [], []
            try:
                await self._run(self._commit, entries, tables)
            except Refused:
                for saved in filterfalse(asyncio.Future.cancelled, waiting):
                    saved.set_exception(Refused(_NOT_SAVED))
            else:
                for saved in filterfalse(asyncio.Future.cancelled, waiting):
                    saved.set_result(None)
        self._writer = None

    def _commit(self, entries: list[Row], tables: list[Row]) -> None:
        with self._db:
            self._insert("INSERT INTO log", entries)
            self._insert("REPLACE INTO tables", tables)

    def _insert(self, statement: str, rows: list[Row]) -> None:
        # `executemany` would queue for the interpreter's lock again after every row.
        for start in range(0, len(rows), 100):
            some = rows[start : start + 100]
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            self._db.execute(f"{statement} VALUES {places}", [part for row in some for part in row])

    async def load(self, code: int) -> Table | None:
        saved = await self._select("SELECT state FROM tables WHERE code = ?", code)
        if not saved:
            return None
        try:
            table = msgspec.json.decode(saved[0][0], type=Table)
            async for entries in self.pages(code, after=table.version):
                for entry in entries:
                    if entry.move is None or entry.version != table.version + 1:
                        raise GameError(f"change {table.version + 1} is missing")
                    table = replace(table.play(entry.move)[0], version=entry.version)
        except (ValueError, TypeError) as error:
            log.error("A table cannot be loaded, and is left as it is: %r", error)
            raise Refused("This table's record is damaged, so it cannot be opened.") from None
        return table

    async def pages(self, code: int, after: int = -1) -> AsyncIterator[list[Entry]]:
        """A table's log in order, a page at a time so that commits can go in between."""
        query = "SELECT entry FROM log WHERE code = ? AND version > ? ORDER BY version LIMIT ?"
        while entries := await self._read_log(query, code, after, PAGE):
            yield entries
            after = entries[-1].version

    async def latest(self, code: int, before: int, count: int) -> list[Entry]:
        query = "SELECT entry FROM log WHERE code = ? AND version < ? ORDER BY version DESC LIMIT ?"
        return await self._read_log(query, code, before, count)

    async def _read_log(self, query: str, *values: int) -> list[Entry]:
        try:
            return [_ENTRY.decode(entry) for (entry,) in await self._select(query, *values)]
        except msgspec.DecodeError:
            raise Refused("Part of this table's record is damaged.") from None

    async def codes(self) -> set[int]:
        return {int(code) for (code,) in await self._select("SELECT code FROM tables")}

    async def delete(self, code: int) -> None:
        await self._run(self._delete, [code])

    async def expire(self, in_use: Collection[int]) -> list[int]:
        """Delete the tables where everyone is square and nothing has been saved for a month."""
        return await self._run(self._expire, set(in_use))

    def _expire(self, in_use: set[int]) -> list[int]:
        query = "SELECT code FROM tables WHERE settled AND saved < ?"
        old = self._db.execute(query, [time.time() - KEEP_DAYS * 86400])
        self._delete(codes := [code for (code,) in old if code not in in_use])
        return codes

    def _delete(self, codes: list[int]) -> None:
        with self._db:
            for name in ("tables", "log"):
                self._db.executemany(f"DELETE FROM {name} WHERE code = ?", zip(codes))

    async def _select(self, query: str, *values: int) -> list[tuple[bytes]]:
        return await self._run(lambda: self._db.execute(query, values).fetchall())

    async def _run(self, work: Callable[..., Result], *arguments: object) -> Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        except sqlite3.Error as error:
            log.error("The database failed: %s", error)
            raise Refused(f"The server's disk failed ({error}). Nothing was changed.") from None


def _connect(folder: Path) -> sqlite3.Connection:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        db = sqlite3.connect(folder / "tables.sqlite3", timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(
            f"Cannot write to {folder} ({error}). Pick another with --data."
        ) from None
    try:
        # The lock is then held until the process ends, which keeps a second server out.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise CannotStart(
                f"A newer version wrote the tables in {folder}. Upgrade to open them."
            )
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            # Each busy table has a page or two that it keeps rewriting.
            "PRAGMA cache_size = -20000; PRAGMA wal_autocheckpoint = 8000;"
            "BEGIN EXCLUSIVE; COMMIT;"
        )
        if not found:
            db.executescript(_SCHEMA)
    except BaseException as error:
        db.close()
        if not isinstance(error, sqlite3.Error):
            raise
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise CannotStart(
                f"Another server is using {folder}. Stop it, or use --data."
            ) from None
        raise CannotStart(f"Cannot use the tables in {folder}: {error}.") from None
    return db
