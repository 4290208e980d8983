"""Times saving a long table as an .lcr file and opening it again, on a server and in the pocket.

The server's baseline is a bare copy of the same entries: unpacking the file and inserting its lines
into SQLite in one commit, with no checks. While the server works, another table plays as fast as it
can, and its slowest move is reported.
"""

import asyncio
import gzip
import io
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("", "tests/support")]

import aiohttp
from guests import Guest
from hosting import server_process
from party import chromium, open_saved, press, save_table
from pockets import FileHost, Phone, entered, ready
from saving import downloaded

import lcr
from lcr.journal.database import Journal
from lcr.pocket.build import build
from lcr.table.actions import Open, SitAll
from lcr.table.changes import Change
from lcr.table.state import Table

SIZES = (50_000, 500_000)
HOST = "0" * 32


def family(moves):
    """Yield the changes of a table where six people play evenings of ten rounds for $0.25."""
    luck, table = Random(0), Table()
    terms = lcr.Terms(stake=lcr.Stake(25, "$"), rounds=10)
    opening = [Open(HOST), lcr.Agree(terms), SitAll(tuple(f"Player {n}" for n in range(6)), HOST)]
    for number in range(moves):
        if number < len(opening):
            action = opening[number]
        else:
            action = lcr.Rematch() if table.evening.over else lcr.auto_move(table.evening, luck)
        yield (change := Change.of(table, HOST, action))
        table = change.table


def saved_file(moves):
    with tempfile.TemporaryDirectory() as folder, closing(Journal(Path(folder))) as journal:
        journal.write([(1, change) for change in family(moves)])
        return asyncio.run(downloaded(journal, 1))


def bare_copy(content, folder):
    started = time.perf_counter()
    with closing(sqlite3.connect(folder / "bare")) as db, db:
        db.execute("CREATE TABLE entries (version UNIQUE, entry)")
        lines = gzip.decompress(content.partition(b"\n")[2]).splitlines()
        db.executemany("INSERT INTO entries VALUES (?, ?)", enumerate(lines))
    return time.perf_counter() - started


async def beside_a_game(work, other):
    """Return the work's result, its seconds, and those of the other table's slowest move."""
    started, slowest, working = time.perf_counter(), 0, asyncio.create_task(work)
    while not working.done():
        asked = time.perf_counter()
        await other.play_on()
        slowest = max(slowest, time.perf_counter() - asked)
        await asyncio.wait([working], timeout=0.04)  # a socket may send 30 messages a second
    return await working, time.perf_counter() - started, slowest


async def on_a_server(content, url):
    async with aiohttp.ClientSession() as http:
        host, other = Guest(http, url), await Guest(http, url).open_table()
        await other.seat("Ana", "Ben", "Mia")

        async def upload():
            token = {"LCR-Token": host.token}
            async with http.post(
                url / "tables/saved", data=io.BytesIO(content), headers=token
            ) as r:
                await host.connect((await r.json())["code"])

        _, opening, first = await beside_a_game(upload(), other)
        _, saving, second = await beside_a_game(host.get("table.lcr"), other)
        return saving, opening, max(first, second)


def in_the_pocket(file, folder):
    build(folder / "site")
    with chromium() as browser, FileHost(folder / "site", knows_wasm=True) as site:
        phone = Phone(browser, site, folder / "profile")
        page, started = ready(phone.open()), time.perf_counter()
        entered(open_saved(page, file))
        opened = time.perf_counter()
        press(page, "Menu")
        page.wait_for_timeout(1000)  # The double-tap guard briefly holds the menu's buttons.
        pressed = time.perf_counter()
        save_table(page, folder)
        saving = time.perf_counter() - pressed
        phone.close()
    return saving, opened - started


def main():
    for moves in SIZES:
        content = saved_file(moves)
        with tempfile.TemporaryDirectory() as name:
            base = bare_copy(content, folder := Path(name))
            print(f"{moves:,} moves, {len(content) / 1e6:.1f} MB; a bare copy takes {base:.2f} s")
            with server_process(folder) as (_, url):
                saving, opening, slowest = asyncio.run(on_a_server(content, url))
            print(f"  server: save {saving:.2f} s, open {opening:.2f} s ({opening / base:.1f}×)")
            print(f"  another table's slowest move: {1000 * slowest:.0f} ms")
            if moves == SIZES[0]:
                (file := folder / "table.lcr").write_bytes(content)
                print("  pocket: save {:.1f} s, open {:.1f} s".format(*in_the_pocket(file, folder)))


if __name__ == "__main__":
    main()
