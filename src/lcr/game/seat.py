"""A player's place in the circle."""

from msgspec import Struct


class Seat(Struct, frozen=True):
    """One player's seat.

    When a player leaves, the seat is kept and marked `gone` if the round or the ledger still names
    them. If they join again, they get the same seat and account.
    """

    name: str
    bot: bool = False
    gone: bool = False
