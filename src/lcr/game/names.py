"""Players' names: reading lists of them, tidying them, and telling when two are the same."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count, filterfalse

from lcr.errors import BadName, check_type

MAX_NAME = 24
BOT_NAMES = ("Beep", "Boop", "Chip", "Dot", "Gizmo", "Sprocket", "Widget", "Zap")

_UNPRINTABLE = {"Cc", "Cs"}  # controls and lone surrogates
# Fillers and variation selectors, which show nothing although they are not format characters.
_BLANK = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f]")
# The invisible characters that shape what they follow: the joiners of Arabic and Indic scripts and
# of emoji, the selector of a symbol's look, and the tags of a flag such as Scotland's.
_SYMBOL = "\u00a9\u00ae\u203c\u2049\u2122-\u2bff\U0001f000-\U0001faff"
_SHAPING = re.compile(
    f"[\u0600-\u167f\u1681-\u1cff{_SYMBOL}\ufe0f][\u180e\u200c\u200d]|[0-9#*{_SYMBOL}][\ufe0e\ufe0f]"
    "|[\U0001f3f4\U000e0020-\U000e007e][\U000e0020-\U000e007f]"
)
# Phones and word processors swap these in as one types.
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bb\u02bc\u2032\u00b4\uff40`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
_BETWEEN_NAMES = re.compile("[,;\t\n\r\u2028\u060c\u061b\u3001\uff0c\uff1b]")
_BULLET = re.compile(r"^\s*(?:\d{1,3}[.)]\s|[-*\u2013]\s|[\u2022\u25e6\u2610])")


def tidy(typed: str) -> str:
    """A name as it is shown, without stray spaces or the invisible marks that pasting brings."""
    check_type(BadName, "name", typed, str)
    seen = [""]
    for letter in typed:
        if not _is_invisible(letter) or _SHAPING.match(seen[-1] + letter):
            seen.append(letter)
    name = unicodedata.normalize("NFC", " ".join("".join(seen).split()))
    if len(name) > MAX_NAME:
        raise BadName("name.too_long", most=MAX_NAME, length=len(name), name=name[:MAX_NAME])
    if any(unicodedata.category(letter) in _UNPRINTABLE for letter in name):
        raise BadName("name.control_character", name=name)
    if not key(name):
        raise BadName("name.empty")
    return name if name == typed else tidy(name)  # composing a letter can strand its joiner


def split(typed: str) -> list[str]:
    """The names in a list, as it is typed or pasted from a note or a spreadsheet."""
    return [name for part in _BETWEEN_NAMES.split(typed) if key(name := _BULLET.sub("", part))]


def several(names: Iterable[str]) -> Iterable[str]:
    """These names as they are. One string, which would be a name for each letter, is refused."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise BadName("library.not_names", value=f"{names!r:.60}")
    return names


def key(name: str) -> str:
    """What is left without letter case, stray spaces, invisible marks or curly punctuation."""
    folded = unicodedata.normalize("NFKC", name.translate(_LOOK_ALIKES)).casefold()
    if not folded.isascii():
        folded = "".join(filterfalse(_is_invisible, folded))
    return " ".join(folded.split())


def find(typed: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was meant. A stored table may have two that read the same."""
    check_type(BadName, "name", typed, str)
    if typed in (names := tuple(names)):
        return typed
    wanted = key(typed)
    return next((name for name in names if key(name) == wanted), None)


def bot_name(taken: Iterable[str]) -> str:
    """A name for one more bot."""
    keys = set(map(key, taken))
    candidates = chain((f"{name} Bot" for name in BOT_NAMES), (f"Bot {n}" for n in count(9)))
    return next(name for name in candidates if key(name) not in keys)


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or bool(_BLANK.match(letter))
