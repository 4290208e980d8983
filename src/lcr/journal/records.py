"""The stored format, as JSON. Changing anything here, or in `SCHEMA`, needs a migration.

Records are apart from the game's own structs, so no change to those can reach the disk unnoticed.
Every field is required: a record that lacks one is refused, and never read as zero.
"""

from typing import Literal

from msgspec import Struct

SCHEMA = (
    # In the order written, so that a commit adds to one page, and only the index to one a table.
    """CREATE TABLE entries (
        code INTEGER NOT NULL, version INTEGER NOT NULL, entry BLOB NOT NULL, UNIQUE (code, version)
    )""",
    """CREATE TABLE snapshots (
        code INTEGER PRIMARY KEY, at INTEGER NOT NULL, settled INTEGER NOT NULL,
        snapshot BLOB NOT NULL
    )""",
)


class _Record(Struct, forbid_unknown_fields=True):
    pass


class _Kind(_Record, tag_field="kind"):
    """One of several records that can stand in a place. Its class's name says which."""


# What was agreed, and who owes what.


class Rules(_Record):
    chips: int
    wild: bool
    three_wilds: Literal["steal", "pot", "win"]
    dot_to_win: bool


class Stake(_Record):
    cents: int
    sign: str


class Terms(_Record):
    rules: Rules
    stake: Stake | None
    first_to: int | None
    rounds: int | None
    real_dice: bool


class Options(_Record):
    pace: Literal["relaxed", "steady", "quick", "automatic"]
    timer: int
    locked: bool
    odds: bool
    numbering: Literal["123", "456"] | None


class Payment(_Record):
    payer: str
    payee: str
    chips: int


class Account(_Record):
    name: str
    wins: int
    net: int
    carried: int
    paid: int


class Ledger(_Record):
    accounts: tuple[Account, ...]
    played: int
    unpaid: tuple[Payment, ...]


# What came of a change.


class Dealt(_Kind):
    number: int
    players: tuple[str, ...]
    first: str
    carried: int


class Rolled(_Kind):
    player: str
    faces: str
    left: str
    right: str
    chips: tuple[int, ...]
    pot: int


class Took(_Kind):
    player: str
    target: str
    chips: tuple[int, ...]


class TookPot(_Kind):
    player: str
    taken: int
    chips: tuple[int, ...]


class RanOut(_Kind):
    player: str


class BackIn(_Kind):
    player: str


class RoundOver(_Kind):
    winner: str | None
    rolls: int
    turns: int
    chips: tuple[int, ...]
    pot: int
    carried: int
    ending: Literal["last_holder", "three_wilds", "dots", "no_chips"]


class Undone(_Kind):
    player: str


class Voided(_Kind):
    number: int


class PotReturned(_Kind):
    carried: int


class Joined(_Kind):
    player: str


class Left(_Kind):
    player: str


class Settled(_Kind):
    player: str | None
    payments: tuple[Payment, ...]
    stake: Stake | None


class EveningOver(_Kind):
    champion: str | None
    payments: tuple[Payment, ...]
    stake: Stake | None


Event = (
    Dealt | Rolled | Took | TookPot | RanOut | BackIn | RoundOver | Undone | Voided | PotReturned
    | Joined | Left | Settled | EveningOver
)  # fmt: skip


# A whole table.


class Round(_Record):
    rules: Rules
    players: tuple[str, ...]
    chips: tuple[int, ...]
    seat: int
    pot: int
    carried: int
    wilds: int
    rolls: int
    turns: int
    over: bool
    winner: str | None


class Seat(_Record):
    name: str
    bot: bool
    gone: bool


class Moment(_Record):
    round: Round
    ledger: Ledger
    starter: str | None


class Evening(_Record):
    terms: Terms
    seats: tuple[Seat, ...]
    round: Round | None
    ledger: Ledger
    starter: str | None
    begun: bool
    over: bool
    undoable: tuple[Moment, ...]


class Place(_Record):
    device: str | None
    look: int
    auto: bool


class Snapshot(_Record):
    owner: str
    host: str
    evening: Evening
    options: Options
    places: dict[str, Place]
    barred: frozenset[str]
    version: int
    step: int
    books: int
    dealt: int
    roll: Rolled | None


# What was done.


class Open(_Kind):
    device: str


class Sit(_Kind):
    name: str
    device: str | None


class Leave(_Kind):
    name: str


class Autoplay(_Kind):
    name: str
    on: bool


class Hand(_Kind):
    name: str
    device: str


class Bar(_Kind):
    device: str


class Appoint(_Kind):
    device: str


class SetOptions(_Kind):
    options: Options


class Agree(_Kind):
    terms: Terms


class Reseat(_Kind):
    order: tuple[str, ...]


class Deal(_Kind):
    first: str | None


class Roll(_Kind):
    faces: str


class Take(_Kind):
    target: str


class Undo(_Kind):
    pass


class Void(_Kind):
    pass


class Settle(_Kind):
    name: str | None


class End(_Kind):
    pass


class Rematch(_Kind):
    pass


class Unrecorded(_Kind):
    """A change from format 1, which logged too little to repeat it."""

    move: str
    """As much as format 1 did log, as its own JSON."""
    snapshot: Snapshot | None
    """On the last of these: the table that they came to."""


Action = (
    Open | Sit | Leave | Autoplay | Hand | Bar | Appoint | SetOptions | Agree | Reseat | Deal | Roll
    | Take | Undo | Void | Settle | End | Rematch | Unrecorded
)  # fmt: skip


class Entry(_Record):
    version: int
    at: int
    by: str | None
    action: Action
    events: tuple[Event, ...]
    closed: Evening | None
