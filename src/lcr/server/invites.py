"""Keeps each screen's invite link up to date when the host picks an address or one changes."""

from yarl import URL

from lcr.server.addresses import Addresses
from lcr.table.errors import Refused
from lcr.table.live import LiveTable
from lcr.table.replies import Welcome
from lcr.table.rights import check_host
from lcr.table.screen import Screen


class Invites:
    def __init__(self, live: LiveTable, addresses: Addresses) -> None:
        self._live, self._addresses = live, addresses
        self._origins: dict[Screen, URL] = {}
        self._picked: str | None = None

    def link(self, origin: URL) -> URL | None:
        return self._addresses.invite(origin, self._live.code, self._picked)

    def welcome(self, screen: Screen, origin: URL) -> None:
        self._origins[screen] = origin
        invite = self.link(origin)
        screen.send(Welcome(str(invite) if invite else None, self._addresses.choices(origin)))

    def forget(self, screen: Screen) -> None:
        del self._origins[screen]

    def pick(self, screen: Screen, address: str) -> None:
        check_host(self._live.table, screen.device)
        if address not in self._addresses.choices(self._origins[screen]):
            raise Refused("table.no_such_address")
        self._picked = address
        self.renew()

    def renew(self) -> None:
        for screen, origin in self._origins.items():
            self.welcome(screen, origin)
