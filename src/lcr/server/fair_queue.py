"""Turns at something that serves one at a time, shared out by the time that each asker uses.

This is start-time fair queueing. An asker's next turn is due when their last would have ended, on
a clock that moves only as turns come due. So whoever uses little goes ahead of whoever uses much,
nobody waits for ever, and idleness earns no credit.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from heapq import heappop, heappush
from itertools import count
from weakref import WeakKeyDictionary


class _Share:
    def __init__(self) -> None:
        self.one_at_a_time = asyncio.Lock()
        self.due = 0.0


class FairQueue:
    def __init__(self) -> None:
        self._shares: WeakKeyDictionary[object, _Share] = WeakKeyDictionary()
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._clock = 0.0
        self._taken = False

    @asynccontextmanager
    async def turn(self, asker: object) -> AsyncIterator[None]:
        if (share := self._shares.get(asker)) is None:
            share = self._shares[asker] = _Share()
        async with share.one_at_a_time:
            due = max(self._clock, share.due)
            if self._taken:
                await self._wait(due)
            self._taken, self._clock, began = True, max(self._clock, due), time.perf_counter()
            try:
                yield
            finally:
                share.due = due + time.perf_counter() - began
                self._call_next()

    async def _wait(self, due: float) -> None:
        called = asyncio.get_running_loop().create_future()
        heappush(self._waiting, (due, next(self._arrivals), called))
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():  # the turn had come already
                self._call_next()
            raise

    def _call_next(self) -> None:
        while self._waiting:
            *_, called = heappop(self._waiting)
            if not called.cancelled():
                called.set_result(None)
                return
        self._taken = False
