"""The computer's owner, a second start of the game, and a port that is taken."""

import asyncio
import os
import re
import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

from guests import Guest
from hosting import serve_command, server_process
from machine import eventually, free_port, posix_only, running
from yarl import URL

from lcr.journal import keys
from lcr.journal.database import Journal
from lcr.journal.folder import only_server


async def as_owner(guest, path, **more):
    async with guest.http.post(
        guest.url / "owner" / path, json={"token": guest.token, **more}
    ) as r:
        return r.status, await r.json()


async def test_only_the_key_makes_an_owner_and_it_works_once(server, host):
    await (await host.seat("Ana")).do("setname", name="Lopez")
    owner, late = Guest(host.http, host.url), Guest(host.http, host.url)
    with closing(Journal(server.folder)) as journal:
        key, tables_key = (keys.new_key(journal, code) for code in (keys.THE_COMPUTER, host.code))
    for path in "tables", str(host.code):  # all of these come from loopback
        for more in {}, {"key": "x" * 32}, {"key": tables_key}:
            assert (await as_owner(host, path, **more))[0] == 403
    (table,) = (await as_owner(owner, "tables", key=key))[1]["tables"]
    assert (table["code"], table["name"], table["players"]) == (host.code, "Lopez", ["Ana"])
    assert (await as_owner(late, "tables", key=key))[0] == 403

    await asyncio.to_thread(server.stop)  # the event loop must run, to see its connections close
    await asyncio.to_thread(server.start)
    _, link = await as_owner(owner, str(host.code))
    assert link["link"] == f"{server.url}/{host.code}#host={link['key']}"
    await (await late.connect(host.code)).do("reclaim", key=link["key"])
    assert (late.you["owner"], late.you["seats"]) == (True, ["Ana"])
    assert (await as_owner(late, "tables"))[0] == 403


@posix_only
async def test_each_start_opens_a_browser_with_a_key_that_is_written_nowhere(tmp_path, http):
    opened, data = tmp_path / "opened", tmp_path / "data"
    opened.touch()
    browser = shlex.join(["sh", "-c", f'echo "$0" >>{shlex.quote(str(opened))}', "%s"])
    command = [each for each in serve_command(data) if each != "--no-browser"]
    options = {"env": os.environ | {"BROWSER": browser}, "stderr": subprocess.STDOUT}
    with running(command, stdout=subprocess.PIPE, **options) as first:
        await asyncio.to_thread(eventually, opened.read_text)
        second = subprocess.run(command, stdout=subprocess.PIPE, text=True, **options)
        (address, old), (again, key) = (
            line.split("/#owner=") for line in opened.read_text().split()
        )
        assert (second.returncode, again) == (0, address)
        assert second.stdout == f"Left Center Right is already open at {address}\n"
        assert await as_owner(Guest(http, URL(address)), "tables", key=key) == (200, {"tables": []})
        first.terminate()
        written = first.stdout.read().encode() + b"".join(f.read_bytes() for f in data.iterdir())
    assert not [each for each in (old, key) if each.encode() in written]


def test_a_second_start_with_no_browser_prints_the_address(tmp_path):
    with server_process(tmp_path) as (_, url):
        second = subprocess.run(serve_command(tmp_path), capture_output=True, text=True)
    assert (second.returncode, second.stdout.split()[-1], second.stderr) == (0, str(url), "")


def test_a_start_waits_for_a_lock_whose_holder_is_not_listening(tmp_path):
    with server_process(tmp_path):
        pass  # it is killed, so it leaves its address behind
    with ExitStack() as lock:
        lock.enter_context(only_server(tmp_path))
        script = (
            "import time; from lcr.cli import main; sleep = time.sleep;"
            "time.sleep = lambda seconds: print('waiting', flush=True) or sleep(seconds); main()"
        )
        command = [sys.executable, "-c", script, *serve_command(tmp_path)[3:]]
        with running(command, stdout=subprocess.PIPE) as server:
            assert server.stdout.readline() == "waiting\n"
            lock.close()
            said = next(line for line in server.stdout if line != "waiting\n")
    assert said.startswith("Left Center Right is open at")


def test_when_the_usual_port_is_taken_it_takes_a_free_one_and_keeps_to_it(tmp_path):
    usual = free_port()
    script = f"from lcr.cli import main, options; options.PORT = {usual}; main()"

    def port(*options):
        command = [sys.executable, "-c", script, "serve", "--no-browser", "--host", "127.0.0.1"]
        with running([*command, "--data", tmp_path, *options], stdout=subprocess.PIPE) as server:
            found = re.search(r":(\d+)", server.stdout.readline())
        return found and int(found[1])

    assert port() == usual
    with socket.create_server(("127.0.0.1", usual)):
        assert port("--public-url", "https://lcr.example") is None  # its proxy expects that port
        assert (instead := port()) != usual
    assert port("--port", "0") != instead
    assert port() == instead
