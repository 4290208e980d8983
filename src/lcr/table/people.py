"""Decides the requests about who somebody is: sitting down, a new name, a claim and a merge."""

from collections.abc import Sequence

from msgspec.structs import replace

import lcr
from lcr.catalogue import Language
from lcr.game import names
from lcr.table import actions, requests
from lcr.table.actions import Action
from lcr.table.applying import apply
from lcr.table.errors import Answer, Question, Refused, Stale
from lcr.table.replies import Claim
from lcr.table.rights import (
    Presence,
    check_others_money_stays,
    device_holding,
    may_sit,
    seated,
    speaks_for,
)
from lcr.table.state import Table
from lcr.words.amounts import commas
from lcr.words.name_lists import Unclear, read_names

MAX_NAMES = 300
"""The most seats and barred devices that a table remembers, counting players who have left."""


def sit(table: Table, device: str, request: requests.Sit) -> Action:
    if not may_sit(table, device):
        raise Refused("table.locked")
    known = table.known_as(request.name)
    if known in table.evening.players and table.places[known].device not in (device, None):
        thats_me = Answer("page.thats_me", {}, requests.Claim(known))
        raise Question("name.taken", "ask.is_that_you", [thats_me], name=known)
    (name,) = _sitting(table, [request.name])
    # A leaver's seat comes with their money, so another device needs the host's approval for it.
    is_anothers = name in table.places and not speaks_for(table, device, name)
    if is_anothers or (table.known_as(name) and not request.returning):
        yes = requests.Claim(name, sit=True) if is_anothers else replace(request, returning=True)
        raise _is_it_them([name], yes)
    return actions.Sit(name, device)


def sit_all(table: Table, request: requests.SitAll, say: Language) -> Action:
    try:
        listed = read_names(request.names, say) if isinstance(request.names, str) else request.names
    except Unclear as unclear:
        raise _which_names(unclear, request) from None
    sitting = _sitting(table, listed or [""])  # an empty list is refused as an empty name
    if (known := [name for name in sitting if table.known_as(name)]) and not request.returning:
        raise _is_it_them(known, replace(request, returning=True))
    return actions.SitAll(sitting, table.host)


def add_bot(table: Table, say: Language) -> Action:
    """A bot that has left can come back, and keeps its record. No bot gets a person's name."""
    past = (each.name for each in table.all_time.people.values() if not each.bot)
    taken = [*past, *(seat.name for seat in table.evening.seats if not (seat.bot and seat.gone))]
    (name,) = _sitting(table, [names.bot_name(taken, say)], bot=True)
    return actions.Sit(name, None)


def double_up(table: Table) -> Action:
    """Two people get a second seat each, which makes enough players for a round."""
    evening = table.evening
    if not evening.players_missing:  # an earlier tap, a bot or a third person has filled the table
        raise Stale("table.stale")
    if len(evening.players) != 2 or evening.has_bots:
        raise Refused("table.two_people_only")
    if evening.playing or evening.over:
        raise Refused("move.evening_over" if evening.over else "move.finish_first")
    seconds = names.second_names(evening.players, table.known_names)
    _sitting(table, [*seconds.values()])
    return actions.DoubleUp(seconds)


def rename(table: Table, device: str, request: requests.Rename) -> Action:
    """A name from the table's past is given only to that person, whose records are then added."""
    name, new = seated(table, device, request.name), names.tidy(request.new)
    known = table.known_as(new)
    if known is None or known == name or known in table.evening.players:
        return lcr.Rename(name, new)
    try:
        apply(table, merge := lcr.Merge(name, known), at=0)
    except lcr.IllegalMove:  # they cannot be the same person, so there is nothing to ask
        raise Refused("table.name_has_played", players=known, count=1) from None
    if known in table.places and not speaks_for(table, device, known):
        raise _is_it_them([known], requests.Claim(known, was=name))
    if not request.returning:
        raise _is_it_them([known], replace(request, returning=True))
    check_others_money_stays(table, device, merge)
    return merge


def merge(table: Table, request: lcr.Merge) -> Action:
    def known(typed: str) -> str:
        if name := table.known_as(typed):
            return name
        raise lcr.BadName("name.unknown", name=typed)

    return lcr.Merge(known(request.name), known(request.into))


def claim(table: Table, device: str, request: requests.Claim, presence: Presence) -> Claim:
    """This device's claim on a seat, for the host to grant. Raises `Refused` if it may not ask."""
    if device in table.barred:
        raise Refused("table.barred")
    name = table.evening.seat_of(request.name or "").name
    was = None if request.was is None else seated(table, device, request.was)
    if was:
        if name in table.evening.players:
            raise lcr.BadName("name.taken", name=name)
        apply(table, lcr.Merge(was, name), at=0)  # this raises if the two cannot be one person
    sits = request.sit and name not in table.evening.players
    wanted = Claim(device, name, sits, was, table.seats_of(device))
    if device_holding(table, name) == device and not (wanted.sit or was):
        raise Refused("table.yours_already", player=name)
    # If two devices claimed one seat, the host could not tell which of them is the player's.
    others = (each.name for each in presence.waiting if each.device != device)
    if device != table.host and name in others:
        raise Refused("table.claimed_already", player=name)
    return wanted


def accept(table: Table, request: requests.Accept, presence: Presence) -> Action:
    wanted = presence.claims.get(request.device)
    if not wanted or wanted.name != request.name:
        raise Stale("table.claim_withdrawn")
    if wanted.was:
        return lcr.Merge(wanted.was, wanted.name)
    if not wanted.sit:
        return actions.MoveSeat(wanted.name, request.device)
    _sitting(table, [wanted.name])
    return actions.Sit(wanted.name, request.device)


def remove(table: Table, device: str, void: bool) -> Action:
    if device in (table.host, table.owner):
        raise Refused("table.remove_host")
    if device in table.barred:
        raise Stale("table.stale")
    if not table.seats_of(device) and len(table.barred) >= MAX_NAMES:
        raise Refused("table.too_many_names", most=MAX_NAMES)
    return actions.RemoveDevice(device, void)


def _which_names(unclear: Unclear, request: requests.SitAll) -> Question:
    answers = [
        Answer(
            "ask.these_names",
            {"count": len(reading), "players": unclear.brief(reading)},
            replace(request, names=reading),
        )
        for reading in unclear.readings
    ]
    return Question(unclear.reason, "ask.which_names", answers, **unclear.facts)


def _is_it_them(known: list[str], yes: requests.Request) -> Question:
    facts = {"players": commas(known), "count": len(known)}
    answer = Answer("ask.same_person_yes", facts, yes)
    return Question("table.name_has_played", "ask.same_person", [answer], **facts)


def _sitting(table: Table, typed: Sequence[str], bot: bool = False) -> tuple[str, ...]:
    """The typed names as the table spells them. Raises a `GameError` unless all can sit here."""
    joined = table.evening.replay(lcr.Join(each, bot) for each in typed)
    sitting = [table.known_as(name) or name for name in map(names.tidy, typed)]
    for name in sitting:
        if table.is_a_bot(name) and not bot:
            raise lcr.BadName("name.taken", name=name)
    has_room = len(joined.seats) + len(table.barred) <= MAX_NAMES
    if not (has_room or table.places.keys() >= {*sitting}):
        raise Refused("table.too_many_names", most=MAX_NAMES)
    return tuple(sitting)
