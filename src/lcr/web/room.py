"""A table while it is in use: its screens, its clocks, and the one way that it changes."""

import asyncio
import time
from random import Random

from msgspec.structs import replace

from lcr import GameError, auto_move
from lcr.events import Events
from lcr.web import protocol, referee, views
from lcr.web.alarm import Alarm
from lcr.web.commentator import Commentator
from lcr.web.limits import MAX_CHANGES, MAX_SOCKETS_A_TABLE, TooMany
from lcr.web.oddsmaker import Oddsmaker
from lcr.web.protocol import Refused
from lcr.web.screen import Screen, encode
from lcr.web.store import Store
from lcr.web.table import Change, Table

HOST_AWAY_SECONDS = 120.0
RETRY_SECONDS = 5.0
DELETED = "The host has deleted this table."


class Room:
    def __init__(
        self, code: int, table: Table, store: Store, oddsmaker: Oddsmaker, luck: Random
    ) -> None:
        self.code = code
        self.table = table
        """Always the state that is on disk."""
        self.screens: list[Screen] = []
        self.last_used = time.monotonic()
        self.commentator = Commentator(code, lambda: self.table, store, oddsmaker, self._broadcast)
        self._store, self._luck = store, luck
        self._lock = asyncio.Lock()
        self._deleted = False
        self._presence = referee.Presence((), host_is_gone=False)
        self._turn_alarm, self._host_alarm = Alarm(self._move_by_itself), Alarm(self._count_heads)
        self._host_alarm.set(HOST_AWAY_SECONDS)

    async def enter(self, screen: Screen) -> None:
        if self._deleted:
            raise Refused(DELETED)
        # Watchers cannot crowd out those who hold a seat.
        if len(self.screens) >= MAX_SOCKETS_A_TABLE and not self.table.knows(screen.device):
            raise TooMany(f"This table has {MAX_SOCKETS_A_TABLE} screens already.")
        self.screens.append(screen)
        if len(self.screens) == 1:
            self._turn_alarm.set(self.table.wait)
        await self._count_heads()
        await screen.send(self._update((), whole=True))
        for remark in self.commentator.current():
            await screen.send(remark)
        self.commentator.follow()

    async def leave(self, screen: Screen) -> None:
        self.screens.remove(screen)
        self.last_used = time.monotonic()
        if not self.screens:
            self._turn_alarm.set(None)
        await self._count_heads()

    async def ask(
        self, device: str | None, request: protocol.GuestRequest | protocol.HostRequest
    ) -> None:
        async with self._lock:
            await self._commit(
                referee.decide(self.table, device, request, self._presence, self._luck)
            )

    async def delete(self, device: str | None) -> None:
        if device != self.table.owner:
            raise Refused("Only the first host can delete the table.")
        async with self._lock:
            await self._store.delete(self.code)
            self._deleted = True
        await self._broadcast(views.Goodbye(DELETED, retry=False))
        self.close()

    def close(self) -> None:
        self._turn_alarm.set(None)
        self._host_alarm.set(None)
        self.commentator.stop()
        for screen in self.screens:
            screen.hang_up()

    async def _commit(self, change: Change) -> None:
        """Save, and only then tell anyone. The caller holds the lock."""
        before = self.table
        if self._deleted:
            raise Refused(DELETED)
        if before.version >= MAX_CHANGES and not change.closes_the_books:
            raise Refused("This table's history is full. Settle up and open a new one.")
        table = replace(change.table, version=before.version + 1)
        await self._store.save(self.code, replace(change, table=table))
        self.table = table

        wait = table.wait if self.screens else None
        if table.step != before.step or wait != before.wait:
            self._turn_alarm.set(wait)
        if not (routine := change.routine):
            await self._count_heads(new_host=table.host != before.host)
        await self._broadcast(self._update(change.events, whole=not routine))
        self.commentator.follow()

    async def _move_by_itself(self) -> None:
        async with self._lock:
            if not self._turn_alarm.due:  # somebody got there first, which reset it
                return
            try:
                await self._commit(Change.by(auto_move(self.table.evening, self._luck), self.table))
            except GameError as error:
                self._turn_alarm.set(RETRY_SECONDS)
                await self._broadcast(views.Refusal(str(error), stale=False))

    async def _count_heads(self, *, new_host: bool = False) -> None:
        """Note who is here, and tell each device what has changed for it."""
        devices = dict.fromkeys(screen.device for screen in self.screens if screen.device)
        host, before = self.table.host, self._presence
        if host in devices:
            self._host_alarm.set(None)
        elif new_host or host in before.devices:
            self._host_alarm.set(HOST_AWAY_SECONDS)
        self._presence = referee.Presence(devices, host_is_gone=self._host_alarm.due)
        yous = views.you(self.table, self._presence)
        for screen in self.screens:
            if screen.you != (you := yous[screen.device]):
                screen.you = you
                await screen.send(you)

    def _update(self, events: Events, *, whole: bool) -> views.Update:
        return views.update(self.table, events, self._turn_alarm.left, whole=whole)

    async def _broadcast(self, reply: views.Reply) -> None:
        data = encode(reply)
        for screen in self.screens:
            await screen.send_bytes(data)
