"""Runs the server until it is stopped, and prints its addresses and QR code for the host."""

import asyncio
import signal
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_network
from pathlib import Path

import segno
from yarl import URL

from lcr import GameError
from lcr.cli.language import say
from lcr.cli.options import PORT
from lcr.journal import keys
from lcr.journal.database import Journal
from lcr.journal.errors import DiskFailed, InUse
from lcr.journal.folder import ADDRESS_FILE
from lcr.server.addresses import Addresses, is_loopback
from lcr.server.listeners import EVERYWHERE
from lcr.server.loop import run
from lcr.server.startup import serving, tune_for_many_sockets

STOPPING = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
STARTING_SECONDS = 15
"""How long a second server waits for the first to say where it listens."""
PORT_FILE = "server.port"
"""The file in the data folder that holds the port that replaces the usual one."""


def host_tables(
    host: str | None,
    port: int | None,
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
    try:
        with suppress(KeyboardInterrupt):
            run(_run(folder, host, port, own, browser))
    except InUse:
        _join_the_running_server(folder, browser)
    else:
        print(say("serve.stopped"))


def _origin(typed: str) -> URL:
    with suppress(ValueError):
        url = URL(typed.strip())
        if url.scheme in ("http", "https") and url.host and url.path_qs == "/" and not url.user:
            return url.origin()
    raise GameError("serve.bad_public_url")


async def _run(
    folder: Path, host: str | None, wanted: int | None, own: Addresses, browser: bool
) -> None:
    # A browser keeps its seats for one port, so a port that replaces the usual one is kept.
    usual = _usual_port(folder)
    may_move = wanted is None and not own.public_url  # a proxy expects one port
    ports = [usual, PORT, 0] if may_move else [PORT if wanted is None else wanted]
    async with serving(folder, host, ports, own) as port:
        host = host or "127.0.0.1"
        here = URL.build(scheme="http", host=EVERYWHERE.get(host, host), port=port)
        # If the disk is full, carry on. Players are told so as soon as a change cannot be saved.
        with suppress(OSError):
            (folder / ADDRESS_FILE).write_text(str(own.public_url or here), "utf-8")
            if may_move and port != usual:
                (folder / PORT_FILE).write_text(str(port), "utf-8")
        print(say("serve.open", address=here))
        _invite(here, own)
        own.after_move.append(partial(_invite, here, own))
        print(say("serve.folder", folder=folder), flush=True)
        if browser:  # use a thread, since `webbrowser.open` can block until the browser exits
            threading.Thread(target=_open_as_owner, args=[folder, str(here)], daemon=True).start()
        await asyncio.Event().wait()


def _usual_port(folder: Path) -> int:
    with suppress(OSError, ValueError):
        return int((folder / PORT_FILE).read_text("utf-8")) % 65536
    return PORT


def _join_the_running_server(folder: Path, browser: bool) -> None:
    """Show the game that another process is serving from this folder."""
    Journal(folder).close()  # this raises `InUse` if that process is an older version
    address = _address_once_listening(folder)
    print(say("serve.open_already", address=address), flush=True)
    if browser:
        _open_as_owner(folder, address)


def _address_once_listening(folder: Path) -> str:
    for _ in range(STARTING_SECONDS * 10):
        with suppress(OSError):
            if address := (folder / ADDRESS_FILE).read_text("utf-8"):
                return address
        time.sleep(0.1)
    raise InUse("journal.in_use", folder=folder)


def _open_as_owner(folder: Path, address: str) -> None:
    """Open the front page with a key after the #, which a browser never sends to any log."""
    with suppress(DiskFailed), closing(Journal(folder)) as journal:
        address += f"/#owner={keys.new_key(journal, keys.THE_COMPUTER)}"
    webbrowser.open(address)


def _invite(here: URL, own: Addresses) -> None:
    if phones := own.public_url or next(map(here.with_host, own.reachable), None):
        print(say("serve.phones", address=phones))
        segno.make_qr(str(phones)).terminal(compact=True)
    else:
        print(say("serve.no_network"))
    sys.stdout.flush()
