"""Copying every table into a new file, row by row, so that damage costs as little as it can."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple
from zlib import crc32

from lcr.journal.database import LATEST, PAGE, Journal
from lcr.journal.errors import Damaged, DiskFailed, FileDamaged
from lcr.journal.whole_file import whole_file
from lcr.table.state import Table

Loss = Literal["history", "last_moves", "everything"]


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
    in_the_file: bool
    """Whether SQLite finds any fault in the original, even one that has cost nothing."""
    losses: dict[int, Loss]
    """What is missing from the copy, by the code of each table that is not whole."""


def back_up(journal: Journal, file: Path) -> Damage:
    """Copy whatever can be read. Raises `DiskFailed` if the copy cannot be written."""
    try:
        with whole_file(file) as unfinished, TemporaryDirectory(dir=file.parent) as folder:
            with closing(Journal(Path(folder))) as copy:
                copy.rows("PRAGMA synchronous = OFF")  # `whole_file` waits for the disk, once
                losses = {code: _copy_table(journal, copy, code) for code in journal.codes()}
                copy.rows("PRAGMA journal_mode = DELETE")  # this fails unless the -wal is emptied
            copy.file.replace(unfinished)
    except OSError as error:
        raise DiskFailed("journal.cannot_copy", file=file, detail=str(error)) from None
    return Damage(not _is_sound(journal), {code: loss for code, loss in losses.items() if loss})


def _copy_table(journal: Journal, copy: Journal, code: int) -> Loss | None:
    # The snapshot is read first, so that a running server can add only entries that come after it.
    try:
        snapshots = journal.rows("SELECT * FROM snapshots WHERE code = ?", code)
    except FileDamaged:
        snapshots = [(code, 0, True, False, b"", None)]  # loading rebuilds this from the entries
    newest, has_gaps = -1, False
    with copy.transaction():
        copy.insert("INSERT INTO snapshots", snapshots)
        for rows in _entries(journal, code) if snapshots else ():
            sound = [row for row in rows if crc32(row.entry or b"") == row.checksum]
            copy.insert(f"INSERT OR IGNORE INTO entries ({_COLUMNS})", sound)
            newest = max(newest, *(row.version for row in rows))
            has_gaps |= len(sound) < len(rows)
    if (table := _make_it_open(copy, code)) is None:
        return "everything" if snapshots else None  # without one, it has just been deleted
    return "last_moves" if table.version < newest else "history" if has_gaps else None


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


def _is_sound(journal: Journal) -> bool:
    return _read(journal, "PRAGMA quick_check") == [("ok",)]
