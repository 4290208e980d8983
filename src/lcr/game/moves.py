"""What players can do. Moves are plain data, so a list of them is a whole game."""

from msgspec import Struct

from lcr.game.terms import Terms
from lcr.money.amounts import Amount


class _Move(Struct, frozen=True, tag_field="move", tag=str.lower):
    pass


class Roll(_Move, frozen=True):
    """The player whose turn it is has thrown these faces, such as `"LC."`."""

    faces: str


class Take(_Move, frozen=True):
    """The roller plays one wild on this player."""

    target: str


class Deal(_Move, frozen=True):
    """Start a round. The first needs a starter. After that, the start passes to the left."""

    first: str | None = None


class Win(_Move, frozen=True):
    """At a table that only keeps the score, this player has won a round and takes every ante."""

    player: str


class Undo(_Move, frozen=True):
    """Take back the last roll of real dice with its wilds, or the last `Win`."""


class Void(_Move, frozen=True):
    """Abandon the round. It costs nobody anything and does not count as played."""


class Join(_Move, frozen=True):
    """Seat a new player after the last one. A player who has left gets their old seat back."""

    name: str
    bot: bool = False


class Leave(_Move, frozen=True):
    """Give up a seat. In mid-round, the seat stays in play until the round ends."""

    name: str


class Rename(_Move, frozen=True):
    """Change a player's name. They keep their seat and their account."""

    name: str
    new: str


class Merge(_Move, frozen=True):
    """Say that two players are one person, who is called `into`. Their accounts are added up."""

    name: str
    into: str


class SharePurse(_Move, frozen=True):
    """Let `holder` take over this player's dues, and then pay and be paid for their rounds.

    A holder of None takes the player's latest purse back, which returns this evening's money to
    them.
    """

    name: str
    holder: str | None


class StopPaying(_Move, frozen=True):
    """Let this player pay their own way from the next pot on. No past money moves."""

    name: str


class Reseat(_Move, frozen=True):
    """Sit in this clockwise order from the next round on."""

    order: tuple[str, ...]


class Agree(_Move, frozen=True):
    """Change the terms between rounds."""

    terms: Terms


class Settle(_Move, frozen=True):
    """Record that this player has paid or been paid in full. With no name, everyone has."""

    name: str | None = None


class Pay(_Move, frozen=True):
    """Record any payment, even one that the ledger did not list. An `int` amount is in chips."""

    payer: str
    payee: str
    amount: Amount


class Forgive(_Move, frozen=True):
    """Record that a listed payment, or a part of it, need not be made. An `int` is in chips."""

    payer: str
    payee: str
    amount: Amount


class Reverse(_Move, frozen=True):
    """Cancel the payment or forgiven debt that has this number among the ledger's receipts."""

    number: int


class End(_Move, frozen=True):
    """End the evening now, voiding an unfinished round."""


class Rematch(_Move, frozen=True):
    """Once the evening has ended, begin another with the same seats. Unpaid money stays owed."""


DuringTheEvening = Roll | Take | Deal | Win | Void | Reseat | Agree | End
Bookkeeping = Settle | Pay | Forgive | Reverse | SharePurse | StopPaying
Move = DuringTheEvening | Bookkeeping | Undo | Join | Leave | Rename | Merge | Rematch
