"""The migration from format 2, which 2.0.0 wrote, to format 3.

Format 2 tagged each action and event with a `kind`, and named a payment's two sides `payer` and
`payee`. Format 3 spells them as the protocol does, and has checksums. Format 2 also knew a person
only by name, and applied each purse to the whole evening. Format 3 numbers people, and each of its
purses holds what it has taken over.

A migration works on plain JSON and imports none of the game's structs, so that it stays right
however those change.
"""

import sqlite3
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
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
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bb\u02bc\u2032\u00b4\uff40`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys([*"\u034f\u115f\u1160\u2800\u3164\uffa0", *map(chr, range(0xFE00, 0xFE10))])
)
"""The characters that 2.0.0 replaced or ignored when it compared names."""
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade(db: sqlite3.Connection) -> None:
    # If a terminal game of 2.0.0 has the file open, the new column also stops it from adding moves.
    for table in "entries", "snapshots":
        db.execute(f"ALTER TABLE {table} ADD COLUMN checksum INTEGER")
    db.execute("CREATE TABLE revision (number INTEGER NOT NULL)")
    db.execute("CREATE TABLE owners (device TEXT PRIMARY KEY)")
    db.execute("CREATE TABLE leftovers (code INTEGER PRIMARY KEY, due INTEGER NOT NULL)")
    for (code,) in db.execute("SELECT code FROM snapshots").fetchall():
        _upgrade_table(db, code)


def _upgrade_table(db: sqlite3.Connection, code: int) -> None:
    past = _Past()
    query = (
        "SELECT rowid, CAST(entry AS BLOB), summary FROM entries WHERE code = ? ORDER BY version"
    )
    db.executemany(
        "UPDATE entries SET entry = ?, checksum = ?, summary = ? WHERE rowid = ?",
        (
            (*_rewritten(entry, past.entry), summary and past.summary(summary), rowid)
            for rowid, entry, summary in db.execute(query, [code])
        ),
    )
    query = "SELECT CAST(snapshot AS BLOB) FROM snapshots WHERE code = ?"
    snapshot, checksum = _rewritten(db.execute(query, [code]).fetchone()[0], past.table)
    query = "UPDATE snapshots SET snapshot = ?, checksum = ? WHERE code = ?"
    db.execute(query, [snapshot, checksum, code])
    if checksum is not None:
        _keep_for_rebuilding(db, code, json.decode(snapshot))


def _keep_for_rebuilding(db: sqlite3.Connection, code: int, table: Json) -> None:
    """Copy the snapshot into its entry, since a replay of older entries would use newer rules."""
    where = "WHERE code = ? AND version = ? AND checksum NOT NULL"
    key = code, table.get("version")
    for (stored,) in db.execute(f"SELECT entry FROM entries {where}", key).fetchall():
        entry = json.encode(json.decode(stored) | {"snapshot": table})
        db.execute(
            f"UPDATE entries SET entry = ?, checksum = ? {where}", [entry, crc32(entry), *key]
        )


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


class _Past:
    """Converts one table's entries in order, and works out from them who each person is."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        """Each person's number, by their latest name."""
        self.merged: dict[int, int] = {}
        self.bots: dict[int, bool] = {}
        self.dealt_to: list[str] = []
        self.tonight: list[list[str]] = []
        """The players of each of this evening's finished rounds."""
        self.lineups: list[list[int]] = []
        self.taken_over: list[tuple[int, Json]] = []
        """The money that purses have moved to or from each person."""
        self.stakes: dict[str, Json] = {}

    def entry(self, entry: Json) -> None:
        action = entry["action"]
        kind = action.pop("kind")
        if kind == "Settle":  # it meant "as listed", and a replay might now list other payments
            payments = entry["events"][0]["payments"]
            kind, action = "PayAll", {"payments": [*map(_as_paid, payments)]}
            entry["action"] = action
        if kind == "Unrecorded":
            action["logged"] = action.pop("move")
        action["move"] = _RENAMED_ACTIONS.get(kind, kind.lower())
        for payment in action["payments"] if kind == "PayAll" else ():
            payment["move"] = "pay"
        for event in entry["events"]:
            _event(event)
            self._follow(event)
        if entry["closed"]:
            self._close(entry["closed"])
        if snapshot := action.pop("snapshot", None):
            self.table(snapshot)
            entry["snapshot"] = snapshot

    def summary(self, stored: bytes) -> bytes:
        with suppress(*_DAMAGE):
            summary = json.decode(stored)
            champion = summary["champion"] and self._number(summary["champion"])
            return json.encode(summary | {"champion": champion})
        return stored

    def table(self, table: Json) -> None:
        _evening(table["evening"], self.tonight)
        if table["roll"]:
            _event(table["roll"])
        old = table["all_time"]
        careers = [(self._number(each["name"]), each) for each in old["careers"]]
        nets = [(self._number(each["name"]), each["amount"]) for each in old["nets"]]
        for name, place in table["places"].items():
            known = self._known_as(name, others=table["places"])
            place["person"] = None if known is None else self._number(name, table["places"])
        people: dict[int, Json] = {
            number: {"name": name, "rounds": 0, "wins": 0, "nets": []}
            | {"bot": self.bots.get(number, False)}
            for name, number in self.numbers.items()
        }
        for number, career in careers:
            people[number]["rounds"] += career["rounds"]
            people[number]["wins"] += career["wins"]
        for number, amount in nets + self.taken_over:
            people[self.merged.get(number, number)]["nets"].append(amount)
        table["all_time"] = {
            "evenings": old["evenings"],
            "people": dict(sorted(people.items())),
            "merged": self.merged,
            "lineups": self.lineups,
            "stakes": [*reversed(self.stakes.values())],
        }

    def _follow(self, event: Json) -> None:
        if event["event"] == "deal":
            self.dealt_to = event["players"]
        elif event["event"] == "round":
            self.tonight = _with_lineup(self.tonight, self.dealt_to)
        elif event["event"] == "rename":
            old, new = event["was"], event["player"]
            self.dealt_to, *self.tonight = (
                [new if name == old else name for name in players]
                for players in (self.dealt_to, *self.tonight)
            )
            if known := self._known_as(old):
                number = self.numbers.pop(known)
                # 2.0.0 let a player take the name of someone who had never finished a round.
                if taken := self._known_as(new):
                    gone = self.numbers.pop(taken)
                    self.merged = {n: number if to == gone else to for n, to in self.merged.items()}
                    self.merged[gone] = number
                self.numbers[new] = number

    def _close(self, closed: Json) -> None:
        _evening(evening := closed["evening"], self.tonight)
        seats, ledger = [seat["name"] for seat in evening["seats"]], evening["ledger"]
        numbers = closed["people"] = {name: self._number(name, seats) for name in seats}
        self.bots |= {numbers[seat["name"]]: seat["bot"] for seat in evening["seats"]}
        for players in ledger["lineups"]:
            self.lineups = _with_lineup(self.lineups, [numbers[name] for name in players])
        self.tonight = []
        if (stake := ledger["stake"]) and ledger["played"]:
            self.stakes.pop(unit := stake["sign"].casefold(), None)
            self.stakes[unit] = stake
        for purse in ledger["purses"]:
            rounds = [stake | {"cents": stake["cents"] * purse["chips"]}] if stake else []
            for money in (each for each in rounds + purse["dues"] if isinstance(each, dict)):
                self.taken_over += [
                    (numbers[purse["holder"]], money),
                    (numbers[purse["player"]], money | {"cents": -money["cents"]}),
                ]

    def _known_as(self, name: str, others: Collection[str] = ()) -> str | None:
        """The spelling under which this name has a number. It is none of the `others`."""
        if name in self.numbers:
            return name
        wanted = _key(name)
        return next((n for n in self.numbers if n not in others and _key(n) == wanted), None)

    def _number(self, name: str, others: Collection[str] = ()) -> int:
        """This person's number, which is a new one if they have none."""
        known = self._known_as(name, others)
        number = self.numbers.pop(known) if known else len(self.numbers) + len(self.merged)
        self.numbers[name] = number
        return number


def _key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name.translate(_LOOK_ALIKES)).casefold()
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def _with_lineup(lineups: list[list[Any]], players: list[Any]) -> list[list[Any]]:
    if any({*players} <= {*each} for each in lineups):
        return lineups
    return [each for each in lineups if not {*each} <= {*players}] + [players]


def _evening(evening: Json, lineups: list[list[str]]) -> None:
    ledger = evening["ledger"]
    _payments(*(receipt["payment"] for receipt in ledger["receipts"]))
    pairs, balances = ledger["purses"], ledger["tab"] + ledger["paid"]
    for scores in ledger, *(each["scores"] for each in evening["undoable"] if each["scores"]):
        nets = {account["name"]: account["net"] for account in scores["accounts"]}
        # A round whose end was undone is still among the line-ups, but may have left no accounts.
        scores["lineups"] = [players for players in lineups if nets.keys() >= {*players}]
        scores["purses"] = [
            {"player": player, "holder": holder, "chips": nets.get(player, 0)}
            | {"dues": [each["amount"] for each in balances if each["name"] == player]}
            for player, holder in pairs
        ]
        # A payment that had been made stayed in the list, with an amount of zero.
        _payments(*(listed := scores.pop("begun_to_pay")))
        scores["listed"] = [
            p for p in listed if (p["money"]["cents"] if p["money"] else p["chips"])
        ]


def _event(event: Json) -> None:
    event["event"] = _EVENTS[event.pop("kind")]
    event.pop("stake", None)  # each payment has its own money, and the terms have the stake
    _payments(*event.get("payments", ()))
    if "payment" in event:
        _payments(event["payment"])


def _as_paid(payment: Json) -> Json:
    amount = payment["money"] or payment["chips"]
    return {"payer": payment["payer"], "payee": payment["payee"], "amount": amount}


def _payments(*payments: Json) -> None:
    for payment in payments:
        payment["from"], payment["to"] = payment.pop("payer"), payment.pop("payee")
