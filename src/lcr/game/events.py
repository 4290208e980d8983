"""What happened. Each event holds all that is needed to tell or draw it."""

from typing import Literal

from msgspec import Struct

from lcr.money.payments import Payment

Ending = Literal["last_holder", "three_wilds", "dots", "no_chips"]
"""Why a round ended: one player was left with chips, three wilds won outright, or under dot to win
the last holder passed nothing or the last chip went to the pot."""


class _Event(Struct, frozen=True, tag_field="event"):
    pass


class Dealt(_Event, frozen=True, tag="deal"):
    """A round has begun, with `carried` chips waiting from rounds that nobody won."""

    number: int
    players: tuple[str, ...]
    first: str
    carried: int


class Rolled(_Event, frozen=True, tag="roll"):
    """`chips`, by seat, and `pot` are as they stand after the passes and before any wild."""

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
    """`chips` and `pot` are as the round ended. A winner takes `pot` and `carried`."""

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


class Undone(_Event, frozen=True, tag="undo"):
    """The last roll, which was this player's, has been taken back."""

    player: str


class Voided(_Event, frozen=True, tag="void"):
    """The round with this number was abandoned."""

    number: int


class PotReturned(_Event, frozen=True, tag="pot_returned"):
    """A carried pot costs nobody anything: the evening is over, or too few are left to play."""

    carried: int


class Joined(_Event, frozen=True, tag="join"):
    player: str


class Left(_Event, frozen=True, tag="leave"):
    player: str


class Renamed(_Event, frozen=True, tag="rename"):
    """The player who was called `was` keeps their seat and their account."""

    player: str
    was: str


class PurseShared(_Event, frozen=True, tag="purse"):
    """From now on `holder` pays for this player or, with None, they pay for themselves."""

    player: str
    holder: str | None


class Settled(_Event, frozen=True, tag="settle"):
    """These payments have been made. `player` is whom they were to square, if anyone."""

    player: str | None
    payments: tuple[Payment, ...]


class Reversed(_Event, frozen=True, tag="reverse"):
    """This payment was recorded by mistake."""

    payment: Payment


class TabCarried(_Event, frozen=True, tag="tab"):
    """A new evening begins with these payments still to be made."""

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
    | Joined
    | Left
    | Renamed
    | PurseShared
    | Settled
    | Reversed
    | TabCarried
    | EveningOver
)
Events = tuple[Event, ...]
