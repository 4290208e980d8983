"""Bringing a file up to the present format, which `PRAGMA user_version` numbers."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from lcr.journal import format_1
from lcr.journal.records import SCHEMA

MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [format_1.upgrade]
"""The first turns format 1 into format 2, and so on."""


def present_format() -> int:
    return len(MIGRATIONS) + 1


def format_of(db: sqlite3.Connection) -> int:
    """Zero for an empty file."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, file: Path) -> None:
    """All or nothing, and only once a copy of the old file lies beside it."""
    if (found := format_of(db)) == present_format():
        return
    if found:
        _back_up(db, file.with_stem(f"{file.stem}-format-{found}"))
    with db:
        db.execute("BEGIN")
        if found:
            for migration in MIGRATIONS[found - 1 :]:
                migration(db)
        else:
            for statement in SCHEMA:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {present_format()}")


def _back_up(db: sqlite3.Connection, file: Path) -> None:
    """Only a whole copy ever has the name that a host would restore from."""
    unfinished = file.with_suffix(".unfinished")
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            db.backup(copy)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
