"""The data folder, which a server, terminal games and `lcr tables` can all use at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from lcr.journal.errors import CannotOpen, InUse
from lcr.journal.migrations import is_damage, migrate, present_version, version_of
from lcr.journal.salvage import copy_to_memory

TABLES = "tables.sqlite3"
ADDRESS_FILE = "server.address"
"""The file that holds the URL of the latest server."""
OPEN_FILE = "server.open"
"""A file that says that whoever has the server's lock is listening at that URL now."""
WAIT_SECONDS = 5


def connect(folder: Path) -> sqlite3.Connection:
    """Open the folder's tables, upgrading an older format. Raises `CannotOpen`."""
    db = _open(folder, TABLES, WAIT_SECONDS)
    try:
        with _explained(folder):
            check_not_newer(db, folder)
            version = version_of(db)
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                # Each game in play keeps rewriting a disk page or two. A large cache and rare
                # checkpoints avoid reading and copying those pages again and again.
                "PRAGMA cache_size = -20000; PRAGMA wal_autocheckpoint = 8000;"
                "PRAGMA secure_delete = ON;"
            )
        if version < present_version():
            # An older server that is still running could not read its tables after an upgrade.
            with only_server(folder) if version[0] else nullcontext():
                _upgrade(db, folder)
    except BaseException:
        db.close()
        raise
    return db


def connect_or_copy(folder: Path) -> sqlite3.Connection:
    """Like `connect`, but if that fails, as on a full or read-only disk, open a copy in memory."""
    try:
        return connect(folder)
    except InUse:
        raise
    except CannotOpen:
        with _explained(folder):
            check_not_newer(copy := copy_to_memory(folder / TABLES), folder)
            migrate(copy, None)
            return copy


def check_not_newer(db: sqlite3.Connection, folder: Path) -> None:
    if version_of(db) > present_version():
        raise CannotOpen("journal.too_new", folder=folder)


@contextmanager
def only_server(folder: Path) -> Iterator[None]:
    """Lock out a second server. SQLite's lock works on every system, and ends with its process."""
    with closing(_open(folder, "server.lock", wait=0)) as lock:
        with _explained(folder):
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        (folder / OPEN_FILE).unlink(missing_ok=True)  # a server that crashed has left it
        yield


def _upgrade(db: sqlite3.Connection, folder: Path) -> None:
    try:
        migrate(db, folder / TABLES)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise CannotOpen("journal.needs_rescue", folder=folder) from None
        raise CannotOpen("journal.cannot_upgrade", folder=folder, detail=str(error)) from None


def _open(folder: Path, name: str, wait: float) -> sqlite3.Connection:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return sqlite3.connect(folder / name, timeout=wait, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen("journal.cannot_write", folder=folder, detail=str(error)) from None


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    """Turn an error of SQLite into a `CannotOpen` that tells the host what to do."""
    try:
        yield
    except sqlite3.Error as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise InUse("journal.in_use", folder=folder) from None
        if is_damage(error):
            raise CannotOpen("journal.needs_rescue", folder=folder) from None
        raise CannotOpen("journal.cannot_use", folder=folder, detail=str(error)) from None
