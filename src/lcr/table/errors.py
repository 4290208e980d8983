"""The errors that a table raises, besides those of the game's rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from lcr import GameError


class Refused(GameError):
    """The table does not allow this request."""


class Stale(Refused):
    """The table has moved on since the request was made, as after a double tap."""


class TooMany(Refused):
    """A limit has been reached. Trying again later may work."""


class Answer(NamedTuple):
    """One way to answer a `Question`: its label's key and facts, and the request that it sends."""

    label: str
    facts: Mapping[str, object]
    request: Struct


class Question(Refused):
    """The table needs a person to decide something before it can grant the request.

    `question` is the catalogue's key for what to ask, and `reason` for the explanation. They share
    their facts.
    """

    def __init__(
        self, reason: str, question: str, answers: Sequence[Answer], /, **facts: object
    ) -> None:
        super().__init__(reason, **facts)
        self.question, self.answers = question, answers
