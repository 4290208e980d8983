"""Runs the journal on its own thread, so that disk access never blocks the event loop."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate

from lcr.journal.async_journal import Arguments, AsyncJournal, Result
from lcr.journal.database import Journal
from lcr.journal.errors import DiskFailed
from lcr.table import background
from lcr.table.changes import Change
from lcr.table.errors import Refused
from lcr.table.timer import Timer

IDLE_SECONDS = 1.0


class GroupCommit(AsyncJournal):
    """The server's `Storage`. Changes that arrive during a commit are batched into the next."""

    def __init__(self, journal: Journal) -> None:
        super().__init__()
        self._journal, self._loop = journal, asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "journal")
        self._changes: list[tuple[int, Change]] = []
        self._checkpoint = Timer()
        self._waiting: list[asyncio.Future[None]] = []
        self._writer: asyncio.Task[None] | None = None
        self._written = -math.inf

    @property
    def idle_seconds(self) -> float:
        """The seconds since a change was last written, or infinity if none has been."""
        return time.monotonic() - self._written

    def save(self, code: int, change: Change) -> asyncio.Future[None]:
        self._changes.append((code, change))
        self._waiting.append(saved := self._loop.create_future())
        self._writer = self._writer or background.start(self._write())
        return saved

    async def call(
        self,
        method: Callable[Concatenate[Journal, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        return await asyncio.wrap_future(
            self._thread.submit(method, self._journal, *args, **kwargs)
        )

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._checkpoint.stop()
        await self.call(Journal.close)
        self._thread.shutdown()

    async def _write(self) -> None:
        self._checkpoint.stop()
        while self._waiting:
            changes, waiting, failure, gone = self._changes, self._waiting, None, set[int]()
            self._changes, self._waiting = [], []
            try:
                gone = await self.call(Journal.write, changes)
            except Exception as error:
                failure = error
            for (code, _), saved in zip(changes, waiting, strict=True):
                if saved.cancelled():
                    continue
                if failure or code in gone:
                    saved.set_exception(failure or Refused("table.deleted"))
                else:
                    saved.set_result(None)
        self._writer, self._written = None, time.monotonic()
        self._checkpoint.start(IDLE_SECONDS, self._start_checkpoint)

    def _start_checkpoint(self) -> None:
        # The journal logs a `DiskFailed` itself, and the commits stay safe in SQLite's -wal file.
        checkpoint = asyncio.wrap_future(self._thread.submit(self._journal.checkpoint))
        background.watch(checkpoint, "Journal.checkpoint", expected=DiskFailed)
