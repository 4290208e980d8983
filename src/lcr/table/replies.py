"""The replies that a screen is sent. They hold facts for its code, and sentences for its user.

docs/protocol.md describes each field, and the page's types are generated from here.
"""

from typing import Any

from msgspec import Struct, field

from lcr import Amount, Payment, Terms
from lcr.game.awards import Kind
from lcr.game.events import Events
from lcr.game.round import Task
from lcr.table.options import Options


class _Reply(Struct, tag=str.lower):
    pass


class Seat(Struct):
    name: str
    look: int
    bot: bool
    auto: bool
    passes_own: bool
    gone: bool
    left: str | None
    right: str | None
    wins: int
    net_chips: int
    net: str
    dues: list[Amount]
    purse: str | None
    last_purse: str | None
    may_share: bool
    may_hold_purse: bool
    notes: list[str]
    balance: str
    payments: list[int]
    at_stake: str


class Receipt(Struct):
    number: int
    payment: Payment
    forgiven: bool
    said: str


class Overview(Struct):
    """The part of a table that a roll in mid-round cannot change, so it is not sent with one."""

    name: str
    began: int | None
    seats: list[Seat]
    ring: tuple[str, ...]
    standings: list[str]
    host: str | None
    terms: Terms
    stake: str
    earlier_stakes: list[str]
    reading: str
    ante: str
    summary: str
    options: Options
    beat: float
    keys: list[tuple[str, str]]
    shortcuts: dict[str, str]
    begun: bool
    played: int
    carried: int
    carried_worth: str
    cash_back: str
    winner: str | None
    result: str
    last_roll: str
    prize: str
    verdict: str
    starter: str | None
    first: str | None
    players_missing: int
    cannot_deal: str | None
    may_add_bot: bool
    no_bot: str | None
    may_double_up: bool
    may_set_terms: bool
    locks: dict[str, str]
    over: bool
    champion: str | None
    owed: tuple[Payment, ...]
    payments: list[str]
    settled: bool
    has_tab: bool
    receipts: list[Receipt]
    recorded: int
    books: int
    dealt: int


class Turn(Struct):
    chips: tuple[int, ...]
    pot: int
    player: str
    task: Task
    next: str | None
    dice: int
    targets: tuple[str, ...]
    wilds: int
    prompt: str
    worth: str
    hangs: str
    suspense: float
    wait: float | None
    thrown: str


class Pass(Struct):
    """Chips that one die has moved. A giver or taker of None is the pot."""

    face: str
    giver: str | None = field(name="from")
    taker: str | None = field(name="to")
    chips: int


class Update(_Reply, omit_defaults=True):
    step: int
    faces: str
    events: Events
    passes: list[Pass]
    said: str
    turn: Turn | None
    undo: str | None = None
    table: Overview | None = None


class Device(Struct):
    seats: list[str]
    player: str | None


class Claim(Struct):
    """A device's request for a player's seat, which waits for the host's answer."""

    device: str
    name: str
    sit: bool
    """Whether that player has left, and would also be dealt in again."""
    was: str | None
    """A player on that device who says that they are the same person, and would get that name."""
    seats: list[str]
    """The players who were on that device when it asked."""


class You(_Reply):
    """The seats and rights of the device that is sent this reply."""

    seats: list[str]
    left: list[str]
    acts_for: list[str]
    claim: str | None
    host: bool
    owner: bool
    barred: bool
    host_is_here: bool
    may_sit: bool
    may_take_over: bool
    devices: list[Device]
    claims: list[Claim]


class Welcome(_Reply):
    invite: str | None
    addresses: list[str]


class Quote(_Reply):
    name: str
    owed: tuple[Payment, ...]
    payments: list[str]
    recorded: int
    books: int


class Reading(_Reply):
    stake: str
    said: str


class Chances(_Reply):
    step: int
    win: tuple[float, ...]
    shown: list[str]
    no_winner: float
    nobody: str


class Advice(_Reply):
    step: int
    win: dict[str, float]
    chances: dict[str, str]
    best: tuple[str, ...]
    said: str


class Story(_Reply):
    step: int
    players: tuple[str, ...]
    winner: str | None
    rolls: list[int]
    chances: list[list[float]]
    turning_point: int | None
    lines: list[str]


class Forecast(_Reply):
    round_seconds: tuple[float, float] | None
    evening_seconds: tuple[float, float] | None
    lines: list[str]


class Answer(Struct):
    label: str
    request: dict[str, Any]


class Refusal(_Reply):
    reason: str
    message: str
    stale: bool
    late: bool
    question: str = ""
    answers: list[Answer] = []


class Goodbye(_Reply):
    reason: str
    message: str
    retry: bool


class Pong(_Reply):
    pass


Reply = (
    Welcome | You | Update | Chances | Advice | Story | Forecast | Quote | Reading | Refusal
    | Goodbye | Pong
)  # fmt: skip

# The rest are answers to HTTP requests, and are never sent over a socket.


class Opened(Struct):
    code: int


class Duplicate(Struct):
    """The refusal of a saved table that is here already."""

    reason: str
    message: str
    code: int | None
    """The code of the copy that is here, or None if the device that asked may not know it."""
    file_is_ahead: bool


class StoredTable(Struct):
    code: int
    at: int
    name: str
    players: tuple[str, ...]
    people: int


class StoredTables(Struct):
    tables: list[StoredTable]


class HostLink(Struct):
    key: str
    link: str | None
    qr_code: list[str]


class HistoryLine(Struct):
    at: int
    said: str


class History(Struct):
    lines: list[HistoryLine]
    before: int


class Career(Struct):
    name: str
    rounds: int
    wins: int
    nets: list[Amount]
    net: str


class PastEvening(Struct):
    number: int
    began: int | None
    rounds: int
    over: bool
    champion: str | None


class AllTime(Struct):
    players: list[Career]
    evenings: list[PastEvening]
    before: int


class Award(Struct):
    kind: Kind
    players: tuple[str, ...]
    count: int
    said: str


class Awards(Struct):
    awards: list[Award]


class Bar(Struct):
    fewest: int
    most: int
    share: float
    rolls: str
    shown: str


class Report(_Reply):
    question: str
    win: tuple[float, ...]
    shown: list[str]
    no_winner: float
    nobody: str
    best: tuple[int, ...]
    lines: list[str]
    histogram: list[Bar]


class Problem(Struct):
    reason: str
    message: str


Document = (
    Opened | Duplicate | StoredTables | HostLink | History | AllTime | Awards | Report | Problem
)
