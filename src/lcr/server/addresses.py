"""The server's own addresses, the invite links made from them, and each client's address."""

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
    """The host names or IP addresses at which other devices may reach us, the likeliest first."""
    after_move: list[Callable[[], None]] = field(default_factory=list)
    """Callbacks that run whenever `reachable` changes."""

    def move(self, reachable: list[str]) -> None:
        if reachable != self.reachable:
            self.reachable = reachable
            for tell in self.after_move:
                tell()

    def choices(self, origin: URL) -> list[str]:
        """Return the addresses that a screen at this origin may choose from for the invite link.

        Only a browser on the server's own computer gets the list, so that guests do not learn the
        computer's other addresses.
        """
        return self._pickable if is_loopback(origin.host or "") else []

    @property
    def _pickable(self) -> list[str]:
        if self.public_url or not self.reachable:
            return []
        # Offer the computer's `.local` name too, because some versions of Safari are reported to
        # open a WebSocket only to a host name, and not to a bare IP address.
        _, local = _machine_names()
        return list(dict.fromkeys(self.reachable + re.findall(r"^[a-z0-9-]+\.local$", local)))

    def is_own(self, request: web.Request) -> bool:
        """Return whether a request's Host header, and any Origin header, belong to this server.

        This blocks cross-site requests and DNS rebinding. Any site can point its own domain at this
        computer, so unknown host names are refused. A bare IP address cannot be abused that way.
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
        """Return the invite link to show on a screen at this origin, or None if there is none.

        `picked` is the address that the host has chosen for invites, if any.
        """
        if self.public_url:
            return self.public_url / str(code)
        if picked and picked in self._pickable:
            return origin.with_host(picked) / str(code)
        if not is_loopback(origin.host or ""):
            return origin / str(code)
        return origin.with_host(self.reachable[0]) / str(code) if self.reachable else None

    def caller(self, request: web.Request) -> str:
        """Return the client's IP address, which is what its rate limits are counted against."""
        address = _address(request.remote or "")
        # Each proxy appends its client's address to X-Forwarded-For. A client can forge the header,
        # so go back through the entries only while they were added by a trusted proxy.
        hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        while address and hops and any(address in proxy for proxy in self.trusted_proxies):
            address = _address(hops.pop().strip()) or address
        # With IPv6, one home gets a whole /64 network, so count that network as one client.
        if isinstance(address, IPv6Address):
            return str(ip_network((int(address), 64), strict=False))
        return str(address)


def _machine_names() -> tuple[str, str]:
    """Return this computer's host name, and its `.local` name in multicast DNS."""
    name = socket.gethostname().lower().removesuffix(".local")
    return name, f"{name.partition('.')[0]}.local"


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
