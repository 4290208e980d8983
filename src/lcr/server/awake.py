"""Keeping the computer from sleeping while a table is in play."""

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wakepy import keep

LOOK_SECONDS = 5.0

log = logging.getLogger(__name__)


@contextmanager
def awake_while(in_play: Callable[[], bool]) -> Iterator[None]:
    """While this context is open, keep the computer awake whenever `in_play()` is true.

    The polling runs on its own thread, because a request to the desktop can block.
    """
    stopped = threading.Event()

    def prevent_sleep() -> None:
        # A Windows laptop on battery sleeps soon after its display goes off, so keep that on too.
        mode = keep.presenting if sys.platform == "win32" else keep.running
        # The request fails on a machine with no desktop, which does not go to sleep anyway.
        with mode(on_fail="pass"):
            while in_play() and not stopped.wait(LOOK_SECONDS):
                pass

    def watch() -> None:
        last_failure = None
        while not stopped.wait(LOOK_SECONDS):
            try:
                if in_play():
                    prevent_sleep()
            except Exception as error:
                if repr(error) != last_failure:  # so that a lasting fault is logged only once
                    log.exception("Keeping the computer awake failed, and will be tried again.")
                last_failure = repr(error)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
