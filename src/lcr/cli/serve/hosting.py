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
import segno
from yarl import URL

from lcr import GameError
from lcr.cli.language import say
from lcr.cli.options import ADDRESS_FILE
from lcr.server.addresses import Addresses, is_loopback, lan_addresses
from lcr.server.startup import make_room_for_crowds, run, serving

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
STOPPING = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def host_tables(
    host: str | None,
    port: int,
    folder: Path,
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
        raise GameError("serve.bad_proxy", detail=str(error)) from None
    origin = _origin(public_url) if public_url else None
    own = Addresses(origin, networks, next(iter(reachable), None))
    make_room_for_crowds()
    for name in STOPPING:
        # Under nohup, closing the window is meant to stop nothing.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
    with suppress(KeyboardInterrupt):
        run(_run(folder, hosts, port, own, browser))
    print(say("serve.stopped"))


def _origin(typed: str) -> URL:
    with suppress(ValueError):
        url = URL(typed.strip())
        if url.scheme in ("http", "https") and url.host and url.path_qs == "/" and not url.user:
            return url.origin()
    raise GameError("serve.bad_public_url")


async def _run(folder: Path, hosts: list[str], port: int, own: Addresses, browser: bool) -> None:
    async with serving(folder, hosts, port, own) as port:
        here = URL.build(scheme="http", host=EVERYWHERE.get(hosts[0], hosts[0]), port=port)
        phones = own.public_url or (own.reachable and here.with_host(own.reachable))
        with suppress(OSError):  # a full disk is explained at the first move
            (folder / ADDRESS_FILE).write_text(str(own.public_url or here), "utf-8")
        print(say("serve.open", address=here))
        if phones:
            print(say("serve.phones", address=phones))
            segno.make_qr(str(phones)).terminal(compact=True)
        else:
            print(say("serve.no_network"))
        print(say("serve.folder", folder=folder))
        sys.stdout.flush()
        if browser:  # opening can block for as long as the browser runs
            threading.Thread(target=webbrowser.open, args=[str(here)], daemon=True).start()
        await asyncio.Event().wait()
