"""A table at one moment: an evening, and the devices that sit round it. No clock and no I/O."""

from itertools import count
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr import Deal, Evening, IllegalMove, Join, Leave, Move, Rolled, Settle, Undo, Void
from lcr.events import Events
from lcr.table import actions
from lcr.table.actions import Action, GameMove
from lcr.table.options import Options


class Place(Struct, frozen=True):
    """What the table knows about a seat, beyond the rules."""

    device: str | None
    """Who holds it. Nobody holds a bot."""
    look: int
    """Picks its animal and colour."""
    auto: bool = False


class Table(Struct, frozen=True):
    """`Table()` is one that has yet to be opened. The dictionary is copied, never changed."""

    owner: str = ""
    """The first host."""
    host: str = ""
    evening: Evening = Evening()
    options: Options = Options()
    places: dict[str, Place] = {}
    barred: frozenset[str] = frozenset()
    version: int = -1
    """Numbers the actions, from 0 for the opening."""
    step: int = 0
    """Counts changes to the round. A move names the step it saw, so a repeat does nothing."""
    books: int = 0
    """Counts changes to the ledger, so that only payments that were shown get recorded."""
    dealt: int = 0
    """The version at which the latest round was dealt, or a rematch began."""
    roll: Rolled | None = None
    """The dice that lie on the table."""

    def after(self, action: Action) -> tuple[Self, Events]:
        """The table after this action, and what happened. Raises what the game refuses."""
        table = replace(self, version=self.version + 1)
        if isinstance(action, GameMove):
            return table._play(action)
        match action:
            case actions.Open(device):
                return replace(table, owner=device, host=device), ()
            case actions.Sit(name, device):
                return table._sit(name, device)
            case Leave(name):
                return table._leave([name])
            case actions.Autoplay(name, on):
                return table._place(name, replace(self.places[name], auto=on)), ()
            case actions.Hand(name, device):
                table = replace(table, barred=self.barred - {device})
                return table._place(name, Place(device, self.places[name].look)), ()
            case actions.Bar(device):
                return replace(table, barred=self.barred | {device})._leave(self.seats_of(device))
            case actions.Appoint(device):
                return replace(table, host=device), ()
            case actions.SetOptions(options):
                return replace(table, options=options), ()
            case actions.Rematch():
                return table._rematch()
            case actions.Delete() | actions.Unrecorded():
                return table, ()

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
            return self.options.beat
        return None if real_dice else self.options.timer or None

    @property
    def settled(self) -> bool:
        return not any(account.due for account in self.evening.ledger.accounts)

    def _play(self, move: Move) -> tuple[Self, Events]:
        evening, events = self.evening.play(move)
        roll, dealt = self.roll, self.dealt
        if events and isinstance(events[0], Rolled):
            roll = events[0]
        elif isinstance(move, Deal):  # which accepts the last round's result
            roll, dealt, evening = None, self.version, evening.without_undo()
        elif isinstance(move, Undo | Void):
            roll = None
        step = self.step + (evening.round != self.evening.round)
        books = self.books + (evening.ledger != self.evening.ledger)
        table = replace(self, evening=evening, step=step, books=books, dealt=dealt, roll=roll)
        return table, events

    def _sit(self, name: str, device: str | None) -> tuple[Self, Events]:
        table, events = self._play(Join(name, bot=device is None))
        taken = {place.look for place in self.places.values()}
        old = self.places.get(name)
        look = old.look if old else next(look for look in count() if look not in taken)
        return table._place(name, Place(device, look)), events

    def _leave(self, leavers: list[str]) -> tuple[Self, Events]:
        table, events = self, Events()
        for name in leavers:
            table, left = table._play(Leave(name))
            table = table._place(name, replace(self.places[name], auto=True))
            events += left
        return table._forget_unseated(), events

    def _rematch(self) -> tuple[Self, Events]:
        if not self.evening.over:
            raise IllegalMove("table.rematch_too_soon")
        table, events = (self, ()) if self.settled else self._play(Settle())
        seats = tuple(seat for seat in self.evening.seats if not seat.gone)
        table = replace(table, evening=Evening(self.evening.terms, seats), roll=None)
        table = replace(table, step=table.step + 1, books=table.books + 1, dealt=self.version)
        return table._forget_unseated(), events

    def _place(self, name: str, place: Place) -> Self:
        return replace(self, places=self.places | {name: place})

    def _forget_unseated(self) -> Self:
        places = {seat.name: self.places[seat.name] for seat in self.evening.seats}
        return replace(self, places=places)
