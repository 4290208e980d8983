"""The event loop that the server runs on."""

import asyncio
import sys
from collections.abc import Coroutine
from importlib.util import find_spec
from socket import socket
from typing import Any

RETRY_SECONDS = 0.05
ERROR_NETNAME_DELETED = 64
"""The Windows error code for a client that disconnected before its connection was accepted."""


def run(main: Coroutine[object, object, None]) -> None:
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(main)


def _new_loop() -> asyncio.AbstractEventLoop:
    # On Windows use the proactor loop, because the selector loop is limited to 512 sockets.
    if sys.platform == "win32":
        loop = asyncio.ProactorEventLoop(_keep_accepting(asyncio.IocpProactor()))
        loop.set_exception_handler(_log_unless_hung_up)
        return loop
    if find_spec("uvloop"):
        import uvloop

        return uvloop.new_event_loop()  # uvloop handles about 20% more moves a second
    return asyncio.new_event_loop()


def _keep_accepting(proactor: Any) -> Any:
    """Patch the proactor to retry when accepting a connection fails.

    Otherwise one failure makes asyncio close the listening socket for good (CPython issue 93821).
    """
    accept_once = proactor.accept

    async def accept(listener: socket) -> object:
        while True:
            try:
                return await accept_once(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(RETRY_SECONDS)

    # The event loop itself keeps this task, and reads its result or reports its failure.
    proactor.accept = lambda listener: asyncio.create_task(accept(listener))  # noqa: TID251
    return proactor


def _log_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log the event loop's errors, except for dropped connections, which are routine on phones."""
    error = context.get("exception")
    hung_up = getattr(error, "winerror", None) == ERROR_NETNAME_DELETED
    if not (hung_up or isinstance(error, ConnectionError)):
        loop.default_exception_handler(context)
