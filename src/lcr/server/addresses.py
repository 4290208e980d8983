"""Where the server stands: the addresses that are its own, and who is really calling."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from aiohttp import web
from ifaddr import Adapter
from yarl import URL

# In the order that homes are likeliest to use them.
_PRIVATE = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = ("docker", "br-", "bridge", "veth", "vir", "vm", "vbox", "hyper-v", "tun", "utun", "wg")


def lan_addresses(adapters: Iterable[Adapter]) -> list[str]:
    """This machine's private addresses, with the one that phones most likely reach first."""
    ranked = sorted(
        (adapter.nice_name.lower().startswith(_VIRTUAL), rank, address.ip)
        for adapter in adapters
        for address in adapter.ips
        if isinstance(address.ip, str)  # IPv4
        for rank, block in enumerate(_PRIVATE)
        if IPv4Address(address.ip) in block
    )
    return list(dict.fromkeys(address for _, _, address in ranked))


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


@dataclass(frozen=True)
class Addresses:
    public_url: URL | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    reachable: str | None = None
    """The name or address that other devices can reach, if there is one."""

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
        machine = socket.gethostname().lower().removesuffix(".local")
        names = {"localhost", machine, f"{machine}.local", self.reachable, public and public.host}
        origin = request.headers.get("Origin")
        return bool(host in names or _address(host)) and (origin is None or origin in origins)

    def invite(self, request: web.Request, code: int) -> str | None:
        """The link that brings another device to this table."""
        if self.public_url:
            return str(self.public_url / str(code))
        if not is_loopback(request.url.host or ""):
            return str(request.url.origin() / str(code))
        if self.reachable:
            return str(request.url.origin().with_host(self.reachable) / str(code))
        return None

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


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
