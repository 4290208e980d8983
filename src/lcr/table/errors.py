"""What a table refuses, beyond the rules of the game."""

from lcr import GameError


class Refused(GameError):
    """The table will not do this."""


class Stale(Refused):
    """The table has moved on since the request was made, as after a double tap."""


class TooMany(Refused):
    """A limit has been reached. Trying again later may work."""
