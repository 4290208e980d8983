"""Follows one table with the odds: chances in a round, its story after, a forecast before."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from lcr import GameError, Round
from lcr.rules import MIN_PLAYERS
from lcr.web import figures, story
from lcr.web.oddsmaker import Oddsmaker
from lcr.web.protocol import Refused
from lcr.web.store import Store
from lcr.web.table import Table
from lcr.web.views import Reply

MAX_STORY_ROLLS = 20_000


class Commentator:
    """It always turns to the table as it is now, and drops whatever has gone stale."""

    def __init__(
        self,
        code: int,
        table: Callable[[], Table],
        store: Store,
        oddsmaker: Oddsmaker,
        broadcast: Callable[[Reply], Awaitable[None]],
    ) -> None:
        self._code, self._table, self._store = code, table, store
        self._oddsmaker, self._broadcast = oddsmaker, broadcast
        self._task: asyncio.Task[None] | None = None
        self._version = -1
        self._remarks: list[Reply] = []
        self._story: story.Story | None = None
        self._known: dict[Round, figures.Chances] = {}

    def current(self) -> list[Reply]:
        """What has been said about the table as it stands, for a screen that has just come."""
        return self._remarks if self._version == self._table().version else []

    def follow(self) -> None:
        if self._task is None and self._table().options.odds and self._oddsmaker.takes_work():
            self._task = asyncio.create_task(self._catch_up())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def advise(self) -> figures.Advice:
        async with self._oddsmaker.turn():
            table = self._table()
            round = table.evening.playing
            if not (table.options.odds and round and round.wilds):
                raise Refused("A hint needs a wild to play, and the odds switched on.")
            return await self._oddsmaker.work(figures.advice, round, table.step)

    async def _catch_up(self) -> None:
        try:
            while (table := self._table()).version != self._version and table.options.odds:
                self._version, self._remarks = table.version, []
                with suppress(GameError):  # too busy, or too big a question: say nothing
                    await self._comment_on(table)
        finally:
            self._task = None

    async def _comment_on(self, table: Table) -> None:
        evening = table.evening
        if evening.playing:
            await self._say(await self._chances(evening.playing, table))
            return
        if evening.round:
            if not (self._story and self._story.step == table.step):
                self._story = await self._tell_story(evening.round, table)
            await self._say(self._story)
        self._known.clear()
        if not evening.over and len(evening.next_players) >= MIN_PLAYERS:
            async with self._oddsmaker.turn():
                self._check_fresh()
                forecast = await self._oddsmaker.work(figures.forecast, table)
            await self._say(forecast)

    async def _chances(self, round: Round, table: Table) -> figures.Chances:
        if known := self._known.get(round):
            return figures.Chances(table.step, known.win, known.shown)
        async with self._oddsmaker.turn():
            self._check_fresh()
            self._known[round] = await self._oddsmaker.work(figures.chances, round, table.step)
        if len(self._known) > 2 * story.MAX_POINTS:
            del self._known[next(iter(self._known))]
        return self._known[round]

    async def _tell_story(self, finished: Round, table: Table) -> story.Story:
        if finished.rolls > MAX_STORY_ROLLS:
            raise Refused("The round was too long to retell.")
        trail: list[Round] = []
        async for entries in self._store.pages(self._code, after=table.dealt - 1):
            self._check_fresh()
            story.retrace(trail, finished, (e for e in entries if e.version <= table.version))
        points = story.thin(trail)
        return story.tell(table.step, points, [await self._chances(p, table) for p in points])

    async def _say(self, remark: Reply) -> None:
        self._check_fresh()
        self._remarks.append(remark)
        await self._broadcast(remark)

    def _check_fresh(self) -> None:
        if self._table().version != self._version:
            raise Refused("The table has moved on.")
