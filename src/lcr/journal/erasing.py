"""Erasing what is left of deleted tables, and of imports that did not finish.

The SQL table `leftovers` lists each such code, and the time from which its entries are due to go.
They go a few at a time, so that a long history does not hold up other tables' moves.
"""

import time

from lcr.journal.database import Journal

ENTRIES_A_STEP = 1000
QUICK_BYTES = 20_000_000
"""A file of up to this size is rewritten in a few tenths of a second."""

_DUE = "SELECT code FROM leftovers WHERE due <= ? AND code NOT IN (SELECT code FROM snapshots)"
_SOME = f"SELECT rowid FROM entries WHERE code IN ({_DUE}) LIMIT {ENTRIES_A_STEP}"


def erase_some(journal: Journal, *, only_if_quick: bool = True) -> bool:
    """Take one step, and return whether there are more to take."""
    if not journal.select(_SOME, now := time.time()):
        _scrub(journal, now, only_if_quick)
        return False
    with journal.transaction() as db:
        db.execute(f"DELETE FROM entries WHERE rowid IN ({_SOME})", [now])
    return True


def _scrub(journal: Journal, now: float, only_if_quick: bool) -> None:
    """Rewrite the file and empty its -wal file, so that no byte of a deleted table is in either.

    `secure_delete` overwrites the rows themselves. But SQLite leaves old copies of rows in the
    unused parts of pages that it has rearranged, and only rewriting the file removes those.
    """
    empty = f"{_DUE} AND NOT EXISTS (SELECT 1 FROM entries WHERE code = leftovers.code)"
    if not (codes := journal.select(empty, now)):
        return
    (pages,), (page_size,) = journal.select("PRAGMA page_count"), journal.select("PRAGMA page_size")
    if rewriting := pages * page_size <= QUICK_BYTES or not only_if_quick:
        journal.rows("VACUUM")
    ((is_being_read, _, _),) = journal.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    if rewriting and not is_being_read:
        with journal.transaction() as db:
            db.executemany("DELETE FROM leftovers WHERE code = ?", [[code] for code in codes])
