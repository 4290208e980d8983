"""Reading the tables' file when it cannot be opened in the usual way."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from lcr.journal.migrations import is_damage, open_unchanging


def copy_to_memory(file: Path) -> sqlite3.Connection:
    """Copy every row that can be read, whatever the file's format, without writing to the disk."""
    copy = sqlite3.connect(":memory:")
    with closing(_open_without_writing(file)) as stored, copy:
        stored.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that is cut short
        (format,) = stored.execute("PRAGMA user_version").fetchone()
        copy.execute(f"PRAGMA user_version = {format}")
        schema = "SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY rowid"
        for kind, name, statement in stored.execute(schema).fetchall():
            copy.execute(statement)
            for row in _readable_rows(stored, name) if kind == "table" else ():
                copy.execute(
                    f"INSERT OR IGNORE INTO {name} VALUES ({','.join('?' * len(row))})", row
                )
    return copy


def is_sound(file: Path) -> bool:
    """Whether SQLite finds no fault in the file."""
    for open in sqlite3.connect, _open_without_writing:
        try:
            with closing(open(file)) as db:
                return db.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        except sqlite3.Error as error:
            if is_damage(error):
                break
    return False


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[Any]:
    """A table's rows up to the first damaged page, and those after the last one."""
    with suppress(sqlite3.DatabaseError):
        yield from db.execute(f"SELECT * FROM {table}")
        return
    last_rows = []
    with suppress(sqlite3.DatabaseError):
        for row in db.execute(f"SELECT * FROM {table} ORDER BY rowid DESC"):
            last_rows.append(row)
    yield from reversed(last_rows)


def _open_without_writing(file: Path) -> sqlite3.Connection:
    if not file.with_name(f"{file.name}-wal").exists():
        return open_unchanging(file)
    # The latest commits may be only in the -wal file. SQLite normally reads that through an index
    # in a -shm file. With no locks and in exclusive mode, it keeps the index in memory instead.
    no_locks = "win32-none" if sys.platform == "win32" else "unix-none"
    db = sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro&vfs={no_locks}", uri=True)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db
