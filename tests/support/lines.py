"""A bad line between the browsers and the server, both on loopback."""

import asyncio
import threading
from contextlib import suppress

from yarl import URL


class Line:
    """Delays everything by `delay` seconds each way. While it is cut, it hangs up on everyone."""

    def __init__(self, port, delay=0.0):
        self.delay, self.is_cut, self._to, self._writers = delay, False, port, set()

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
        self.is_cut = True
        self._loop.call_soon_threadsafe(lambda: [each.close() for each in self._writers])

    def mend(self):
        self.is_cut = False

    async def _accept(self, near_reader, near):
        ends = {near}
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_cut:
                far_reader, far = await asyncio.open_connection("127.0.0.1", self._to)
                ends.add(far)
                self._writers |= ends
                await asyncio.gather(self._carry(near_reader, far), self._carry(far_reader, near))
        self._writers -= ends
        for each in ends:
            each.close()

    async def _carry(self, reader, writer):
        on_its_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_its_way.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering, data = asyncio.create_task(deliver()), True
        while data:
            data = b""
            with suppress(OSError):
                data = await reader.read(65536)
            on_its_way.put_nowait((self._loop.time() + self.delay, data))
        await delivering
