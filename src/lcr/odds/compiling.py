"""Compiling kernels with Numba, from the same rule functions that a round runs."""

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

# Kernels allocate nothing, so they can do without reference counts, which are slow between loops.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile on first use, keep the result on disk, and run it without the GIL."""
    # Numba notices a change only in the kernel's own file, but it names its cache files after
    # the function. With every source in that name, old rules are never loaded.
    function.__qualname__ += f"_{_FINGERPRINT}"
    compiled = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # Numba found no folder to write in, so each run compiles
        compiled.enable_caching()
    return cast(_Function, compiled)


def part(function: _Function) -> _Function:
    """Let kernels call this function. It stays plain Python for everyone else."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


for _, _rule in getmembers(rules, isfunction):
    if _rule.__module__ == rules.__name__:
        part(_rule)


def when_compiling(tell: Callable[[], object]) -> AbstractContextManager[object]:
    """Within this context, call `tell` whenever compiling starts. Loading from disk is silent."""

    class Listener(event.Listener):
        def on_start(self, _: event.Event) -> None:
            tell()

        def on_end(self, _: event.Event) -> None:
            pass

    return event.install_listener("numba:compile", Listener())
