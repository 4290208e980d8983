"""Where the tables are kept when `--data` is not given."""

import os
import sys
from itertools import chain, count
from pathlib import Path

from platformdirs import user_data_path

from lcr.journal.folder import TABLES


def default_folder() -> Path:
    if chosen := os.environ.get("LCR_DATA"):
        return Path(chosen)
    usual = user_data_path("left-center-right", appauthor=False)
    if sys.platform == "win32":
        # The Microsoft Store's Python diverts what it writes under AppData to a private folder,
        # which is deleted with it. Documents is no better, because OneDrive syncs it in mid-write.
        return _gathered(Path.home() / "Left Center Right tables", _old_places(usual))
    return usual


def _old_places(usual: Path) -> list[Path]:
    """Return the folders under AppData that hold tables, with the last one used first."""
    private = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{usual.name}"
    # A Store Python also sees its private folder at the usual path, so that must lose a tie.
    places = [place for place in (*usual.parent.glob(private), usual) if (place / TABLES).exists()]
    return sorted(places, key=_last_change, reverse=True)


def _last_change(place: Path) -> float:
    return max((file.stat().st_mtime for file in place.glob(f"{TABLES}*")), default=0)


def _gathered(folder: Path, old_places: list[Path]) -> Path:
    """Move the first old place to `folder` and the others inside it. Return the folder to use."""
    for place in old_places:
        inside = (folder / f"Other tables {number}" for number in count(1))
        try:
            place.rename(next(new for new in chain([folder], inside) if not new.exists()))
        except OSError:
            # Windows cannot move a folder while a game has it open, so a later start will.
            if not folder.exists():
                return place
    return folder
