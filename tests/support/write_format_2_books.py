"""This script wrote books.sqlite3 and books.json in tests/journal/format_2/, with commit 4957784.

Run it with the Python of a checkout of that commit, with that checkout's tests/support and
tests/table on the path. Its arguments are a folder to write in, and how many tables to play.

Each table is played by that commit's random host, who shares purses, pays, renames and rematches.
books.json has each table's dues and careers, and the present name of each evening's champion.
"""

import asyncio
import json
import sys
from pathlib import Path
from random import Random

import tables
import test_books

from lcr.catalogue import ENGLISH
from lcr.money import size_of, unit_of
from lcr.table import history


async def play(folder, code):
    tables.write.__defaults__, test_books.CODE = (code,), code
    party = test_books.Party(folder, Random(code))
    for _ in range(250):
        await party.act()
    table, summaries = party.live.table, party.journal.summaries(code, 10**9, 10**9)
    record = history.all_time(table, summaries, True, ENGLISH)
    party.live.close()
    party.journal.close()
    present = {party.who(name): name for name in party.names}  # a later name replaces an earlier
    return {
        "dues": [(d.name, unit_of(d.amount), size_of(d.amount)) for d in table.evening.ledger.dues],
        "careers": [(each.name, each.rounds, each.wins) for each in record.players],
        "champions": [present.get(party.who(e.champion), e.champion) for e in record.evenings],
    }


if __name__ == "__main__":
    (into := Path(sys.argv[1])).mkdir()
    told = [asyncio.run(play(into, code)) for code in range(int(sys.argv[2]))]
    (into / "tables.sqlite3").rename(into / "books.sqlite3")
    (into / "books.json").write_text(json.dumps(told) + "\n")
