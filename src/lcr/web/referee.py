"""Who may do what at a table, and what comes of it. No clock and no I/O."""

from collections.abc import Collection
from itertools import count
from random import Random
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

import lcr
from lcr import names
from lcr.web import protocol as ask
from lcr.web.limits import MAX_NAMES
from lcr.web.protocol import Refused, Stale
from lcr.web.table import Change, Place, Table


class Presence(Struct, frozen=True):
    """Which devices are connected, and whether the host's has been gone too long."""

    devices: Collection[str]
    host_is_gone: bool


def decide(
    table: Table,
    device: str | None,
    request: ask.GuestRequest | ask.HostRequest,
    presence: Presence,
    luck: Random,
) -> Change:
    """What this device's request does to the table. A refusal raises a `GameError`."""
    if device is None:
        raise Refused("This screen is only watching.")
    if device in table.barred:
        raise Refused("The host has removed this device from the table.")
    if isinstance(request, ask.GuestRequest):
        return _guest(table, device, request, presence, luck)
    if device != table.host:
        raise Refused("Only the host can do that.")
    return _host(table, request, presence, luck)


def may_take_over(table: Table, device: str | None, presence: Presence) -> bool:
    if device == table.host:
        return False
    return device == table.owner or (presence.host_is_gone and bool(table.seats_of(device)))


def _guest(
    table: Table, device: str, request: ask.GuestRequest, presence: Presence, luck: Random
) -> Change:
    match request:
        case ask.Roll():
            round = _turn(table, device, request.step)
            if table.evening.terms.real_dice != (request.faces is not None):
                raise Refused("Give the faces of real dice, and only of real dice.")
            if request.faces is None:
                return Change.by(lcr.throw(round, luck), table)
            typed = lcr.read_dice(request.faces, table.options.numbering, wild=round.rules.wild)
            return Change.by(typed, table)
        case ask.Take():
            _turn(table, device, request.step)
            return Change.by(lcr.Take(request.target), table)
        case ask.Undo():
            _current(request.step, table.step)
            change = Change.by(lcr.Undo(), table)
            _check_plays_for(table, device, table.evening.undoable[-1].round.player)
            return change
        case ask.Sit():
            return _sit(table, device, request.name)
        case ask.Leave():
            return _leave(table, [_held(table, device, request.name)])
        case ask.Autoplay():
            name = _held(table, device, request.name)
            return Change(table.place(name, replace(table.places[name], auto=request.on)))
        case ask.TakeOver():
            if not may_take_over(table, device, presence):
                raise Refused("A seated player can take over once the host is two minutes gone.")
            return Change(replace(table, host=device))
    assert_never(request)


def _host(table: Table, request: ask.HostRequest, presence: Presence, luck: Random) -> Change:
    match request:
        case ask.Deal():
            _current(request.step, table.step)
            if request.first is None and not table.evening.playing:
                return Change.by(lcr.auto_move(table.evening, luck), table)
            return Change.by(lcr.Deal(request.first), table)
        case ask.Void():
            _current(request.dealt, table.dealt)
            return Change.by(lcr.Void(), table)
        case ask.End():
            _current(request.dealt, table.dealt)
            return Change.by(lcr.End(), table)
        case ask.Settle():
            _current(request.books, table.books)
            return Change.by(lcr.Settle(request.name), table)
        case ask.Rematch():
            _current(request.books, table.books)
            return _rematch(table)
        case ask.AddBot():
            return _sit(table, None, names.bot_name(_names_not_free_for_bots(table)))
        case ask.Remove():
            device = _device_of(table, request.name)
            if device in (table.host, table.owner):
                raise Refused("A host's device cannot be removed.")
            return _leave(replace(table, barred=table.barred | {device}), table.seats_of(device))
        case ask.Hand():
            _device_of(table, request.name)
            if request.device not in presence.devices:
                raise Refused("That device is not connected.")
            name = table.evening.seat_of(request.name).name
            table = table.place(name, Place(request.device, table.places[name].look))
            return Change(replace(table, barred=table.barred - {request.device}))
        case ask.Appoint():
            device = _device_of(table, request.name)
            if device not in presence.devices:
                raise Refused("That player's device is not connected.")
            return Change(replace(table, host=device))
        case ask.Reseat():
            return Change.by(lcr.Reseat(request.order), table)
        case ask.SetTerms():
            terms = lcr.Terms(
                rules=request.rules,
                stake=lcr.read_stake(request.stake),
                first_to=request.first_to,
                rounds=request.rounds,
                real_dice=request.real_dice,
            )
            return Change.by(lcr.Agree(terms), table)
        case ask.SetOptions():
            return Change(replace(table, options=request.options))
    assert_never(request)


