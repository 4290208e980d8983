"""Crashes, full disks and damaged files. `LCR_CRASHES=100` makes the crash test a long one."""

import asyncio
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import psutil
import pytest
from guests import Guest
from hosting import serve_command, server_process
from scripts import FOUR, THREE

from lcr.web import house, store
from lcr.web.limits import Visitor

CRASHES = int(os.getenv("LCR_CRASHES", "4"))
FORMAT_1 = Path(__file__).with_name("format_1.sqlite3")


def database(folder):
    return closing(sqlite3.connect(folder / "tables.sqlite3", isolation_level=None))


def refusal_to_start(folder, *options):
    done = subprocess.run(serve_command(folder, *options), capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    return done.stderr


@pytest.mark.timeout(60 + 20 * CRASHES)
async def test_no_move_that_anyone_saw_is_lost_to_a_crash(tmp_path, http):
    luck, seen = Random(CRASHES), {}

    async def keep_playing(host):
        with suppress(ConnectionError):
            while (update := await host.play_on())["type"] == "update":
                seen[host].append(update["events"])
                await asyncio.sleep(0.002)

    with server_process(tmp_path) as (_, url):
        for _ in range(20):
            host = await (await Guest(http, url).open_table()).seat(*FOUR)
            await host.do("setterms", rules={"wild": True, "dot_to_win": True}, stake="0.25")
            seen[host] = []

    for crash in range(CRASHES + 1):
        with server_process(tmp_path) as (process, url):
            for host in seen:
                host.url = url
                log = json.loads(await host.get("evening.json"))["log"]
                saved = [entry["events"] for entry in log if entry["events"]][len(FOUR) :]
                # One more move than was seen may have been saved, but never one fewer.
                assert seen[host] in (saved, saved[:-1])
                seen[host] = saved
                await host.connect(host.code)
                assert host.step == len(saved)
                assert sum(seat["due"] for seat in host.table["seats"]) == 0
            if crash < CRASHES:
                playing = asyncio.gather(*map(keep_playing, seen))
                await asyncio.sleep(luck.uniform(0.05, 0.4))
                process.kill()
                await playing
    assert sum(map(len, seen.values())) > 20 * CRASHES


@pytest.mark.skipif(sys.platform != "linux", reason="fills the disk with prlimit")
async def test_a_full_disk_refuses_the_move_and_play_resumes(tmp_path, http):
    import resource

    with server_process(tmp_path) as (process, url):
        host = await (await Guest(http, url).open_table()).seat(*THREE)
        await host.do("deal")
        watcher, unlimited = await host.another(), resource.RLIM_INFINITY
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, unlimited))
        for _ in range(2):
            assert "could not be saved" in (await host.play_on())["message"]
        await watcher.catch_up()
        assert watcher.step == 1
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        before = await host.play_on()
    with server_process(tmp_path) as (_, host.url):
        assert (await host.connect(host.code)).turn == before["turn"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{\"owner\":' WHERE code = ?",
        "UPDATE log SET entry = x'ff00' WHERE code = ?",
        "DELETE FROM log WHERE code = ? AND version = 6",
    ],
)
async def test_a_damaged_table_does_not_take_the_others_down(server, host, damage):
    other = await Guest(host.http, host.url).open_table()
    server.dice.load("... ... ... ...")
    for table in (host, other):
        await table.seat(*THREE)
        for _ in range(3):
            await table.play_on()
    server.stop()
    with database(server.folder) as db:
        db.execute(damage, [host.code])
    server.start()
    assert "damaged" in (await host.connect(host.code)).latest["goodbye"]["message"]
    await (await other.connect(other.code)).do("roll")


async def test_a_commit_waits_for_the_disk(tmp_path):
    """A killed process leaves its writes with the system, so only this covers a power cut."""
    tables = store.Store(tmp_path)
    assert await tables._select("PRAGMA synchronous") == [(2,)]  # FULL
    await tables.close()


def test_a_newer_file_is_refused_untouched(tmp_path):
    with database(tmp_path) as db:
        db.execute(f"PRAGMA user_version = {store.FORMAT + 1}")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert "newer version" in refusal_to_start(tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_what_keeps_a_server_from_starting_is_explained(tmp_path):
    with server_process(tmp_path):
        assert "Another server is using" in refusal_to_start(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "--port" in refusal_to_start(tmp_path, "--port", str(busy.getsockname()[1]))
    assert "Cannot write to" in refusal_to_start(tmp_path / "server.log" / "below a file")
    assert "no path" in refusal_to_start(tmp_path, "--public-url", "https://lcr.example/games")
    assert "--trusted-proxy" in refusal_to_start(tmp_path, "--trusted-proxy", "nginx")
    (tmp_path / "tables.sqlite3").write_text("Not a database. " * 100)
    for leftover in tmp_path.glob("*-wal"):
        leftover.unlink()
    assert "not a database" in refusal_to_start(tmp_path)


@pytest.mark.parametrize("how", ["SIGTERM", "SIGINT", "SIGKILL"])
async def test_stopping_leaves_no_process_behind(tmp_path, http, how):
    with server_process(tmp_path) as (process, url):
        host = await (await Guest(http, url).open_table()).seat(*THREE, odds=True)
        await host.until("forecast")
        children = psutil.Process(process.pid).children()
        assert children
        process.send_signal(getattr(signal, how))
        assert process.wait(timeout=20) == (-9 if how == "SIGKILL" else 0)
        async with asyncio.timeout(20):
            with suppress(psutil.NoSuchProcess):
                while any(child.status() != psutil.STATUS_ZOMBIE for child in children):
                    await asyncio.sleep(0.05)


async def test_old_tables_are_unloaded_and_deleted_unless_money_is_owed(server, host, monkeypatch):
    square = await Guest(host.http, host.url).open_table()
    server.dice.load("CCC CCC")
    await host.seat(*THREE)
    for _ in range(3):
        await host.play_on()
    server.stop()
    monkeypatch.setattr(house, "IDLE_SECONDS", 0)
    tables = store.Store(server.folder)
    home = house.House(tables, await tables.codes(), server.dice)
    for code in (host.code, square.code):
        await home.find(Visitor(), code)
    await home.tidy()
    assert (home.rooms, await tables.codes()) == ({}, {host.code, square.code})
    monkeypatch.setattr(store, "KEEP_DAYS", -1)
    await home.tidy()
    assert await tables.codes() == {host.code}
    home.close()
    await tables.close()
    server.start()


async def test_a_format_1_database_opens_whole(tmp_path, http):
    """The file was written by release 1.0.0, and must never be written again."""
    shutil.copy(FORMAT_1, tmp_path / "tables.sqlite3")
    with database(tmp_path) as db:
        ((code,),) = db.execute("SELECT code FROM tables")
    with server_process(tmp_path) as (_, url):
        host = await Guest(http, url, "the host of the format 1 test table").connect(code)
        assert (host.you["host"], host.you["seats"]) == (True, ["Ana", "Zoë"])
        assert host.table["summary"] == (
            "Wild (three take the pot), dot to win, 3 chips at $0.25, first to 3, real dice"
        )
        assert (host.table["played"], host.table["carried"]) == (2, 9)
        assert host.table["payments"] == ["Zoë pays Mia $0.75."]
        assert (host.turn["chips"], host.turn["targets"]) == ([3, 4, 2], ["Ana", "Zoë"])
        log = json.loads(await host.get("evening.json"))["log"]
        assert len({event["event"] for entry in log for event in entry["events"]}) == 14
        await host.do("undo")
