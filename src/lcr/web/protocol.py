"""What a page may ask for. docs/protocol.md describes each request."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from lcr import GameError, Rules
from lcr.web.table import Options

Token = Annotated[str, Meta(min_length=32, max_length=128)]
Length = Annotated[int, Meta(ge=1, le=1000)]
Message = TypeVar("Message")


class Refused(GameError):
    """The table will not do this, for a reason other than the rules of the game."""


class Stale(Refused):
    """The table has moved on since the request was made, as after a double tap."""


class _Request(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Open(Struct, forbid_unknown_fields=True):
    token: Token


class Hello(_Request, frozen=True):
    token: Token | None = None


class Ping(_Request, frozen=True):
    pass


class Sit(_Request, frozen=True):
    name: str


class Leave(_Request, frozen=True):
    name: str


class Autoplay(_Request, frozen=True):
    name: str
    on: bool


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


class Delete(_Request, frozen=True):
    pass


class AddBot(_Request, frozen=True):
    pass


class Remove(_Request, frozen=True):
    name: str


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


class Rematch(_Request, frozen=True):
    books: int


GuestRequest = Roll | Take | Undo | Sit | Leave | Autoplay | TakeOver
HostRequest = (
    AddBot
    | Remove
    | Hand
    | Appoint
    | Reseat
    | SetTerms
    | SetOptions
    | Deal
    | Void
    | End
    | Settle
    | Rematch
)
Request = GuestRequest | HostRequest | Delete | Hint | Quote | Ping

REQUEST: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
HELLO = msgspec.json.Decoder(Hello)
OPEN = msgspec.json.Decoder(Open)


def read(decoder: msgspec.json.Decoder[Message], data: str | bytes) -> Message:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refused(f"That message is not understood: {str(error)[:200]}") from None
    except RecursionError:
        raise Refused("That message is nested too deeply.") from None


def read_query(query: Mapping[str, str], kind: type[Message]) -> Message:
    try:
        return msgspec.convert(dict(query), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(str(error)[:200]) from None


def device_of(token: str, code: int) -> str:
    """A token is long and random, so a plain hash is enough. The code keeps tables apart."""
    return sha256(f"{code}:{token}".encode()).hexdigest()[:32]
