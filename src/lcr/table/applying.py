"""What each action does to a table. The same actions always give the same table."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from lcr import (
    CashReturned,
    Deal,
    Evening,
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
from lcr.game.events import Events
from lcr.game.renaming import renamed
from lcr.table import actions
from lcr.table.actions import Action, GameMove
from lcr.table.state import THE_TERMINAL, Place, Table


def apply(before: Table, action: Action, at: int) -> tuple[Table, Events]:
    """The table after this action, and its events. An illegal move raises a `GameError`."""
    table = replace(before, version=before.version + 1)
    if table.began is None and isinstance(action, Deal | Win):
        table = replace(table, began=at)
    if isinstance(action, GameMove):
        return _play(table, action)
    match action:
        case actions.Open(device):
            return replace(table, owner=device, host=device), ()
        case actions.Sit(name, device):
            return _sit(table, [name], device)
        case actions.SitAll(players, device):
            table, events = _sit(table, players, device)
            if len(table.seats_of(device)) > 1:  # a host types names in any order
                firsts = {d: name for d, name in table.first_seated.items() if d != device}
                table = replace(table, first_seated=firsts)
            return table, events
        case actions.DoubleUp(seconds):
            return _double_up(table, seconds)
        case actions.SetLook(name, look):
            return _place(table, name, replace(before.places[name], look=look)), ()
        case actions.SetFirst(name):
            return replace(table, first=name), ()
        case Leave(name):
            return _leave(table, [name])
        case actions.Autoplay(name, on):
            return _place(table, name, replace(before.places[name], auto=on)), ()
        case actions.PassOwn(name, on):
            return _place(table, name, replace(before.places[name], passes_own=on)), ()
        case actions.Throw(faces):
            return replace(table, thrown=faces, roll=None, step=before.step + 1), ()
        case actions.MoveSeat(name, device):
            return _move_seat(table, name, device), ()
        case Rename(name, new):
            table, events = _play(table, action)
            return _rename(table, name, new, step=before.step), events
        case Merge(name, into):
            return _merge(table, name, into)
        case actions.HandOver(name, holder):
            return _hand_over(table, [name], holder)
        case actions.RemoveDevice(device, void):
            table, voided = _play(table, Void()) if void else (table, ())
            table, left = _hand_over(table, before.seats_of(device), None)
            return replace(table, barred=before.barred | {device}), voided + left
        case actions.Reclaim(device):
            return _reclaim(table, device), ()
        case actions.SetName(name):
            return replace(table, name=name), ()
        case actions.PayAll(payments):
            return _play_all(table, payments)
        case actions.Finish():
            return replace(table, finished=True), ()
        case actions.Appoint(device):
            return replace(table, host=device), ()
        case actions.SetOptions(options):
            return replace(table, options=options), ()
        case Rematch():
            return _rematch(table)
        case actions.Delete() | actions.Unrecorded():
            return table, ()


def _play(before: Table, move: Move) -> tuple[Table, Events]:
    evening, events = before.evening.play(move)
    roll, dealt, first = before.roll, before.dealt, before.first
    if events and isinstance(events[0], Rolled):
        roll = events[0]
    elif isinstance(move, Deal | Rematch):
        roll, dealt, first = None, before.version, None
        # By dealing, a host accepts the last round's result, so it can no longer be undone.
        # The terminal game can deal without asking anyone, so there it still can.
        evening = evening if before.owner == THE_TERMINAL else evening.without_undo()
    elif isinstance(move, Undo | Void | Win):
        roll = None
    # Two wins in a row by one player give equal rounds, so those moves always count.
    step = before.step + (evening.round != before.evening.round or isinstance(move, Win | Undo))
    table = replace(before, evening=evening, step=step, dealt=dealt, roll=roll, first=first)
    if before.thrown and (isinstance(move, Roll) or not evening.playing):
        table = replace(table, thrown="")
    if evening.terms.cash or before.cash_back:
        # Screens say who takes cash back until play resumes, or the next evening begins.
        returned = tuple(each for each in events if isinstance(each, CashReturned))
        is_past = evening.playing or isinstance(move, Rematch | Undo)
        earlier = () if isinstance(move, Win) else before.cash_back
        table = replace(table, cash_back=() if is_past else returned or earlier)
    if evening.ledger != before.evening.ledger:
        table = replace(
            table, books=before.books + 1, kept=before.kept or _is_worth_keeping(evening)
        )
    return table, events


def _play_all(before: Table, moves: Iterable[Move]) -> tuple[Table, Events]:
    table, events = before, Events()
    for move in moves:
        table, more = _play(table, move)
        events += more
    return table, events


def _sit(before: Table, players: Sequence[str], device: str | None) -> tuple[Table, Events]:
    joins = (Join(name, bot=device is None) for name in players)
    table, events = _play_all(_note_first_seated(before, players[0], device), joins)
    taken = {place.look for place in before.places.values()}
    free = (look for look in count() if look not in taken)
    for name in players:
        place = before.places.get(name) or Place(device, next(free), person=_person(before, name))
        table = _place(table, name, replace(place, device=device, auto=False))
    return table, events


def _double_up(before: Table, seconds: dict[str, str]) -> tuple[Table, Events]:
    table, events = before, Events()
    for name, second in seconds.items():
        table, joined = _sit(table, [second], before.places[name].device)
        table, shared = _play(table, SharePurse(second, before.evening.ledger.purse_of(name)))
        events += joined + shared
    return table, events


def _leave(before: Table, leavers: list[str]) -> tuple[Table, Events]:
    table, events = _play_all(before, map(Leave, leavers))
    for name in leavers:
        table = _place(table, name, replace(before.places[name], auto=True))
    return _forget_unseated(table), events


def _hand_over(before: Table, leavers: list[str], holder: str | None) -> tuple[Table, Events]:
    paid_for = [name for name, payer in before.evening.ledger.holders.items() if payer in leavers]
    staying = [name for name in paid_for if holder and name in before.evening.players]
    shares = (SharePurse(name, holder) for name in staying)
    table, handed_over = _play_all(before, [*map(StopPaying, paid_for), *shares])
    table, left = _leave(table, leavers)
    return table, left + handed_over


def _merge(before: Table, name: str, into: str) -> tuple[Table, Events]:
    """Make two people one. Each of them can have a seat, a past in the record, or both."""
    one, other, all_time = _person(before, name), _person(before, into), before.all_time
    if name == into:
        raise IllegalMove("merge.same_name")
    if before.is_a_bot(name) or before.is_a_bot(into):
        raise IllegalMove("merge.bot")
    if one is not None and other is not None:
        if all_time.have_met(one, other):
            raise IllegalMove("merge.have_met", player=name, other=into)
        all_time = all_time.after_merging(one, other)
    table, person = replace(before, all_time=all_time), one if other is None else other
    events: Events = (Merged(into, name),)
    if seated := [each for each in (into, name) if each in before.places]:
        if seated == [into, name]:
            table, events = _play(table, Merge(name, into))
        elif seated == [name]:
            table, _ = _play(table, Rename(name, into))
        # As in the evening, the seat that is kept is that of a player who has not left.
        kept = max(seated, key=before.evening.players.__contains__)
        places = {each: place for each, place in before.places.items() if each not in seated}
        table = replace(table, places=places | {name: replace(before.places[kept], person=person)})
    return _forget_unseated(_rename(table, name, into, step=before.step)), events


def _rename(before: Table, old: str, new: str, step: int) -> Table:
    """Give a player their new name in everything but the evening, which has done so itself.

    The `step` goes back to what it was, so that a roll that was sent meanwhile is not stale.
    """
    table = before
    if old in before.places and (person := before.places[old].person) is not None:
        table = replace(before, all_time=before.all_time.after_renaming(person, new))
    now = {old: new}
    return replace(
        table,
        step=step,
        places={now.get(name, name): place for name, place in before.places.items()},
        first=before.first and now.get(before.first, before.first),
        first_seated={device: now.get(n, n) for device, n in before.first_seated.items()},
        roll=renamed(before.roll, now),
        cash_back=renamed(before.cash_back, now),
    )


def _move_seat(before: Table, name: str, device: str) -> Table:
    table = _note_first_seated(before, name, device)
    gone = before.evening.seat_of(name).gone
    return _place(table, name, replace(before.places[name], device=device, auto=gone))


def _reclaim(before: Table, device: str) -> Table:
    places = {
        name: replace(place, device=device) if place.device == before.owner else place
        for name, place in before.places.items()
    }
    firsts = {device if d == before.owner else d: name for d, name in before.first_seated.items()}
    table = replace(before, owner=device, host=device, places=places, first_seated=firsts)
    return replace(table, barred=before.barred - {device})


def _rematch(before: Table) -> tuple[Table, Events]:
    table, events = _play(before, Rematch())
    numbers = before.numbers
    places = {name: replace(place, person=numbers[name]) for name, place in before.places.items()}
    all_time = before.all_time.after(before.evening, numbers)
    table = replace(table, places=places, all_time=all_time, began=None)
    return _forget_unseated(replace(table, step=before.step + 1, books=before.books + 1)), events


def _note_first_seated(table: Table, name: str, device: str | None) -> Table:
    """Put this player in `first_seated`, if the device holds no other seat."""
    if device is None or table.seats_of(device):
        return table
    return replace(table, first_seated=table.first_seated | {device: name})


def _person(table: Table, name: str) -> int | None:
    """The number in the all-time record of the person with this name, if they have one."""
    return table.places[name].person if name in table.places else table.all_time.find(name)


def _place(table: Table, name: str, place: Place) -> Table:
    return replace(table, places=table.places | {name: place})


def _forget_unseated(before: Table) -> Table:
    """Drop what the table knows of players whose seats the evening no longer has."""
    places = {seat.name: before.places[seat.name] for seat in before.evening.seats}
    holders = {place.device for place in places.values()}
    firsts = {device: name for device, name in before.first_seated.items() if device in holders}
    return replace(before, places=places, first_seated=firsts, first=before.picked)


def _is_worth_keeping(evening: Evening) -> bool:
    people, ledger = {seat.name for seat in evening.seats if not seat.bot}, evening.ledger
    finished = evening.round.players if evening.round and evening.round.over else ()
    return len(people.intersection(finished)) > 1 or len(people & {p.name for p in ledger.paid}) > 1
