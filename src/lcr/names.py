"""Players' names: tidying them, and telling when two are the same."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from lcr.errors import BadName, check_type

MAX_NAME = 24
BOT_NAMES = ("Beep", "Boop", "Chip", "Dot", "Gizmo", "Sprocket", "Widget", "Zap")

# Controls and lone surrogates, and the marks that reverse the text after them. Other invisible
# characters stay: Persian names and many emoji need their joiners.
_UNPRINTABLE = {"Cc", "Cs"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Fillers and variation selectors, which show nothing although they are not format characters.
_BLANK = re.compile("[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]")


def tidy(typed: str) -> str:
    """A name as it is shown, without stray spaces."""
    check_type(BadName, "name", typed, str)
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > MAX_NAME:
        raise BadName("name.too_long", most=MAX_NAME, length=len(name))
    for letter in name:
        if (
            unicodedata.category(letter) in _UNPRINTABLE
            or unicodedata.bidirectional(letter) in _REORDERING
        ):
            raise BadName("name.control_character", name=name)
    if not key(name):
        raise BadName("name.empty")
    return name


def several(names: Iterable[str]) -> Iterable[str]:
    """These names as they are. One string, which would be a name for each letter, is refused."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise BadName("library.not_names", value=f"{names!r:.60}")
    return names


def key(name: str) -> str:
    """What is left of a name without letter case, stray spaces or invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    if not folded.isascii():
        folded = _BLANK.sub("", folded)
        folded = "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
    return " ".join(folded.split())


def find(typed: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was meant, in any letter case."""
    check_type(BadName, "name", typed, str)
    wanted = key(typed)
    return next((name for name in names if key(name) == wanted), None)


def bot_name(taken: Iterable[str]) -> str:
    """A name for one more bot."""
    keys = set(map(key, taken))
    candidates = chain((f"{name} Bot" for name in BOT_NAMES), (f"Bot {n}" for n in count(9)))
    return next(name for name in candidates if key(name) not in keys)
