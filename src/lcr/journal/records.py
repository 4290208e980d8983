"""The stored format, as JSON. Changing anything here, or in `SCHEMA`, needs a migration.

Records are apart from the game's own structs, so no change to those can reach the disk unnoticed.
Every field is required: a record that lacks one is refused, and never read as zero.
"""

from typing import Literal

from msgspec import Struct

SCHEMA = (
    # In the order written, so that a commit adds to one page, and only the index to one a table.
    """CREATE TABLE entries (
        code INTEGER NOT NULL, version INTEGER NOT NULL, summary BLOB,
        entry BLOB NOT NULL, UNIQUE (code, version)
    )""",
    "CREATE INDEX summaries ON entries (code, version) WHERE summary NOT NULL",
    """CREATE TABLE snapshots (
        code INTEGER PRIMARY KEY, at INTEGER NOT NULL, kept INTEGER NOT NULL,
        resumable INTEGER NOT NULL, snapshot BLOB NOT NULL
    )""",
    "CREATE TABLE host_keys (code INTEGER PRIMARY KEY, hash TEXT NOT NULL, until INTEGER NOT NULL)",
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


class Money(_Record):
    cents: int
    sign: str
    after: bool
    spaced: bool
    comma: bool


class Stake(Money):
    pass


class Terms(_Record):
    rules: Rules
    stake: Stake | None
    first_to: int | None
    rounds: int | None
    real_dice: bool
    cash: bool


class Options(_Record):
    pace: Literal["relaxed", "steady", "quick", "automatic"]
    timer: int
    locked: bool
    odds: bool
    numbering: Literal["123", "456"] | None


class Payment(_Record):
    payer: str
    payee: str
    chips: int | None
    money: Money | None


class Balance(_Record):
    name: str
    amount: Money | int


class Receipt(_Record):
    number: int
    payment: Payment
    earlier: bool


class Account(_Record):
    name: str
    wins: int
    net: int
    carried: int
    rounds: int


class Ledger(_Record):
    accounts: tuple[Account, ...]
    played: int
    stake: Stake | None
    cash: bool
    purses: tuple[tuple[str, str], ...]
    tab: tuple[Balance, ...]
    paid: tuple[Balance, ...]
    begun_to_pay: tuple[Payment, ...]
    receipts: tuple[Receipt, ...]
    recorded: int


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


class Renamed(_Kind):
    player: str
    was: str


class PurseShared(_Kind):
    player: str
    holder: str | None


class Reversed(_Kind):
    payment: Payment


class TabCarried(_Kind):
    payments: tuple[Payment, ...]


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
    | Joined | Left | Renamed | PurseShared | Reversed | TabCarried | Settled | EveningOver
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


class Scores(_Record):
    accounts: tuple[Account, ...]
    played: int
    begun_to_pay: tuple[Payment, ...]


class Moment(_Record):
    round: Round
    starter: str | None
    scores: Scores | None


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


class Career(_Record):
    name: str
    rounds: int
    wins: int


class AllTime(_Record):
    evenings: int
    careers: tuple[Career, ...]
    nets: tuple[Balance, ...]


class Snapshot(_Record):
    owner: str
    host: str
    name: str
    evening: Evening
    began: int | None
    all_time: AllTime
    kept: bool
    finished: bool
    options: Options
    first: str | None
    places: dict[str, Place]
    first_seated: dict[str, str]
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


class SitAll(_Kind):
    names: tuple[str, ...]
    device: str


class SetLook(_Kind):
    name: str
    look: int


class SetFirst(_Kind):
    name: str | None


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
    void: bool


class Reclaim(_Kind):
    device: str


class Rename(_Kind):
    name: str
    new: str


class SharePurse(_Kind):
    name: str
    holder: str | None


class SetName(_Kind):
    name: str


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


class Pay(_Record):
    payer: str
    payee: str
    amount: Money | int


class PayAll(_Kind):
    payments: tuple[Pay, ...]


class Reverse(_Kind):
    number: int


class Finish(_Kind):
    pass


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
    | Take | Undo | Void | Settle | End | Rematch | Reclaim | Rename | SharePurse | SetName
    | PayAll | Reverse | Finish | SitAll | SetLook | SetFirst | Unrecorded
)  # fmt: skip


class Closed(_Record):
    number: int
    began: int | None
    evening: Evening


class Summary(_Record):
    version: int
    number: int
    began: int | None
    rounds: int
    champion: str | None


class Entry(_Record):
    version: int
    at: int
    by: str | None
    by_name: str | None
    action: Action
    events: tuple[Event, ...]
    closed: Closed | None
