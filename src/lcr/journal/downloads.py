"""A table's downloads. Each is streamed, since a history can be long."""

from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import UTC, datetime
from decimal import Decimal
from itertools import chain

import msgspec
from msgspec.structs import replace

import lcr
from lcr.catalogue import Language
from lcr.game.renaming import renamed
from lcr.journal import history, spreadsheet, table_file
from lcr.money.amounts import Amount, Money, add_up, size_of, sizes_of, unit_of
from lcr.table.changes import Entry
from lcr.table.state import Table
from lcr.words.amounts import payment_in_words

Pages = AsyncIterator[list[Entry]]
Row = dict[str, object]
Told = tuple[str, lcr.Payment]
"""A payment, and the catalogue's key for the sentence about it."""
Said = dict[tuple[str, str | None], list[str]]
"""Sentences about payments, by payer and unit."""

# A spreadsheet that is set to decimal commas reads 0.25 as text, so each amount is also in cents.
_LEDGER = (
    *("evening", "name", "wins", "net_chips", "net", "due", "to_pay", "unit", "purse"),
    *("brought_forward", "paid", "carried_forward", "payments", "net_cents", "due_cents"),
    *("brought_forward_cents", "paid_cents", "carried_forward_cents"),
    *("taken_over", "forgiven", "taken_over_cents", "forgiven_cents"),
)
_ROLLS = (
    *("time", "round", "event", "player", "faces", "pot", "story"),
    *("evening", "to", "amount", "unit", "recorded_by", "amount_cents"),
)


async def ledger_csv(table: Table, pages: Pages, say: Language) -> AsyncIterator[bytes]:
    """Each evening's accounts, under the names that its players have now."""
    yield spreadsheet.headings(_LEDGER)
    booked: list[lcr.Event] = []
    async for entries in pages:
        for entry in entries:
            for event in entry.events:
                if isinstance(event, lcr.Renamed | lcr.Merged) or _recorded(event):
                    booked.append(event)
            if closed := entry.closed:
                made, booked = _under_last_names(booked), []
                now = {name: table.all_time.name_of(n) for name, n in closed.people.items()}
                evening = closed.evening
                if any(old != new for old, new in now.items()):
                    evening, made = renamed(evening, now), [renamed(each, now) for each in made]
                    evening = replace(evening, ledger=evening.ledger.combined())
                rows = _accounts(closed.number, evening, _said(made, say), to_pay=None)
                yield spreadsheet.rows(_LEDGER, rows)
    evening, number = table.evening, table.all_time.evenings + 1
    to_pay = _said((("money.pays", each) for each in evening.ledger.payments), say)
    made = _under_last_names(booked)
    yield spreadsheet.rows(_LEDGER, _accounts(number, evening, _said(made, say), to_pay))


def _under_last_names(events: list[lcr.Event]) -> list[Told]:
    """The payments in these events, under the names that people have after the last of them."""
    last: dict[str, str] = {}
    made: list[Told] = []
    for event in reversed(events):
        if isinstance(event, lcr.Renamed | lcr.Merged):
            last[event.was] = last.get(event.player, event.player)
        made += (renamed(each, last) for each in reversed(_recorded(event)))
    return made[::-1]


def _recorded(event: lcr.Event) -> tuple[Told, ...]:
    """The payments that an event makes, forgives or reverses."""
    match event:
        case lcr.Settled():
            return tuple(("event.paid", each) for each in event.payments)
        case lcr.Forgiven():
            return (("event.forgiven", event.payment),)
        case lcr.Reversed():
            return (("event.unforgiven" if event.forgiven else "event.reversed", event.payment),)
    return ()


def _said(told: Iterable[Told], say: Language) -> Said:
    said: Said = {}
    for key, each in told:
        route = each.payer, unit_of(each.amount)
        if each.payer != each.payee:  # two names can turn out to be one person
            said.setdefault(route, []).append(payment_in_words(key, each, say))
    return said


def _accounts(number: int, evening: lcr.Evening, made: Said, to_pay: Said | None) -> Iterator[Row]:
    """One evening's rows of the ledger, with a row for each player and unit.

    `made` has the payments that were recorded. `to_pay` has those that are still due, and is None
    for an earlier evening, since its debts have been carried forward to the next.
    """
    ledger = evening.ledger
    balances = {
        "net": ledger.nets,
        "brought_forward": ledger.tab,
        "taken_over": add_up(ledger.taken_over(rounds=not ledger.cash)),
        "paid": ledger.paid,
        "forgiven": ledger.forgiven,
        "due": ledger.dues,
    }
    columns = {column: sizes_of(each) for column, each in balances.items()}
    # Someone can have a payment to make and yet no balance, if they only pass money on.
    spoken_of = made | (to_pay or {})
    accounts = {account.name: account for account in evening.standings}
    listed = {*accounts}
    for name, _ in chain(*columns.values(), spoken_of):
        accounts.setdefault(name, lcr.Account(name))
    units = ledger.units
    units += _others(made, units)
    for unit in units:
        for name, account in accounts.items():
            key, tonight = (name, unit_of(unit)), unit_of(unit) == unit_of(units[0])
            sizes = {column: each.get(key, 0) for column, each in columns.items()}
            if not ((tonight and name in listed) or any(sizes.values()) or key in spoken_of):
                continue
            sizes["carried_forward"] = sizes["due"] * (to_pay is None and isinstance(unit, Money))
            sizes["due"] *= to_pay is not None
            yield {
                "evening": number,
                "name": name,
                "wins": account.wins * tonight,
                "net_chips": account.net * tonight,
                "purse": ledger.purse_of(name),
                "to_pay": " ".join((to_pay or {}).get(key, [])),
                "payments": " ".join(made.get(key, [])),
            } | _amounts(unit, **sizes)