def _current(seen: int, now: int) -> None:
    if seen != now:
        raise Stale("The table has moved on. Have another look.")


def _turn(table: Table, device: str, step: int) -> lcr.Round:
    _current(step, table.step)
    if (round := table.evening.playing) is None:
        raise Refused("No round is being played.")
    _check_plays_for(table, device, round.player)
    return round


def _check_plays_for(table: Table, device: str, name: str) -> None:
    if device not in (table.places[name].device, table.host):
        raise Refused(f"That is for {name} or the host to do.")


def _held(table: Table, device: str, typed: str) -> str:
    """The name of a seated player whom this device may act for."""
    seat = table.evening.seat_of(typed)
    _check_plays_for(table, device, seat.name)
    if seat.gone:
        raise Refused(f"{seat.name} has left.")
    return seat.name


def _device_of(table: Table, typed: str) -> str:
    device = table.places[_held(table, table.host, typed)].device
    if device is None:
        raise Refused("That seat is a bot's.")
    return device


def _names_not_free_for_bots(table: Table) -> list[str]:
    return [seat.name for seat in table.evening.seats if not (seat.bot and seat.gone)]


def _sit(table: Table, device: str | None, typed: str) -> Change:
    by_host = device in (None, table.host)
    if table.options.locked and not by_host:
        raise Refused("The table is locked. Ask the host to let you in.")
    change = Change.by(lcr.Join(typed, bot=device is None), table)
    name = change.table.evening.seat_of(typed).name
    if old := table.places.get(name):
        # The name comes with its account, so it is not for anyone to pick up.
        if old.device != device and not by_host:
            raise Refused(f"{name} has played here already. Pick another name, or ask the host.")
        look = old.look
    elif len(table.places) + len(table.barred) >= MAX_NAMES:
        raise Refused(f"A table remembers at most {MAX_NAMES} names. Open a new one.")
    else:
        taken = {place.look for place in table.places.values()}
        look = next(look for look in count() if look not in taken)
    return replace(change, table=change.table.place(name, Place(device, look)))


def _leave(table: Table, leavers: list[str]) -> Change:
    events: tuple[lcr.Event, ...] = ()
    for name in leavers:
        table, left = table.play(lcr.Leave(name))
        table = table.place(name, replace(table.places[name], auto=True))
        events += left
    return Change(_forget_unseated(table), events)


def _rematch(table: Table) -> Change:
    if not table.evening.over:
        raise Refused("End this evening first.")
    closed = replace(table.evening, undoable=())
    table, events = (table, ()) if table.settled else table.play(lcr.Settle())
    seats = tuple(seat for seat in table.evening.seats if not seat.gone)
    evening = lcr.Evening(table.evening.terms, seats)
    table = replace(table, evening=evening, step=table.step + 1, books=table.books + 1, roll=None)
    table = replace(table, dealt=table.version + 1)
    return Change(_forget_unseated(table), events, closed=closed)


def _forget_unseated(table: Table) -> Table:
    return replace(
        table, places={seat.name: table.places[seat.name] for seat in table.evening.seats}
    )
