"""A lock that shares the time of one resource fairly among the askers who want it.

This is start-time fair queueing. Each turn gets a virtual start time, `due`, and the waiting turn
with the earliest one goes next. An asker's next turn is due at the start of their last one plus the
time that it took. So askers with short jobs go ahead of askers with long ones, and nobody waits for
ever. The virtual clock is the latest `due` that has been served. No new turn is due before that, so
an asker cannot save up credit by staying idle.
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
            # We were given the turn just before being cancelled, so pass it to the next in line.
            if not called.cancelled():
                self._call_next()
            raise

    def _call_next(self) -> None:
        while self._waiting:
            *_, called = heappop(self._waiting)
            if not called.cancelled():
                called.set_result(None)
                return
        self._taken = False
