"""A table's state: its evening, and which device holds each seat. It has no clock and no I/O."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr import (
    CashReturned,
    Deal,
    Evening,
    GameError,
    IllegalMove,
    Join,
    Leave,
    Merge,
    Merged,
    Move,
    Rematch,
    Rename,
    Roll,
    Rolled,
    SharePurse,
    StopPaying,
    Undo,
    Void,
    Win,
)
from lcr.game import names
from lcr.game.events import Events
from lcr.game.renaming import renamed
from lcr.game.rules import is_three_wilds
from lcr.game.suspense import deciders
from lcr.table import actions
from lcr.table.actions import Action, GameMove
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

    def after(self, action: Action, at: int) -> tuple[Self, Events]:
        """The table after this action, and its events. An illegal move raises a `GameError`."""
        table = replace(self, version=self.version + 1)
        if table.began is None and isinstance(action, Deal | Win):
            table = replace(table, began=at)
        if isinstance(action, GameMove):
            return table._play(action)
        match action:
            case actions.Open(device):
                return replace(table, owner=device, host=device), ()
            case actions.Sit(name, device):
                return table._sit([name], device)
            case actions.SitAll(players, device):
                table, events = table._sit(players, device)
                if len(table.seats_of(device)) > 1:  # a host types names in any order
                    firsts = {d: name for d, name in table.first_seated.items() if d != device}
                    table = replace(table, first_seated=firsts)
                return table, events
            case actions.DoubleUp(seconds):
                return table._double_up(seconds)
            case actions.SetLook(name, look):
                return table._place(name, replace(self.places[name], look=look)), ()
            case actions.SetFirst(name):
                return replace(table, first=name), ()
            case Leave(name):
                return table._leave([name])
            case actions.Autoplay(name, on):
                return table._place(name, replace(self.places[name], auto=on)), ()
            case actions.PassOwn(name, on):
                return table._place(name, replace(self.places[name], passes_own=on)), ()
            case actions.Throw(faces):
                return replace(table, thrown=faces, roll=None, step=self.step + 1), ()
            case actions.MoveSeat(name, device):
                return table._move_seat(name, device), ()
            case Rename(name, new):
                table, events = table._play(action)
                return table._rename(name, new, step=self.step), events
            case Merge(name, into):
                return table._merge(name, into)
            case actions.HandOver(name, holder):
                return table._hand_over([name], holder)
            case actions.RemoveDevice(device, void):
                table, voided = table._play(Void()) if void else (table, ())
                table, left = table._hand_over(self.seats_of(device), None)
                return replace(table, barred=self.barred | {device}), voided + left
            case actions.Reclaim(device):
                return table._reclaim(device), ()
            case actions.SetName(name):
                return replace(table, name=name), ()
            case actions.PayAll(payments):
                return table._play_all(payments)
            case actions.Finish():
                return replace(table, finished=True), ()
            case actions.Appoint(device):
                return replace(table, host=device), ()
            case actions.SetOptions(options):
                return replace(table, options=options), ()
            case Rematch():
                return table._rematch()
            case actions.Delete() | actions.Unrecorded():
                return table, ()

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
        return None if real_dice else self.options.timer or None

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

    def _play(self, move: Move) -> tuple[Self, Events]:
        evening, events = self.evening.play(move)
        roll, dealt, first = self.roll, self.dealt, self.first
        if events and isinstance(events[0], Rolled):
            roll = events[0]
        elif isinstance(move, Deal | Rematch):
            roll, dealt, first = None, self.version, None
            # By dealing, a host accepts the last round's result, so it can no longer be undone.
            # The terminal game can deal without asking anyone, so there it still can.
            evening = evening if self.owner == THE_TERMINAL else evening.without_undo()
        elif isinstance(move, Undo | Void | Win):
            roll = None
        # Two wins in a row by one player give equal rounds, so those moves always count.
        step = self.step + (evening.round != self.evening.round or isinstance(move, Win | Undo))
        table = replace(self, evening=evening, step=step, dealt=dealt, roll=roll, first=first)
        if self.thrown and (isinstance(move, Roll) or not evening.playing):
            table = replace(table, thrown="")
        if evening.terms.cash or self.cash_back:
            # Screens say who takes cash back until play resumes, or the next evening begins.
            returned = tuple(each for each in events if isinstance(each, CashReturned))
            is_past = evening.playing or isinstance(move, Rematch | Undo)
            earlier = () if isinstance(move, Win) else self.cash_back
            table = replace(table, cash_back=() if is_past else returned or earlier)
        if evening.ledger != self.evening.ledger:
            table = replace(
                table, books=self.books + 1, kept=self.kept or _is_worth_keeping(evening)
            )
        return table, events

    def _play_all(self, moves: Iterable[Move]) -> tuple[Self, Events]:
        table, events = self, Events()
        for move in moves:
            table, more = table._play(move)
            events += more
        return table, events

    def _sit(self, players: Sequence[str], device: str | None) -> tuple[Self, Events]:
        joins = (Join(name, bot=device is None) for name in players)
        table, events = self._note_first_seated(players[0], device)._play_all(joins)
        taken = {place.look for place in self.places.values()}
        free = (look for look in count() if look not in taken)
        for name in players:
            place = self.places.get(name) or Place(device, next(free), person=self._person(name))
            table = table._place(name, replace(place, device=device, auto=False))
        return table, events

    def _double_up(self, seconds: dict[str, str]) -> tuple[Self, Events]:
        table, events = self, Events()
        for name, second in seconds.items():
            table, joined = table._sit([second], self.places[name].device)
            table, shared = table._play(SharePurse(second, self.evening.ledger.purse_of(name)))
            events += joined + shared
        return table, events

    def _leave(self, leavers: list[str]) -> tuple[Self, Events]:
        table, events = self._play_all(map(Leave, leavers))
        for name in leavers:
            table = table._place(name, replace(self.places[name], auto=True))
        return table._forget_unseated(), events

    def _hand_over(self, leavers: list[str], holder: str | None) -> tuple[Self, Events]:
        paid_for = [name for name, payer in self.evening.ledger.holders.items() if payer in leavers]
        staying = [name for name in paid_for if holder and name in self.evening.players]
        shares = (SharePurse(name, holder) for name in staying)
        table, handed_over = self._play_all([*map(StopPaying, paid_for), *shares])
        table, left = table._leave(leavers)
        return table, left + handed_over

    def _merge(self, name: str, into: str) -> tuple[Self, Events]:
        """Make two people one. Each of them can have a seat, a past in the record, or both."""
        one, other, all_time = self._person(name), self._person(into), self.all_time
        if name == into:
            raise IllegalMove("merge.same_name")
        if self.is_a_bot(name) or self.is_a_bot(into):
            raise IllegalMove("merge.bot")
        if one is not None and other is not None:
            if all_time.have_met(one, other):
                raise IllegalMove("merge.have_met", player=name, other=into)
            all_time = all_time.after_merging(one, other)
        table, person = replace(self, all_time=all_time), one if other is None else other
        events: Events = (Merged(into, name),)
        if seated := [each for each in (into, name) if each in self.places]:
            if seated == [into, name]:
                table, events = table._play(Merge(name, into))
            elif seated == [name]:
                table, _ = table._play(Rename(name, into))
            # As in the evening, the seat that is kept is that of a player who has not left.
            kept = max(seated, key=self.evening.players.__contains__)
            places = {each: place for each, place in self.places.items() if each not in seated}
            table = replace(
                table, places=places | {name: replace(self.places[kept], person=person)}
            )
        return table._rename(name, into, step=self.step)._forget_unseated(), events

    def _rename(self, old: str, new: str, step: int) -> Self:
        """Give a player their new name in everything but the evening, which has done so itself.

        The `step` goes back to what it was, so that a roll that was sent meanwhile is not stale.
        """
        table = self
        if old in self.places and (person := self.places[old].person) is not None:
            table = replace(self, all_time=self.all_time.after_renaming(person, new))
        now = {old: new}
        return replace(
            table,
            step=step,
            places={now.get(name, name): place for name, place in self.places.items()},
            first=self.first and now.get(self.first, self.first),
            first_seated={device: now.get(n, n) for device, n in self.first_seated.items()},
            roll=renamed(self.roll, now),
            cash_back=renamed(self.cash_back, now),
        )

    def _move_seat(self, name: str, device: str) -> Self:
        table = self._note_first_seated(name, device)
        gone = self.evening.seat_of(name).gone
        return table._place(name, replace(self.places[name], device=device, auto=gone))

    def _reclaim(self, device: str) -> Self:
        places = {
            name: replace(place, device=device) if place.device == self.owner else place
            for name, place in self.places.items()
        }
        firsts = {device if d == self.owner else d: name for d, name in self.first_seated.items()}
        table = replace(self, owner=device, host=device, places=places, first_seated=firsts)
        return replace(table, barred=self.barred - {device})

    def _rematch(self) -> tuple[Self, Events]:
        table, events = self._play(Rematch())
        numbers = self.numbers
        places = {name: replace(place, person=numbers[name]) for name, place in self.places.items()}
        all_time = self.all_time.after(self.evening, numbers)
        table = replace(table, places=places, all_time=all_time, began=None)
        return replace(table, step=self.step + 1, books=self.books + 1)._forget_unseated(), events

    def _note_first_seated(self, name: str, device: str | None) -> Self:
        """Put this player in `first_seated`, if the device holds no other seat."""
        if device is None or self.seats_of(device):
            return self
        return replace(self, first_seated=self.first_seated | {device: name})

    def _person(self, name: str) -> int | None:
        """The number in the all-time record of the person with this name, if they have one."""
        return self.places[name].person if name in self.places else self.all_time.find(name)

    def _place(self, name: str, place: Place) -> Self:
        return replace(self, places=self.places | {name: place})

    def _forget_unseated(self) -> Self:
        """Drop what the table knows of players whose seats the evening no longer has."""
        places = {seat.name: self.places[seat.name] for seat in self.evening.seats}
        holders = {place.device for place in places.values()}
        firsts = {device: name for device, name in self.first_seated.items() if device in holders}
        return replace(self, places=places, first_seated=firsts, first=self.picked)


def _is_worth_keeping(evening: Evening) -> bool:
    people, ledger = {seat.name for seat in evening.seats if not seat.bot}, evening.ledger
    finished = evening.round.players if evening.round and evening.round.over else ()
    return len(people.intersection(finished)) > 1 or len(people & {p.name for p in ledger.paid}) > 1
