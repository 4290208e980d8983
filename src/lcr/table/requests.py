"""What a screen may ask for. docs/protocol.md describes each request.

A request's `type` is the name of its struct in lower case. Where a request has the same fields as
the action that grants it, that action's struct is the request too. The structs here are for the
other requests, which carry something extra, such as the step that the screen saw, or leave
something for the table to fill in, such as the dice.
"""

from hashlib import sha256
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct, field

from lcr import Amount, GameError, Merge, Reseat, Reverse, Rules, SharePurse, StopPaying
from lcr.table import actions
from lcr.table.actions import Autoplay, Delete, PassOwn, SetFirst, SetLook, SetName, SetOptions
from lcr.table.errors import Refused

MAX_LENGTH = 1000
"""The most rounds, or wins, that an evening can be set to last."""
MAX_FILE = 50_000_000
"""The most bytes in a saved table's file."""

Token = Annotated[str, Meta(min_length=32, max_length=128)]
EveningLength = Annotated[int, Meta(ge=1, le=MAX_LENGTH)]
Message = TypeVar("Message")


class Open(Struct, forbid_unknown_fields=True):
    """The body of the HTTP request that opens a new table."""

    token: Token


class Owner(Struct, forbid_unknown_fields=True):
    """The body of an HTTP request that only the computer's owner may make."""

    token: Token
    key: Token | None = None
    """A one-time key that makes this device an owner."""


class Hello(Struct, frozen=True, tag="hello", forbid_unknown_fields=True):
    """The first message on every socket."""

    token: Token | None = None
    language: str | None = None


class Ping(Struct, frozen=True):
    pass


class Sit(Struct, frozen=True):
    name: str
    returning: bool = False
    """Whether this is the person who had that name at this table before."""


class SitAll(Struct, frozen=True):
    names: str | tuple[str, ...]
    """A list as somebody typed it, or else exactly the names that are meant."""
    returning: bool = False


class Rename(Struct, frozen=True):
    name: str
    new: str
    returning: bool = False


class Leave(Struct, frozen=True):
    """The last two fields say who pays next for anyone whom the leaver has paid for."""

    name: str
    keep_paying: bool | None = None
    holder: str | None = None


class Claim(Struct, frozen=True):
    name: str | None
    sit: bool = False
    was: str | None = None
    """A player on this device who says that they are the leaver with that name."""


class Accept(Struct, frozen=True):
    device: str
    name: str


class Decline(Struct, frozen=True):
    device: str


class Block(Struct, frozen=True):
    device: Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)]


class SetAddress(Struct, frozen=True):
    address: str


class Roll(Struct, frozen=True):
    step: int
    faces: str | None = None


class Take(Struct, frozen=True):
    step: int
    target: str


class Undo(Struct, frozen=True):
    step: int


class Hint(Struct, frozen=True):
    pass


class Quote(Struct, frozen=True):
    name: str


class ReadStake(Struct, frozen=True):
    stake: str


class TakeOver(Struct, frozen=True):
    pass


class Reclaim(Struct, frozen=True):
    key: Token


class AddBot(Struct, frozen=True):
    pass


class DoubleUp(Struct, frozen=True):
    pass


class Remove(Struct, frozen=True):
    name: str
    void: int | None = None


class Appoint(Struct, frozen=True):
    name: str


class SetTerms(Struct, frozen=True):
    """The fields of `Terms`, with the stake as the host typed it."""

    rules: Rules = Rules()
    stake: str = ""
    first_to: EveningLength | None = None
    rounds: EveningLength | None = None
    real_dice: bool = False
    cash: bool = False
    score_only: bool = False


class Deal(Struct, frozen=True):
    step: int
    first: str | None = None


class Win(Struct, frozen=True):
    step: int
    player: str


class Void(Struct, frozen=True):
    dealt: int


class End(Struct, frozen=True):
    dealt: int


class Settle(Struct, frozen=True):
    books: int
    name: str | None = None


class Paid(Struct, frozen=True, forbid_unknown_fields=True):
    payer: str = field(name="from")
    payee: str = field(name="to")
    amount: Amount | str


class Pay(Struct, frozen=True):
    recorded: int
    payments: Annotated[tuple[Paid, ...], Meta(min_length=1)]
    sure: bool = False


class Forgive(Struct, frozen=True):
    recorded: int
    payments: Annotated[tuple[Paid, ...], Meta(min_length=1)]


class Rematch(Struct, frozen=True):
    books: int


class TimeIsUp(Struct, frozen=True):
    """The table's request to itself for an automatic move, after it has waited at this step."""

    step: int
    wait: float


GuestRequest = (
    Roll | Take | Undo | Sit | Leave | Rename | SetLook | SharePurse | StopPaying | Autoplay
    | PassOwn | TakeOver | Delete
)  # fmt: skip
HostRequest = (
    SitAll | AddBot | Remove | Block | Accept | Appoint | Reseat | SetTerms | SetOptions
    | SetFirst | SetName | Deal | Win | Void | End | Settle | Pay | Forgive | Reverse | Merge
    | Rematch | DoubleUp
)  # fmt: skip
Request = (
    GuestRequest | HostRequest | Claim | Decline | Reclaim | SetAddress | Hint | Quote | ReadStake
    | Ping
)  # fmt: skip
"""Everything that a screen can send after its hello."""
ChangeRequest = GuestRequest | HostRequest | TimeIsUp | actions.Reclaim
"""Everything that can change a table. The last two come only from the table's own code."""

TYPES: dict[str, type[Request]] = {kind.__name__.lower(): kind for kind in get_args(Request)}
HELLO = msgspec.json.Decoder(Hello)
OPEN = msgspec.json.Decoder(Open)
OWNER = msgspec.json.Decoder(Owner)
_OBJECT = msgspec.json.Decoder(dict[str, Any])


def read_request(data: str | bytes) -> Request:
    """Decode a screen's message. Raises a `GameError` that says what is wrong with it.

    msgspec cannot pick the struct here, because the protocol tags a request with `type`, while
    the moves and actions among the requests are tagged with `move` when they are stored.
    """
    fields = read(_OBJECT, data)
    kind = TYPES.get(str(fields.pop("type", "")))
    try:
        if kind is None:
            raise msgspec.ValidationError("The field `type` is missing or unknown")
        if unknown := fields.keys() - kind.__struct_fields__:
            raise msgspec.ValidationError(f"Unknown field `{min(unknown)}`")
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise not_understood(error) from None


def as_message(request: Struct) -> dict[str, Any]:
    """A request as the JSON object that a screen would send."""
    return {"type": type(request).__name__.lower(), **msgspec.to_builtins(request)}


def read(decoder: msgspec.json.Decoder[Message], data: str | bytes) -> Message:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise not_understood(error) from None
    except RecursionError:
        raise Refused("table.nested_too_deeply") from None


def not_understood(error: Exception) -> GameError:
    """The refusal for a message that msgspec could not decode.

    If a struct of the game raised its own error, msgspec has wrapped it. That error is returned
    unwrapped, since it is the clearer one and is translated.
    """
    if isinstance(error.__cause__, GameError):
        return error.__cause__
    return Refused("table.not_understood", detail=str(error)[:200])


def device_of(token: str, code: int) -> str:
    """The id under which the table with this code knows the device with this secret token.

    A token is long and random, so a plain hash keeps it safe. The code is hashed with it, so that
    one device has unrelated ids at different tables.
    """
    return sha256(f"{code}:{token}".encode()).hexdigest()[:32]
