"""An evening to take home, as CSV or JSON. Each is streamed, since a history can be long."""

import codecs
import csv
import io
import re
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import UTC, datetime
from decimal import Decimal

import msgspec

from lcr import Dealt, Evening, EveningOver, Rolled, narrate
from lcr.catalogue import Language
from lcr.table.changes import Entry
from lcr.table.state import Table
from lcr.words.amounts import settling_up

Pages = AsyncIterator[list[Entry]]

# Where a spreadsheet would see a formula, a number, a date or a truth value. Some split at ";".
_NOT_TEXT = re.compile(r"^(?=[\W\d]|(?i:true|false)$|\w+\W*\d+$)|(?<=;)(?=\s*[-=+@])")


async def ledger_csv(table: Table, pages: Pages, say: Language) -> AsyncIterator[bytes]:
    headings = ["evening", "name", "wins", "net_chips", "net", "due", "to_pay"]
    yield codecs.BOM_UTF8 + _csv([headings])  # without the mark, Excel guesses another encoding
    number = 1
    async for entries in pages:
        for evening in filter(None, (entry.closed for entry in entries)):
            yield _csv(_standings(number, evening, say))
            number += 1
    yield _csv(_standings(number, table.evening, say))


def _standings(number: int, evening: Evening, say: Language) -> Iterator[list[object]]:
    payments, stake = evening.ledger.payments, evening.terms.stake
    for account in evening.standings:
        owed = [payment for payment in payments if payment.payer == account.name]
        net, due = (Decimal(stake.amount(n)) if stake else n for n in (account.net, account.due))
        to_pay = " ".join(settling_up(owed, stake, say)) if owed else ""
        yield [number, account.name, account.wins, account.net, net, due, to_pay]


async def rolls_csv(table: Table, pages: Pages, say: Language) -> AsyncIterator[bytes]:
    yield codecs.BOM_UTF8 + _csv([["time", "round", "event", "player", "faces", "pot", "story"]])
    number: int | None = None
    async for entries in pages:
        rows = []
        for entry in entries:
            for event in entry.events:
                number = event.number if isinstance(event, Dealt) else number
                faces, pot = (event.faces, event.pot) if isinstance(event, Rolled) else ("", "")
                kind, player = event.__struct_config__.tag, getattr(event, "player", "")
                story = narrate([event], say)
                rows.append([_time(entry), number, kind, player, faces, pot, story])
                number = None if isinstance(event, EveningOver) else number
        yield _csv(rows)


async def evening_json(table: Table, pages: Pages, say: Language) -> AsyncIterator[bytes]:
    encode, comma = msgspec.json.encode, b""
    yield encode(_outcome(table.evening))[:-1] + b',"log":['
    async for entries in pages:
        lines = [
            {"time": _time(entry), "events": entry.events}
            | ({"closed": _outcome(entry.closed)} if entry.closed else {})
            for entry in entries
        ]
        yield comma + encode(lines)[1:-1]
        comma = b","
    yield b"]}"


def _outcome(evening: Evening) -> dict[str, object]:
    return {
        "terms": evening.terms,
        "champion": evening.champion,
        "ledger": evening.standings,
        "payments": evening.ledger.payments,
    }


def _time(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.at, UTC)


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def _as_text(cell: object) -> object:
    return _NOT_TEXT.sub("'", cell) if isinstance(cell, str) else cell


DOWNLOADS = {
    "ledger.csv": ("text/csv", ledger_csv),
    "rolls.csv": ("text/csv", rolls_csv),
    "evening.json": ("application/json", evening_json),
}
