"""The table server under load, beside boardgame.io. Needs Linux, Node and npm.

Both run as real processes on loopback, ours with its default settings.
"""

import argparse
import asyncio
import gc
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random

import psutil
from driver import OurTable, OurTableWithoutOdds, PeerTable

import lcr
from lcr.journal.database import Journal
from lcr.odds import warm_up
from lcr.table.actions import Open, Sit
from lcr.table.changes import Change
from lcr.table.requests import device_of
from lcr.table.state import Table

HERE = Path(__file__).parent
CACHE = HERE.parent / ".cache"
PEER = "boardgame.io@0.50.2"
TOKEN = "the host of every stored benchmark table"
FIRST_CODE = 100_000_000


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            port = re.search(r"http://127.0.0.1:(\d+)", process.stdout.readline())[1]
            yield psutil.Process(process.pid), int(port)
        finally:
            process.kill()


@contextmanager
def our_server(folder=None):
    # Avoid the system's temporary folder, which may be in memory and so hide the disk's latency.
    with tempfile.TemporaryDirectory(dir=CACHE) as empty:
        serve = ["serve", "--no-browser", "--host", "127.0.0.1", "--port", "0"]
        with running([sys.executable, "-m", "lcr", *serve, "--data", folder or empty]) as server:
            yield server


def peer_server():
    env = {**os.environ, "NODE_PATH": str(CACHE / "node_modules"), "NODE_ENV": "production"}
    return running(["node", HERE / "peer.cjs"], env=env)


@asynccontextmanager
async def seated(server, kind, count, seats=6):
    with server() as (process, port):
        tables = [kind(port, number) for number in range(count)]
        try:
            for start in range(0, count, 50):
                await asyncio.gather(*(table.open(seats) for table in tables[start : start + 50]))
            yield process, tables
        finally:
            for table in tables:
                table.close()


async def drive(tables, seconds, gap):
    """Keep the tables playing, and return each move's latency after a warm-up.

    Each table moves every `gap` seconds, or as fast as it can if `gap` is zero.
    """
    loop, luck, latencies, going = asyncio.get_running_loop(), Random(0), [], True

    def move(table):
        def done(latency):
            latencies.append(latency)
            if going:
                loop.call_later(max(0, gap - latency), move, table) if gap else move(table)

        table.move(done)

    for table in tables:
        loop.call_later(gap * luck.random(), move, table)
    await asyncio.sleep(3)
    for measured in (latencies, *odds_waits(tables)):
        measured.clear()
    await asyncio.sleep(seconds)
    going = False
    return list(latencies)


def p99_ms(latencies):
    return round(1000 * statistics.quantiles(latencies, n=100)[98], 1)


def median_ms(latencies):
    return round(1000 * statistics.median(latencies), 2)


def odds_waits(tables):
    return [waits for table in tables for waits in table.waits.values()]


def with_odds_percent(tables, latencies):
    return round(100 * sum(map(len, odds_waits(tables))) / len(latencies), 1)


async def saturated(server, kind, seconds):
    async with seated(server, kind, 500) as (process, tables):
        process.cpu_percent()
        (driver := psutil.Process()).cpu_percent()
        latencies = await drive(tables, seconds, gap=0)
        return {
            "moves_per_second": round(len(latencies) / seconds),
            "with_odds_percent": with_odds_percent(tables, latencies),
            "server_cpu_percent": round(process.cpu_percent()),
            "driver_cpu_percent": round(driver.cpu_percent()),
        }


async def paced(server, kind, seconds, count, name):
    async with seated(server, kind, count) as (process, tables):
        latencies = await drive(tables, seconds, gap=1)
        odds = sum(child.memory_info().rss for child in process.children())
        figures = {
            "moves_per_second": round(len(latencies) / seconds),
            "median_ms": median_ms(latencies),
            "p99_ms": p99_ms(latencies),
            "with_odds_percent": with_odds_percent(tables, latencies),
            "megabytes": round((process.memory_info().rss + odds) / 1e6),
            "odds_megabytes": round(odds / 1e6),
        }
        return {f"{name}_{figure}": value for figure, value in figures.items()}


