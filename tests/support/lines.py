"""A TCP proxy on loopback that imitates a slow or broken network between browsers and the server.

It works on bytes, so it delays WebSocket traffic exactly as it delays HTTP.
"""

import asyncio
import math
import re
import threading
from contextlib import suppress

from yarl import URL

UP, DOWN = "to the server", "to the browser"
_CHUNK_BYTES = 4096
_REQUEST_LINE = re.compile(rb"^(?:GET|HEAD|POST) (\S+) HTTP/1\.1\r$", re.MULTILINE)


class Line:
    """Forwards connections from `url` to the server's port.

    `delay` is the time in seconds that data takes in each direction. All connections share
    `bits_per_second`, which each direction has to itself. With `handshakes`, a new connection
    sends nothing for one round trip, as if it were waiting for TCP's handshake.

    `requests` lists the path of each HTTP request, and `received` counts the bytes that the
    server has sent.
    """

    def __init__(self, port, delay=0.0, bits_per_second=math.inf, handshakes=False):
        self.delay, self.bits_per_second, self.handshakes = delay, bits_per_second, handshakes
        self.requests, self.received = [], 0
        self.is_cut, self._to, self._writers = False, port, set()
        self._busy_until = {UP: 0.0, DOWN: 0.0}

    def __enter__(self):
        ready = threading.Event()

        async def relay():
            self._loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
            server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
            self.url = URL(f"http://lan.test:{server.sockets[0].getsockname()[1]}")
            ready.set()
            await self._stopped.wait()
            server.close()

        self._thread = threading.Thread(target=asyncio.run, args=[relay()], daemon=True)
        self._thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join()

    def cut(self):
        """Close every connection, and close each new one at once until `mend` is called."""
        self.is_cut = True
        self._loop.call_soon_threadsafe(lambda: [each.close() for each in self._writers])

    def mend(self):
        self.is_cut = False

    async def _accept(self, browser_reader, browser):
        ends = {browser}
        with suppress(OSError, asyncio.CancelledError):
            if self.handshakes:
                await asyncio.sleep(2 * self.delay)
            if not self.is_cut:
                server_reader, server = await asyncio.open_connection("127.0.0.1", self._to)
                ends.add(server)
                self._writers |= ends
                await asyncio.gather(
                    self._carry(browser_reader, server, UP),
                    self._carry(server_reader, browser, DOWN),
                )
        self._writers -= ends
        for each in ends:
            each.close()

    async def _carry(self, reader, writer, direction):
        """Copy one direction of a connection. An empty chunk means that the sender has closed."""
        in_flight = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await in_flight.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering, data = asyncio.create_task(deliver()), True
        while data:
            data = b""
            with suppress(OSError):
                data = await reader.read(_CHUNK_BYTES)
            if direction == UP:
                self.requests += [path.decode() for path in _REQUEST_LINE.findall(data)]
            else:
                self.received += len(data)
            in_flight.put_nowait((self._arrival(len(data), direction), data))
        await delivering

    def _arrival(self, size, direction):
        """Return when a chunk will arrive, given that it queues behind those sent before it."""
        start = max(self._loop.time(), self._busy_until[direction])
        self._busy_until[direction] = start + 8 * size / self.bits_per_second
        return self._busy_until[direction] + self.delay
