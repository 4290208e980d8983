"""Times the pages, downloads and commands for an evening of five rounds.

It runs with 10 players and with 100, in German so that translation is included. The baselines are a
request for /healthz, and starting Python.
"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, build_opener

from game import LCR, median_seconds, report, run
from server import FIRST_CODE, our_server

import lcr
from lcr.journal.database import Journal
from lcr.table.actions import Open, SetOptions, SitAll
from lcr.table.changes import Change
from lcr.table.options import Options
from lcr.table.state import Table

HOST = "0" * 32
ADDRESSES = ("", "/history", "/record", "/awards", "/ledger.csv", "/rolls.csv", "/evening.json")


def an_evening(players):
    changes, luck = [], Random(0)

    def do(action):
        changes.append(Change.of(changes[-1].table if changes else Table(), HOST, action))
        return changes[-1].table.evening

    terms = lcr.Terms(stake=lcr.Stake(25, "$"), rounds=5)
    names = tuple(f"Player {n}" for n in range(players))
    for action in (
        Open(HOST),
        SetOptions(Options(odds=False)),
        lcr.Agree(terms),
        SitAll(names, HOST),
    ):
        evening = do(action)
    while not evening.over:
        evening = do(lcr.auto_move(evening, luck))
    return changes


def time_the_server(folder):
    with our_server(folder) as (_, port):
        direct = build_opener(ProxyHandler({}))

        def get(path):
            return lambda: direct.open(f"http://127.0.0.1:{port}/{path}?language=de").read()

        health = median_seconds(get("healthz"))
        report("/healthz", health, health)
        # warm up, so that loading the table and the language is not timed
        get(f"{FIRST_CODE}/record")()
        report(
            "/awards, for the first to ask", median_seconds(get(f"{FIRST_CODE}/awards"), 1), health
        )
        for address in ADDRESSES:
            report(address or "the page", median_seconds(get(f"{FIRST_CODE}{address}")), health)


def time_the_commands(folder, players):
    python = median_seconds(lambda: run(sys.executable, "-c", "pass"))
    for command in (
        f"play --bots {players} --rounds 5 --auto --seed 1",
        "tables",
        f"tables export {FIRST_CODE} {folder}",
    ):
        words = [*LCR, *command.split(), "--data", folder]
        report(command[:30], median_seconds(lambda words=words: run(*words)), python)


def main():
    os.environ["LANGUAGE"] = "de"
    for players in (10, 100):
        changes = an_evening(players)
        with tempfile.TemporaryDirectory() as folder:
            with closing(Journal(Path(folder))) as journal:
                journal.write([(FIRST_CODE, change) for change in changes])
            print(f"{players} players, {len(changes)} changes")
            time_the_server(folder)
            time_the_commands(folder, players)


if __name__ == "__main__":
    main()
