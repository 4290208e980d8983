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
    if format_of(db) == present_format():
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        found = format_of(db)  # another process may have got here first
        if not found:
            for statement in SCHEMA:
                db.execute(statement)
        elif found < present_format():
            back_up(file, file.with_stem(f"{file.stem}-format-{found}"))
            for migration in MIGRATIONS[found - 1 :]:
                migration(db)
        db.execute(f"PRAGMA user_version = {max(found, present_format())}")


def back_up(file: Path, copy: Path) -> None:
    """Only a whole copy ever has the name that a host would restore from."""
    unfinished = copy.with_name(f"{copy.name}.unfinished")
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(unfinished)) as new:
            source.backup(new)
        unfinished.replace(copy)
    finally:
        unfinished.unlink(missing_ok=True)
