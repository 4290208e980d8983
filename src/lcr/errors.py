"""The exceptions that the game raises when it refuses a move, a setting or a question."""

from types import UnionType

from lcr.catalogue import ENGLISH, Language


class GameError(ValueError):
    """The base class of every error that the game raises on purpose.

    `reason` is the key of a message in the catalogue, and `facts` are the values for that message's
    placeholders. `str(error)` is an English sentence that can be shown to a player.
    """

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts

    def sentence(self, language: Language) -> str:
        return language(self.reason, **self.facts)

    def __str__(self) -> str:
        return self.sentence(ENGLISH)


class BadRules(GameError):
    """The rules or the evening's terms are invalid, or do not suit this number of players."""


class BadName(GameError):
    """A name that is empty, too long, unprintable, taken or unknown."""


class BadStake(GameError):
    """A stake that is not a whole number of cents, or that this table cannot have."""


class BadDice(GameError):
    """The wrong number of dice, or a face that these dice do not have."""


class IllegalMove(GameError):
    """A move that cannot be made at this point of the game."""


class BadQuestion(GameError):
    """A question to the odds is invalid, such as a negative stack or an unknown method."""


class TooMuchWork(GameError):
    """The odds would need too much memory or time. The message says what to ask instead."""


class NoOdds(GameError, ImportError):
    """Raised by importing `lcr.odds` on a computer that has no working Numba."""


def check_type(error: type[GameError], name: str, value: object, kind: type | UnionType) -> None:
    """Raise `error` unless `value`, the argument called `name`, has the type `kind`.

    Without this check Python would silently misread some arguments: `"no"` counts as true, and
    `True` counts as the number 1. So a bool is accepted only where `kind` is `bool`.
    """
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        kinds = getattr(kind, "__args__", [kind])
        expected = " | ".join(each.__name__.replace("NoneType", "None") for each in kinds)
        raise error("library.wrong_type", name=name, expected=expected, value=f"{value!r:.60}")
