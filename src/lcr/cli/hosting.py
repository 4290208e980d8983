"""What the host sees while the server runs."""

import asyncio
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path

import ifaddr
import platformdirs
import segno
from yarl import URL

from lcr.web.server import make_room_for_crowds, run, serving
from lcr.web.site import Site, is_loopback, lan_addresses
from lcr.web.store import CannotStart

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def host_tables(
    host: str | None,
    port: int,
    data: Path | None,
    browser: bool,
    public_url: str | None,
    proxies: list[str],
) -> None:
    lan = lan_addresses(ifaddr.get_adapters())
    hosts = [host] if host else ["127.0.0.1", *lan]
    reachable = lan if host in EVERYWHERE else [each for each in hosts if not is_loopback(each)]
    try:
        networks = tuple(ip_network(proxy.strip(), strict=False) for proxy in proxies)
    except ValueError as error:
        raise CannotStart(f"--trusted-proxy: {error}.") from None
    site = Site(_origin(public_url) if public_url else None, networks, next(iter(reachable), None))
    folder = data or platformdirs.user_data_path("left-center-right", appauthor=False)
    make_room_for_crowds()
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
    with suppress(KeyboardInterrupt):
        run(_run(folder, hosts, port, site, browser))
    print("Stopped. Every table is saved.")


def _origin(typed: str) -> URL:
    with suppress(ValueError):
        url = URL(typed.strip())
        if url.scheme in ("http", "https") and url.host and url.path_qs == "/" and not url.user:
            return url.origin()
    raise CannotStart("--public-url takes an address with no path, like https://lcr.example.org.")


async def _run(folder: Path, hosts: list[str], port: int, site: Site, browser: bool) -> None:
    async with serving(folder, hosts, port, site) as port:
        here = URL.build(scheme="http", host=EVERYWHERE.get(hosts[0], hosts[0]), port=port)
        phones = site.public_url or (site.reachable and here.with_host(site.reachable))
        print(f"Left Center Right is open at {here}")
        if phones:
            print(f"On phones and the TV: {phones}")
            segno.make_qr(str(phones)).terminal(compact=True)
        else:
            print("It is on no home network, so only this computer can join.")
        print(f"Tables are kept in {folder}. Press Ctrl-C to stop.")
        sys.stdout.flush()
        if browser:  # opening can block for as long as the browser runs
            threading.Thread(target=webbrowser.open, args=[str(here)], daemon=True).start()
        await asyncio.Event().wait()
