"""Saving a table in the browser.

The table's journal is an ordinary SQLite file on Pyodide's file system, which exists only in
memory. After each commit, the blocks of that file that changed are copied to IndexedDB.
"""

import asyncio
import struct
import time
from collections.abc import Callable
from pathlib import Path
from shutil import rmtree
from typing import Concatenate, Protocol

import msgspec

from lcr.journal.async_journal import Arguments, AsyncJournal, Result
from lcr.journal.database import KEEP_DAYS, Journal
from lcr.journal.errors import CannotOpen
from lcr.journal.folder import TABLES
from lcr.journal.importing import SavedTable
from lcr.table.actions import Delete
from lcr.table.changes import Change
from lcr.table.errors import Refused
from lcr.table.state import Table

# These read the page size and salt from the header of SQLite's write-ahead log, and the page number
# and salt from each frame's header. See "The WAL File Format" in SQLite's documentation.
_WAL_HEADER = struct.Struct(">8xI4x8s8x")
_FRAME_HEADER = struct.Struct(">I4x8s8x")


class Bytes(Protocol):
    """A JavaScript `Uint8Array`, as Pyodide presents it to Python."""

    def to_bytes(self) -> bytes: ...


class StoredFile(Protocol):
    """The table's SQLite file, as browser/database.js keeps it in IndexedDB.

    A method that fails changes nothing, and returns a string: the catalogue key of the reason.
    """

    code: int

    async def read(self) -> Bytes | str: ...

    async def write(self, blocks: list[tuple[int, bytes]], label: str) -> str | None:
        """Store these blocks, each with its offset, and a `Label` in JSON."""

    async def erase(self) -> str | None: ...


class Label(msgspec.Struct):
    """A table's summary, which is stored as JSON so that the front page can list it without Python.

    `size` is the SQLite file's length in bytes, and `at` is the time of the last change. Both `at`
    and `expires` are in milliseconds since 1970.
    """

    size: int
    at: int
    expires: int | None
    name: str
    players: tuple[str, ...]


class BrowserStorage(AsyncJournal):
    """The pocket edition's `Storage`.

    Saving a move writes only the blocks that changed, so it gets no slower as the file grows.
    """

    def __init__(self, stored: StoredFile, folder: Path) -> None:
        super().__init__()
        self._stored, self._folder = stored, folder
        self._journal: Journal | None = None
        self._changed: dict[int, int] = {}
        """The size of each block that has changed since the last save, by its offset."""
        self._lock = asyncio.Lock()

    async def call(
        self,
        method: Callable[Concatenate[Journal, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        async with self._lock:
            result = method(await self._open(), *args, **kwargs)
            # Reading can write too, when it repairs a damaged snapshot. Those blocks are stored
            # with the next move.
            self._note_changes()
            return result

    async def save(self, code: int, change: Change) -> None:
        async with self._lock:
            try:
                if isinstance(change.entry.action, Delete):
                    failure = await self._stored.erase()
                else:
                    (await self._open()).write([(code, change)])
                    failure = await self._store(change.table, change.entry.at)
                if failure:
                    raise Refused(failure)
            except Exception:
                # The file in memory may now have a change that IndexedDB lacks. Closing it makes
                # the next call reload the stored file.
                self.close()
                raise

    async def erase(self, code: int) -> None:
        """Do nothing, because `save` has erased the table's whole file, and no copy is kept."""

    async def add(self, saved: SavedTable, code: int, host: str) -> None:
        """Store a saved table, in one transaction of the browser's."""
        table = await saved.store(self, code, host)
        if failure := await self._store(table, int(time.time())):
            raise Refused(failure)

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None
        rmtree(self._folder, ignore_errors=True)

    async def _open(self) -> Journal:
        if self._journal is None:
            if isinstance(found := await self._stored.read(), str):
                raise Refused(found)
            rmtree(self._folder, ignore_errors=True)
            self._folder.mkdir()
            (self._folder / TABLES).write_bytes(found.to_bytes())
            try:
                self._journal, self._changed = Journal(self._folder), {}
            except CannotOpen as error:
                too_new = error.reason == "journal.too_new"
                raise Refused("pocket.too_new" if too_new else "journal.damaged") from None
            # Opening migrates a file in an older format. Those blocks are stored with the next
            # move.
            self._note_changes()
        return self._journal

    async def _store(self, table: Table, at: int) -> str | None:
        """Copy the changed blocks to the browser. `at` is the time of the change, in seconds."""
        journal, at = await self._open(), 1000 * at
        self._note_changes()
        journal.checkpoint()
        blocks = []
        with (file := self._folder / TABLES).open("rb") as whole:
            for offset, size in self._changed.items():
                whole.seek(offset)
                blocks.append((offset, whole.read(size)))
        self._changed = {}
        expires = None if table.kept else at + KEEP_DAYS * 86_400_000
        label = Label(file.stat().st_size, at, expires, table.name, table.ring)
        return await self._stored.write(blocks, msgspec.json.encode(label).decode())

    def _note_changes(self) -> None:
        """Add the blocks that SQLite's write-ahead log lists to `_changed`.

        After a checkpoint, SQLite overwrites the log from its start with a new salt. A frame with
        another salt is therefore left over from before, and marks the end of the current frames.
        """
        with (self._folder / f"{TABLES}-wal").open("rb") as wal:
            if not (header := wal.read(_WAL_HEADER.size)):
                return
            size, salt = _WAL_HEADER.unpack(header)
            while frame := wal.read(_FRAME_HEADER.size):
                number, its_salt = _FRAME_HEADER.unpack(frame)
                if its_salt != salt:
                    return
                self._changed[(number - 1) * size] = size
                wal.seek(size, 1)
