"""Upgrading a file to the present format. SQLite's `PRAGMA user_version` holds its number."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from lcr.journal import format_1, format_2
from lcr.journal.stored_format import SCHEMA, revision
from lcr.journal.whole_file import whole_file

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
    try:
        return format, db.execute(query).fetchone()[0]
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return present_version()  # this one damaged page must not lock up every table


def is_damage(error: Exception) -> bool:
    # An error that Python raises itself, such as for a closed database, has no such name.
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")


def migrate(db: sqlite3.Connection, file: Path | None) -> None:
    """Upgrade an older database in one transaction, after copying its `file`, if it has one.

    A file that only has an older revision is copied too, but none of its data is rewritten.
    """
    with db:
        db.execute("BEGIN IMMEDIATE")
        if (found := version_of(db)) >= present_version():
            return  # another process upgraded the file while this one waited for the lock
        if old_format := found[0]:  # a new, empty file has format 0
            if file:
                _copy(file, file.with_stem(f"{file.stem}-format-{old_format}"))
            for migration in MIGRATIONS[old_format - 1 :]:
                migration(db)
        else:
            for statement in SCHEMA:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {present_format()}")
        db.execute("REPLACE INTO revision (rowid, number) VALUES (1, ?)", [revision()])


def old_copies(file: Path, code: int) -> list[Path]:
    """The copies of this file that upgrades have left, and that hold the table with this code."""

    def holds_it(copy: Path) -> bool:
        try:
            with closing(open_unchanging(copy)) as db:
                tables = "tables" if version_of(db)[0] == 1 else "snapshots"
                return bool(db.execute(f"SELECT 1 FROM {tables} WHERE code = ?", [code]).fetchone())
        except sqlite3.Error:
            return True  # a damaged copy may still have the names in it

    return [*filter(holds_it, sorted(file.parent.glob(f"{file.stem}-format-*{file.suffix}")))]


def open_unchanging(file: Path) -> sqlite3.Connection:
    """Open a file that nothing is writing to. SQLite then creates no other files beside it."""
    return sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)


def _copy(file: Path, copy: Path) -> None:
    with (
        whole_file(copy) as unfinished,
        closing(sqlite3.connect(file)) as source,
        closing(sqlite3.connect(unfinished)) as new,
    ):
        source.backup(new)
