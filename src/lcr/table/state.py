"""A table's state: its evening, and which device holds each seat. It has no clock and no I/O."""

from msgspec import Struct

from lcr import (
    CashReturned,
    Deal,
    Evening,
    GameError,
    Rolled,
    Win,
)
from lcr.game import names
from lcr.game.rules import is_three_wilds
from lcr.game.suspense import deciders
from lcr.table.all_time import AllTime
from lcr.table.options import SLOW_DIE_SECONDS, Options

THE_TERMINAL = "terminal"
"""Used in place of a device's id by `lcr play`, where one terminal holds every seat."""


class Place(Struct, frozen=True):
    """What a table knows about a seat besides what the game's `Seat` has."""

    device: str | None
    """The device that holds the seat, or None for a bot."""
    look: int
    """The number by which the page picks the player's animal and colour."""
    auto: bool = False
    """Whether the table makes this player's moves for them."""
    person: int | None = None
    """The player's number in the all-time record, or None until their first evening has closed."""
    passes_own: bool = False
    """Whether the player passes each chip by hand before a roll is played."""


class Table(Struct, frozen=True):
    """A table at one moment. `Table()` is the blank state that the action `Open` is applied to.

    A table is immutable, so its dictionaries are copied and never changed in place.
    """

    owner: str = ""
    """The first host's device. It can delete the table, and can always become the host again."""
    host: str = ""
    """The device that is the host now."""
    name: str = ""
    evening: Evening = Evening()
    began: int | None = None
    """When this evening's first round was dealt, in seconds since 1970."""
    all_time: AllTime = AllTime()
    """The totals of the evenings before this one."""
    kept: bool = False
    """Whether two people have finished a round or paid each other, so the table never expires."""
    finished: bool = False
    """Whether this is a terminal game that has shown who pays whom."""
    options: Options = Options()
    first: str | None = None
    """The player whom the host has picked to start the next round."""
    places: dict[str, Place] = {}
    """The place of each of the evening's seats, by the player's name."""
    first_seated: dict[str, str] = {}
    """For each device, the player who sat down on it when it held no other seat."""
    barred: frozenset[str] = frozenset()
    """The devices that the host has removed. They can only watch."""
    version: int = -1
    """The number of the latest action. The action that opens the table is number 0."""
    step: int = 0
    """A count of the round's changes. A request to move quotes it, so a repeated one is refused."""
    books: int = 0
    """A count of the ledger's changes. A request to settle or rematch quotes it in the same way."""
    dealt: int = 0
    """The version at which the latest round was dealt, or a rematch began."""
    roll: Rolled | None = None
    """The latest roll, for as long as its dice should be shown."""
    thrown: str = ""
    """The faces of a roll that will be played once the roller has passed its chips by hand."""
    cash_back: tuple[CashReturned, ...] = ()
    """The cash that players are to take back from a pot that nobody won, until the next deal."""

    def seats_of(self, device: str | None) -> list[str]:
        """The players whose seats this device holds."""
        players = self.evening.players if device else ()
        return [name for name in players if self.places[name].device == device]

    def main_player_of(self, device: str) -> str | None:
        """The player whose name stands for this device, as in "Recorded by Ana".

        That is the first player to sit down on it, unless someone else on the device pays for
        them, as a parent does for a child. It is None once that player has left the device,
        and for a host who has typed in several players.
        """
        if (name := self.first_seated.get(device)) is None:
            return None
        meant = (self.evening.ledger.purse_of(name), name)
        return next((each for each in meant if self.seat_status(each) == (device, True)), None)

    def seat_status(self, name: str) -> tuple[str | None, bool]:
        """The device that holds this player's seat, and whether the player is still seated."""
        place = self.places.get(name)
        seated = any(seat.name == name and not seat.gone for seat in self.evening.seats)
        return place.device if place else None, seated

    def known_as(self, typed: str) -> str | None:
        """The name of the person, present or past, whom this typed name means, if there is one."""
        return names.find(typed, self.known_names)

    @property
    def known_names(self) -> list[str]:
        """The names of everyone who has a seat or is in the all-time record."""
        return [*self.places, *(person.name for person in self.all_time.people.values())]

    def is_a_bot(self, name: str) -> bool:
        """Whether this name, as `known_as` gives it, belongs to a present or past bot."""
        if name in self.places:
            return self.places[name].device is None
        return (number := self.all_time.find(name)) is not None and self.all_time.people[number].bot

    @property
    def numbers(self) -> dict[str, int]:
        """The number that each seat's player has, or is about to get, in the all-time record."""
        return self.all_time.numbered(
            {s.name: self.places[s.name].person for s in self.evening.seats}
        )

    def knows(self, device: str | None) -> bool:
        """Whether this device is a host's or holds a seat, and has not been barred."""
        holders = (place.device for place in self.places.values())
        return device not in {None, *self.barred} and device in (self.host, self.owner, *holders)

    def plays_itself(self, name: str) -> bool:
        place = self.places[name]
        return place.auto or place.device is None or self.options.pace == "automatic"

    @property
    def roles(self) -> tuple[object, ...]:
        """Everything that a device's rights depend on, to tell whether a change affects them."""
        seats, purses = self.evening.seats, self.evening.ledger.holders
        return self.owner, self.host, self.barred, self.options, self.places, seats, purses

    @property
    def ring(self) -> tuple[str, ...]:
        """The players of this round, clockwise. Between rounds, the players of the next."""
        return self.evening.playing.players if self.evening.playing else self.evening.next_players

    @property
    def picked(self) -> str | None:
        """The starter whom the host has picked, or None if that player is not in the next round."""
        return self.first if self.first in self.evening.next_players else None

    @property
    def why_no_deal(self) -> GameError | None:
        """The reason why the next round cannot be dealt now, or None if it can."""
        if missing := self.evening.players_missing:
            return GameError("turn.missing_players", count=missing)
        anyone = self.evening.next_players[0]
        try:
            self.evening.play(Win(anyone) if self.evening.terms.score_only else Deal(anyone))
        except GameError as error:
            return error
        return None

    @property
    def wait(self) -> float | None:
        """The seconds until the table makes the next move itself, or None if it never will."""
        round, real_dice = self.evening.playing, self.evening.terms.real_dice
        if round is None or (real_dice and not round.wilds):
            return None
        if self.plays_itself(round.player):
            return self.options.beat
        # Passing chips by hand takes longer than a tap.
        seconds = self.options.timer * (3 if self.thrown else 1)
        return None if real_dice else seconds or None

    @property
    def suspense(self) -> float:
        """The seconds for which the next dice fall slowly, or 0 if they cannot end the round."""
        round = self.evening.playing
        if round is None or self.evening.terms.real_dice or self.thrown:
            return 0
        if not (ways := deciders(round)):
            return 0
        # If three wilds win, any roll of three dice could end the round, so those rolls are brief.
        long_shot = all(way.faces == "W" and is_three_wilds(way.dice) for way in ways)
        return SLOW_DIE_SECONDS[self.options.pace] * (2 if long_shot else round.dice + 1)

    @property
    def resumable(self) -> bool:
        """Whether this is a terminal game that `lcr play --resume` can carry on."""
        return self.owner == THE_TERMINAL and self.began is not None and not self.finished
