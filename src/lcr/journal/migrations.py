"""Upgrading a file to the present format. SQLite's `PRAGMA user_version` holds its number."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from lcr.journal import format_1, format_2
from lcr.journal.stored_format import SCHEMA, revision

MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [format_1.upgrade, format_2.upgrade]
"""The first migration turns format 1 into format 2, the second turns 2 into 3, and so on."""


def present_format() -> int:
    return len(MIGRATIONS) + 1


def present_version() -> tuple[int, int]:
    """The format that this program writes, and its revision of that format."""
    return present_format(), revision()


def version_of(db: sqlite3.Connection) -> tuple[int, int]:
    """A file's format and revision. The revision is read only if the format is the present one."""
    (format,) = db.execute("PRAGMA user_version").fetchone()
    if format != present_format():
        return format, 0
    query = "SELECT CAST(coalesce(max(number), 0) AS INTEGER) FROM revision"
    return format, db.execute(query).fetchone()[0]


def migrate(db: sqlite3.Connection, file: Path) -> None:
    """Upgrade an older file in one transaction, after leaving a copy of it in the same folder.

    A file that only has an older revision is copied too, but none of its data is rewritten.
    """
    with db:
        db.execute("BEGIN IMMEDIATE")
        if (found := version_of(db)) >= present_version():
            return  # another process upgraded the file while this one waited for the lock
        if old_format := found[0]:  # a new, empty file has format 0
            back_up(file, file.with_stem(f"{file.stem}-format-{old_format}"))
            for migration in MIGRATIONS[old_format - 1 :]:
                migration(db)
        else:
            for statement in SCHEMA:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {present_format()}")
        db.execute("REPLACE INTO revision (rowid, number) VALUES (1, ?)", [revision()])


def back_up(file: Path, copy: Path) -> None:
    """Copy the database. The copy gets its name only when it is complete, so it can be trusted."""
    unfinished = copy.with_name(f"{copy.name}.unfinished")
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(unfinished)) as new:
            source.backup(new)
        unfinished.replace(copy)
    finally:
        unfinished.unlink(missing_ok=True)
