"""Writing a file so that its name never stands for only a part of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole_file(file: Path) -> Iterator[Path]:
    """Yield another path to write to. If the block succeeds, that file takes this one's place."""
    unfinished = file.with_name(f"{file.name}.unfinished")
    unfinished.unlink(missing_ok=True)  # a process that was killed may have left one
    try:
        yield unfinished
        with unfinished.open("r+b") as written:
            os.fsync(written)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
