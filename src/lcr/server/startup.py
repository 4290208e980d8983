"""Starting and stopping the server."""

import gc
import logging
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from random import Random

from aiohttp import web
from aiohttp.http import HttpProcessingError

from lcr.game.dice import LUCK
from lcr.journal.database import Journal
from lcr.journal.errors import DiskFailed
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
"""How long the computer stays awake after the last change to a table, allowing for a dinner."""


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Filter malformed HTTP requests out of the log. They get status 400, and are not our bugs."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


@asynccontextmanager
async def serving(
    folder: Path, host: str | None, ports: Sequence[int], addresses: Addresses, luck: Random = LUCK
) -> AsyncIterator[int]:
    """Run the server for as long as the `async with` block lasts. Yields the port in use."""
    async with AsyncExitStack() as stack:
        # The journal comes first, because it takes the server's lock itself during an upgrade.
        storage = GroupCommit(Journal(folder))
        stack.push_async_callback(storage.close)
        stack.enter_context(only_server(folder))
        stack.push_async_callback(_finish_erasing, storage)
        registry = Registry(storage, await storage.call(Journal.codes), addresses, luck)
        stack.enter_context(awake_while(lambda: storage.idle_seconds < IN_PLAY_SECONDS))
        # There is no access log, because a URL contains the table's code, which lets anyone in.
        runner = web.AppRunner(
            make_app(registry),
            access_log=None,
            logger=log,
            keepalive_timeout=limits.HELLO_SECONDS,  # also closes a connection that sends nothing
            lingering_time=limits.HELLO_SECONDS,  # how long to wait for an unread request body
            # This is longer than a WebSocket's closing timeout, because aiohttp logs an error if
            # the two expire together.
            shutdown_timeout=2 * CLOSING_SECONDS,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        stack.callback(registry.close)
        listeners = Listeners(runner, host, addresses)
        stack.callback(listeners.stop)
        await listeners.start(ports)
        yield listeners.port


async def _finish_erasing(storage: GroupCommit) -> None:
    with suppress(DiskFailed):  # the journal has logged the cause
        await storage.erase_leftovers(only_if_quick=False)


def tune_for_many_sockets() -> None:
    """Tune garbage collection and raise the open-file limit, to cope with thousands of sockets."""
    # With the default thresholds, full garbage collections would often pause every table.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.MAX_SOCKETS + 1000 if hard == resource.RLIM_INFINITY else hard
        if sys.platform == "darwin":  # macOS refuses a limit above OPEN_MAX, which is 10,240
            wanted = min(wanted, 10_240)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
