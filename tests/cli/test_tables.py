"""`lcr tables`, beside a running server and without one."""

import asyncio
import re
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest
from guests import Guest
from hosting import server_process
from machine import posix_only
from scripts import THREE
from terminals import REAL, at_a_terminal, terminal
from typer.testing import CliRunner

from lcr.cli import app
from lcr.journal.database import Journal
from lcr.journal.downloads import DOWNLOADS


def tables(folder, *arguments):
    return CliRunner().invoke(app, ["tables", *map(str, arguments), "--data", str(folder)])


async def family(host):
    await (await host.seat(*THREE)).do("setname", name=" The  Lopez family ")
    await host.do("setterms", stake="$0.25", real_dice=True)
    await host.do("deal", first="Ana")
    for _ in range(2):
        await host.do("roll", faces="CCC")
    return host


@pytest.mark.parametrize("running", [True, False])
async def test_list_export_and_back_up(server, host, tmp_path_factory, running):
    out = tmp_path_factory.mktemp("out")
    await family(host)
    served = {name: await host.get(name) for name in DOWNLOADS}
    if not running:
        server.stop()

    def run(*arguments):
        return asyncio.to_thread(tables, server.folder, *arguments)

    assert (await run()).stdout.splitlines() == [
        f"{host.code}  {date.today()}  The Lopez family  Ana, Ben, Mia",
        "           Ana pays Mia $0.75.",
        "           Ben pays Mia $0.75.",
    ]
    spoken = f"{host.code:,}".replace(",", " ")
    for table in (spoken, "the lopez FAMILY"):
        assert (await run("export", table, out)).exit_code == 0
        assert {name: (out / f"lcr-{host.code}-{name}").read_bytes() for name in served} == served
    assert (await run("backup", out / "tables.sqlite3")).exit_code == 0
    with closing(Journal(out)) as copy:
        assert copy.load(host.code).evening.ledger.played == 1
    if not running:
        server.start()


async def test_deleting_a_table_that_is_being_played(tmp_path, http):
    with server_process(tmp_path) as (_, url):
        host, other = [await family(await Guest(http, url).open_table()) for _ in range(2)]
        assert "--yes" in tables(tmp_path, "delete", host.code).stderr
        assert "Several tables" in tables(tmp_path, "delete", "The Lopez family", "--yes").stderr
        command = ["-m", "lcr", "tables", "delete", str(host.code), "--data", str(tmp_path)]
        for typed, outcome in ("", "is kept"), ("y", "is deleted"):
            with at_a_terminal(command) as person:
                person.expect("(?s)Ana pays Mia.*for good")
                person.sendline(typed)
                person.expect_exact(outcome)
        assert (await host.until("goodbye"))["reason"] == "table.deleted"
        await other.do("deal")
    assert str(host.code) not in tables(tmp_path).stdout


@pytest.mark.parametrize("running", [True, False])
async def test_a_host_who_lost_their_browser_gets_the_table_back(tmp_path, http, running):
    with server_process(tmp_path) as (_, url):
        lost = await family(await Guest(http, url).open_table())
        await lost.do("setoptions", options={"locked": True, "odds": False})
        link = tables(tmp_path, "host", lost.code).stdout if running else None
    address, _, key = (
        (link or tables(tmp_path, "host", lost.code).stdout).strip().partition("#host=")
    )
    assert address == f"{url}/{lost.code}"
    assert key.encode() not in b"".join(file.read_bytes() for file in tmp_path.iterdir())
    with server_process(tmp_path) as (_, lost.url):
        new, late = await lost.another(), await lost.another()
        assert await new.ask("takeover")
        await new.do("reclaim", key=key)
        assert (new.you["owner"], new.you["host"], new.you["seats"]) == (True, True, list(THREE))
        assert "has been used" in await late.ask("reclaim", key=key)
        assert await (await lost.connect(lost.code)).ask("takeover")


async def test_importing_beside_a_running_server_never_overwrites(server, host, tmp_path_factory):
    (file := tmp_path_factory.mktemp("out") / "Lopez.lcr").write_bytes(
        await (await family(host)).get("table.lcr")
    )
    await host.do("deal")
    refused = await asyncio.to_thread(tables, server.folder, "import", file)
    assert refused.exit_code == 2
    assert f"the code {host.code}. The copy here has played more." in refused.stderr
    added = await asyncio.to_thread(tables, server.folder, "import", file, "--yes")
    code, key = re.search(r"/(\d{9})#host=(.+)", added.stdout).groups()
    new = await Guest(host.http, host.url).connect(code)
    await new.do("reclaim", key=key)
    assert (new.you["owner"], new.you["seats"], new.turn) == (True, list(THREE), None)
    assert new.table["payments"] == ["Ana pays Mia $0.75.", "Ben pays Mia $0.75."]
    assert (await host.connect(host.code)).turn


@posix_only
def test_a_terminal_evening_is_carried_to_another_computer_and_resumed(tmp_path):
    with terminal(f"{REAL} --plain --data {tmp_path}") as game:
        game.expect_exact("Ana rolls 3:")
        game.sendline("LLC")
        game.expect_exact("Ben rolls 3:")
        game.terminate(force=True)
    code = tables(tmp_path).stdout.split()[0]
    tables(tmp_path, "export", code, tmp_path)
    assert tables(tmp_path / "there", "import", tmp_path / f"lcr-{code}-table.lcr").exit_code == 0
    with terminal(f"--resume --plain --data {tmp_path / 'there'}") as game:
        game.expect_exact("Ben rolls 3:")


async def test_a_killed_export_leaves_no_part_of_a_file_under_its_name(server, host, tmp_path):
    await family(host)
    dying = (
        "import os; from lcr.cli import main; from lcr.journal import downloads;"
        "downloads._happening = lambda *_: os._exit(9); main()"
    )
    arguments = ["tables", "export", str(host.code), tmp_path / "out", "--data", server.folder]
    done = await asyncio.to_thread(subprocess.run, [sys.executable, "-c", dying, *arguments])
    left = [file.name.partition(f"{host.code}-")[2] for file in (tmp_path / "out").iterdir()]
    assert (done.returncode, sorted(left)) == (9, ["ledger.csv", "rolls.csv.unfinished"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("export", "Write lcr tables"),
        ("delete The Lopez family --yes", "in quotes"),
        ("host 123456789", "No table has the code or name '123456789'"),
        ("backup {folder}/tables.sqlite3", "exists already"),
        ("import {folder}/tables.sqlite3", "“tables.sqlite3” is not a saved table"),
        ("backup {folder}/no/such/folder/copy", "Cannot write"),
    ],
)
def test_a_mistake_gets_one_message(tmp_path, arguments, cause):
    Journal(tmp_path).close()
    result = tables(tmp_path, *(each.format(folder=tmp_path) for each in arguments.split()))
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_mistyped_folder_is_not_made(tmp_path):
    assert "There are no tables in" in tables(tmp_path / "typo").stdout
    assert tables(tmp_path / "typo", "backup", "copy").exit_code == 2
    assert list(tmp_path.iterdir()) == []
