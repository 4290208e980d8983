"""Every table on this server: opening, finding and forgetting them."""

import asyncio
import secrets
import time
from collections import defaultdict
from contextlib import suppress
from random import Random

from lcr.web.limits import MAX_TABLES, TooMany, Visitor
from lcr.web.oddsmaker import Oddsmaker
from lcr.web.protocol import Refused, device_of
from lcr.web.room import Room
from lcr.web.store import Store
from lcr.web.table import Change, Table

CODES = range(100_000_000, 1_000_000_000)
IDLE_SECONDS = 600.0
TIDY_SECONDS = 60.0
_WRONG_CODES = "Too many wrong codes from this address. Try again in a minute."


class NoSuchTable(Refused):
    pass


class House:
    def __init__(self, store: Store, codes: set[int], luck: Random) -> None:
        self.store, self.oddsmaker = store, Oddsmaker()
        self.rooms: dict[int, Room] = {}
        self.visitors: defaultdict[str, Visitor] = defaultdict(Visitor)
        self.sockets = 0
        self._codes, self._luck = codes, luck
        self._tidier = asyncio.create_task(self._keep_tidy())
        self._loading = asyncio.Lock()

    async def open(self, visitor: Visitor, token: str) -> int:
        """Open a table with this token as its host, and return its code."""
        if len(self._codes) >= MAX_TABLES:
            raise TooMany("This server holds as many tables as it can.")
        visitor.tables.spend("Too many new tables from this address. Try again in five minutes.")
        while (code := secrets.choice(CODES)) in self._codes:
            pass
        host = device_of(token, code)
        self._codes.add(code)
        try:
            await self.store.save(code, Change(Table(owner=host, host=host)))
        except Refused:
            self._codes.discard(code)
            raise
        return code

    async def find(self, visitor: Visitor, code: int, device: str | None = None) -> Room:
        """The table with this code.

        An address that has guessed too often is told nothing, or a right guess would still stand
        out. But a device that the table knows gets in, whatever its neighbours have been up to.
        """
        guessing = visitor.wrong_codes.left < 1
        room = await self._room(code) if code in self._codes else None
        if guessing and not (room and room.table.knows(device)):
            raise TooMany(_WRONG_CODES)
        if room is None:
            visitor.wrong_codes.spend(_WRONG_CODES)
            raise NoSuchTable("There is no table with that code. Check it with the host.")
        room.last_used = time.monotonic()
        return room

    async def _room(self, code: int) -> Room | None:
        if code not in self.rooms:
            async with self._loading:
                if code not in self.rooms and (table := await self.store.load(code)):
                    self.rooms[code] = Room(code, table, self.store, self.oddsmaker, self._luck)
        return self.rooms.get(code)

    async def delete(self, room: Room, device: str | None) -> None:
        await room.delete(device)
        self._codes.discard(room.code)
        self.rooms.pop(room.code, None)

    async def tidy(self) -> None:
        """Forget idle visitors, unload idle tables, and delete the expired ones."""
        for address in [address for address, visitor in self.visitors.items() if visitor.idle]:
            del self.visitors[address]
        for room in list(self.rooms.values()):
            if not room.screens and time.monotonic() - room.last_used > IDLE_SECONDS:
                self.rooms.pop(room.code).close()
        async with self._loading:
            with suppress(Refused):  # the store has logged why
                self._codes.difference_update(await self.store.expire(in_use=self.rooms))

    async def _keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(TIDY_SECONDS)
            await self.tidy()

    def close(self) -> None:
        self._tidier.cancel()
        self.oddsmaker.close()
        for room in self.rooms.values():
            room.close()
