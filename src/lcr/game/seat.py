"""A player's place in the circle."""

from msgspec import Struct


class Seat(Struct, frozen=True):
    """Someone who has gone keeps theirs while they are in the ledger, to come back to."""

    name: str
    bot: bool = False
    gone: bool = False
