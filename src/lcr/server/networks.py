"""This machine's home networks, and which of them the phones are likeliest to be on."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# In the order that homes are likeliest to use them.
_PRIVATE = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Windows gives a driver's description, and other systems a short name.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|csco|nord|proton)"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|fortinet|juniper|\btap\b"
)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|vir|vm|vbox|lx)|virtual|hyper-v|bluetooth")
_WIFI = re.compile(r"^wl|wi-?fi|wireless|802\.11|wlan")
_ELSEWHERE = ("203.0.113.1", 9)  # kept for documentation by RFC 5737, so on nobody's own network


def home_addresses() -> list[str]:
    """This machine's private addresses, with the one that phones most likely reach first."""
    return rank(ifaddr.get_adapters(), _way_out())


def rank(adapters: Iterable[ifaddr.Adapter], way_out: str | None) -> list[str]:
    ranked = sorted(
        (_doubts(adapter.nice_name.lower(), ip, address.network_prefix, way_out), n, ip)
        for adapter in adapters
        for address in adapter.ips
        if isinstance(ip := address.ip, str)  # IPv4
        for n, block in enumerate(_PRIVATE)
        if IPv4Address(ip) in block
    )
    return list(dict.fromkeys(address for _, _, address in ranked))


def _doubts(name: str, address: str, prefix: int, way_out: str | None) -> tuple[bool, ...]:
    """Reasons to think that phones cannot reach an address, the gravest first."""
    # A VPN takes the default route, so that route counts only after the names.
    tunnel = bool(_TUNNEL.search(name)) or prefix > 30
    virtual = bool(_VIRTUAL.search(name))
    # This machine is the router of that network: its own hotspot, or its virtual machines'.
    own = address.endswith(".1")
    wifi = _WIFI.search(name) and not (virtual or own)
    return tunnel, not wifi, virtual, address != way_out, own


def _way_out() -> str | None:
    """The address with the default route. Connecting a UDP socket picks one, and sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        return None if probe.connect_ex(_ELSEWHERE) else str(probe.getsockname()[0])
