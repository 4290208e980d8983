"""Listens on the computer's network addresses, and follows them as they come and go."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from errno import EADDRINUSE

from aiohttp import web

from lcr.errors import GameError
from lcr.server.addresses import Addresses
from lcr.server.networks import home_addresses
from lcr.table import background

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""Maps each "all interfaces" address to the loopback address that a local browser should use."""
LOOK_SECONDS = 2.0

log = logging.getLogger(__name__)


class Listeners:
    """The server's listening sockets.

    With a `host`, the server listens only there. Otherwise it listens on loopback and on each of
    the computer's private network addresses.
    """

    def __init__(self, runner: web.AppRunner, host: str | None, own: Addresses) -> None:
        self.port = 0
        self._runner, self._host, self._own = runner, host, own
        self._sites: dict[str, web.TCPSite] = {}
        self._taken: set[str] = set()
        """The addresses where we have warned that the port is in use, so that we warn only once."""
        self._following: asyncio.Task[None] | None = None

    async def start(self, ports: Sequence[int]) -> None:
        """Listen on the first of these ports that is free. Port 0 means any."""
        for port in ports:
            self.port = port
            with nullcontext() if port == ports[-1] else suppress(GameError):
                self.port = (await self._listen(self._host or "127.0.0.1")).port
                break
        if not self._host or self._host in EVERYWHERE:
            await self._look()
            self._following = background.repeat(self._look, LOOK_SECONDS)

    def stop(self) -> None:
        if self._following:
            self._following.cancel()

    async def _look(self) -> None:
        with suppress(OSError):  # an adapter can vanish while it is being listed
            found = await asyncio.to_thread(home_addresses)
            self._own.move(found if self._host else await self._listen_only_on(found))

    async def _listen_only_on(self, addresses: list[str]) -> list[str]:
        """Listen on these addresses, stop listening on vanished ones, and return those in use.

        Some may fail. For example, Windows lists adapters that are down and so cannot be bound.
        """
        for gone in self._sites.keys() - addresses:
            await self._sites.pop(gone).stop()
        for new in addresses - self._sites.keys():
            try:
                self._sites[new] = await self._listen(new)
            except GameError as error:
                if error.facts["errno"] == EADDRINUSE and new not in self._taken:
                    self._taken.add(new)
                    log.warning("%s", error)
        return [address for address in addresses if address in self._sites]

    async def _listen(self, host: str) -> web.TCPSite:
        site = web.TCPSite(self._runner, host, self.port, backlog=1024)
        try:
            await site.start()
        except OSError as error:
            # aiohttp registered the site with the runner before the start failed, so remove it.
            await site.stop()
            raise GameError(
                "serve.no_port", host=host, port=self.port, detail=error.strerror, errno=error.errno
            ) from None
        return site
