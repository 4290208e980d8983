"""A timer that can be set again and again."""

import asyncio
from collections.abc import Callable


class Timer:
    def __init__(self) -> None:
        self._handle: asyncio.TimerHandle | None = None

    @property
    def left(self) -> float | None:
        """Seconds until it rings, to a tenth."""
        if self._handle is None:
            return None
        return max(0, round(self._handle.when() - asyncio.get_running_loop().time(), 1))

    def start(self, seconds: float, ring: Callable[[], object]) -> None:
        self.stop()
        self._handle = asyncio.get_running_loop().call_later(seconds, ring)

    def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None
