"""Checks that a table from outside, such as a stranger's file, is one that play could produce.

The game trusts its own states. So everything that it relies on without looking is checked here:
that chips and money add up, that every name has a seat, and that nothing is large enough to stall
a server. Each check raises a `ValueError` that says what is wrong.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from random import Random

from msgspec import Struct
from msgspec.structs import astuple

import lcr
from lcr.catalogue import ENGLISH
from lcr.game.events import Events
from lcr.game.names import MAX_NAME
from lcr.game.rules import MAX_PLAYERS
from lcr.game.undo import MAX_UNDO
from lcr.money.amounts import Balance, sizes_of
from lcr.money.ledger import Ledger
from lcr.table import views
from lcr.table.applying import apply
from lcr.table.changes import Entry
from lcr.table.people import MAX_NAMES
from lcr.table.state import Table

MAX_ITEMS = 2000
"""The most items in any one list of a table, such as the people in its all-time record."""
MAX_PARTS = 200_000
"""The most names, numbers and lists in a table."""
MAX_UNITS = 50
MAX_SEATS_DEALT = 1_000_000
"""The most that an evening's rounds may add up to, when each counts once for every player."""
MAX_BOOKED = 50_000
"""The most payments and changes of name in one evening."""
MAX_CARRIED = 10**9
LAST_SECOND = 2**32
"""The latest time that is accepted, in seconds since 1970. It falls in the year 2106."""


class EveningSize:
    """Limits how much a history's evenings hold, because awards and downloads keep it in memory."""

    def __init__(self) -> None:
        self._seats = self._booked = self._players = 0

    def count(self, entry: Entry) -> None:
        if entry.closed:
            self._seats = self._booked = 0
        for event in entry.events:
            if isinstance(event, lcr.Dealt):
                self._players = len(event.players)
            elif isinstance(event, lcr.RoundOver):
                self._seats += self._players
            elif isinstance(event, lcr.Settled):
                self._booked += len(event.payments)
            elif isinstance(event, lcr.Forgiven | lcr.Reversed | lcr.Renamed | lcr.Merged):
                self._booked += 1
        require(self._seats <= MAX_SEATS_DEALT and self._booked <= MAX_BOOKED, "it is too long")


def check_events(events: Events) -> None:
    """Check the sizes of one move's events."""
    require(len(events) <= MAX_ITEMS, "a move has too many events")
    require(sum(isinstance(each, lcr.RoundOver) for each in events) <= 1, "a round ends twice")
    for event in events:
        if isinstance(event, lcr.Dealt):
            require(len(event.players) <= MAX_PLAYERS, "a round has too many players")
        elif isinstance(event, lcr.Rolled | lcr.Took | lcr.TookPot | lcr.RoundOver):
            require(len(event.chips) <= MAX_PLAYERS, "a round has too many players")
        elif isinstance(event, lcr.Settled | lcr.TabCarried | lcr.EveningOver):
            require(len(event.payments) <= MAX_ITEMS, "there are too many payments")


def check_table(table: Table) -> None:
    _check_sizes(table)
    check_evening(evening := table.evening)
    seats, places, all_time = evening.seats, table.places, table.all_time
    require(places.keys() == {seat.name for seat in seats}, "a seat has no place")
    require(all(s.bot == (places[s.name].device is None) for s in seats), "a bot has a device")
    require(all(0 <= place.look < 1000 for place in places.values()), "a look does not exist")
    require(0 <= table.dealt <= table.version, "the deal is out of order")
    require(min(table.step, table.books, all_time.evenings) >= 0, "a count is negative")
    require(0 <= (table.began or 0) < LAST_SECOND, "the evening began at no real time")
    numbers = sorted([*all_time.people, *all_time.merged])
    require(numbers == [*range(len(numbers))], "the record has a gap")
    known = {place.person for place in places.values()} | {*all_time.merged.values()}
    require(known <= {None, *all_time.people}, "somebody is missing from the record")
    _try_out(table)


