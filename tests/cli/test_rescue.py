"""`lcr tables` on a damaged file, and on a disk that is full or read-only."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from machine import NAMESPACES, need
from tables import HOST, changes, write
from typer.testing import CliRunner

import lcr
from lcr.cli import app
from lcr.journal.database import Journal
from lcr.table import actions

PAGE = 4096
ROOT = Path(__file__).parents[2]


def tables(folder, *arguments):
    return CliRunner().invoke(app, ["tables", *map(str, arguments), "--data", str(folder)])


def fill(journal):
    """Play six tables at once, and return them by their codes."""
    luck, played = Random(0), {}
    for code in range(100_000_001, 100_000_007):
        seating = actions.SitAll(tuple(f"Guest {code % 10}{n}" for n in range(4)), HOST)
        played[code] = write(journal, changes(seating), code)
    for code in luck.choices([*played], k=400):
        move = lcr.auto_move(played[code].evening, luck)
        played[code] = write(journal, changes(move, table=played[code]), code)
    return played


def restored(backup, folder):
    folder.mkdir()
    shutil.copy(backup, folder / "tables.sqlite3")
    with closing(Journal(folder)) as journal:
        assert journal.select("PRAGMA integrity_check") == ["ok"]
        return {
            code: (journal.load(code), sum(map(len, journal.pages(code))))
            for code in journal.codes()
        }


def test_whichever_page_is_damaged_the_rest_is_listed_and_rescued(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        played = fill(journal)
    whole, said = (tmp_path / "tables.sqlite3").read_bytes(), set()
    for start in range(PAGE, len(whole), PAGE):  # the first page says what all the others are
        (folder := tmp_path / str(start)).mkdir()
        (folder / "tables.sqlite3").write_bytes(whole[:start] + b"?" * PAGE + whole[start + PAGE :])
        assert {int(line[:9]) for line in tables(folder).stdout.splitlines()} == played.keys()
        result = tables(folder, "backup", folder / "backup")
        assert (result.exit_code, "tables.sqlite3 is damaged" in result.stdout) == (1, True)
        losses = dict(re.findall(r"Table (\d+) has lost (part|the latest)", result.stdout))
        said |= {*losses.values()}
        copies = restored(folder / "backup", folder / "restored")
        for code, table in played.items():
            copy, entries = copies[code]
            assert copy.evening.ledger == table.evening.ledger
            assert (copy == table) == (losses.get(str(code)) != "the latest")
            assert (entries == table.version + 1) == (str(code) not in losses)
    assert said == {"part", "the latest"}


@pytest.mark.parametrize("fault", ["cut short", "from 2.0.0", "a snapshot"])
def test_other_damage_is_named_and_the_tables_are_rescued(tmp_path, fault):
    with closing(Journal(tmp_path)) as journal:
        codes = fill(journal).keys()
    whole = journal.file.read_bytes()
    if fault == "cut short":
        whole = whole[:-PAGE]
    elif fault == "a snapshot":
        whole = whole.replace(b'"first_seated"', b'"first_Seated"')
    else:
        whole = (ROOT / "tests/journal/format_2/party.sqlite3").read_bytes()
        codes = restored(ROOT / "tests/journal/format_2/party.sqlite3", tmp_path / "whole").keys()
        page = whole.index(b'"version":30,') // PAGE * PAGE
        whole = whole[:page] + bytes(PAGE) + whole[page + PAGE :]
    journal.file.write_bytes(whole)
    result = tables(tmp_path, "backup", tmp_path / "backup")
    assert (result.exit_code, "is damaged" in result.stdout) == (1, True)
    assert fault == "cut short" or ("has lost" in result.stdout) == (fault == "from 2.0.0")
    assert restored(tmp_path / "backup", tmp_path / "restored").keys() == codes


def test_a_table_that_cannot_be_rescued_is_named(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        first, *others = fill(journal)
        with journal.transaction() as db:
            for name in "snapshots", "entries":
                db.execute(f"UPDATE {name} SET checksum = 0 WHERE code = ?", [first])
    result = tables(tmp_path, "backup", tmp_path / "backup")
    assert result.stdout.splitlines()[1:] == [f"Table {first} could not be rescued."]
    assert restored(tmp_path / "backup", tmp_path / "restored").keys() == {*others}


@pytest.mark.parametrize("disk", ["mount -o remount,ro disk", "cat /dev/zero >disk/filler"])
@pytest.mark.parametrize("stopped", ["cleanly", "by a crash", "as 2.0.0"])
def test_from_a_read_only_or_full_disk(tmp_path, disk, stopped):
    need(NAMESPACES)
    (data := tmp_path / "data").mkdir()
    with closing(Journal(tmp_path / "live")) as journal:
        played = fill(journal)
        if stopped == "by a crash":  # every move is still only in the -wal file
            shutil.copy(f"{journal.file}-wal", data)
            shutil.copy(journal.file, data)
    if stopped != "by a crash":
        released = ROOT / "tests/journal/format_2/party.sqlite3"
        shutil.copy(journal.file if stopped == "cleanly" else released, data / "tables.sqlite3")
    command = shlex.join([sys.executable, "-m", "lcr", "tables", "--data", "disk"])
    script = f"""mkdir disk && mount -t tmpfs -o size=20m none disk && cp data/* disk
        {disk}; {command} backup backup && {command}"""
    shell = ["unshare", "--mount", "sh", "-c", script]
    done = subprocess.run(shell, cwd=tmp_path, capture_output=True, text=True)
    assert "Every table is copied" in done.stdout, done.stderr
    copies = restored(tmp_path / "backup", tmp_path / "restored")
    assert copies
    assert all(str(code) in done.stdout for code in copies)
    assert stopped == "as 2.0.0" or {code: copies[code][0] for code in copies} == played


def test_the_manuals_steps_restore_a_backup_that_is_in_the_data_folder(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        played = fill(journal)
        tables(tmp_path, "backup", backup := tmp_path / "tables.sqlite3.bak")
        journal.delete(*played)
        crashed = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for file, content in crashed.items():
        file.write_bytes(content)
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    (step,) = re.findall(r"^2\. Move .*out of the data folder", manual, re.MULTILINE)
    for pattern in re.findall(r"`(.+?)`", step):
        for file in tmp_path.glob(pattern):
            file.unlink()
    shutil.copy(backup, tmp_path / "tables.sqlite3")
    assert len(tables(tmp_path).stdout.splitlines()) == len(played)
