"""From a table's structs to their records, and back.

Each struct is copied to its record by the names of its fields, so one that is renamed, added or
dropped on one side alone fails at the first write. To rename a field without a migration, rename
it on both sides, and keep what is stored with `field(name="…")` in the record.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

import lcr
from lcr.game.evening import Moment, Scores
from lcr.journal import records
from lcr.table import actions
from lcr.table.all_time import AllTime, Career
from lcr.table.changes import Closed, Entry, Summary
from lcr.table.options import Options
from lcr.table.state import Place, Table

Twins = Mapping[type, Callable[..., Struct]]

RECORDS: dict[type, type[Struct]] = {
    lcr.Rules: records.Rules,
    lcr.Stake: records.Stake,
    lcr.Terms: records.Terms,
    Options: records.Options,
    lcr.Payment: records.Payment,
    lcr.Money: records.Money,
    lcr.Balance: records.Balance,
    lcr.Receipt: records.Receipt,
    lcr.Account: records.Account,
    lcr.Ledger: records.Ledger,
    lcr.Dealt: records.Dealt,
    lcr.Rolled: records.Rolled,
    lcr.Took: records.Took,
    lcr.TookPot: records.TookPot,
    lcr.RanOut: records.RanOut,
    lcr.BackIn: records.BackIn,
    lcr.RoundOver: records.RoundOver,
    lcr.Undone: records.Undone,
    lcr.Voided: records.Voided,
    lcr.PotReturned: records.PotReturned,
    lcr.Joined: records.Joined,
    lcr.Left: records.Left,
    lcr.Renamed: records.Renamed,
    lcr.PurseShared: records.PurseShared,
    lcr.Reversed: records.Reversed,
    lcr.TabCarried: records.TabCarried,
    lcr.Settled: records.Settled,
    lcr.EveningOver: records.EveningOver,
    lcr.Round: records.Round,
    lcr.Seat: records.Seat,
    Scores: records.Scores,
    Moment: records.Moment,
    lcr.Evening: records.Evening,
    Place: records.Place,
    Career: records.Career,
    AllTime: records.AllTime,
    Table: records.Snapshot,
    actions.Open: records.Open,
    actions.Sit: records.Sit,
    actions.SitAll: records.SitAll,
    actions.SetLook: records.SetLook,
    actions.SetFirst: records.SetFirst,
    lcr.Leave: records.Leave,
    actions.Autoplay: records.Autoplay,
    actions.Hand: records.Hand,
    actions.Bar: records.Bar,
    actions.Appoint: records.Appoint,
    actions.SetOptions: records.SetOptions,
    lcr.Agree: records.Agree,
    lcr.Reseat: records.Reseat,
    lcr.Deal: records.Deal,
    lcr.Roll: records.Roll,
    lcr.Take: records.Take,
    lcr.Undo: records.Undo,
    lcr.Void: records.Void,
    lcr.Settle: records.Settle,
    lcr.End: records.End,
    lcr.Rematch: records.Rematch,
    actions.Reclaim: records.Reclaim,
    lcr.Rename: records.Rename,
    lcr.SharePurse: records.SharePurse,
    actions.SetName: records.SetName,
    lcr.Pay: records.Pay,
    actions.PayAll: records.PayAll,
    lcr.Reverse: records.Reverse,
    actions.Finish: records.Finish,
    Closed: records.Closed,
    Summary: records.Summary,
    Entry: records.Entry,
}
_STRUCTS: Twins = {record: struct for struct, record in RECORDS.items()} | {
    records.Unrecorded: lambda move, snapshot: actions.Unrecorded()
}
_PLAIN = {str, int, bool, type(None), frozenset}


def to_record(struct: Entry | Summary | Table) -> Struct:
    record: Struct = _copy(struct, RECORDS)
    return record


def read_entry(record: records.Entry) -> Entry:
    entry: Entry = _copy(record, _STRUCTS)
    return entry


def read_summary(record: records.Summary) -> Summary:
    summary: Summary = _copy(record, _STRUCTS)
    return summary


def read_snapshot(record: records.Snapshot) -> Table:
    table: Table = _copy(record, _STRUCTS)
    return table


def _copy(value: Any, twins: Twins) -> Any:
    if twin := twins.get(type(value)):
        fields = asdict(value)
        for name, part in fields.items():
            if type(part) not in _PLAIN:
                fields[name] = _copy(part, twins)
        return twin(**fields)
    if isinstance(value, dict):
        return {key: _copy(each, twins) for key, each in value.items()}
    if value and type(value[0]) not in _PLAIN:
        return tuple([_copy(each, twins) for each in value])
    return value
