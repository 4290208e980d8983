"""What can go wrong with the tables on disk."""

from lcr import GameError


class CannotOpen(GameError):
    """The folder or its file cannot be used, for a reason that the host can act on."""


class DiskFailed(GameError):
    """A read or a write failed, and nothing was changed."""


class Damaged(GameError):
    """One table's stored data cannot be read. The journal leaves that data untouched."""
