"""Where the server stands: the addresses that are its own, and who is really calling."""

import re
import socket
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from aiohttp import web
from yarl import URL


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


@dataclass
class Addresses:
    public_url: URL | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    reachable: list[str] = field(default_factory=list)
    """The names or addresses that other devices may reach, the likeliest first."""
    after_move: list[Callable[[], None]] = field(default_factory=list)

    def move(self, reachable: list[str]) -> None:
        if reachable != self.reachable:
            self.reachable = reachable
            for tell in self.after_move:
                tell()

    def choices(self, origin: URL) -> list[str]:
        """What a screen at this origin can pick for the invite. Only this computer's is told."""
        return self._pickable if is_loopback(origin.host or "") else []

    @property
    def _pickable(self) -> list[str]:
        if self.public_url or not self.reachable:
            return []
        # Some versions of Safari are reported to open a socket only to a name.
        _, local = _machine_names()
        return list(dict.fromkeys(self.reachable + re.findall(r"^[a-z0-9-]+\.local$", local)))

    def is_own(self, request: web.Request) -> bool:
        """Whether a request is meant for this server and comes from its own pages.

        Any site can point a name of its own at this machine, but not a bare address.
        """
        try:
            host, origins = request.url.host or "", {str(request.url.origin())}
        except ValueError:
            return False
        if public := self.public_url:
            origins = {str(public)} | (set() if host == public.host else origins)
        names = {"localhost", *_machine_names(), *self.reachable, public and public.host}
        origin = request.headers.get("Origin")
        return bool(host in names or _address(host)) and (origin is None or origin in origins)

    def invite(self, origin: URL, code: int, picked: str | None) -> URL | None:
        """The link that brings another device to this table, for a screen at this origin."""
        if self.public_url:
            return self.public_url / str(code)
        if picked and picked in self._pickable:
            return origin.with_host(picked) / str(code)
        if not is_loopback(origin.host or ""):
            return origin / str(code)
        return origin.with_host(self.reachable[0]) / str(code) if self.reachable else None

    def caller(self, request: web.Request) -> str:
        """The address that limits are counted against."""
        address = _address(request.remote or "")
        # Each proxy appends the address it heard from, and only our own proxies are believed.
        hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        while address and hops and any(address in proxy for proxy in self.trusted_proxies):
            address = _address(hops.pop().strip()) or address
        if isinstance(address, IPv6Address):  # one home has a whole /64
            return str(ip_network((int(address), 64), strict=False))
        return str(address)


def _machine_names() -> tuple[str, str]:
    """This machine's own name, and what multicast DNS calls it."""
    name = socket.gethostname().lower().removesuffix(".local")
    return name, f"{name.partition('.')[0]}.local"


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
