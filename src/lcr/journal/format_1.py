"""From format 1, the JSON of the game's own structs as they then were, to format 2.

A migration works on plain JSON, so that it stays right whatever becomes of today's structs.
"""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import json

Json = dict[str, Any]

_EVENTS = {
    "deal": "Dealt",
    "roll": "Rolled",
    "take": "Took",
    "take_pot": "TookPot",
    "out": "RanOut",
    "back_in": "BackIn",
    "round": "RoundOver",
    "undo": "Undone",
    "void": "Voided",
    "pot_returned": "PotReturned",
    "join": "Joined",
    "leave": "Left",
    "settle": "Settled",
    "evening": "EveningOver",
}
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade(db: sqlite3.Connection) -> None:
    db.execute("""CREATE TABLE entries (
        code INTEGER NOT NULL, version INTEGER NOT NULL, entry BLOB NOT NULL, UNIQUE (code, version)
    )""")
    db.execute("ALTER TABLE tables RENAME TO snapshots")
    db.execute("ALTER TABLE snapshots RENAME saved TO at")
    db.execute("ALTER TABLE snapshots RENAME state TO snapshot")
    db.create_function("upgraded", 1, partial(_upgraded, _snapshot))
    db.execute("UPDATE snapshots SET snapshot = upgraded(snapshot)")
    for (code,) in db.execute("SELECT code FROM snapshots").fetchall():
        (stored,) = db.execute("SELECT snapshot FROM snapshots WHERE code = ?", [code]).fetchone()
        try:
            snapshot = json.decode(stored)
            last = snapshot["version"]
        except _DAMAGE:
            snapshot, last = None, float("inf")
        db.create_function("upgraded", 1, partial(_upgraded, partial(_entry, snapshot, last)))
        db.execute(
            "INSERT INTO entries SELECT code, version, upgraded(entry) FROM log WHERE code = ?",
            [code],
        )
    db.execute("DROP TABLE log")


def _upgraded(upgrade: Callable[[Json], Json], stored: bytes) -> bytes:
    """A damaged record stays as it is, and holds up no other."""
    try:
        return json.encode(upgrade(json.decode(stored)))
    except _DAMAGE:
        return stored


def _entry(snapshot: Json | None, last: float, old: Json) -> Json:
    """Only rolls and wilds come after the snapshot, whose version is `last`."""
    version, move, closed = old["version"], old["move"], old.get("closed")
    if version > last:
        action = {"kind": move.pop("move").title(), **move}
    else:
        arrived = snapshot if version == last else None
        action = {"kind": "Unrecorded", "move": json.encode(move).decode(), "snapshot": arrived}
    return {
        "version": version,
        "at": old["at"],
        "by": None,
        "action": action,
        "events": [_event(event, old["events"]) for event in old["events"]],
        "closed": closed and _evening(closed),
    }


def _event(old: Json, together: list[Json]) -> Json:
    new = {"kind": _EVENTS[old["event"]]} | {key: old[key] for key in old if key != "event"}
    if "payments" in old:
        new["payments"] = _payments(old["payments"])
    if old["event"] == "round":
        new["ending"] = _ending(old, together)
    return new


def _ending(round: Json, together: list[Json]) -> str:
    if round["winner"] is None:
        return "no_chips"
    if sum(map(bool, round["chips"])) > 1:
        return "three_wilds"
    # Only under dot to win can the last holder be left without somebody running out.
    return "last_holder" if any(event["event"] == "out" for event in together) else "dots"


def _snapshot(old: Json) -> Json:
    roll = old["roll"] and _event(old["roll"], [])
    return old | {"evening": _evening(old["evening"]), "roll": roll}


def _evening(old: Json) -> Json:
    undoable = [moment | {"ledger": _ledger(moment["ledger"])} for moment in old["undoable"]]
    return old | {"ledger": _ledger(old["ledger"]), "undoable": undoable}


def _ledger(old: Json) -> Json:
    return old | {"unpaid": _payments(old["unpaid"])}


def _payments(old: list[Json]) -> list[Json]:
    return [{"payer": each["from"], "payee": each["to"], "chips": each["chips"]} for each in old]
