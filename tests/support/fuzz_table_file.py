"""Opens many mutated copies of a saved table, under the system's caps on memory and CPU time.

Run as `fuzz_table_file.py FILE SEED COUNT`. Each copy must either be refused and leave no table, or
give a table whose screens work and that can be played on. It prints how many did each.
"""

import asyncio
import copy
import logging
import resource
import sys
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from saving import everything_shown, opened, packed, unpacked

import lcr
from lcr.catalogue import ENGLISH
from lcr.journal.database import Journal
from lcr.journal.errors import BadFile, Damaged
from lcr.table import views
from lcr.table.applying import apply

MEMORY = 400_000_000
SECONDS_EACH = 2
ODD_VALUES = [
    *(None, True, 0, 1, -1, 2, 99, 2**31, 2**53, 10**30, 0.5),
    *("", "Ana", "Nobody", "\x1b[2J", "{0}", "L" * 99, "x" * 5000, [], [[]], {}),
]


def spots(value):
    """Each place in some JSON, as a container and a key."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from spots(value[key])


def mutate_json(first, lines, luck):
    lines = list(lines)
    closing_lines = [n for n, line in enumerate(lines) if "closed" in line]
    number = luck.choice([0, 0, luck.choice(closing_lines), luck.randrange(len(lines))])
    lines[number] = copy.deepcopy(lines[number])
    for _ in range(luck.choice([1, 1, 2, 3])):
        (parent, key), (other, other_key) = luck.choices([*spots(lines[number])], k=2)
        match luck.randrange(6):
            case 0:
                del parent[key]
            case 1:
                parent[key] = copy.deepcopy(other[other_key])
            case 2 if isinstance(parent[key], list):
                parent[key] = parent[key] * luck.choice([2, 50, 3000])
                break
            case 3 if isinstance(parent[key], int):
                parent[key] = not parent[key] if isinstance(parent[key], bool) else parent[key] + 1
            case _:
                parent[key] = copy.deepcopy(luck.choice(ODD_VALUES))
    return packed(first, lines)


def mutate_bytes(content, luck):
    at = luck.randrange(len(content))
    return content[:at] + luck.randbytes(luck.randrange(4)) + content[at + luck.randrange(4) :]


async def use(journal, code, table, luck):
    with suppress(Damaged):  # a history that makes no sense gives no awards
        await everything_shown(journal, code)
    for _ in range(60):
        with suppress(lcr.GameError):
            over = table.evening.over
            table, events = apply(
                table, lcr.Rematch() if over else lcr.auto_move(table.evening, luck), 0
            )
            views.update(table, events, None, True, ENGLISH)


async def fuzz(content, luck, count):
    (first, lines), outcomes = unpacked(content), Counter()
    with TemporaryDirectory() as folder, closing(Journal(Path(folder))) as journal:
        for code in range(1, count + 1):
            used = int(sum(resource.getrusage(resource.RUSAGE_SELF)[:2]))
            resource.setrlimit(resource.RLIMIT_CPU, (used + 1 + SECONDS_EACH, -1))
            is_json = luck.random() < 0.9
            mutant = mutate_json(first, lines, luck) if is_json else mutate_bytes(content, luck)
            try:
                table = await opened(journal, mutant, code)
            except BadFile as error:
                assert not isinstance(error.__cause__, MemoryError)
                assert code not in journal.codes()
                outcomes["refused"] += 1
            else:
                await use(journal, code, table, luck)
                outcomes["opened"] += 1
    print(outcomes["refused"], outcomes["opened"])


if __name__ == "__main__":
    logging.disable()
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    file, seed, count = sys.argv[1:]
    asyncio.run(fuzz(Path(file).read_bytes(), Random(int(seed)), int(count)))
