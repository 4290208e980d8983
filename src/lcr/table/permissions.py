"""Who may do what at a table, and the action that each request becomes. It does no I/O."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import asdict

import lcr
from lcr.game import names
from lcr.table import actions, requests
from lcr.table.actions import Action
from lcr.table.errors import Refused, Stale
from lcr.table.replies import Claim
from lcr.table.state import Table

MAX_NAMES = 300
"""The most seats and barred devices that a table remembers, counting players who have left."""
MAX_CHANGES = 1_000_000


class Presence(Struct, frozen=True):
    """Who is connected to a table and what they are waiting for. None of this is stored."""

    devices: Collection[str] = ()
    """The devices that are connected."""
    host_is_gone: bool = False
    """Whether the host has been disconnected for so long that a player may take over."""
    claims: Mapping[str, Claim] = {}
    """The seat that each device has asked the host for, with the oldest claim first."""


def decide(
    table: Table, by: str, request: requests.ChangeRequest, presence: Presence, luck: Random
) -> Action:
    """The action that grants the request of the device `by`. Raises `Refused` if it may not ask."""
    if isinstance(request, actions.Reclaim):  # its key has been checked, and it lifts a bar
        return request
    if by in table.barred:
        raise Refused("table.barred")
    if isinstance(request, requests.GuestRequest):
        action = _for_anyone(table, by, request, presence, luck)
    elif isinstance(request, requests.TimeIsUp):
        _check_current((request.step, request.wait), (table.step, table.wait))
        action = lcr.auto_move(table.evening, luck)
    else:
        check_host(table, by)
        action = _for_the_host(table, request, presence, luck)
    if table.version >= MAX_CHANGES and not _is_allowed_when_full(table, action):
        raise Refused("table.history_full")
    return action


def check_host(table: Table, device: str | None) -> None:
    if device != table.host:
        raise Refused("table.host_only")


def claimed(table: Table, device: str, typed: str, sit: bool, presence: Presence) -> Claim:
    """This device's claim on a seat, for the host to grant. Raises `Refused` if it may not ask."""
    if device in table.barred:
        raise Refused("table.barred")
    name = table.evening.seat_of(typed).name
    claim = Claim(device, name, sit and name not in table.evening.players)
    if _holder(table, name) == device and not claim.sit:
        raise Refused("table.yours_already", player=name)
    # If two devices claimed one seat, the host could not tell which of them is the player's.
    others = (each.name for other, each in presence.claims.items() if other != device)
    if device != table.host and name in others:
        raise Refused("table.claimed_already", player=name)
    return claim


def acting_for(table: Table, name: str) -> tuple[str | None, str]:
    """The devices that may make this player's moves: their own, and the host's."""
    return table.places[name].device, table.host


def may_sit(table: Table, device: str) -> bool:
    return device == table.host or not (table.options.locked or device in table.barred)


def may_take_over(table: Table, device: str | None, presence: Presence) -> bool:
    if device == table.host:
        return False
    return device == table.owner or (presence.host_is_gone and bool(table.seats_of(device)))


def _for_anyone(
    table: Table, device: str, request: requests.GuestRequest, presence: Presence, luck: Random
) -> Action:
    match request:
        case requests.Roll():
            round = _turn(table, device, request.step)
            if table.evening.terms.real_dice != (request.faces is not None):
                raise Refused("table.faces")
            if request.faces is None:
                return lcr.throw(round, luck)
            return lcr.read_dice(request.faces, table.options.numbering, wild=round.rules.wild)
        case requests.Take():
            _turn(table, device, request.step)
            return lcr.Take(request.target)
        case requests.Undo():
            _check_current(request.step, table.step)
            if undoable := table.evening.undoable:
                _check_acts_for(table, device, undoable[-1].round.player)
            return lcr.Undo()
        case requests.Sit():
            if not may_sit(table, device):
                raise Refused("table.locked")
            (name,) = _sitting(table, device, [request.name])
            return actions.Sit(name, device)
        case lcr.Leave():
            return lcr.Leave(_seated(table, device, request.name))
        case lcr.Rename():
            return _rename(table, _seated(table, device, request.name), names.tidy(request.new))
        case actions.SetLook():
            name = _seated(table, device, request.name)
            for other, place in table.places.items():
                if other != name and place.look == request.look:
                    raise Refused("table.look_taken", player=other)
            return actions.SetLook(name, request.look)
        case lcr.SharePurse():
            return _share_purse(table, device, request)
        case actions.Autoplay():
            return actions.Autoplay(_seated(table, device, request.name), request.on)
        case requests.TakeOver():
            if not may_take_over(table, device, presence):
                raise Refused("table.take_over_too_soon")
            return actions.Appoint(device)
        case actions.Delete():
            if device != table.owner:
                raise Refused("table.owner_only")
            return request
    assert_never(request)


