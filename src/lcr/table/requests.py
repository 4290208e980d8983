"""What a screen may ask for. docs/protocol.md describes each request."""

from hashlib import sha256
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from lcr import Amount, GameError, Rules
from lcr.table.errors import Refused
from lcr.table.options import Options

MAX_LENGTH = 1000

Token = Annotated[str, Meta(min_length=32, max_length=128)]
Length = Annotated[int, Meta(ge=1, le=MAX_LENGTH)]
Message = TypeVar("Message")


class _Request(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Open(Struct, forbid_unknown_fields=True):
    """Made before there is a table to connect to."""

    token: Token


class Hello(_Request, frozen=True):
    token: Token | None = None
    language: str | None = None


class Ping(_Request, frozen=True):
    pass


class Sit(_Request, frozen=True):
    name: str


class SitAll(_Request, frozen=True):
    names: str


class Claim(_Request, frozen=True):
    name: str | None
    sit: bool = False


class Accept(_Request, frozen=True):
    device: str
    name: str


class Decline(_Request, frozen=True):
    device: str


class SetLook(_Request, frozen=True):
    name: str
    look: Annotated[int, Meta(ge=0, lt=1000)]


class SetFirst(_Request, frozen=True):
    name: str | None


class SetAddress(_Request, frozen=True):
    address: str


class Leave(_Request, frozen=True):
    name: str


class Autoplay(_Request, frozen=True):
    name: str
    on: bool


class Rename(_Request, frozen=True):
    name: str
    new: str


class SharePurse(_Request, frozen=True):
    name: str
    holder: str | None


class Roll(_Request, frozen=True):
    step: int
    faces: str | None = None


class Take(_Request, frozen=True):
    step: int
    target: str


class Undo(_Request, frozen=True):
    step: int


class Hint(_Request, frozen=True):
    pass


class Quote(_Request, frozen=True):
    name: str


class TakeOver(_Request, frozen=True):
    pass


class Reclaim(_Request, frozen=True):
    key: Token


class Delete(_Request, frozen=True):
    pass


class AddBot(_Request, frozen=True):
    pass


class Remove(_Request, frozen=True):
    name: str
    void: int | None = None


class Hand(_Request, frozen=True):
    name: str
    device: str


class Appoint(_Request, frozen=True):
    name: str


class Reseat(_Request, frozen=True):
    order: tuple[str, ...]


class SetTerms(_Request, frozen=True):
    rules: Rules = Rules()
    stake: str = ""
    first_to: Length | None = None
    rounds: Length | None = None
    real_dice: bool = False
    cash: bool = False


class SetName(_Request, frozen=True):
    name: str


class SetOptions(_Request, frozen=True):
    options: Options


class Deal(_Request, frozen=True):
    step: int
    first: str | None = None


class Void(_Request, frozen=True):
    dealt: int


class End(_Request, frozen=True):
    dealt: int


class Settle(_Request, frozen=True):
    books: int
    name: str | None = None


class Paid(Struct, frozen=True, forbid_unknown_fields=True):
    payer: str = field(name="from")
    payee: str = field(name="to")
    amount: Amount | str


class Pay(_Request, frozen=True):
    recorded: int
    payments: Annotated[tuple[Paid, ...], Meta(min_length=1)]


class Reverse(_Request, frozen=True):
    number: int


class Rematch(_Request, frozen=True):
    books: int


class TimeIsUp(Struct, frozen=True):
    """The table's own request, once it has waited this long at this step. No screen can send it."""

    step: int
    wait: float


class Redeemed(Struct, frozen=True):
    """What a `Reclaim` comes to once its key has proved good. No screen can send it."""


GuestRequest = (
    Roll | Take | Undo | Sit | Leave | Rename | SetLook | SharePurse | Autoplay | TakeOver | Delete
)
HostRequest = (
    SitAll | AddBot | Remove | Hand | Accept | Appoint | Reseat | SetTerms | SetOptions | SetFirst
    | SetName | Deal | Void | End | Settle | Pay | Reverse | Rematch
)  # fmt: skip
Request = GuestRequest | HostRequest | Claim | Decline | Reclaim | SetAddress | Hint | Quote | Ping
ChangeRequest = GuestRequest | HostRequest | TimeIsUp | Redeemed

REQUEST: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
HELLO = msgspec.json.Decoder(Hello)
OPEN = msgspec.json.Decoder(Open)


def read(decoder: msgspec.json.Decoder[Message], data: str | bytes) -> Message:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise not_understood(error) from None
    except RecursionError:
        raise Refused("table.nested_too_deeply") from None


def not_understood(error: Exception) -> GameError:
    """msgspec wraps what the game's own structs refuse, which is clearer on its own."""
    if isinstance(error.__cause__, GameError):
        return error.__cause__
    return Refused("table.not_understood", detail=str(error)[:200])


def device_of(token: str, code: int) -> str:
    """A token is long and random, so a plain hash is enough. The code keeps tables apart."""
    return sha256(f"{code}:{token}".encode()).hexdigest()[:32]
