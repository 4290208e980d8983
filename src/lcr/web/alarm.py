"""A timer for a table."""

import asyncio
from collections.abc import Callable, Coroutine


class Alarm:
    """Runs a coroutine after a while. Once that has started, nothing interrupts it."""

    def __init__(self, ring: Callable[[], Coroutine[None, None, None]]) -> None:
        self.due = False
        """It has rung, and has not been set since."""
        self._ring = ring
        self._timer: asyncio.TimerHandle | None = None
        self._ringing: set[asyncio.Task[None]] = set()

    @property
    def left(self) -> float | None:
        if self._timer is None:
            return None
        return max(0, round(self._timer.when() - asyncio.get_running_loop().time(), 1))

    def set(self, seconds: float | None) -> None:
        self.due = False
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._start)

    def _start(self) -> None:
        self.due = True
        self._ringing.add(task := asyncio.create_task(self._ring()))
        task.add_done_callback(self._ringing.discard)
