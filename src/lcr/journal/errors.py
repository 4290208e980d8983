"""What can go wrong with the tables on disk."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from lcr import GameError

log = logging.getLogger(__name__)


class CannotOpen(GameError):
    """The folder or its file cannot be used, for a reason that the host can act on."""


class InUse(CannotOpen):
    """Another process has locked the folder."""


class DiskFailed(GameError):
    """A read or a write failed, and nothing was changed."""


class Damaged(GameError):
    """One table's stored data cannot be read. The journal leaves that data untouched."""


class FileDamaged(DiskFailed, Damaged):
    """SQLite has found a damaged page in its file. Tables on other pages can still be read."""


class BadFile(GameError):
    """A saved table's file is cut short, damaged, foreign, too new or too large."""


@contextmanager
def as_damage(reason: str) -> Iterator[None]:
    """Log an error that stored data has caused, and raise `Damaged` with this reason instead."""
    try:
        yield
    except DiskFailed:
        raise
    except (ValueError, TypeError, LookupError) as error:
        log.error("A table's record is damaged, and is left as it is: %r", error)
        raise Damaged(reason) from None
