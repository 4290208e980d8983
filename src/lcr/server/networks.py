"""Lists this computer's private addresses, ranked by how likely phones are to reach them."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# The private IPv4 ranges, starting with the one that home routers use most often.
_PRIVATE = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# These patterns match an adapter's name. On Windows that is the driver's description, such as
# "WireGuard Tunnel", and elsewhere it is a short name, such as "wg0".
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|csco|nord|proton)"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|fortinet|juniper|\btap\b"
)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|vir|vm|vbox|lx)|virtual|hyper-v|bluetooth")
_WIFI = re.compile(r"^wl|wi-?fi|wireless|802\.11|wlan")
# RFC 5737 reserves this address for documentation, so it is on no local network, and the route to
# it is the default route.
_ELSEWHERE = ("203.0.113.1", 9)


def home_addresses() -> list[str]:
    """Return this computer's private addresses, starting with the likeliest to reach phones."""
    return rank(ifaddr.get_adapters(), _default_route_address())


def rank(adapters: Iterable[ifaddr.Adapter], default_route: str | None) -> list[str]:
    ranked = sorted(
        (_sort_key(adapter.nice_name.lower(), ip, address.network_prefix, default_route), n, ip)
        for adapter in adapters
        for address in adapter.ips
        if isinstance(ip := address.ip, str)  # ifaddr gives only IPv4 addresses as strings
        for n, block in enumerate(_PRIVATE)
        if IPv4Address(ip) in block
    )
    return list(dict.fromkeys(address for _, _, address in ranked))


def _sort_key(name: str, address: str, prefix: int, default_route: str | None) -> tuple[bool, ...]:
    """Return an address's sort key: reasons to doubt that phones reach it, strongest first."""
    # A VPN usually takes over the default route, so the adapter's name counts for more than whether
    # it has that route.
    tunnel = bool(_TUNNEL.search(name)) or prefix > 30
    virtual = bool(_VIRTUAL.search(name))
    # An address that ends in .1 suggests that this computer is the network's router, as for its own
    # hotspot or its virtual machines.
    own = address.endswith(".1")
    wifi = _WIFI.search(name) and not (virtual or own)
    return tunnel, not wifi, virtual, address != default_route, own


def _default_route_address() -> str | None:
    """Return this computer's address on the default route, or None if it has no such route.

    Connecting a UDP socket makes the system choose that address, without sending any packet.
    """
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        return None if probe.connect_ex(_ELSEWHERE) else str(probe.getsockname()[0])
