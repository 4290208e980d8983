"""Turns are shared out by the time that each asker uses."""

import asyncio
from collections import Counter
from types import SimpleNamespace

import pytest

from lcr.server import fair_queue
from lcr.server.fair_queue import FairQueue


class Asker:
    pass


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(fair_queue, "time", clock)
    return clock


async def served(clock, costs, seconds):
    """Let each `(name, cost)` ask for turns nonstop, and return the turns in the order served."""
    queue, turns = FairQueue(), []
    askers = {name: Asker() for name, _ in costs}

    async def keep_asking(name, cost):
        while clock.now < seconds:
            async with queue.turn(askers[name]):
                turns.append((name, cost))
                await asyncio.sleep(0)
                clock.now += cost

    await asyncio.gather(*(keep_asking(*each) for each in costs))
    return turns


@pytest.mark.parametrize(
    "costs",
    [
        [("small", 1), ("other", 1), ("large", 50)],
        [("one", 2), ("another", 2), *[("many at once", 2)] * 20],
    ],
)
async def test_nobody_gets_more_time_than_the_others(clock, costs):
    used = Counter()
    for name, cost in await served(clock, costs, 3000):
        used[name] += cost
    assert len(used) == 3
    assert max(used.values()) - min(used.values()) <= 100


async def test_a_light_asker_goes_ahead_of_a_queue_of_heavy_ones(clock):
    queue, order = FairQueue(), []

    async def ask(asker, cost, times):
        for _ in range(times):
            async with queue.turn(asker):
                order.append(cost)
                await asyncio.sleep(0)
                clock.now += cost

    heavy = asyncio.gather(*(ask(Asker(), 10 + n / 7, 20) for n in range(10)))
    while len(order) < 50:
        await asyncio.sleep(0)
    await asyncio.gather(ask(Asker(), 1, 1), heavy)
    assert order.index(1) <= 51


@pytest.mark.parametrize("pauses", range(4))
async def test_whoever_gives_up_passes_the_turn_on(pauses):
    queue = FairQueue()

    async def ask():
        async with queue.turn(Asker()):
            await asyncio.sleep(0)

    first, leaver, last = (asyncio.create_task(ask()) for _ in range(3))
    for _ in range(pauses):
        await asyncio.sleep(0)
    leaver.cancel()
    await asyncio.wait_for(asyncio.gather(first, last, ask()), 5)
