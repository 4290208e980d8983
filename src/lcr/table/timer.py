"""An asyncio timer that can be restarted, and that knows how long it has left."""

import asyncio
from collections.abc import Callable


class Timer:
    def __init__(self) -> None:
        self._handle: asyncio.Handle | None = None
        self._due = 0.0  # kept here because Pyodide's timer handles have no `when()`

    @property
    def left(self) -> float | None:
        """The seconds until the callback, rounded to a tenth, or None if the timer is stopped."""
        if self._handle is None:
            return None
        return max(0, round(self._due - asyncio.get_running_loop().time(), 1))

    def start(self, seconds: float, callback: Callable[[], object]) -> None:
        self.stop()
        loop = asyncio.get_running_loop()
        self._due, self._handle = loop.time() + seconds, loop.call_later(seconds, callback)

    def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None
