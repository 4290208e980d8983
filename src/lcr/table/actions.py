"""The actions that can be applied to a table: the game's moves, and those about its devices.

An action is what a request becomes once it is allowed: its dice are thrown and its names are looked
up, so the same actions always give the same table. The journal stores actions just as they are
here. A device is identified by the hash of its token.
"""

import secrets
from typing import Annotated, Self

from msgspec import Meta, Struct

import lcr
from lcr.table.options import Options


class _Action(Struct, frozen=True, tag_field="move", tag=str.lower):
    """The JSON is tagged as the game's moves are, so that one decoder can read both."""


class Open(_Action, frozen=True):
    """Begin a table, with this device as its first host."""

    device: str
    mark: str = ""
    """A random text by which copies of this table are recognised. Tables from 2.0.0 have none."""

    @classmethod
    def marked(cls, device: str) -> Self:
        return cls(device, secrets.token_hex(8))


class Sit(_Action, frozen=True):
    """Seat a player on this device. If the device is None, the player is a bot."""

    name: str
    device: str | None


class SitAll(_Action, frozen=True):
    """Seat these players on this device. If any of them cannot sit down, nobody does."""

    names: tuple[str, ...]
    device: str


class DoubleUp(_Action, frozen=True):
    """Give each of these players a second seat, on their own device and in their purse."""

    seconds: dict[str, str]
    """The name of each player's second seat."""


class SetLook(_Action, frozen=True):
    """Give a player another animal and colour, which the page picks by this number."""

    name: str
    look: Annotated[int, Meta(ge=0, lt=1000)]


class SetFirst(_Action, frozen=True):
    """Pick who starts the next round. A name of None leaves that to the rules."""

    name: str | None


class Autoplay(_Action, frozen=True):
    """Let the table make this player's moves, or stop it from doing so."""

    name: str
    on: bool


class PassOwn(_Action, frozen=True):
    """Let this player pass their own chips after each roll, as a child would, or stop that."""

    name: str
    on: bool


class Throw(_Action, frozen=True):
    """Show these dice to everyone, but play the roll only once its chips have been passed."""

    faces: str


class MoveSeat(_Action, frozen=True):
    """Move a player's seat to this device, even if that player has left the table."""

    name: str
    device: str


class HandOver(_Action, frozen=True):
    """Unseat a player and stop their purses. `holder`, if any, pays for those players next."""

    name: str
    holder: str | None


class RemoveDevice(_Action, frozen=True):
    """Unseat every player on this device and stop their purses. The device can then only watch."""

    device: str
    void: bool
    """Whether the round in progress is voided too."""


class Appoint(_Action, frozen=True):
    """Make this device the host."""

    device: str


class Reclaim(_Action, frozen=True):
    """Make this device the first host, and give it the seats of the previous first host."""

    device: str


class SetName(_Action, frozen=True):
    """Give the table itself a name."""

    name: str


class PayAll(_Action, frozen=True):
    """Record these payments or forgiven debts. If any of them is refused, none is recorded."""

    payments: tuple[lcr.Pay | lcr.Forgive, ...]


class SetOptions(_Action, frozen=True):
    options: Options


class Finish(_Action, frozen=True):
    """Note that the terminal game has shown who pays whom, so it has nothing left to resume."""


class Delete(_Action, frozen=True):
    """Erase the table and its history."""


class Unrecorded(_Action, frozen=True):
    """A placeholder for an action from format 1, which stored too little to repeat the action."""

    logged: str
    """The JSON that format 1 did store. Nothing reads it, but an upgrade throws nothing away."""


GameMove = (
    lcr.Roll | lcr.Take | lcr.Deal | lcr.Win | lcr.Undo | lcr.Void | lcr.Reseat | lcr.Agree
    | lcr.SharePurse | lcr.StopPaying | lcr.Settle | lcr.Reverse | lcr.End
)  # fmt: skip
"""The moves that a table only has to pass on to its evening."""
Action = (
    GameMove | lcr.Leave | lcr.Rename | lcr.Merge | lcr.Rematch | Open | Sit | SitAll | Autoplay
    | MoveSeat | HandOver | RemoveDevice | Appoint | Reclaim | SetName | PayAll | SetOptions
    | DoubleUp | SetLook | SetFirst | PassOwn | Throw | Finish | Delete | Unrecorded
)  # fmt: skip
