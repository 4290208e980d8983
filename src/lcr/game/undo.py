"""The snapshots that let a roll of real dice be undone."""

from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from lcr.game.round import Round
from lcr.money.ledger import Account, Ledger
from lcr.money.lineups import Lineups
from lcr.money.payments import Payment
from lcr.money.purses import Purses

MAX_UNDO = 100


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
    """A snapshot of the game just before a roll, which an undo restores.

    The seats are not included, so a player who joined after the roll stays seated.
    """

    round: Round
    starter: str | None
    scores: Scores | None = None
    """The ledger's fields before the round was counted, or None if the roll did not end it."""

    def restore(self, ledger: Ledger) -> Ledger:
        return replace(ledger, **asdict(self.scores)) if self.scores else ledger
