"""Keeping the computer from sleeping while a table is in play."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wakepy import keep

LOOK_SECONDS = 5.0


@contextmanager
def awake_while(in_play: Callable[[], bool]) -> Iterator[None]:
    """On a thread of its own, since asking the desktop can block."""
    stopped = threading.Event()

    def watch() -> None:
        while not stopped.wait(LOOK_SECONDS):
            if in_play():
                with keep.running(on_fail="pass"):  # a machine with no desktop never sleeps
                    while in_play() and not stopped.wait(LOOK_SECONDS):
                        pass

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
