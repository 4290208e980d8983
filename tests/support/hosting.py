"""The real server on loopback: in a thread with loaded dice, or as a process of its own."""

import asyncio
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from scripts import moves
from yarl import URL

import lcr
from lcr.server.addresses import Addresses
from lcr.server.loop import run
from lcr.server.registry import Registry
from lcr.server.startup import serving


class LoadedDice(Random):
    """A source of randomness that returns the scripted rolls first, and random rolls after that."""

    def __init__(self):
        super().__init__(1)
        self.coming = []

    def load(self, script):
        self.coming += moves(script)

    def choice(self, choices):
        if self.coming and isinstance(choices[0], lcr.Roll):
            return self.coming.pop(0)
        return super().choice(choices)


class ThreadedServer:
    """The real server, running on a thread of the test's process.

    Its URL uses the name `lan.test`. Browsers treat that as an insecure context, just as they do an
    address on a home network.
    """

    def __init__(self, folder):
        self.folder, self.dice, self.port = folder, LoadedDice(), 0

    @property
    def url(self):
        return URL(f"http://lan.test:{self.port}")

    def start(self):
        ready = threading.Event()

        async def serve():
            stopped, loop = asyncio.Event(), asyncio.get_running_loop()
            self.call, self._stopped, self._loop = loop.call_soon_threadsafe, stopped, loop
            self.addresses = own = Addresses(reachable=["lan.test"])
            async with serving(self.folder, "127.0.0.1", [self.port], own, self.dice) as self.port:
                ready.set()
                await stopped.wait()

        def record_registry(*arguments):
            self.registry = Registry(*arguments)
            return self.registry

        self._thread = threading.Thread(target=run, args=[serve()], daemon=True)
        with patch("lcr.server.startup.Registry", record_registry):
            self._thread.start()
            assert ready.wait(30)

    async def inspect(self, function):
        """Call `function` on the server's event loop, where it sees no half-made change."""

        async def call():
            return function()

        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(call(), self._loop))

    async def until(self, condition):
        """Wait until `condition()` is true on the server's event loop."""
        async with asyncio.timeout(60):
            while not await self.inspect(condition):
                await asyncio.sleep(0.01)

    def stop(self):
        self.call(self._stopped.set)
        self._thread.join()


def serve_command(folder, *options):
    command = [sys.executable, "-m", "lcr", "serve", "--no-browser", "--data", str(folder)]
    return [*command, "--host", "127.0.0.1", "--port", "0", *options]


@contextmanager
def server_process(folder, *options):
    """Yield an `lcr serve` subprocess and its URL. A traceback in its log fails the test."""
    log = folder / "server.log"
    with (
        log.open("a") as errors,
        subprocess.Popen(
            serve_command(folder, *options), stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process,
    ):
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, log.read_text()
            yield process, URL(address[0])
        finally:
            process.kill()
    assert "Traceback" not in log.read_text()
