"""Runs the odds in subprocesses, so that neither compiling nor simulating can delay a move."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from multiprocessing.connection import Connection
from typing import NamedTuple, ParamSpec, TypeVar

from lcr import NoOdds
from lcr.server.fair_queue import FairQueue
from lcr.server.limits import RateLimit
from lcr.table.errors import TooMany

MAX_JOBS_A_SECOND = 600
"""A cap for each worker, because sending a job and its result takes about as much of the server's
own process as handling a move does.
"""
FIRST_DELAY_SECONDS, LONGEST_DELAY_SECONDS = 1.0, 60.0

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

log = logging.getLogger(__name__)


class OddsWorker:
    """One subprocess that runs a job at a time, and shares its time fairly among the askers."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._queue = FairQueue()
        self._rate_limit = RateLimit(100, MAX_JOBS_A_SECOND, "server.odds_busy")
        self._restart_delay = 0.0

    @asynccontextmanager
    async def turn(self, asker: object) -> AsyncIterator[None]:
        """Wait for this asker's turn, and hold the worker until the block ends.

        Callers choose their job inside the block, so that it does not go out of date in the queue.
        """
        async with self._queue.turn(asker):
            while not self._rate_limit.take():
                await asyncio.sleep(10 / MAX_JOBS_A_SECOND)
            yield

    async def work(
        self, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Run a function from `odds_jobs` in the subprocess. Call this only inside `turn`.

        Raises `TooMany` if the subprocess dies.
        """
        if self._pool is None:
            await asyncio.sleep(self._restart_delay)
            spawn = multiprocessing.get_context("spawn")
            watched, self._exit_pipe = spawn.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(1, spawn, _start_worker, (watched,))
        try:
            answer = await asyncio.wrap_future(self._pool.submit(job, *args, **kwargs))
        except BrokenProcessPool:
            if self._pool:  # otherwise `close` has ended the subprocess on purpose
                log.warning("A subprocess for the odds has died. The next job starts a new one.")
            # The next job starts a new subprocess, after a delay that doubles with each crash in a
            # row.
            self.close()
            self._restart_delay = min(
                2 * self._restart_delay or FIRST_DELAY_SECONDS, LONGEST_DELAY_SECONDS
            )
            raise TooMany("server.odds_busy") from None
        self._restart_delay = 0
        return answer

    def close(self) -> None:
        if self._pool:
            self._exit_pipe.close()
            self._pool.shutdown(wait=False)
            self._pool = None


class Workers(NamedTuple):
    """The server's two workers, kept apart so that a quick job never waits for a slow one.

    Each worker starts its subprocess when it gets its first job.
    """

    quick: OddsWorker
    """The worker for chances, stories and forecasts, which take milliseconds."""
    slow: OddsWorker
    """The worker for hints and the odds page, which can take a second."""


def _start_worker(exit_pipe: Connection) -> None:
    def end_with_the_server() -> None:
        # The server holds the pipe's other end, which closes even if the server is killed.
        multiprocessing.connection.wait([exit_pipe])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=end_with_the_server, daemon=True).start()

    # If Numba is missing, start anyway. Each job then raises `NoOdds` to its own caller.
    with suppress(NoOdds):
        from lcr.odds import warm_up

        warm_up()
    # Exclude Numba's many objects from garbage collection, which would otherwise pause a job now
    # and then to scan them.
    gc.freeze()
