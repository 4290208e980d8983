"""Creates, loads and unloads the server's tables, and holds the limits of each IP address."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from lcr import GameError
from lcr.journal.database import Journal
from lcr.journal.errors import DiskFailed
from lcr.journal.importing import SavedTable
from lcr.server.addresses import Addresses
from lcr.server.invites import Invites
from lcr.server.limits import MAX_TABLES, Household
from lcr.server.live_odds import LiveOdds
from lcr.server.odds_worker import OddsWorker, Workers
from lcr.server.storage import GroupCommit
from lcr.table import background
from lcr.table.actions import Open
from lcr.table.changes import Change
from lcr.table.codes import SERVED, unused_code
from lcr.table.errors import Refused, TooMany
from lcr.table.live import LiveTable
from lcr.table.requests import device_of
from lcr.table.state import Table

IDLE_SECONDS = 600.0
TIDY_SECONDS = 60.0
WATCH_SECONDS = 1.0


class NoSuchTable(Refused):
    pass


@dataclass(slots=True)
class Loaded:
    """A table that is loaded in memory, with the objects that send its odds and its invites."""

    live: LiveTable
    odds: LiveOdds
    invites: Invites
    last_used: float = 0

    def touch(self) -> None:
        self.last_used = time.monotonic()

    def close(self) -> None:
        self.odds.stop()
        self.live.close()


class Registry:
    def __init__(
        self, storage: GroupCommit, codes: set[int], addresses: Addresses, luck: Random
    ) -> None:
        self.storage, self.addresses = storage, addresses
        self.workers = Workers(OddsWorker(), OddsWorker())
        addresses.after_move.append(self._renew_invites)
        self.loaded: dict[int, Loaded] = {}
        self.households: defaultdict[str, Household] = defaultdict(Household)
        self.sockets = 0
        self.importing = asyncio.Lock()
        """Held while a saved table is read, so that uploads cannot crowd out the tables in play."""
        self._codes, self._luck = codes, luck
        self._upkeep = [  # the journal logs the cause of a `DiskFailed` itself
            background.repeat(self.tidy, TIDY_SECONDS, expected=DiskFailed),
            background.repeat(self._notice_deletions, WATCH_SECONDS, expected=DiskFailed),
        ]
        self._loading = asyncio.Lock()

    async def open(self, household: Household, token: str) -> int:
        """Create a table whose host is the device with this secret token, and return its code."""
        with self._new_code() as code:
            household.tables.spend()
            host = device_of(token, code)
            await self.storage.save(code, Change.of(Table(), host, Open.marked(host)))
        return code

    async def open_saved(self, saved: SavedTable, token: str) -> int:
        """Like `open`, but the table carries on from a saved one."""
        with self._new_code() as code:
            await saved.store(self.storage, code, device_of(token, code))
        return code

    async def find(
        self, household: Household, cookie: str, code: int, device: str | None = None
    ) -> Loaded:
        """Return the table with this code, and load it if necessary. Raises `NoSuchTable`.

        An IP address that has tried too many wrong codes gets `TooMany` even for a right code,
        because otherwise it could go on guessing. A browser or device that the table already knows
        is exempt, so a guesser cannot lock out the others at the same address.
        """
        guessing = household.wrong_codes.left < 1 and code not in household.visitor(cookie).codes
        found = await self._load(code)
        if guessing and not (found and found.live.table.knows(device)):
            raise TooMany("server.too_many_wrong_codes")
        if found is None:
            household.wrong_codes.spend()
            raise NoSuchTable("server.no_such_table")
        found.touch()
        return found

    async def tidy(self) -> None:
        """Forget idle addresses' limits, unload idle tables, and delete the expired tables."""
        for address in [address for address, each in self.households.items() if each.idle]:
            del self.households[address]
        for code, each in list(self.loaded.items()):
            if not each.live.screens and time.monotonic() - each.last_used > IDLE_SECONDS:
                self.loaded.pop(code).close()
        async with self._loading:
            expired = await self.storage.call(Journal.expire, in_use=set(self.loaded))
            self._codes.difference_update(expired)
        await self.storage.erase_leftovers(only_if_quick=self.sockets > 0)

    def close(self) -> None:
        for task in self._upkeep:
            task.cancel()
        for worker in self.workers:
            worker.close()
        for each in self.loaded.values():
            each.close()

    @contextmanager
    def _new_code(self) -> Iterator[int]:
        """Reserve an unused code, and release it again if the block fails to store a table."""
        if len(self._codes) >= MAX_TABLES:
            raise TooMany("server.too_many_tables")
        self._codes.add(code := unused_code(SERVED, self._codes))
        try:
            yield code
        except GameError:
            self._codes.discard(code)
            raise

    async def _load(self, code: int) -> Loaded | None:
        if code not in self.loaded:
            async with self._loading:
                if code not in self.loaded and (
                    table := await self.storage.call(Journal.load, code)
                ):
                    live = LiveTable(code, table, self.storage, self._luck)
                    odds = LiveOdds(live, self.storage, self.workers)
                    self.loaded[code] = Loaded(live, odds, Invites(live, self.addresses))
                    live.after_deletion = partial(self._forget, code)
        return self.loaded.get(code)

    def _renew_invites(self) -> None:
        for each in self.loaded.values():
            each.invites.renew()

    def _forget(self, code: int) -> None:
        self._codes.discard(code)
        if gone := self.loaded.pop(code, None):
            gone.odds.stop()

    async def _notice_deletions(self) -> None:
        """Close any loaded table that another process, such as `lcr tables`, has deleted."""
        if await self.storage.call(Journal.changed_elsewhere):
            loaded = dict(self.loaded)
            for code in loaded.keys() - await self.storage.call(Journal.codes):
                loaded[code].live.say_goodbye()
