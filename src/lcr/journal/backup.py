"""Copying every table into a new file, row by row, so that damage costs as little as it can."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple
from zlib import crc32

from lcr.journal.database import LATEST, PAGE, Journal
from lcr.journal.errors import Damaged, DiskFailed, FileDamaged
from lcr.journal.migrations import migrate
from lcr.journal.salvage import is_sound
from lcr.journal.whole_file import whole_file
from lcr.table.state import Table

Loss = Literal["nothing", "history", "last_moves", "everything"]
"""What damage has cost a table. It has cost "nothing" if only the snapshot had to be rebuilt."""


class _Row(NamedTuple):
    rowid: int
    """This is copied too, because it records in which order different tables were played."""
    code: int
    version: int
    summary: bytes | None = None
    entry: bytes | None = None
    checksum: int | None = None


_COLUMNS = ", ".join(_Row._fields)
_ENTRIES = f"SELECT {_COLUMNS.replace('entry', 'CAST(entry AS BLOB)')} FROM entries"


class Damage(NamedTuple):
    was_found: bool
    """Whether the original has any damage, even if that has cost nothing."""
    losses: Mapping[int, Loss]
    """What is missing from the copy, by the code of each table that is not whole."""


def back_up(journal: Journal, file: Path) -> Damage:
    """Copy whatever can be read. Raises `DiskFailed` if the copy cannot be written."""
    is_damaged = not is_sound(journal.file)
    try:
        with whole_file(file) as unfinished, closing(_new_journal(unfinished)) as copy:
            losses = {
                code: _copy_table(journal, copy, code, is_damaged) for code in journal.codes()
            }
    except (OSError, sqlite3.Error) as error:
        raise DiskFailed("journal.cannot_copy", file=file, detail=str(error)) from None
    lost = {code: loss for code, loss in losses.items() if loss and loss != "nothing"}
    return Damage(is_damaged or any(losses.values()), lost)


def _new_journal(file: Path) -> Journal:
    db = sqlite3.connect(file)
    # A copy that fails is thrown away, and `whole_file` waits for the disk once, at the end.
    db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;")
    migrate(db, None)
    return Journal(file.parent, lambda _: db)


def _copy_table(journal: Journal, copy: Journal, code: int, is_damaged: bool) -> Loss | None:
    """Copy one table. The result is None if it is undamaged, and otherwise what it has lost."""
    # The snapshot is read first, so that a running server can add only entries that come after it.
    try:
        snapshots = journal.rows("SELECT * FROM snapshots WHERE code = ?", code)
    except FileDamaged:
        # A blank snapshot keeps the table listed, and loading rebuilds it from the entries.
        snapshots = [(code, 0, True, False, b"", None)]
    if not snapshots:  # the table has just been deleted
        return None
    newest, copied, read = -1, 0, 0
    with copy.transaction():
        copy.insert("INSERT INTO snapshots", snapshots)
        for rows in _entries(journal, code):
            sound = [row for row in rows if crc32(row.entry or b"") == row.checksum]
            copied += copy.insert(f"INSERT OR IGNORE INTO entries ({_COLUMNS})", sound)
            newest, read = max(newest, *(row.version for row in rows)), read + len(rows)
    if (table := _make_it_open(copy, code)) is None:
        return "everything"
    if table.version < newest:
        return "last_moves"
    # An undamaged file can lack entries that an earlier rescue lost. Those are not reported again.
    if copied < (table.version + 1 if is_damaged else read):
        return "history"
    was_rebuilt = copy.rows("SELECT * FROM snapshots WHERE code = ?", code) != snapshots
    return "nothing" if was_rebuilt else None


def _make_it_open(copy: Journal, code: int) -> Table | None:
    """Drop the moves that follow a lost one, or else the whole table, and return what is left."""
    table = None
    with suppress(Damaged):
        return copy.load(code)
    with suppress(Damaged):
        table = copy.snapshot(code)
    with copy.transaction() as db:
        last = table.version if table else -1
        db.execute("DELETE FROM entries WHERE code = ? AND version > ?", [code, last])
        db.execute("DELETE FROM snapshots WHERE code = ? AND ?", [code, table is None])
    return table


def _entries(journal: Journal, code: int) -> Iterator[list[_Row]]:
    """A table's rows, a page at a time. A row that cannot be read is left blank."""

    def rows(condition: str, *values: int) -> list[_Row]:
        return [*map(_Row._make, _read(journal, f"{_ENTRIES} {condition}", code, *values))]

    def between(first: int, last: int) -> list[_Row]:
        return rows("WHERE code = ? AND version BETWEEN ? AND ?", first, last)

    try:
        versions = journal.select("SELECT version FROM entries WHERE code = ? ORDER BY 1", code)
    except FileDamaged:  # the damage is in the index, so the rows are found without it
        yield rows("NOT INDEXED WHERE code = ?") or [_Row(0, code, LATEST)]
        return
    for start in range(0, len(versions), PAGE):
        page = versions[start : start + PAGE]
        one_by_one = (row for n in page for row in between(n, n) or [_Row(0, code, n)])
        yield between(page[0], page[-1]) or [*one_by_one]


def _read(journal: Journal, query: str, *values: int) -> list[Any]:
    with suppress(FileDamaged):
        return journal.rows(query, *values)
    return []