def _others(made: Said, units: list[Amount]) -> list[Amount]:
    """The units that payments were `made` in, but in which no balance is left in the ledger."""
    missing = {unit for _, unit in made} - {*map(unit_of, units)}
    return [0 if unit is None else Money(0, unit) for unit in sorted(missing, key=str)]


def _amounts(unit: Amount, **sizes: int) -> Row:
    """The columns for these amounts, and for their unit."""
    if not isinstance(unit, Money):
        return {"unit": "chips", **sizes}
    # An amount such as 75c is written as 0.75, so its unit must be "100 cent" and not "c".
    row: Row = {"unit": unit.unit if unit.in_cents else unit.sign}
    for column, cents in sizes.items():
        row |= {column: Decimal(replace(unit, cents=cents).decimal), f"{column}_cents": cents}
    return row


async def rolls_csv(table: Table, pages: Pages, say: Language) -> AsyncIterator[bytes]:
    """A row for each event. An event between rounds has the number of the round before, or 1."""
    yield spreadsheet.headings(_ROLLS)
    evening, round = 1, 1
    async for entries in pages:
        rows: list[Row] = []
        for entry in entries:
            when = {"time": _time(entry), "evening": evening, "round": round}
            if entry.notice:
                said = {"story": history.notice(entry, say), "recorded_by": entry.by_name}
                rows.append(when | said | {"event": entry.notice.kind})
            for event in entry.events:
                if isinstance(event, lcr.Dealt):
                    when["round"] = round = event.number
                rows += (when | row for row in _happening(entry, event, say))
            if entry.closed:
                evening, round = evening + 1, 1
        yield spreadsheet.rows(_ROLLS, rows)


def _happening(entry: Entry, event: lcr.Event, say: Language) -> Iterator[Row]:
    """One row for an event, or for each of its payments."""
    row: Row = {"event": event.__struct_config__.tag}
    for key, each in (payments := _recorded(event)):
        money = {"to": each.payee} | _amounts(each.amount, amount=size_of(each.amount))
        story = payment_in_words(key, each, say)
        yield row | money | {"player": each.payer, "story": story, "recorded_by": entry.by_name}
    if payments:
        return
    match event:
        case lcr.Rolled():
            row |= {"faces": event.faces, "pot": event.pot}
        case lcr.RoundOver():
            row |= {"player": event.winner, "pot": event.prize}
        case lcr.EveningOver():
            row |= {"player": event.champion}
    story = lcr.narrate([event], say, entry.stake)
    yield {"player": getattr(event, "player", None), "story": story} | row


async def evening_json(table: Table, pages: Pages, say: Language) -> AsyncIterator[bytes]:
    """One JSON object. Its brackets are written by hand, so that the log can be streamed."""
    encode, comma = msgspec.json.encode, b""
    yield encode({"name": table.name} | _outcome(table.evening))[:-1] + b',"log":['
    async for entries in pages:
        lines = [
            {"time": _time(entry), "events": entry.events, "by": entry.by_name}
            | ({"notice": entry.notice} if entry.notice else {})
            | ({"closed": _outcome(entry.closed.evening)} if entry.closed else {})
            for entry in entries
        ]
        yield comma + encode(lines)[1:-1]
        comma = b","
    yield b"]}"


def _outcome(evening: lcr.Evening) -> Row:
    ledger = evening.ledger
    return {
        "terms": evening.terms,
        "champion": evening.champion,
        "ledger": evening.standings,
        "purses": ledger.holders,
        "tab": ledger.tab,
        "paid": ledger.paid,
        "forgiven": ledger.forgiven,
        "dues": ledger.dues,
        "payments": ledger.payments,
    }


def _time(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.at, UTC)


DOWNLOADS = {
    "ledger.csv": ("text/csv", ledger_csv),
    "rolls.csv": ("text/csv", rolls_csv),
    "evening.json": ("application/json", evening_json),
    "table.lcr": ("application/octet-stream", table_file.save),
}
