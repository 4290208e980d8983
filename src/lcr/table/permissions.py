"""Who may do what at a table, and the action that each request becomes. It does no I/O."""

from random import Random
from typing import Any, assert_never

from msgspec.structs import asdict

import lcr
from lcr.catalogue import ENGLISH, Language
from lcr.game import names
from lcr.table import actions, books, people, requests
from lcr.table.actions import Action
from lcr.table.errors import Refused
from lcr.table.rights import (
    Presence,
    check_current,
    check_host,
    check_moves_for,
    device_holding,
    may_take_over,
    seated,
)
from lcr.table.state import Table

MAX_CHANGES = 1_000_000

_CHANGING_WHO_PAYS = requests.Leave | lcr.SharePurse | lcr.StopPaying


def decide(
    table: Table,
    by: str,
    request: requests.ChangeRequest,
    presence: Presence,
    luck: Random,
    say: Language = ENGLISH,
) -> Action:
    """The action that grants the request of the device `by`. Raises `Refused` if it may not ask.

    `say` is the language of whoever typed the request.
    """
    if isinstance(request, actions.Reclaim):  # its key has been checked, and it lifts a bar
        return request
    if by in table.barred:
        raise Refused("table.barred")
    if isinstance(request, requests.GuestRequest):
        action = _for_anyone(table, by, request, presence, luck)
    elif isinstance(request, requests.TimeIsUp):
        check_current((request.step, request.wait), (table.step, table.wait))
        action = lcr.Roll(table.thrown) if table.thrown else lcr.auto_move(table.evening, luck)
    else:
        check_host(table, by)
        action = _for_the_host(table, request, presence, luck, say)
    if table.version >= MAX_CHANGES and not _is_allowed_when_full(table, action):
        raise Refused("table.history_full")
    return action


def _for_anyone(
    table: Table, device: str, request: requests.GuestRequest, presence: Presence, luck: Random
) -> Action:
    terms = table.evening.terms
    if terms.score_only and terms.stake and isinstance(request, _CHANGING_WHO_PAYS):
        # The table cannot see a round in play. A guest could leave one just before losing it, or
        # change a purse so that a mistaken win could not be undone.
        check_host(table, device)
    match request:
        case requests.Roll():
            round = _turn(table, device, request.step)
            if table.evening.terms.real_dice != (request.faces is not None):
                raise Refused("table.faces")
            if request.faces is None:
                return _throw(table, device, round, luck)
            return lcr.read_dice(request.faces, table.options.numbering, wild=round.rules.wild)
        case requests.Take():
            _turn(table, device, request.step)
            return lcr.Take(request.target)
        case requests.Undo():
            check_current(request.step, table.step)
            if table.evening.terms.score_only:
                check_host(table, device)
            elif undoable := table.evening.undoable:
                check_moves_for(table, device, undoable[-1].undone.player)
            return lcr.Undo()
        case requests.Sit():
            return people.sit(table, device, request)
        case requests.Leave():
            return books.leave(table, device, request)
        case requests.Rename():
            return people.rename(table, device, request)
        case actions.SetLook():
            name = seated(table, device, request.name)
            for other, place in table.places.items():
                if other != name and place.look == request.look:
                    raise Refused("table.look_taken", player=other)
            return actions.SetLook(name, request.look)
        case lcr.SharePurse():
            return books.share_purse(table, device, request)
        case lcr.StopPaying():
            return books.stop_paying(table, device, request)
        case actions.Autoplay():
            return actions.Autoplay(seated(table, device, request.name), request.on)
        case actions.PassOwn():
            return actions.PassOwn(seated(table, device, request.name), request.on)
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
    table: Table, request: requests.HostRequest, presence: Presence, luck: Random, say: Language
) -> Action:
    match request:
        case requests.Deal():
            check_current(request.step, table.step)
            first = table.picked if request.first is None else request.first
            if first is None and not table.evening.playing:
                return lcr.auto_move(table.evening, luck)
            return lcr.Deal(first)
        case requests.Win():
            check_current(request.step, table.step)
            return lcr.Win(request.player)
        case actions.SetFirst():
            return actions.SetFirst(None if request.name is None else _starter(table, request.name))
        case requests.SitAll():
            return people.sit_all(table, request, say)
        case lcr.Merge():
            return people.merge(table, request)
        case requests.Void():
            check_current(request.dealt, table.dealt)
            return lcr.Void()
        case requests.End():
            check_current(request.dealt, table.dealt)
            return lcr.End()
        case requests.Settle():
            check_current(request.books, table.books)
            return lcr.Settle(request.name)
        case requests.Pay():
            return books.pay(table, request)
        case requests.Forgive():
            return books.forgive(table, request)
        case requests.Rematch():
            check_current(request.books, table.books)
            return lcr.Rematch()
        case requests.AddBot():
            return people.add_bot(table, say)
        case requests.DoubleUp():
            return people.double_up(table)
        case requests.Remove():
            device = device_holding(table, seated(table, table.host, request.name))
            if request.void is not None:
                check_current(request.void, table.dealt)
            return people.remove(table, device, void=request.void is not None)
        case requests.Block():
            return people.remove(table, request.device, void=False)
        case requests.Accept():
            return people.accept(table, request, presence)
        case requests.Appoint():
            device = device_holding(table, seated(table, table.host, request.name))
            if device not in presence.devices:
                raise Refused("table.player_away")
            return actions.Appoint(device)
        case requests.SetTerms():
            stake = books.read_stake(table, request.stake, say)
            terms: dict[str, Any] = asdict(request) | {"stake": stake}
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
    paying = (
        isinstance(action, actions.PayAll) and table.version < MAX_CHANGES + 10 * people.MAX_NAMES
    )
    return paying or isinstance(action, lcr.End | lcr.Settle | actions.Delete)


def _turn(table: Table, device: str, step: int) -> lcr.Round:
    check_current(step, table.step)
    if (round := table.evening.playing) is None:
        raise Refused("move.no_round")
    check_moves_for(table, device, round.player)
    return round


def _throw(table: Table, device: str, round: lcr.Round, luck: Random) -> Action:
    """Throw the dice, or play those that lie thrown. So passing by hand never changes a roll."""
    if table.thrown:
        return lcr.Roll(table.thrown)
    roll, place = lcr.throw(round, luck), table.places[round.player]
    by_hand = place.passes_own and place.device == device and not table.plays_itself(round.player)
    return actions.Throw(roll.faces) if by_hand and roll.faces.strip(".W") else roll


def _starter(table: Table, typed: str) -> str:
    if table.evening.playing:
        raise Refused("move.finish_first")
    if name := names.find(typed, table.evening.next_players):
        return name
    raise Refused("name.cannot_start", name=typed)
