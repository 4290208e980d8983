"""The migration from format 2, which 2.0.0 wrote, to format 3.

Format 2 tagged each action and event with a `kind`, and named a payment's two sides `payer` and
`payee`. Format 3 spells them as the protocol does, and has checksums.

A migration works on plain JSON and imports none of the game's structs, so that it stays right
however those change.
"""

import sqlite3
from collections.abc import Callable
from typing import Any
from zlib import crc32

from msgspec import json

Json = dict[str, Any]

# Every other action's tag is its kind in lower case.
_RENAMED_ACTIONS = {"Hand": "moveseat", "Bar": "removedevice"}
_EVENTS = {
    "Dealt": "deal",
    "Rolled": "roll",
    "Took": "take",
    "TookPot": "take_pot",
    "RanOut": "out",
    "BackIn": "back_in",
    "RoundOver": "round",
    "Undone": "undo",
    "Voided": "void",
    "PotReturned": "pot_returned",
    "Joined": "join",
    "Left": "leave",
    "Renamed": "rename",
    "PurseShared": "purse",
    "Settled": "settle",
    "Reversed": "reverse",
    "TabCarried": "tab",
    "EveningOver": "evening",
}
_FIELDS = frozenset("""
    accounts action after all_time amount at auto barred began begun begun_to_pay books bot by
    by_name careers carried cash cents champion chips closed comma dealt device dot_to_win
    earlier ending evening evenings events faces finished first first_seated first_to gone
    holder host kept kind ledger left locked look money move name names net nets new number
    numbering odds on options order over owner pace paid payee payer payment payments places
    played player players pot purses real_dice receipts recorded right roll rolls round rounds
    rules scores seat seats sign snapshot spaced stake starter step tab taken target terms
    three_wilds timer turns undoable version void was wild wilds winner wins
""".split())  # fmt: skip  # noqa: SIM905
"""The name of every field that format 2 has."""
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade(db: sqlite3.Connection) -> None:
    # If a terminal game of 2.0.0 has the file open, the new column also stops it from adding moves.
    for table, column, convert in ("entries", "entry", _entry), ("snapshots", "snapshot", _table):
        db.execute(f"ALTER TABLE {table} ADD COLUMN checksum INTEGER")
        rows = db.execute(f"SELECT rowid, CAST({column} AS BLOB) FROM {table}")
        db.executemany(
            f"UPDATE {table} SET {column} = ?, checksum = ? WHERE rowid = ?",
            ((*_rewritten(stored, convert), rowid) for rowid, stored in rows),
        )
    db.execute("CREATE TABLE revision (number INTEGER NOT NULL)")


def _rewritten(stored: bytes, convert: Callable[[Json], None]) -> tuple[bytes, int | None]:
    """The new JSON and its checksum. Damaged JSON is kept as it is, and gets no checksum."""
    try:
        _check_fields(decoded := json.decode(stored))
        convert(decoded)
    except _DAMAGE:
        return stored, None
    encoded = json.encode(decoded)
    return encoded, crc32(encoded)


def _check_fields(value: object) -> None:
    """Raise a `ValueError` for a damaged field name, which would later be read as a default."""
    if isinstance(value, list):
        for item in value:
            _check_fields(item)
    elif isinstance(value, dict):
        for name, part in value.items():
            if name not in _FIELDS:
                raise ValueError(name)
            if name in ("places", "first_seated"):  # their keys are players and devices
                _check_fields([*part.values()])
            elif isinstance(part, (list, dict)):
                _check_fields(part)


def _entry(entry: Json) -> None:
    action = entry["action"]
    kind = action.pop("kind")
    if kind == "Unrecorded":
        action["logged"] = action.pop("move")
        if snapshot := action.pop("snapshot"):
            _table(snapshot)
            entry["snapshot"] = snapshot
    action["move"] = _RENAMED_ACTIONS.get(kind, kind.lower())
    for event in entry["events"]:
        _event(event)
    if entry["closed"]:
        _evening(entry["closed"]["evening"])


def _table(table: Json) -> None:
    _evening(table["evening"])
    if table["roll"]:
        _event(table["roll"])


def _evening(evening: Json) -> None:
    ledger = evening["ledger"]
    _payments(*ledger["begun_to_pay"], *(receipt["payment"] for receipt in ledger["receipts"]))
    for moment in evening["undoable"]:
        if moment["scores"]:
            _payments(*moment["scores"]["begun_to_pay"])


def _event(event: Json) -> None:
    event["event"] = _EVENTS[event.pop("kind")]
    event.pop("stake", None)  # each payment has its own money, and the terms have the stake
    _payments(*event.get("payments", ()))
    if "payment" in event:
        _payments(event["payment"])


def _payments(*payments: Json) -> None:
    for payment in payments:
        payment["from"], payment["to"] = payment.pop("payer"), payment.pop("payee")
