"""All that a live table needs from the world around it."""

from collections.abc import Awaitable
from typing import Protocol

from lcr.table.changes import Change


class Storage(Protocol):
    def save(self, code: int, change: Change) -> Awaitable[None]:
        """Done once the change would survive a crash. Raises a `GameError` if it is not kept."""

    def redeem(self, code: int, key: str) -> Awaitable[bool]:
        """Use up a key that makes its bearer the first host, and say whether it was good."""


class Connection(Protocol):
    """Neither method may wait or raise, so one screen cannot delay or reorder what others hear."""

    def send(self, message: bytes) -> None:
        """Send one JSON message."""

    def close(self) -> None:
        """Close after what has been sent."""