async def live_odds(seconds):
    """Measure the cost of the odds, for long enough that rounds end and stories are computed."""
    figures = {}
    for name, kind in ("odds_on", OurTable), ("odds_off", OurTableWithoutOdds):
        figures |= await paced(our_server, kind, 6 * seconds, 300, name)
    async with seated(our_server, OurTable, 1, seats=10) as (_, [table]):
        await drive([table], seconds, gap=0.1)
        return figures | {
            "ten_players_odds_median_ms": median_ms(table.waits[b"chances"]),
            "ten_players_odds_p99_ms": p99_ms(table.waits[b"chances"]),
        }


def disk_sync():
    """Time an fsync. Every move waits for one, so on a slow disk it is most of the latency."""
    with tempfile.TemporaryFile(dir=CACHE, buffering=0) as file:
        latencies = []
        for _ in range(300):
            started = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            latencies.append(time.perf_counter() - started)
    return {"disk_sync_median_ms": median_ms(latencies), "disk_sync_p99_ms": p99_ms(latencies)}


async def hundred_phones(server, kind, seconds):
    async with seated(server, kind, 1, seats=100) as (_, tables):
        return {"hundred_phones_p99_ms": p99_ms(await drive(tables, seconds, gap=0.05))}


def store_tables(folder):
    """Store 10,000 tables that have begun to play. The first has a history of 50,000 moves."""
    luck, changes = Random(0), []
    for code in range(FIRST_CODE, FIRST_CODE + 10_000):
        host, table = device_of(TOKEN, code), Table()
        seating = [Open(host), *(Sit(f"Player {n}", host) for n in range(6))]
        for action in seating + [None] * (50_000 if code == FIRST_CODE else 10):
            change = Change.of(table, host, action or lcr.auto_move(table.evening, luck))
            changes.append((code, change))
            table = change.table
    with closing(Journal(Path(folder))) as journal:
        journal.write(changes)


async def restart():
    figures = {}
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        store_tables(folder)
        started = time.perf_counter()
        with our_server(folder) as (_, port):
            tables = {"new": OurTable(port, 1), "long": OurTable(port, 0)}
            await tables["new"].enter(FIRST_CODE + 1, TOKEN)
            figures["restart_seconds"] = round(time.perf_counter() - started, 2)
            started = time.perf_counter()
            await tables["long"].enter(FIRST_CODE, TOKEN)
            figures["long_rejoin_ms"] = round(1000 * (time.perf_counter() - started), 1)
            runs = await asyncio.gather(*(drive([table], 5, gap=0.05) for table in tables.values()))
            for (age, table), latencies in zip(tables.items(), runs, strict=True):
                figures[f"{age}_table_move_ms"] = median_ms(latencies)
                table.close()
    return figures


async def measure(seconds, tell):
    figures = {}
    # Latencies are comparable only at a load that both servers can keep up with, so there is an
    # easy load as well as a heavy one.
    easy, heavy = partial(paced, count=500, name="easy"), partial(paced, count=2000, name="paced")
    for trial in (saturated, easy, heavy, hundred_phones):
        ours = await asyncio.wait_for(trial(our_server, OurTable, seconds), 300 + seconds)
        peers = await asyncio.wait_for(trial(peer_server, PeerTable, seconds), 300 + seconds)
        for name, figure in ours.items():
            tell(f"{name:28}{figure:>10}   boardgame.io {peers[name]:>8}")
        figures |= ours | {f"peer_{name}": figure for name, figure in peers.items()}
        gc.collect()
    alone = await asyncio.wait_for(restart(), 300) | disk_sync()
    alone |= await asyncio.wait_for(live_odds(seconds), 300 + 13 * seconds)
    alone["ratio"] = round(figures["moves_per_second"] / figures["peer_moves_per_second"], 2)
    for name, figure in alone.items():
        tell(f"{name:28}{figure:>10}")
    return figures | alone


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with all figures as one line")
    parser.add_argument("--seconds", type=float, default=10, help="how long each trial lasts")
    options = parser.parse_args()
    if not (CACHE / "node_modules/boardgame.io").exists():
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", CACHE, PEER]
        CACHE.mkdir(exist_ok=True)
        subprocess.run(install, check=True)
    warm_up()  # so that the server finds its kernels compiled
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # the driver's garbage collections would be measured as the servers' latency
    figures = asyncio.run(measure(options.seconds, lambda line: print(line, flush=True)))
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
