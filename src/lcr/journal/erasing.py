"""Erasing what is left of deleted tables, and of imports that did not finish.

The SQL table `leftovers` lists each such code, and the time from which its entries are due to go.
They go a few at a time, so that a long history does not hold up other tables' moves.
"""

import time

from lcr.journal.database import Journal
from lcr.journal.errors import FileDamaged

ENTRIES_A_STEP = 1000
QUICK_BYTES = 20_000_000
"""A file of up to this size is rewritten in a few tenths of a second."""

_DUE = "SELECT code FROM leftovers WHERE due <= ? AND code NOT IN (SELECT code FROM snapshots)"
_ITS_ENTRIES = "SELECT 1 FROM entries WHERE code = leftovers.code"
_SOME = f"SELECT rowid FROM entries WHERE code = ? LIMIT {ENTRIES_A_STEP}"


def erase_some(journal: Journal, *, only_if_quick: bool = True) -> bool:
    """Take one step, and return whether there are more to take.

    In a damaged file it erases what it can, and then raises `FileDamaged`.
    """
    now, damage = time.time(), None
    for code in journal.select(f"{_DUE} AND EXISTS ({_ITS_ENTRIES})", now):
        try:
            with journal.transaction() as db:
                db.execute(f"DELETE FROM entries WHERE rowid IN ({_SOME})", [code])
            return True
        except FileDamaged as error:
            damage = error
    if codes := journal.select(f"{_DUE} AND NOT EXISTS ({_ITS_ENTRIES})", now):
        _scrub(journal, codes, only_if_quick)
    if damage:
        raise damage
    return False


def _scrub(journal: Journal, codes: list[int], only_if_quick: bool) -> None:
    """Rewrite the file and empty its -wal file, so that no byte of a deleted table is in either.

    `secure_delete` overwrites the rows themselves. But SQLite leaves old copies of rows in the
    unused parts of pages that it has rearranged, and only rewriting the file removes those.
    """
    (pages,), (page_size,) = journal.select("PRAGMA page_count"), journal.select("PRAGMA page_size")
    try:
        if rewriting := pages * page_size <= QUICK_BYTES or not only_if_quick:
            journal.rows("VACUUM")
    finally:
        ((is_being_read, _, _),) = journal.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    if rewriting and not is_being_read:
        with journal.transaction() as db:
            db.executemany("DELETE FROM leftovers WHERE code = ?", [[code] for code in codes])
