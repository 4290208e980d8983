"""A table: an evening, and the devices that sit round it. This is what is stored."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from lcr import Deal, End, Evening, Move, Numbering, Roll, Rolled, Settle, Take, Undo, Void
from lcr.events import Events

MAX_UNDO = 12  # each is saved with the table

Pace = Literal["relaxed", "steady", "quick", "automatic"]
PACE_SECONDS: dict[Pace, float] = {"relaxed": 3.5, "steady": 2.0, "quick": 1.2, "automatic": 0.3}


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How the table is run. Unlike the terms, these can change at any moment."""

    pace: Pace = "steady"
    timer: Annotated[int, Meta(ge=0, le=600)] = 0
    """Seconds until a dawdler's move is made for them, or 0 to wait for ever."""
    locked: bool = False
    odds: bool = True
    numbering: Numbering | None = None
    """How real dice are numbered, or None when they show letters."""


class Place(Struct, frozen=True):
    """What the table knows about a seat, beyond the rules."""

    device: str | None
    """Who holds it. Nobody holds a bot."""
    look: int
    """Picks its animal and colour."""
    auto: bool = False


class Table(Struct, frozen=True):
    """A device is known by the hash of its token. The dictionary is copied, never changed."""

    owner: str
    """The first host."""
    host: str
    evening: Evening = Evening()
    options: Options = Options()
    places: dict[str, Place] = {}
    barred: frozenset[str] = frozenset()
    version: int = 0
    """Counts every change, and numbers the log."""
    step: int = 0
    """Counts changes to the round. A move names the step it saw, so a repeat does nothing."""
    books: int = 0
    """Counts changes to the ledger, so that only payments that were shown get recorded."""
    dealt: int = 0
    """The version at which the latest round was dealt, or a rematch began."""
    roll: Rolled | None = None
    """The dice that lie on the table."""

    def play(self, move: Move) -> tuple["Table", Events]:
        """The table after a move of the game."""
        evening, events = self.evening.play(move)
        roll, dealt = self.roll, self.dealt
        match move, events:
            case Roll(), (Rolled() as roll, *_):
                if len(evening.undoable) > MAX_UNDO:
                    evening = replace(evening, undoable=evening.undoable[1:])
            case Deal(), _:
                # Dealing accepts the last round's result.
                roll, dealt, evening = None, self.version + 1, replace(evening, undoable=())
            case Undo() | Void(), _:
                roll = None
        step = self.step + (evening.round is not self.evening.round)
        books = self.books + (evening.ledger is not self.evening.ledger)
        table = replace(self, evening=evening, step=step, books=books, dealt=dealt, roll=roll)
        return table, events

    def place(self, name: str, place: Place) -> "Table":
        return replace(self, places=self.places | {name: place})

    def seats_of(self, device: str | None) -> list[str]:
        """The players whose seats this device holds."""
        players = self.evening.players if device else ()
        return [name for name in players if self.places[name].device == device]

    def knows(self, device: str | None) -> bool:
        return device in (self.host, self.owner) or bool(self.seats_of(device))

    def plays_itself(self, name: str) -> bool:
        place = self.places[name]
        return place.auto or place.device is None or self.options.pace == "automatic"

    @property
    def wait(self) -> float | None:
        """Seconds until the table makes the next move by itself, if it ever will."""
        round, real_dice = self.evening.playing, self.evening.terms.real_dice
        if round is None or (real_dice and not round.wilds):
            return None
        if self.plays_itself(round.player):
            return PACE_SECONDS[self.options.pace]
        return None if real_dice else self.options.timer or None

    @property
    def settled(self) -> bool:
        return not any(account.due for account in self.evening.ledger.accounts)


class Change(Struct, frozen=True):
    """A table's next state, and how it came about."""

    table: Table
    events: Events = ()
    move: Move | None = None
    closed: Evening | None = None
    """The evening that a rematch has replaced, as it ended."""

    @classmethod
    def by(cls, move: Move, table: Table) -> "Change":
        return cls(*table.play(move), move)

    @property
    def routine(self) -> bool:
        """Only chips have moved, so the move alone is enough to store and to send."""
        return isinstance(self.move, Roll | Take) and self.table.evening.playing is not None

    @property
    def closes_the_books(self) -> bool:
        return isinstance(self.move, End | Settle)
