"""The snapshots that let a roll of real dice, or a `Win`, be undone."""

from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from lcr.game.events import Undone
from lcr.game.round import Round
from lcr.money.ledger import Account, Ledger
from lcr.money.lineups import Lineups
from lcr.money.payments import Payment
from lcr.money.purses import Purses

MAX_UNDO = 100
MAX_UNDO_WINS = 10
"""This is lower, because each win's snapshot holds every account and is stored with the table."""


class Scores(Struct, frozen=True):
    """A snapshot of the ledger's fields that the end of a round changes."""

    accounts: tuple[Account, ...]
    played: int
    lineups: Lineups[str]
    purses: Purses
    listed: tuple[Payment, ...]

    @classmethod
    def of(cls, ledger: Ledger) -> Self:
        return cls(*(getattr(ledger, field) for field in cls.__struct_fields__))


class Moment(Struct, frozen=True):
    """A snapshot of the game just before a roll or a `Win`, which an undo restores.

    The seats are not included, so a player who joined after the roll stays seated.
    """

    round: Round | None
    starter: str | None
    scores: Scores | None = None
    """The ledger's fields before the round was counted, or None if the roll did not end it."""
    winner: str | None = None
    """The player whom the `Win` named, or None before a roll."""

    @property
    def undone(self) -> Undone:
        """The event of going back to this moment."""
        if self.winner is not None:
            return Undone(self.winner, win=True)
        assert self.round, "a roll is made in a round"
        return Undone(self.round.player)

    def restore(self, ledger: Ledger) -> Ledger:
        return replace(ledger, **asdict(self.scores)) if self.scores else ledger
