"""The migration from format 1, which 1.0.0 wrote, to format 2.

Format 1 stored each table's state and a log of its events, but not who did what. It had no all-time
record and no receipts, so this migration works them out from the log.

A migration works on plain JSON and imports none of the game's structs, so that it stays right
however those change.
"""

import sqlite3
import unicodedata
from collections import Counter
from contextlib import suppress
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
_SCHEMA = (
    """CREATE TABLE entries (
        code INTEGER NOT NULL, version INTEGER NOT NULL, summary BLOB,
        entry BLOB NOT NULL, UNIQUE (code, version)
    )""",
    "CREATE INDEX summaries ON entries (code, version) WHERE summary NOT NULL",
    """CREATE TABLE snapshots (
        code INTEGER PRIMARY KEY, at INTEGER NOT NULL, kept INTEGER NOT NULL,
        resumable INTEGER NOT NULL, snapshot BLOB NOT NULL
    )""",
    "CREATE TABLE host_keys (code INTEGER PRIMARY KEY, hash TEXT NOT NULL, until INTEGER NOT NULL)",
)


def upgrade(db: sqlite3.Connection) -> None:
    """Convert every table. Damaged JSON is copied as it is, and does not stop the other tables."""
    for statement in _SCHEMA:
        db.execute(statement)
    for code, saved, state in db.execute("SELECT code, saved, state FROM tables"):
        table = _Table(state)
        log = db.execute("SELECT version, entry FROM log WHERE code = ? ORDER BY version", [code])
        entries = ((code, version, *table.entry(stored)) for version, stored in log)
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", entries)
        kept = True
        with suppress(*_DAMAGE):
            snapshot = table.snapshot()
            state, kept = json.encode(snapshot), snapshot["kept"]
        db.execute("INSERT INTO snapshots VALUES (?, ?, ?, 0, ?)", [code, saved, kept, state])
    db.execute("DROP TABLE log")
    db.execute("DROP TABLE tables")


