"""Crashes, full disks and damaged files. `LCR_CRASHES=100` makes the crash test a long one."""

import asyncio
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import psutil
import pytest
from guests import Guest
from hosting import serve_command, server_process
from machine import eventually, posix_only
from scripts import FOUR, THREE

from lcr import GameError
from lcr.journal import database as journal
from lcr.journal.migrations import present_format
from lcr.server import registry, storage

CRASHES = int(os.getenv("LCR_CRASHES", "4"))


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
                # The crash may come between saving a move and announcing it, so the last saved move
                # may be unseen. Every move that was seen must have been saved.
                assert seen[host] in (saved, saved[:-1])
                seen[host] = saved
                await host.connect(host.code)
                assert host.step == len(saved)
                assert (
                    sum(due["cents"] for seat in host.table["seats"] for due in seat["dues"]) == 0
                )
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
        "UPDATE entries SET entry = x'ff00' WHERE code = ?",
        "DELETE FROM entries WHERE code = ? AND version = 6",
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


def test_a_newer_file_is_refused_untouched(tmp_path):
    with database(tmp_path) as db:
        db.execute(f"PRAGMA user_version = {present_format() + 1}")
    before = {file: file.read_bytes() for file in tmp_path.glob("tables*")}
    assert "newer version" in refusal_to_start(tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.glob("tables*")} == before


def test_what_keeps_a_server_from_starting_is_explained(tmp_path):
    (tmp_path / "server.log").touch()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "--port" in refusal_to_start(tmp_path, "--port", str(busy.getsockname()[1]))
    assert "Cannot write to" in refusal_to_start(tmp_path / "server.log" / "below a file")
    assert "no path" in refusal_to_start(tmp_path, "--public-url", "https://lcr.example/games")
    assert "--trusted-proxy" in refusal_to_start(tmp_path, "--trusted-proxy", "nginx")
    (tmp_path / "tables.sqlite3").write_text("Not a database. " * 100)
    for leftover in tmp_path.glob("*-wal"):
        leftover.unlink()
    assert "not a database" in refusal_to_start(tmp_path)


@posix_only
@pytest.mark.parametrize("how", ["SIGTERM", "SIGINT", "SIGHUP", "SIGKILL"])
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


@posix_only
@pytest.mark.parametrize("how", ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "idle"])
async def test_the_one_file_holds_the_evening(tmp_path, http, how):
    def round_in_a_copy():
        copy = Path(mkdtemp(dir=tmp_path))
        # A subprocess makes the copy, because closing the file here would drop our locks on it.
        subprocess.run(["cp", tmp_path / "tables.sqlite3", copy], check=True)
        # A copy that is made in the middle of a checkpoint can be unreadable.
        with suppress(GameError), closing(journal.Journal(copy)) as copied:
            table = copied.load(host.code)
            return table and table.evening.playing

    with server_process(tmp_path) as (process, url), closing(journal.Journal(tmp_path)):
        host = await (await Guest(http, url).open_table()).seat(*THREE)
        await host.do("deal")
        if how == "idle":
            eventually(round_in_a_copy, seconds=20 * storage.IDLE_SECONDS)
        else:
            process.send_signal(getattr(signal, how))
            assert await asyncio.to_thread(process.wait, 20) == 0
        assert round_in_a_copy().players == THREE


@pytest.mark.parametrize("job", ["checkpoint", "changed_elsewhere", "expire"])
async def test_a_bug_in_a_background_job_is_logged_and_the_job_runs_again(
    server, http, monkeypatch, caplog, job
):
    runs, real = [], getattr(journal.Journal, job)

    def fail_once(*arguments, **keywords):
        runs.append(job)
        if len(runs) == 1:
            raise ZeroDivisionError
        return real(*arguments, **keywords)

    server.stop()
    monkeypatch.setattr(journal.Journal, job, fail_once)
    monkeypatch.setattr(storage, "IDLE_SECONDS", 0.01)
    monkeypatch.setattr(registry, "TIDY_SECONDS", 0.01)
    monkeypatch.setattr(registry, "WATCH_SECONDS", 0.01)
    server.start()
    host = await Guest(http, server.url.with_host("127.0.0.1")).open_table()
    await server.until(lambda: caplog.records)
    await host.do("addbot")  # a checkpoint follows each burst of changes
    await server.until(lambda: len(runs) > 1)
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    caplog.clear()


async def test_old_tables_expire_unless_they_are_in_use_or_were_played(server, host, monkeypatch):
    owing, (in_use, square) = host, [await Guest(host.http, host.url).open_table() for _ in "12"]
    server.dice.load("CCC CCC")
    await owing.seat(*THREE)
    for _ in range(3):
        await owing.play_on()

    async def exists(table):
        async with host.http.get(host.url / f"{table.code}/history") as response:
            return response.status == 200

    finished, tidy = [], registry.Registry.tidy

    async def counted_tidy(self):
        await tidy(self)
        finished.append(1)

    async def a_whole_tidy():
        """Wait for two runs to finish, because the first may have begun before this call."""
        wanted = len(finished) + 2
        await server.until(lambda: len(finished) >= wanted)

    server.stop()
    monkeypatch.setattr(registry.Registry, "tidy", counted_tidy)
    monkeypatch.setattr(registry, "TIDY_SECONDS", 0.02)
    server.start()
    await in_use.connect(in_use.code)
    monkeypatch.setattr(registry, "IDLE_SECONDS", 0)
    await a_whole_tidy()
    # This request loads the table, so the server has to unload it again before it can expire.
    assert await exists(square)
    monkeypatch.setattr(journal, "KEEP_DAYS", -1)
    await a_whole_tidy()
    assert [await exists(table) for table in (owing, in_use, square)] == [True, True, False]
    await in_use.do("sit", name="Ana")
    server.stop()
    monkeypatch.undo()
    server.start()
    assert (await in_use.connect(in_use.code)).you["seats"] == ["Ana"]
