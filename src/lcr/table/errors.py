"""The errors that a table raises, besides those of the game's rules."""

from lcr import GameError


class Refused(GameError):
    """The table does not allow this request."""


class Stale(Refused):
    """The table has moved on since the request was made, as after a double tap."""


class TooMany(Refused):
    """A limit has been reached. Trying again later may work."""
