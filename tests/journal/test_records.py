"""The stored format cannot change unannounced."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import msgspec
from msgspec.structs import fields

import lcr
from lcr.journal import records
from lcr.journal.convert import RECORDS
from lcr.journal.database import Journal
from lcr.journal.migrations import present_format
from lcr.table import actions

ANNOUNCED = Path(__file__).with_name(f"format_{present_format()}.json")


def stored_format(folder):
    """The file's columns, and the JSON Schema of every record."""
    Journal(folder).close()
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as db:
        parts = db.execute("SELECT type, name FROM sqlite_schema ORDER BY name").fetchall()
        columns = {
            name: db.execute(f"PRAGMA {kind}_info({name})").fetchall() for kind, name in parts
        }
    _, schemas = msgspec.json.schema_components([records.Entry, records.Summary, records.Snapshot])
    for schema in schemas.values():
        schema.pop("description", None)
    return json.loads(json.dumps(columns | dict(sorted(schemas.items()))))


def test_the_format_is_the_one_that_was_announced(tmp_path):
    """If this fails, add a migration, and keep the new description beside the old."""
    found = stored_format(tmp_path / "new")
    lines = (f"{json.dumps(name)}: {json.dumps(part)}" for name, part in found.items())
    (described := tmp_path / ANNOUNCED.name).write_text("{\n" + ",\n".join(lines) + "\n}\n")
    assert ANNOUNCED.exists(), f"the format is described in {described}"
    assert found == json.loads(ANNOUNCED.read_text()), f"the format is now as in {described}"


def test_an_upgraded_file_has_the_same_columns_as_a_new_one(tmp_path):
    (old := tmp_path / "old").mkdir()
    party = Path(__file__).with_name("format_1") / "party.sqlite3"
    (old / "tables.sqlite3").write_bytes(party.read_bytes())
    assert stored_format(old) == stored_format(tmp_path / "new")


def test_every_field_of_every_struct_is_stored_and_required():
    for struct, record in RECORDS.items():
        assert set(struct.__struct_fields__) == set(record.__struct_fields__), struct
        assert all(field.required for field in fields(record)), record


def test_every_event_and_action_has_a_record():
    kinds = {*get_args(lcr.Event), *get_args(actions.Action)}
    assert kinds - {*RECORDS} == {actions.Delete, actions.Unrecorded}  # neither is ever written
