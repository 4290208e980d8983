"""The decorators that compile kernels with Numba, and let kernels call the game's own rules."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from inspect import getmembers, isfunction
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event
from numba.extending import register_jitable

from lcr.game import rules

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SOURCES = [Path(rules.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
_FINGERPRINT = sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()[:12]

# Kernels allocate no memory, so `_nrt` turns off Numba's reference counting, which would add
# overhead between their loops.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Make a function a kernel: compiled on first use, cached on disk and run without the GIL."""
    # Numba invalidates its cache only when the kernel's own file changes, so it would miss a change
    # to the rules. It names cache files after the function, though. Adding a hash of all the
    # sources to that name means that outdated code is never loaded.
    function.__qualname__ += f"_{_FINGERPRINT}"
    compiled = njit(nogil=True, **_OPTIONS)(function)
    # If Numba finds no writable folder for its cache, each process simply compiles again.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(_Function, compiled)


def part(function: _Function) -> _Function:
    """Let kernels call this function, inlined. Other callers still get the plain Python version."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


for _, _rule in getmembers(rules, isfunction):
    if _rule.__module__ == rules.__name__:
        part(_rule)


def when_compiling(tell: Callable[[], object]) -> AbstractContextManager[object]:
    """Within this context, call `tell` whenever Numba compiles, but not when it uses its cache."""

    class Listener(event.Listener):
        def on_start(self, _: event.Event) -> None:
            tell()

        def on_end(self, _: event.Event) -> None:
            pass

    return event.install_listener("numba:compile", Listener())
