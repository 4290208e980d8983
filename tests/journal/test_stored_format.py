"""The stored structs can gain fields and kinds freely, and cannot change in any other way."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Literal

import pytest
from describe_format import breaking_changes, described
from msgspec import defstruct, field
from scripts import THREE
from tables import CODE, changes, seated, write

import lcr
from lcr.journal.database import Journal
from lcr.journal.errors import CannotOpen
from lcr.journal.stored_format import STORED, describe


def test_stored_tables_still_mean_what_they_did():
    """If this fails, undo the change or add a migration, as docs/architecture.md describes."""
    assert described()
    assert breaking_changes(described(), describe(*STORED)) == []


def test_the_description_has_every_addition():
    """If this fails, run tools/describe_format.py, so that the additions are guarded too."""
    assert describe(*STORED) - described() == set()


def sample(*, tag="roll", kinds=(), without=None, **changed):
    """The description of a small format, with these of its options' fields added or replaced."""
    fields = {"timer": (int, 0), "pace": (Literal["slow", "quick"], "slow"), **changed}
    fields = [(name, *rest) for name, rest in fields.items() if name != without]
    options = defstruct("Options", fields, frozen=True, kw_only=True)
    action = defstruct("Roll", [("faces", str)], tag=tag)
    for name in kinds:
        action |= defstruct(name, [("player", str)], tag=True)
    stored = [("actions", tuple[action, ...]), ("options", options, options())]
    return describe(defstruct("Stored", stored))


@pytest.mark.parametrize(
    "change",
    [
        {"without": "timer"},
        {"without": "timer", "clock": (int, 0)},
        {"timer": (int, field(default=0, name="clock"))},
        {"timer": (int, 30)},
        {"timer": (str, 0)},
        {"pace": (Literal["slow"], "slow")},
        {"tag": "throw"},
    ],
)
def test_a_removal_a_rename_or_another_default_or_type_is_caught(change):
    assert breaking_changes(sample(), sample(**change))


def test_a_new_field_without_a_default_is_caught():
    before = describe(defstruct("Undo", [], tag="undo"))
    now = describe(defstruct("Undo", [("player", str)], tag="undo"))
    assert breaking_changes(before, now) == ["Needs a default: Undo.player is required"]


@pytest.mark.parametrize(
    ("before", "now"),
    [
        ((tuple[str, str], ("", "")), (tuple[str, str, str], ("", ""))),
        ((dict[str, int], {}), (dict[int, int], {})),
        ((lcr.Money, lcr.Money(500)), (lcr.Money, lcr.Money(500, "$"))),
    ],
)
def test_another_shape_within_a_field_is_caught(before, now):
    assert breaking_changes(sample(extra=before), sample(extra=now))


@pytest.mark.parametrize(
    "addition",
    [
        {"music": (bool, False)},
        {"limit": (lcr.Money, lcr.Money(500))},
        {"timer": (int | None, 0)},
        {"pace": (Literal["slow", "quick", "together"], "slow")},
        {"kinds": ["Ready"]},
    ],
)
def test_an_addition_is_allowed_and_makes_a_later_revision(addition):
    assert sample() < sample(**addition)
    assert breaking_changes(sample(), sample(**addition)) == []


ADDITIONS = {
    "an option": ("options.py", "    locked: bool", "    music: bool = False\n    locked: bool"),
    "an action": (
        "actions.py",
        "Action = (\n",
        "class Cheer(_Action, frozen=True):\n    name: str\nAction = (\n    Cheer |",
    ),
}
PRINT_THE_PLAYERS = """
import pathlib, sys
from lcr.journal.database import Journal
print(*Journal(pathlib.Path(sys.argv[1])).load(1).evening.players)
"""


def stored_json(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("SELECT entry, snapshot FROM entries, snapshots").fetchall()


@pytest.mark.parametrize("addition", ADDITIONS)
def test_a_later_program_opens_todays_file_and_this_one_then_calls_it_newer(tmp_path, addition):
    file, old, new = ADDITIONS[addition]
    later = shutil.copytree(Path(lcr.__file__).parent, tmp_path / "lcr") / "table" / file
    later.write_text(later.read_text("utf-8").replace(old, new), "utf-8")
    with closing(Journal(data := tmp_path / "data")) as journal:
        table = write(journal, changes(*seated(*THREE)))
    still_open = Journal(data)
    before = stored_json(data / "tables.sqlite3")

    command = [sys.executable, "-c", PRINT_THE_PLAYERS, data]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONPATH": str(tmp_path)})
    assert printed.split() == [b"Ana", b"Ben", b"Mia"]
    assert stored_json(data / "tables.sqlite3") == before
    with pytest.raises(CannotOpen, match="A newer version wrote"):
        Journal(data)
    with closing(still_open), pytest.raises(CannotOpen, match="A newer version wrote"):
        still_open.load(CODE)

    (copy,) = data.glob("tables-format-*.sqlite3")
    (restored := tmp_path / "restored").mkdir()
    copy.rename(restored / "tables.sqlite3")
    with closing(Journal(restored)) as journal:
        assert journal.load(CODE) == table


@pytest.mark.parametrize("damage", ["DELETE FROM revision", "UPDATE revision SET number = 'x'"])
def test_a_damaged_revision_locks_nobody_out(tmp_path, damage):
    with closing(Journal(tmp_path)) as journal:
        table = write(journal, changes(*seated(*THREE)))
        with journal._db:
            journal._db.execute(damage)
    with closing(Journal(tmp_path)) as journal:
        assert journal.load(CODE) == table


def columns(folder):
    Journal(folder).close()
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as db:
        parts = db.execute("SELECT type, name FROM sqlite_schema").fetchall()
        return {name: db.execute(f"PRAGMA {kind}_info({name})").fetchall() for kind, name in parts}


@pytest.mark.parametrize("format", ["format_1", "format_2"])
def test_an_upgraded_file_has_the_same_columns_as_a_new_one(tmp_path, format):
    """If this fails, the SQL tables have changed without a migration."""
    (old := tmp_path / "old").mkdir()
    shutil.copy(Path(__file__).with_name(format) / "party.sqlite3", old / "tables.sqlite3")
    assert columns(old) == columns(tmp_path / "new")
