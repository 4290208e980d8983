"""Times a table that has played 1,000 evenings, against one that has played two.

Each table is loaded for the first time since the server started, and is then asked for its all-time
record.
"""

import asyncio
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import aiohttp
from driver import OurTable
from server import CACHE, FIRST_CODE, TOKEN, our_server

import lcr
from lcr.journal.database import Journal
from lcr.table.actions import Open, SetOptions, Sit
from lcr.table.changes import Change
from lcr.table.options import Options
from lcr.table.requests import device_of
from lcr.table.state import Table

AGES = (2, 1000)
TABLES = 15


def family(code, evenings, luck):
    """Return the changes of a table where six people play for $0.25, paying every other evening."""
    host, changes = device_of(TOKEN, code), []

    def do(*actions):
        for action in actions:
            changes.append(Change.of(changes[-1].table if changes else Table(), host, action))
        return changes[-1].table.evening

    terms = lcr.Terms(rules=lcr.Rules(chips=1), stake=lcr.Stake(25, "$"), rounds=1)
    do(Open(host), SetOptions(Options(odds=False)), lcr.Agree(terms))
    evening = do(*(Sit(f"Player {n}", host) for n in range(6)))
    for number in range(evenings):
        while not evening.over:
            evening = do(lcr.auto_move(evening, luck))
        if number % 2 and evening.ledger.payments:
            do(lcr.Settle())
        evening = do(lcr.Rematch())
    return [(code, change) for change in changes]


async def measure(port, ages):
    times = {age: [] for age in AGES}
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        for code, age in ages.items():
            table, started = OurTable(port, 0), time.perf_counter()
            await table.enter(code, TOKEN)
            opened = time.perf_counter()
            async with http.get(f"/{code}/record") as response:
                assert (await response.json())["evenings"][0]["number"] == age
            times[age].append((opened - started, time.perf_counter() - opened))
            table.close()
    medians = {age: [*map(statistics.median, zip(*times[age], strict=True))] for age in AGES}
    for what, new, old in zip(("open", "record"), *medians.values(), strict=True):
        print(f"{what:8}new {1000 * new:.2f} ms, old {1000 * old:.2f} ms, {old / new:.2f}×")


def main():
    ages, luck = dict(enumerate(AGES * TABLES, FIRST_CODE)), Random(0)
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        with closing(Journal(Path(folder))) as journal:
            for code, age in ages.items():
                journal.write(family(code, age, luck))
        with our_server(folder) as (_, port):
            asyncio.run(measure(port, ages))


if __name__ == "__main__":
    main()
