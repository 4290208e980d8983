"""What can be done to a table: the game's moves, and those about its devices.

An action is a request that has been allowed, with its dice thrown and its names looked up. The
same actions always give the same table. A device is known by the hash of its token.
"""

from msgspec import Struct

from lcr import Agree, Deal, End, Leave, Reseat, Roll, Settle, Take, Undo, Void
from lcr.table.options import Options


class Open(Struct, frozen=True):
    """Begin a table, with this device as its first host."""

    device: str


class Sit(Struct, frozen=True):
    """Seat a player on this device, or with none a bot."""

    name: str
    device: str | None


class Autoplay(Struct, frozen=True):
    name: str
    on: bool


class Hand(Struct, frozen=True):
    """Move a seat to this device, which is then no longer barred."""

    name: str
    device: str


class Bar(Struct, frozen=True):
    """Every seat of this device leaves, and it can only watch."""

    device: str


class Appoint(Struct, frozen=True):
    """Make this device the host."""

    device: str


class SetOptions(Struct, frozen=True):
    options: Options


class Rematch(Struct, frozen=True):
    """Settle the evening that has ended, and begin another with the same seats."""


class Delete(Struct, frozen=True):
    """Erase the table and its history."""


class Unrecorded(Struct, frozen=True):
    """Stands for an action from a journal that kept only its events."""


GameMove = Roll | Take | Deal | Undo | Void | Reseat | Agree | Settle | End
Action = (
    GameMove
    | Open
    | Sit
    | Leave
    | Autoplay
    | Hand
    | Bar
    | Appoint
    | SetOptions
    | Rematch
    | Delete
    | Unrecorded
)
