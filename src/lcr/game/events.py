"""The events that moves produce. Each holds all that is needed to narrate or animate it."""

from typing import Literal

from msgspec import Struct

from lcr.money.amounts import Balances
from lcr.money.payments import Payment

Ending = Literal["last_holder", "three_wilds", "dots", "no_chips", "named"]
"""Why a round ended.

"last_holder" means that only one player had chips left, and "three_wilds" that three wilds won
outright. Two occur under dot to win: "dots" means that the last holder rolled without losing a
chip, and "no_chips" that the last chip went to the pot, so nobody won. "named" means that the table
only keeps the score, and was told the winner.
"""


class _Event(Struct, frozen=True, tag_field="event"):
    pass


class Dealt(_Event, frozen=True, tag="deal"):
    """A round has begun, with `carried` chips waiting from rounds that nobody won."""

    number: int
    players: tuple[str, ...]
    first: str | None
    """Who starts, or None at a table that only keeps the score."""
    carried: int


class Rolled(_Event, frozen=True, tag="roll"):
    """A player has rolled. `left` and `right` are the names of the roller's neighbours.

    `chips`, which is indexed by seat, and `pot` are the amounts after the L, C and R faces have
    been played and before any wild has.
    """

    player: str
    faces: str
    left: str
    right: str
    chips: tuple[int, ...]
    pot: int


class Took(_Event, frozen=True, tag="take"):
    """A wild has taken one chip from `target`."""

    player: str
    target: str
    chips: tuple[int, ...]


class TookPot(_Event, frozen=True, tag="take_pot"):
    """Three wilds have moved the `taken` chips of the pot to the roller's stack."""

    player: str
    taken: int
    chips: tuple[int, ...]


class RanOut(_Event, frozen=True, tag="out"):
    """A player has no chips, and is skipped until one arrives."""

    player: str


class BackIn(_Event, frozen=True, tag="back_in"):
    """A chip has reached a player who had none."""

    player: str


class RoundOver(_Event, frozen=True, tag="round"):
    """A round has ended, with the stacks in `chips`. Any winner takes `pot` and `carried`."""

    winner: str | None
    rolls: int
    turns: int
    chips: tuple[int, ...]
    pot: int
    carried: int
    ending: Ending = "last_holder"

    @property
    def prize(self) -> int:
        return self.pot + self.carried


class Undone(_Event, frozen=True, tag="undo", omit_defaults=True):
    """The last roll, which `player` made, has been undone."""

    player: str
    win: bool = False
    """Whether it was not a roll, but that player's `Win`."""


class Voided(_Event, frozen=True, tag="void"):
    """The round with this number was abandoned."""

    number: int


class PotReturned(_Event, frozen=True, tag="pot_returned"):
    """A carried pot has been returned to the players who anted it.

    That happens when the evening ends, or when too few of them remain to play for it.
    """

    carried: int


class CashReturned(_Event, frozen=True, tag="cash_returned"):
    """With cash on the table, nobody has won a pot, so each player takes back their share of it."""

    shares: Balances
    carried: bool
    """Whether that is a carried pot, or else the antes of an abandoned round."""


class Joined(_Event, frozen=True, tag="join"):
    player: str


class Left(_Event, frozen=True, tag="leave"):
    player: str


class Renamed(_Event, frozen=True, tag="rename"):
    """The player who was called `was` is now called `player`, with the same seat and account."""

    player: str
    was: str


class Merged(_Event, frozen=True, tag="merge"):
    """The player who was called `was` is the same person as `player`, and now has that name."""

    player: str
    was: str


class PurseShared(_Event, frozen=True, tag="purse"):
    """From now on `holder` pays for `player`. If `holder` is None, a purse has been taken back."""

    player: str
    holder: str | None


class PurseStopped(_Event, frozen=True, tag="purse_stopped"):
    """From the next pot on, `holder` no longer pays for `player`."""

    player: str
    holder: str


class Settled(_Event, frozen=True, tag="settle"):
    """These payments have been recorded as made.

    `player` is set only when the move was to settle that one player's balance in full.
    """

    player: str | None
    payments: tuple[Payment, ...]


class Forgiven(_Event, frozen=True, tag="forgive"):
    """This payment was not made, and no longer needs to be."""

    payment: Payment


class Reversed(_Event, frozen=True, tag="reverse"):
    """This payment was recorded as made, or as `forgiven`, by mistake. It is owed again."""

    payment: Payment
    forgiven: bool = False


class TabCarried(_Event, frozen=True, tag="tab"):
    """A new evening has begun, and these payments from earlier evenings are still owed."""

    payments: tuple[Payment, ...]


class EveningOver(_Event, frozen=True, tag="evening"):
    """The evening has ended, and these payments settle it."""

    champion: str | None
    payments: tuple[Payment, ...]


Event = (
    Dealt
    | Rolled
    | Took
    | TookPot
    | RanOut
    | BackIn
    | RoundOver
    | Undone
    | Voided
    | PotReturned
    | CashReturned
    | Joined
    | Left
    | Renamed
    | Merged
    | PurseShared
    | PurseStopped
    | Settled
    | Forgiven
    | Reversed
    | TabCarried
    | EveningOver
)
Events = tuple[Event, ...]
