"""Listening on the computer's addresses, as they come and go."""

import asyncio
import logging
from contextlib import suppress
from errno import EADDRINUSE

from aiohttp import web

from lcr.errors import GameError
from lcr.server.addresses import Addresses
from lcr.server.networks import home_addresses
from lcr.table import background

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""Each with the address that this computer then uses."""
LOOK_SECONDS = 2.0

log = logging.getLogger(__name__)


class Listeners:
    """With no `host`, loopback and the home networks."""

    def __init__(self, runner: web.AppRunner, host: str | None, port: int, own: Addresses) -> None:
        self.port = port
        self._runner, self._host, self._own = runner, host, own
        self._sites: dict[str, web.TCPSite] = {}
        self._taken: set[str] = set()
        """Where another program has the port, which is said once."""
        self._following: asyncio.Task[None] | None = None

    async def start(self) -> None:
        self.port = (await self._listen(self._host or "127.0.0.1")).port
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
        """Those that work. Windows also lists adapters that are down, and cannot be bound."""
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
            await site.stop()  # the runner has it on its list already
            raise GameError(
                "serve.no_port", host=host, port=self.port, detail=error.strerror, errno=error.errno
            ) from None
        return site
