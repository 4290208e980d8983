"""Starting and stopping the server."""

import gc
import logging
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random

from aiohttp import web
from aiohttp.http import HttpProcessingError

from lcr.dice import LUCK
from lcr.web.app import make_app
from lcr.web.house import House
from lcr.web.limits import HELLO_SECONDS, MAX_SOCKETS
from lcr.web.site import Site
from lcr.web.store import CannotStart, Store

if sys.platform == "win32":
    from asyncio import run as run
else:
    from uvloop import run as run  # a fifth more moves a second


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A garbled request is answered with 400, and is nothing for the host to read about."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


@asynccontextmanager
async def serving(
    folder: Path, hosts: Sequence[str], port: int, site: Site, luck: Random = LUCK
) -> AsyncIterator[int]:
    """Serve on each of `hosts` for as long as the block runs. Yields the port."""
    async with AsyncExitStack() as stack:
        store = Store(folder)
        stack.push_async_callback(store.close)
        house = House(store, await store.codes(), luck)
        # No access log: a table's code is in its address.
        runner = web.AppRunner(
            make_app(house, site),
            access_log=None,
            logger=log,
            keepalive_timeout=HELLO_SECONDS,  # also closes a connection that never asks anything
            shutdown_timeout=1,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        stack.callback(house.close)
        for host in hosts:
            try:
                await web.TCPSite(runner, host, port, backlog=1024).start()
            except OSError as error:
                raise CannotStart(
                    f"Cannot listen on {host}, port {port} ({error.strerror}). "
                    "If another program has that port, pick a free one with --port."
                ) from None
            port = runner.addresses[0][1]
        yield port


def make_room_for_crowds() -> None:
    """Settings of the whole process that thousands of sockets need."""
    # By default, full collections come often enough to stall every table.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_SOCKETS + 1000 if hard == resource.RLIM_INFINITY else hard
        if sys.platform == "darwin":  # setrlimit(2) there refuses more than OPEN_MAX
            wanted = min(wanted, 10_240)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