def _for_the_host(
    table: Table, request: requests.HostRequest, presence: Presence, luck: Random
) -> Action:
    match request:
        case requests.Deal():
            _check_current(request.step, table.step)
            first = table.picked if request.first is None else request.first
            if first is None and not table.evening.playing:
                return lcr.auto_move(table.evening, luck)
            return lcr.Deal(first)
        case actions.SetFirst():
            return actions.SetFirst(None if request.name is None else _starter(table, request.name))
        case requests.SitAll():
            listed = names.split(request.names) or [""]  # an empty list is refused as an empty name
            return actions.SitAll(_sitting(table, table.host, listed), table.host)
        case requests.Void():
            _check_current(request.dealt, table.dealt)
            return lcr.Void()
        case requests.End():
            _check_current(request.dealt, table.dealt)
            return lcr.End()
        case requests.Settle():
            _check_current(request.books, table.books)
            return lcr.Settle(request.name)
        case requests.Pay():
            _check_current(request.recorded, table.evening.ledger.recorded)
            return actions.PayAll(tuple(_pay(table, each) for each in request.payments))
        case requests.Rematch():
            _check_current(request.books, table.books)
            return lcr.Rematch()
        case requests.AddBot():
            taken = (seat.name for seat in table.evening.seats if not (seat.bot and seat.gone))
            (name,) = _sitting(table, None, [names.bot_name(taken)])
            return actions.Sit(name, None)
        case requests.Remove():
            device = _holder(table, _seated(table, table.host, request.name))
            if device in (table.host, table.owner):
                raise Refused("table.remove_host")
            if request.void is not None:
                _check_current(request.void, table.dealt)
            return actions.RemoveDevice(device, void=request.void is not None)
        case requests.Accept():
            claim = presence.claims.get(request.device)
            if not claim or claim.name != request.name:
                raise Stale("table.claim_withdrawn")
            if not claim.sit:
                return actions.MoveSeat(claim.name, request.device)
            _sitting(table, table.host, [claim.name])
            return actions.Sit(claim.name, request.device)
        case requests.Appoint():
            device = _holder(table, _seated(table, table.host, request.name))
            if device not in presence.devices:
                raise Refused("table.player_away")
            return actions.Appoint(device)
        case requests.SetTerms():
            terms: dict[str, Any] = asdict(request) | {"stake": lcr.read_stake(request.stake)}
            return lcr.Agree(lcr.Terms(**terms))
        case actions.SetName():
            return actions.SetName(request.name.strip() and names.tidy(request.name))
        case actions.SetOptions() | lcr.Reseat() | lcr.Reverse():
            return request
    assert_never(request)


def _is_allowed_when_full(table: Table, action: Action) -> bool:
    """A table that has reached `MAX_CHANGES` can still be ended, settled and deleted.

    Single payments could go on for ever, so they have a further limit: ten for each possible name.
    """
    paying = isinstance(action, actions.PayAll) and table.version < MAX_CHANGES + 10 * MAX_NAMES
    return paying or isinstance(action, lcr.End | lcr.Settle | actions.Delete)


def _check_current(seen: object, now: object) -> None:
    if seen != now:
        raise Stale("table.stale")


def _check_acts_for(table: Table, device: str, name: str) -> None:
    if device not in acting_for(table, name):
        raise Refused("table.not_yours", player=name)


def _turn(table: Table, device: str, step: int) -> lcr.Round:
    _check_current(step, table.step)
    if (round := table.evening.playing) is None:
        raise Refused("move.no_round")
    _check_acts_for(table, device, round.player)
    return round


def _seated(table: Table, device: str, typed: str) -> str:
    """The name of a seated player whom this device may act for."""
    seat = table.evening.seat_of(typed)
    _check_acts_for(table, device, seat.name)
    if seat.gone:
        raise Refused("table.has_left", player=seat.name)
    return seat.name


def _holder(table: Table, name: str) -> str:
    """The device that holds this player's seat. Raises `Refused` for a bot, which has none."""
    if (device := table.places[name].device) is None:
        raise Refused("table.bot_seat")
    return device


def _pay(table: Table, paid: requests.Paid) -> lcr.Pay:
    amount = paid.amount
    if isinstance(amount, str):
        amount = lcr.read_amount(amount, table.evening.ledger.units)
    return lcr.Pay(paid.payer, paid.payee, amount)


def _rename(table: Table, name: str, new: str) -> lcr.Rename:
    """Refuse a name from the all-time record, since that would merge two players' totals."""
    if (other := table.all_time.known_as(new)) and other != table.all_time.known_as(name):
        raise Refused("name.taken", name=other)
    return lcr.Rename(name, new)


def _share_purse(table: Table, device: str, request: lcr.SharePurse) -> lcr.SharePurse:
    """Only a purse's holder can add a player to it. The holder or the player can end that."""
    name = table.evening.seat_of(request.name).name
    holder = None if request.holder is None else table.evening.seat_of(request.holder).name
    if holder:
        _check_acts_for(table, device, holder)
    present = table.evening.ledger.purse_of(name)
    if (not holder or present != name) and device not in acting_for(table, name):
        _check_acts_for(table, device, present)
    return lcr.SharePurse(name, holder)


def _starter(table: Table, typed: str) -> str:
    if table.evening.playing:
        raise Refused("move.finish_first")
    if name := names.find(typed, table.evening.next_players):
        return name
    raise Refused("name.cannot_start", name=typed)


def _sitting(table: Table, device: str | None, typed: list[str]) -> tuple[str, ...]:
    """The typed names as the table spells them. Raises a `GameError` unless all can sit here."""
    joined = table.evening.replay(lcr.Join(each, bot=device is None) for each in typed)
    sitting = tuple(joined.seat_of(names.tidy(each)).name for each in typed)
    known = [name for name in sitting if name in table.places]
    for name in known:
        # A leaver's name comes with their winnings, so only their device or the host may use it.
        if device and device not in acting_for(table, name):
            raise Refused("table.name_has_played", player=name)
    if len(known) < len(sitting) and len(joined.seats) + len(table.barred) > MAX_NAMES:
        raise Refused("table.too_many_names", most=MAX_NAMES)
    return sitting