class _Table:
    """Converts one table's log in order, adding up what format 2 stores and format 1 did not."""

    def __init__(self, state: bytes) -> None:
        self.state: Json = {}
        self.last = float("inf")
        """The version of the saved state. Any later entries in the log are rolls and wilds."""
        with suppress(*_DAMAGE):
            self.state = json.decode(state)
            self.last = self.state["version"]
        self.began: int | None = None
        self.champion: str | None = None
        self.dealt_to: list[list[str]] = []
        self.receipts: list[Json] = []
        self.evenings, self.recorded, self.kept = 0, 0, False
        self.rounds: Counter[str] = Counter()
        self.wins: Counter[str] = Counter()
        self.nets: Counter[tuple[str, str | None]] = Counter()

    def entry(self, stored: bytes) -> tuple[bytes | None, bytes]:
        """Convert one entry. Returns the summary of any evening that it closes, and the entry."""
        try:
            entry = self._entry(json.decode(stored))
        except _DAMAGE:
            return None, stored
        if not (closed := entry["closed"]):
            return None, json.encode(entry)
        summary = {
            "version": entry["version"],
            "number": closed["number"],
            "began": closed["began"],
        }
        summary |= {"rounds": closed["evening"]["ledger"]["played"], "champion": self.champion}
        return json.encode(summary), json.encode(entry)

    def snapshot(self) -> Json:
        old, evening = self.state, self._evening(self.state["evening"])
        careers = [{"name": n, "rounds": self.rounds[n], "wins": self.wins[n]} for n in self.rounds]
        nets = [
            {"name": name, "amount": size if sign is None else _money(size, sign)}
            for (name, sign), size in self.nets.items()
            if size
        ]
        here = (seat["name"] for seat in evening["seats"] if not seat["gone"])
        held = [(old["places"][name]["device"], name) for name in here]
        return old | {
            "name": "",
            "evening": evening,
            "began": self.began,
            "all_time": {"evenings": self.evenings, "careers": careers, "nets": nets},
            "kept": self.kept,
            "finished": False,
            "first": None,
            "first_seated": {device: name for device, name in reversed(held) if device},
            "roll": old["roll"] and _event(old["roll"], []),
        }

    def _entry(self, old: Json) -> Json:
        events = [_event(event, old["events"]) for event in old["events"]]
        for event in events:
            if event["kind"] == "Dealt":
                self.began = self.began or old["at"]
                self.dealt_to[event["number"] - 1 :] = [event["players"]]
            if event["kind"] == "EveningOver":
                self.champion = event["champion"]
            for payment in event["payments"] if event["kind"] == "Settled" else ():
                self.recorded += 1
                self.receipts += [{"number": self.recorded, "payment": payment, "earlier": False}]
        closed = self._close(old["closed"]) if "closed" in old else None
        version, move = old["version"], old["move"]
        if version > self.last:
            action = {"kind": move.pop("move").title(), **move}
        else:
            arrived = self.snapshot() if version == self.last else None
            action = {"kind": "Unrecorded", "move": json.encode(move).decode(), "snapshot": arrived}
        entry = {"version": version, "at": old["at"], "by": None, "by_name": None}
        return entry | {"action": action, "events": events, "closed": closed}

    def _close(self, old: Json) -> Json:
        """Convert an evening that a rematch closed. In format 1, a rematch paid every debt."""
        accounts = [each | {"paid": -each["net"]} for each in old["ledger"]["accounts"]]
        ledger = old["ledger"] | {"accounts": accounts, "unpaid": []}
        evening, stake = self._evening(old | {"ledger": ledger}), old["terms"]["stake"]
        for each in evening["ledger"]["accounts"]:
            name = each["name"]
            self.rounds[name] += each["rounds"]
            self.wins[name] += each["wins"]
            self.nets[name, stake and stake["sign"]] += (
                each["net"] * (stake or {"cents": 1})["cents"]
            )
        self.evenings += 1
        closed = {"number": self.evenings, "began": self.began, "evening": evening}
        recent = (each for each in self.receipts if stake and not each["earlier"])
        self.began, self.dealt_to = None, []
        self.receipts = [each | {"earlier": True} for each in recent]
        return closed

    def _evening(self, old: Json) -> Json:
        ledger, stake = old["ledger"], old["terms"]["stake"]
        seated = {seat["name"] for seat in old["seats"]}
        people = {seat["name"] for seat in old["seats"] if not seat["bot"]}
        finished = self.dealt_to[: ledger["played"]]
        # A table with a stake has no bots, so it is kept even if the log cannot say who played.
        self.kept |= bool(stake and ledger["played"]) or any(
            len(people & {*each}) > 1 for each in finished
        )
        paid = [(each["name"], each["paid"]) for each in ledger["accounts"] if each["paid"]]
        return old | {
            "terms": old["terms"] | {"stake": _stake(stake), "cash": False},
            "ledger": self._scores(ledger, stake)
            | {
                "stake": _stake(stake),
                "cash": False,
                "purses": [],
                "tab": [],
                "paid": [{"name": n, "amount": _worth(chips, stake) or chips} for n, chips in paid],
                "receipts": [
                    each
                    for each in self.receipts[-100:]
                    if {each["payment"]["payer"], each["payment"]["payee"]} <= seated
                ],
                "recorded": self.recorded,
            },
            "undoable": [
                {"round": each["round"], "starter": each["starter"]}
                | {"scores": self._scores(each["ledger"], stake)}
                for each in old["undoable"]
            ],
        }

    def _scores(self, ledger: Json, stake: Json | None) -> Json:
        rounds = Counter(name for each in self.dealt_to[: ledger["played"]] for name in each)
        accounts = [
            {key: each[key] for key in ("name", "wins", "net", "carried")}
            | {"rounds": rounds[each["name"]]}
            for each in ledger["accounts"]
        ]
        unpaid = _payments(ledger["unpaid"], stake)
        return {"accounts": accounts, "played": ledger["played"], "begun_to_pay": unpaid}


def _event(old: Json, together: list[Json]) -> Json:
    """Convert one event. `together` has all the events of the same move."""
    new = {"kind": _EVENTS[old["event"]]} | {key: old[key] for key in old if key != "event"}
    if "payments" in old:
        new |= {"payments": _payments(old["payments"], old["stake"]), "stake": _stake(old["stake"])}
    if old["event"] == "round":
        new["ending"] = _ending(old, together)
    return new


def _ending(round: Json, together: list[Json]) -> str:
    if round["winner"] is None:
        return "no_chips"
    if sum(map(bool, round["chips"])) > 1:
        return "three_wilds"
    # A classic round ends on a roll where someone runs out. Otherwise it was won on dots.
    return "last_holder" if any(event["event"] == "out" for event in together) else "dots"


def _payments(old: list[Json], stake: Json | None) -> list[Json]:
    return [
        {"payer": p["from"], "payee": p["to"], "chips": p["chips"]}
        | {"money": _worth(p["chips"], stake)}
        for p in old
    ]


def _stake(old: Json | None) -> Json | None:
    return _worth(1, old)


def _worth(chips: int, stake: Json | None) -> Json | None:
    return stake and _money(chips * stake["cents"], stake["sign"])


def _money(cents: int, sign: str) -> Json:
    sign = unicodedata.normalize("NFKC", sign)  # 2.0.0 normalises a typed sign in this way
    return {"cents": cents, "sign": sign, "after": False, "spaced": False, "comma": False}
