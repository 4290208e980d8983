"""What can be done to a table: the game's moves, and those about its devices.

An action is a request that has been allowed, with its dice thrown and its names looked up. The
same actions always give the same table. A device is known by the hash of its token.
"""

from msgspec import Struct

import lcr
from lcr.table.options import Options


class Open(Struct, frozen=True):
    """Begin a table, with this device as its first host."""

    device: str


class Sit(Struct, frozen=True):
    """Seat a player on this device, or with none a bot."""

    name: str
    device: str | None


class SitAll(Struct, frozen=True):
    """Seat all of these players on this device, or none."""

    names: tuple[str, ...]
    device: str


class SetLook(Struct, frozen=True):
    name: str
    look: int


class SetFirst(Struct, frozen=True):
    """Pick who starts the next round, or with None leave that to the rules."""

    name: str | None


class Autoplay(Struct, frozen=True):
    name: str
    on: bool


class Hand(Struct, frozen=True):
    """Move a seat, a leaver's too, to this device, which is then no longer barred."""

    name: str
    device: str


class Bar(Struct, frozen=True):
    """Every seat of this device leaves, and it can only watch."""

    device: str
    void: bool
    """The round goes too."""


class Appoint(Struct, frozen=True):
    """Make this device the host."""

    device: str


class Reclaim(Struct, frozen=True):
    """Make this device the first host, with the seats of the one that was."""

    device: str


class SetName(Struct, frozen=True):
    name: str


class PayAll(Struct, frozen=True):
    """Record all of these payments, or none."""

    payments: tuple[lcr.Pay, ...]


class SetOptions(Struct, frozen=True):
    options: Options


class Finish(Struct, frozen=True):
    """A terminal has shown who pays whom, so there is nothing left to resume."""


class Delete(Struct, frozen=True):
    """Erase the table and its history."""


class Unrecorded(Struct, frozen=True):
    """Stands for an action from a journal that kept only its events."""


GameMove = (
    lcr.Roll | lcr.Take | lcr.Deal | lcr.Undo | lcr.Void | lcr.Reseat | lcr.Agree | lcr.SharePurse
    | lcr.Settle | lcr.Reverse | lcr.End
)  # fmt: skip
"""Those that need nothing of the table."""
Action = (
    GameMove | lcr.Leave | lcr.Rename | lcr.Rematch | Open | Sit | Autoplay | Hand | Bar | Appoint
    | Reclaim | SetName | PayAll | SetOptions | SitAll | SetLook | SetFirst | Finish | Delete
    | Unrecorded
)  # fmt: skip
