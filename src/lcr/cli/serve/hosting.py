"""Runs the server until it is stopped, and prints its addresses and QR code for the host."""

import asyncio
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Coroutine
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
from lcr.journal.errors import InUse
from lcr.journal.folder import ADDRESS_FILE, OPEN_FILE
from lcr.server.addresses import Addresses, is_loopback
from lcr.server.listeners import EVERYWHERE
from lcr.server.loop import run
from lcr.server.startup import serving, tune_for_many_sockets

STOPPING = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
WAIT_SECONDS = 10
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
        _run_once_free(lambda: _run(folder, host, port, own, browser), folder)
        _show_the_running_game(folder, browser)
    except KeyboardInterrupt:
        print(say("serve.stopped"))


def _run_once_free(server: Callable[[], Coroutine[object, object, None]], folder: Path) -> None:
    """Run the server until it is interrupted. This returns only if another one is open already.

    The folder's lock may also belong to a server that is starting or stopping, or to another
    command, so that is waited out.
    """
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            run(server())
        except InUse:
            if (folder / OPEN_FILE).exists():
                return
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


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
            (folder / OPEN_FILE).touch()
            if may_move and port != usual:
                (folder / PORT_FILE).write_text(str(port), "utf-8")
        print(say("serve.open", address=here))
        _invite(here, own)
        own.after_move.append(partial(_invite, here, own))
        print(say("serve.folder", folder=folder), flush=True)
        if browser:  # use a thread, since `webbrowser.open` can block until the browser exits
            threading.Thread(target=_open_as_owner, args=[folder, str(here)], daemon=True).start()
        try:
            await asyncio.Event().wait()
        finally:
            (folder / OPEN_FILE).unlink(missing_ok=True)


def _usual_port(folder: Path) -> int:
    with suppress(OSError, ValueError):
        return int((folder / PORT_FILE).read_text("utf-8")) % 65536
    return PORT


def _show_the_running_game(folder: Path, browser: bool) -> None:
    address = (folder / ADDRESS_FILE).read_text("utf-8")
    print(say("serve.open_already", address=address), flush=True)
    if browser:
        _open_as_owner(folder, address)


def _open_as_owner(folder: Path, address: str) -> None:
    """Open the front page with a key after the #, which a browser never sends to any log."""
    with suppress(GameError), closing(Journal(folder)) as journal:
        address += f"/#owner={keys.new_key(journal, keys.THE_COMPUTER)}"
    webbrowser.open(address)


def _invite(here: URL, own: Addresses) -> None:
    if phones := own.public_url or next(map(here.with_host, own.reachable), None):
        print(say("serve.phones", address=phones))
        segno.make_qr(str(phones)).terminal(compact=True)
    else:
        print(say("serve.no_network"))
    sys.stdout.flush()
