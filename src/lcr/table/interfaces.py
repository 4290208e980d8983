"""The two interfaces that a live table needs. The server and the pocket edition implement both."""

from collections.abc import Awaitable
from typing import Protocol

from lcr import GameError
from lcr.table.changes import Change


class Storage(Protocol):
    def save(self, code: int, change: Change) -> Awaitable[None]:
        """Finish once the change would survive a crash. Raise a `GameError` if it is not saved."""

    def redeem(self, code: int, key: str) -> Awaitable[bool]:
        """Use up a one-time key for becoming the first host, and return whether it was valid."""

    def erase(self, code: int) -> Awaitable[GameError | None]:
        """Remove the traces of a deleted table. If some are left, return a warning that says so."""


class Connection(Protocol):
    """The link to one screen.

    Neither method may block or raise, so that one screen cannot delay or reorder what the other
    screens are sent.
    """

    def send(self, message: bytes) -> None:
        """Send one JSON message."""

    def close(self) -> None:
        """Close the link, once the messages that were already sent have gone out."""
