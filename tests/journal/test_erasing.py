"""A deleted table leaves no byte of its names in the data folder."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from guests import Guest
from hosting import ThreadedServer
from tables import HOST, Direct, changes, write

import lcr
from lcr.journal import erasing
from lcr.journal.backup import back_up
from lcr.journal.database import Journal
from lcr.journal.keys import new_key
from lcr.table import actions


@pytest.fixture(autouse=True)
def as_on_windows(monkeypatch):
    """Debian builds SQLite with `secure_delete` on, which would hide a fault."""
    connect = sqlite3.connect

    def insecurely(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", insecurely)


def everything_in(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


async def test_with_many_tables_played_at_once(tmp_path):
    luck, tables = Random(2), {}
    with closing(Journal(tmp_path)) as journal:
        for code in luck.sample(range(100, 999), 40):
            names = tuple(f"Name{code}-{n}" for n in range(luck.randint(3, 9)))
            tables[code] = write(journal, changes(actions.SitAll(names, HOST)), code)
        for code in luck.choices([*tables], k=2000):
            move = lcr.auto_move(tables[code].evening, luck)
            tables[code] = write(journal, changes(move, table=tables[code]), code)
        for code in [*tables][:30]:
            write(journal, changes(actions.Delete(), table=tables.pop(code)), code)
            assert await Direct(journal).erase(code) is None
            assert f"Name{code}".encode() not in everything_in(tmp_path)
        assert {code: journal.rebuild(code) for code in journal.codes()} == tables


async def test_a_large_file_is_rewritten_only_when_that_may_be_slow(tmp_path, monkeypatch):
    monkeypatch.setattr(erasing, "QUICK_BYTES", 0)
    with closing(Journal(tmp_path)) as journal:
        write(journal, changes(*[actions.SetName("Lopez")] * 1500, actions.Delete()))
        back_up(journal, tmp_path / "backup")
        assert b"Lopez" not in (tmp_path / "backup").read_bytes()
        await Direct(journal).erase_leftovers()
        assert everything_in(tmp_path).count(b"Lopez") < 10
        assert journal.select("PRAGMA freelist_count") != [0]
        await Direct(journal).erase_leftovers(only_if_quick=False)
        assert journal.select("PRAGMA freelist_count") == [0]
        assert b"Lopez" not in everything_in(tmp_path)


async def test_a_damaged_table_does_not_stop_others_from_being_erased(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        for code, name in (1, "Broken"), (2, "Lopez"):
            write(journal, changes(*[actions.SetName(name)] * 200), code)
    whole = journal.file.read_bytes()
    page = whole.index(b'"version":100') // 4096 * 4096
    journal.file.write_bytes(whole[:page] + bytes(4096) + whole[page + 4096 :])
    with closing(Journal(tmp_path)) as journal:
        for code in 1, 2:
            journal.delete(code)
            assert (await Direct(journal).erase(code)).reason == "table.not_erased"
        assert everything_in(tmp_path).count(b"Lopez") < 10


async def test_on_a_server_the_names_are_gone_by_the_goodbye(server, host):
    await host.seat("Anastasia")
    await host.socket.send_json({"type": "delete"})
    assert (await host.until("goodbye"))["message"] == "This table has been deleted."
    assert b"Anastasia" not in everything_in(server.folder)


@pytest.mark.parametrize("format", [1, 2])
async def test_the_first_host_is_told_of_a_copy_from_before_an_upgrade(tmp_path, http, format):
    shutil.copy(
        Path(__file__).parent / f"format_{format}/party.sqlite3", tmp_path / "tables.sqlite3"
    )
    with closing(Journal(tmp_path)) as journal:
        key = new_key(journal, code := max(journal.codes()))
    (server := ThreadedServer(tmp_path)).start()
    try:
        old = await Guest(http, server.url.with_host("127.0.0.1")).connect(code)
        await old.do("reclaim", key=key)
        guest, new = await old.another(), await Guest(http, old.url).open_table()
        for each in old, new:
            await each.socket.send_json({"type": "delete"})
        said = [(await each.until("goodbye"))["message"] for each in (old, guest, new)]
    finally:
        server.stop()
    assert [f"still in tables-format-{format}.sqlite3" in each for each in said] == [1, 0, 0]
