"""Cleans, compares and makes up players' names."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count, filterfalse

from lcr.catalogue import Language
from lcr.errors import BadName, check_type

MAX_NAME = 24

_UNPRINTABLE = {"Cc", "Cs"}  # Unicode's categories for control characters and surrogates
# These fillers and variation selectors are invisible, but are not in Unicode's category of format
# characters (Cf), so they have to be listed.
_BLANK = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f]")
# `_SHAPING` matches a character followed by an invisible one that changes how it is drawn, and so
# must be kept: a joiner in Arabic or Indic script or in an emoji, the selector that picks a
# symbol's text or emoji style, or the tag characters of a flag such as Scotland's.
_SYMBOL = "\u00a9\u00ae\u203c\u2049\u2122-\u2bff\U0001f000-\U0001faff"
_SHAPING = re.compile(
    f"[\u0600-\u167f\u1681-\u1cff{_SYMBOL}\ufe0f][\u180e\u200c\u200d]|[0-9#*{_SYMBOL}][\ufe0e\ufe0f]"
    "|[\U0001f3f4\U000e0020-\U000e007e][\U000e0020-\U000e007f]"
)
# Phones and word processors replace plain quotes and hyphens with these as one types. Names are
# compared with the plain characters put back.
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bb\u02bc\u2032\u00b4\uff40`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)


def tidy(typed: str) -> str:
    """Return the name to display, without stray spaces or pasted invisible characters.

    Raises `BadName` if the name is empty, too long or contains control characters.
    """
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
    # Normalising can change a letter so that the invisible character after it is no longer allowed,
    # so tidy again until nothing changes.
    return name if name == typed else tidy(name)


def several(names: Iterable[str]) -> Iterable[str]:
    """Return `names` unchanged, or raise `BadName` if it is not a collection of names.

    A single string is refused, because iterating over it would make a player of each letter.
    """
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise BadName("library.not_names", value=f"{names!r:.60}")
    return names


def key(name: str) -> str:
    """Return the form in which names are compared: two names with equal keys are the same.

    The key ignores letter case, stray spaces, invisible characters and curly punctuation.
    """
    folded = unicodedata.normalize("NFKC", name.translate(_LOOK_ALIKES)).casefold()
    if not folded.isascii():
        folded = "".join(filterfalse(_is_invisible, folded))
    return " ".join(folded.split())


def find(typed: str, names: Iterable[str]) -> str | None:
    """Return the entry of `names` that `typed` refers to, or None if there is none.

    An exact match comes first, because a table that an older version stored may hold two names that
    have the same `key`.
    """
    check_type(BadName, "name", typed, str)
    if typed in (names := tuple(names)):
        return typed
    wanted = key(typed)
    return next((name for name in names if key(name) == wanted), None)


def bot_name(taken: Iterable[str], say: Language) -> str:
    """Return a name in this language for a new bot, which differs from every name in `taken`."""
    named = [name.strip() for name in say("name.bots").split(",")]
    numbered = (say("name.numbered_bot", number=n) for n in count(len(named) + 1))
    return _first_free(chain(named, numbered), taken)


def second_names(players: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """Return a name for each player's second seat, such as "Ana 2", that nobody else has."""
    seconds, taken = dict[str, str](), [*taken]
    for player in players:
        numbered = (tidy(f"{player[: MAX_NAME - len(f' {n}')]} {n}") for n in count(2))
        seconds[player] = _first_free(numbered, [*taken, *seconds.values()])
    return seconds


def _first_free(candidates: Iterable[str], taken: Iterable[str]) -> str:
    keys = set(map(key, taken))
    return next(name for name in candidates if key(name) not in keys)


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or bool(_BLANK.match(letter))
