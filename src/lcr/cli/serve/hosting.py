"""Runs the server until it is stopped, and prints its addresses and QR code for the host."""

import asyncio
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from pathlib import Path

import segno
from yarl import URL

from lcr import GameError
from lcr.cli.language import say
from lcr.cli.options import ADDRESS_FILE
from lcr.server.addresses import Addresses, is_loopback
from lcr.server.listeners import EVERYWHERE
from lcr.server.loop import run
from lcr.server.startup import serving, tune_for_many_sockets

STOPPING = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def host_tables(
    host: str | None,
    port: int,
    folder: Path,
    browser: bool,
    public_url: str | None,
    proxies: list[str],
) -> None:
    try:
        networks = tuple(ip_network(proxy.strip(), strict=False) for proxy in proxies)
    except ValueError as error:
        raise GameError("serve.bad_proxy", detail=str(error)) from None
    origin = _origin(public_url) if public_url else None
    named = [host] if host and host not in EVERYWHERE and not is_loopback(host) else []
    own = Addresses(origin, networks, named)
    tune_for_many_sockets()
    for name in STOPPING:
        # Treat these signals like Ctrl-C, so that the server shuts down cleanly. An ignored signal
        # stays ignored, so that a server under nohup outlives its terminal.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))
    # A script's background job starts with SIGINT ignored, but our shutdown depends on that signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        run(_run(folder, host, port, own, browser))
    print(say("serve.stopped"))


def _origin(typed: str) -> URL:
    with suppress(ValueError):
        url = URL(typed.strip())
        if url.scheme in ("http", "https") and url.host and url.path_qs == "/" and not url.user:
            return url.origin()
    raise GameError("serve.bad_public_url")


async def _run(folder: Path, host: str | None, port: int, own: Addresses, browser: bool) -> None:
    async with serving(folder, host, port, own) as port:
        host = host or "127.0.0.1"
        here = URL.build(scheme="http", host=EVERYWHERE.get(host, host), port=port)
        # If the disk is full, carry on. Players are told so as soon as a change cannot be saved.
        with suppress(OSError):
            (folder / ADDRESS_FILE).write_text(str(own.public_url or here), "utf-8")
        print(say("serve.open", address=here))
        _invite(here, own)
        own.after_move.append(partial(_invite, here, own))
        print(say("serve.folder", folder=folder), flush=True)
        if browser:  # use a thread, since `webbrowser.open` can block until the browser exits
            threading.Thread(target=webbrowser.open, args=[str(here)], daemon=True).start()
        await asyncio.Event().wait()


def _invite(here: URL, own: Addresses) -> None:
    if phones := own.public_url or next(map(here.with_host, own.reachable), None):
        print(say("serve.phones", address=phones))
        segno.make_qr(str(phones)).terminal(compact=True)
    else:
        print(say("serve.no_network"))
    sys.stdout.flush()
