"""The journal on a thread of its own, so that the disk never holds up the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import filterfalse
from typing import Concatenate, ParamSpec, TypeVar

from lcr.journal.database import Journal
from lcr.table.changes import Change, Entry

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class GroupCommit:
    """A table's `Storage`. Changes that arrive during one commit share the next."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._loop = journal, asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "journal")
        self._changes: list[tuple[int, Change]] = []
        self._waiting: list[asyncio.Future[None]] = []
        self._writer: asyncio.Task[None] | None = None

    def save(self, code: int, change: Change) -> asyncio.Future[None]:
        self._changes.append((code, change))
        self._waiting.append(saved := self._loop.create_future())
        self._writer = self._writer or asyncio.create_task(self._write())
        return saved

    async def call(
        self,
        method: Callable[Concatenate[Journal, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Call a method of the journal, between commits."""
        return await asyncio.wrap_future(
            self._thread.submit(method, self._journal, *args, **kwargs)
        )

    async def pages(self, code: int, after: int = -1) -> AsyncIterator[list[Entry]]:
        """A table's entries in order, a page at a time so that commits can go in between."""
        while entries := await self.call(Journal.entries, code, after):
            yield entries
            after = entries[-1].version

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self.call(Journal.close)
        self._thread.shutdown()

    async def _write(self) -> None:
        while self._waiting:
            changes, waiting, failure = self._changes, self._waiting, None
            self._changes, self._waiting = [], []
            try:
                await self.call(Journal.write, changes)
            except Exception as error:
                failure = error
            for saved in filterfalse(asyncio.Future.cancelled, waiting):
                if failure:
                    saved.set_exception(failure)
                else:
                    saved.set_result(None)
        self._writer = None
