"""Starting and stopping the server."""

import gc
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random

from aiohttp import web
from aiohttp.http import HttpProcessingError

from lcr.game.dice import LUCK
from lcr.journal.database import Journal
from lcr.journal.folder import only_server
from lcr.server import limits
from lcr.server.addresses import Addresses
from lcr.server.awake import awake_while
from lcr.server.connection import CLOSING_SECONDS
from lcr.server.listeners import Listeners
from lcr.server.registry import Registry
from lcr.server.routes import make_app
from lcr.server.storage import GroupCommit

IN_PLAY_SECONDS = 3600.0
"""After the last change to any table: long enough for dinner."""


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A garbled request is answered with 400, and is nothing for the host to read about."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


@asynccontextmanager
async def serving(
    folder: Path, host: str | None, port: int, addresses: Addresses, luck: Random = LUCK
) -> AsyncIterator[int]:
    """Serve for as long as the block runs. Yields the port."""
    async with AsyncExitStack() as stack:
        stack.enter_context(only_server(folder))
        storage = GroupCommit(Journal(folder))
        stack.push_async_callback(storage.close)
        registry = Registry(storage, await storage.call(Journal.codes), addresses, luck)
        stack.enter_context(awake_while(lambda: storage.idle_seconds < IN_PLAY_SECONDS))
        # No access log: a table's code is in its address.
        runner = web.AppRunner(
            make_app(registry),
            access_log=None,
            logger=log,
            keepalive_timeout=limits.HELLO_SECONDS,  # also for one that never asks anything
            lingering_time=limits.HELLO_SECONDS,  # for the rest of a body that is not wanted
            shutdown_timeout=2 * CLOSING_SECONDS,  # aiohttp logs an error if both run out at once
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        stack.callback(registry.close)
        listeners = Listeners(runner, host, port, addresses)
        stack.callback(listeners.stop)
        await listeners.start()
        yield listeners.port


def make_room_for_crowds() -> None:
    """Settings of the whole process that thousands of sockets need."""
    # By default, full collections come often enough to stall every table.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.MAX_SOCKETS + 1000 if hard == resource.RLIM_INFINITY else hard
        if sys.platform == "darwin":  # setrlimit(2) there refuses more than OPEN_MAX
            wanted = min(wanted, 10_240)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
