"""Starts background tasks, so that none is garbage-collected early or fails unnoticed.

asyncio keeps only a weak reference to a task, and reports a task's exception only when the task is
garbage-collected, which may be never. So ruff bans `asyncio.create_task` in this package in favour
of `start`. This module also runs on Pyodide, and so uses nothing but asyncio and logging.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")
Expected = type[Exception] | tuple[type[Exception], ...]
"""The exceptions that are not logged here, because other code handles or logs them."""

log = logging.getLogger(__name__)

_unfinished: set[asyncio.Future[Any]] = set()


def start(work: Coroutine[Any, Any, Result], *, expected: Expected = ()) -> asyncio.Task[Result]:
    """Run a coroutine as a task, and log its traceback as soon as it fails.

    The caller may await the task, cancel it or forget it.
    """
    task = asyncio.create_task(work)  # noqa: TID251
    watch(task, getattr(work, "__qualname__", repr(work)), expected=expected)
    return task


def watch(future: asyncio.Future[Any], name: str, *, expected: Expected = ()) -> None:
    """Keep a reference to a future until it is done, and log its traceback as soon as it fails.

    Use this for a job that was submitted to an executor and that nothing will await.
    """

    def finish(done: asyncio.Future[Any]) -> None:
        _unfinished.discard(done)
        error = None if done.cancelled() else done.exception()
        if error is not None and not isinstance(error, expected):
            log.error("The background task %s failed.", name, exc_info=error)

    _unfinished.add(future)
    future.add_done_callback(finish)


def repeat(
    job: Callable[[], Awaitable[object]], seconds: float, *, expected: Expected = ()
) -> asyncio.Task[None]:
    """Wait `seconds`, run `job`, and repeat that until the returned task is cancelled.

    A run that fails is logged, and the next run follows after the usual wait. When consecutive
    runs fail in the same way, only the first is logged, so that the log is not flooded.
    """

    async def run_for_ever() -> None:
        last_failure = None
        while True:
            await asyncio.sleep(seconds)
            try:
                await job()
                last_failure = None
            except expected:
                pass
            except Exception as error:
                if repr(error) != last_failure:
                    log.exception("A repeating job failed, and will run again.")
                last_failure = repr(error)

    return start(run_for_ever())