def check_evening(evening: lcr.Evening) -> None:
    _check_sizes(evening)
    seated = {seat.name for seat in evening.seats}
    require(len(seated) == len(evening.seats) <= MAX_NAMES, "the seats are not all different")
    require(all(0 < len(name) <= MAX_NAME for name in seated), "a name has an impossible length")
    require(evening.ledger.stake == evening.terms.stake, "there are two stakes")
    _check_ledger(evening.ledger, seated)
    if evening.round:
        _check_round(evening.round, evening.ledger, seated)
    require(not (evening.terms.score_only and evening.playing), "a scored round is being played")
    require(evening.starter in {None, *seated}, "the starter has no seat")
    scored = sum(bool(moment.scores) for moment in evening.undoable)
    # The loop below checks a whole ledger for each score that can be undone, so this bounds it.
    is_small_enough = scored * _balances_in(evening.ledger) <= 10 * MAX_ITEMS
    require(len(evening.undoable) <= MAX_UNDO and is_small_enough, "too much can be undone")
    ledger = evening.ledger
    for moment in reversed(evening.undoable):
        if moment.scores:
            _check_ledger(ledger := moment.restore(ledger), seated)
        if moment.round:
            _check_round(moment.round, ledger, seated)
        if evening.terms.score_only:
            require(moment.winner in seated and moment.scores, "a win cannot be undone")
            require(moment.round is None or moment.round.over, "a win came in mid-round")
        else:
            require(moment.round and moment.starter and moment.winner is None, "nobody rolled")
        require(moment.starter in {None, *seated}, "the starter has no seat")


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _check_sizes(whole: Struct) -> None:
    unvisited: list[object] = [whole]
    for _ in range(MAX_PARTS):
        if not unvisited:
            return
        value = unvisited.pop()
        if isinstance(value, Struct):
            unvisited += astuple(value)
        elif isinstance(value, dict | tuple | frozenset):
            require(len(value) <= MAX_ITEMS, "a list is too long")
            unvisited += value.values() if isinstance(value, dict) else value
    raise ValueError("it has too many parts")


def _check_round(round: lcr.Round, ledger: Ledger, seated: set[str]) -> None:
    players, chips = round.players, round.chips
    lcr.Round.deal_to_seated(players, round.rules, None, round.carried)  # this checks the limits
    require(len({*players} & seated) == len(players) == len(chips), "a player has no seat")
    require(min(*chips, round.pot, round.rolls, round.turns) >= 0, "a count is negative")
    require(sum(chips) + round.pot == round.rules.chips * len(players), "chips are missing")
    require(round.carried < MAX_CARRIED, "too many chips are carried")
    require(round.over or round.carried == ledger.carried, "nobody has paid the carried pot")
    require(0 <= round.seat < len(players) and round.winner in {None, *players}, "nobody is there")
    require(0 <= round.wilds <= 3 * round.rules.wild, "those wilds cannot have been rolled")
    require(round.over or round.dice or round.wilds, "the roller has no chips")
    require(round.over or round.targets or round.task == "keep", "nobody else has chips")


def _check_ledger(ledger: Ledger, seated: Collection[str]) -> None:
    require(_balances_in(ledger) <= MAX_ITEMS, "the ledger is too large")
    named = {account.name for account in ledger.accounts}
    require(len(named) == len(ledger.accounts), "an account is there twice")
    pairs = {(purse.player, purse.holder) for purse in ledger.purses}
    require(len(pairs) == len(ledger.purses) <= MAX_NAMES, "a purse is there twice")
    require(ledger.names.issubset(seated), "the ledger names somebody who has no seat")
    require(len(ledger.lineups) <= MAX_NAMES and len(ledger.units) <= MAX_UNITS, "it is too varied")
    counts = (count for each in ledger.accounts for count in (each.wins, each.carried, each.rounds))
    require(min(ledger.played, ledger.recorded, *counts) >= 0, "a count is negative")
    require(ledger.carried < MAX_CARRIED, "too many chips are carried")
    for balances in ledger.nets, ledger.tab, ledger.paid, ledger.forgiven:
        require(_sums_to_zero(balances), "money has come from nowhere")
    paying = (balance for payment in ledger.listed for balance in payment.balances)
    left = sizes_of((*ledger.dues, *paying)).values()
    require(not (ledger.listed and any(left)), "the payments do not settle the debts")


def _balances_in(ledger: Ledger) -> int:
    lists = ledger.accounts, ledger.tab, ledger.paid, ledger.forgiven, ledger.listed
    return sum(map(len, lists)) + sum(1 + len(purse.dues) for purse in ledger.purses)


def _sums_to_zero(balances: Iterable[Balance]) -> bool:
    sums = Counter[str | None]()
    for (_, unit), size in sizes_of(balances).items():
        sums[unit] += size
    return not any(sums.values())


def _try_out(table: Table) -> None:
    """Show the table, and play it on into its next evening, in case the checks missed anything."""
    views.update(table, (), None, True, ENGLISH)
    if table.thrown:
        apply(table, lcr.Roll(table.thrown), at=0)
    if table.evening.playing:
        apply(table, lcr.auto_move(table.evening, Random(0)), at=0)
    ended = table if table.evening.over else apply(table, lcr.End(), at=0)[0]
    apply(ended, lcr.Rematch(), at=0)
