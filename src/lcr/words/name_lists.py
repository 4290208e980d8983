"""Reads a list of names as people write it, with commas, an "and", numbers or only spaces."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, islice, product
from math import prod

from lcr.catalogue import LANGUAGES, Language
from lcr.errors import BadName
from lcr.game import names
from lcr.game.rules import MAX_PLAYERS, MIN_PLAYERS
from lcr.words.amounts import commas

Names = tuple[str, ...]

MOST_READINGS = 6
MOST_IN_A_LABEL = 5

_SIGNS = ("&", "+")
_BETWEEN = "[,;\n\r\u2028\u060c\u061b\u3001\uff0c\uff1b]"
_NUMBER = r"\(?\d{1,3}[.)](?!\d)"
# Word pastes a tab after each marker, and its bullets can be any symbol, or the letter o.
_BEFORE_A_TAB = r"(?:\(?(?:[A-Za-z]|[ivx]+|[IVX]+)[.)]|\d+|o|[^\w\s\U0001f000-\U0001faff]) *\t"
_MARKER = re.compile(rf"^\s*(?:{_NUMBER}|{_BEFORE_A_TAB}|[-*\u2013]\s|[\u2022\u25e6\u2610])")
_FULL_STOP = re.compile(r"(?<=[^.])[.\u3002]$")
# An initial, or a few consonants as in "Jr.", keeps its full stop.
_ABBREVIATION = re.compile(r"(?:^|[\s.])(?:[^\W\d]|(?i:[bcdfghj-np-tv-xz]{2,3}))\.$")


class Unclear(BadName):
    """The list can be read in several ways. `readings` has them, with the likeliest first."""

    def __init__(self, readings: Sequence[Names]) -> None:
        super().__init__("name.unclear", players=commas(readings[0]), count=len(readings[0]))
        self.readings = readings

    def brief(self, reading: Names) -> str:
        """A reading's names for a label. A long list shows only where the readings differ."""
        if len(reading) <= MOST_IN_A_LABEL:
            return commas(reading)
        own = [name for name in reading if any(name not in other for other in self.readings)]
        return commas((own or reading)[:MOST_IN_A_LABEL]) + "…"


def read_names(typed: str, say: Language) -> Names:
    """Return the names in a list that was typed in this language, or raise `Unclear`."""
    items = split(typed)
    items[-1:] = map(_without_full_stop, items[-1:])
    # In a numbered or bulleted list each line should be one player, so no "and" is expected.
    closing = None if _MARKER.match(typed) else len(items) - 1
    choices = [
        _alone(item) if len(items) == 1 else _in_a_list(item, say, is_last=n == closing)
        for n, item in enumerate(items)
    ]
    # The last combination takes every item as it was typed, so it is always offered.
    combinations = [*islice(product(*choices), MOST_READINGS - 1), [each[-1] for each in choices]]
    readings = [tuple(chain(*each)) for each in combinations]
    return readings[0] if prod(map(len, choices)) == 1 else _ask_which(readings)


def read_arguments(arguments: Sequence[str], say: Language) -> Names:
    """Return the names in a command's arguments, or raise `Unclear`.

    Each argument is a name, unless a comma after one of them shows that they are one sentence.
    """
    if len(arguments) == 1:
        return read_names(arguments[0], say)
    words = split(",".join(arguments))
    apart = tuple(word for n, word in enumerate(words) if not _joins(words, n))
    if not any(re.search(f"{_BETWEEN}$", each) for each in arguments):
        return (*apart[:-1], *map(_without_full_stop, apart[-1:]))
    sentence = read_names(" ".join(arguments), say)
    if len(sentence) < MIN_PLAYERS <= len(apart):  # a comma may have been left out
        return _ask_which([apart, sentence])
    return sentence


def split(typed: str) -> list[str]:
    """Split a list at its punctuation alone, and drop any bullets or numbering."""
    if re.match(rf"\s*{_NUMBER}", typed):  # the line breaks of a numbered list may have been lost
        typed = re.sub(rf"\s(?={_NUMBER}\s+\w)", "\n", typed)
    lines = (_MARKER.sub("", line) for line in re.split(_BETWEEN, typed))
    return [item.strip() for line in lines for item in line.split("\t") if names.key(item)]


def _without_full_stop(name: str) -> str:
    return name if _ABBREVIATION.search(name) else _FULL_STOP.sub("", name)


def _alone(item: str) -> list[Names]:
    """The readings of a list that has no punctuation, in which spaces may separate names too."""
    parts, joiners = _parts(item)
    words = _spaced(parts[0])
    if parts[1:]:
        could_be_one = len(parts) == 2 and joiners[-1] not in _SIGNS
        return [*dict.fromkeys([(*words, *parts[1:]), parts, (item,) if could_be_one else parts])]
    if len(words) < MIN_PLAYERS:
        return [parts]
    # Small words between capitalised ones, as in "Maria de la Cruz", suggest one long name.
    if words[-1].istitle() and any(word.islower() for word in words):
        return [parts, words]
    twos = tuple(" ".join(words[n : n + 2]) for n in range(0, len(words), 2))
    one_pair = (
        (*words[:n], " ".join(words[n : n + 2]), *words[n + 2 :]) for n in range(len(words) - 1)
    )
    return [*dict.fromkeys([words, twos, *islice(one_pair, MOST_READINGS), parts])]


def _in_a_list(item: str, say: Language, is_last: bool) -> list[Names]:
    """The readings of one item among several. Only an "and" can make it more than one name."""
    parts, joiners = _parts(item)
    if len(parts) == 1 or {*joiners} <= {*_SIGNS}:
        return [parts]
    # One letter joins the surnames of "Ortega y Gasset", so it is sure only as the typist's "and".
    is_sure = all(len(each) > 1 or each in _and_words([say]) for each in joiners)
    if is_last and is_sure:
        return [parts]
    words = item.split()
    return [parts, (" ".join(words[_joins(words, 0) :]),)]


def _parts(item: str) -> tuple[Names, list[str]]:
    """Split an item at each "and". Return its parts, and those joining words in lower case."""
    words = re.sub(r"(?<=\w\w)&(?=\w\w)", " & ", item).split()
    joiners = {n: word.lower() for n, word in enumerate(words) if _joins(words, n)}
    runs = groupby(range(len(words)), joiners.__contains__)
    parts = tuple(" ".join(words[n] for n in run) for is_joiner, run in runs if not is_joiner)
    return parts, [*joiners.values()]


def _joins(words: Sequence[str], n: int) -> bool:
    """Whether this word is an "and" before a name, rather than an initial or a name itself."""
    word, after = words[n], words[n + 1 : n + 2]
    if not after or word.lower() not in _and_words(LANGUAGES.values()):
        return False
    if word in _SIGNS:
        return True
    # In capitals it is an initial or a name such as ET, unless every word is in capitals.
    is_a_word = not word.isupper() or all(each.isupper() for each in words)
    return is_a_word and len(word + after[0]) > 2  # the e of "a b c d e f" is a player


def _and_words(languages: Iterable[Language]) -> set[str]:
    return {*_SIGNS, *(word for language in languages for word in language.and_words)}


def _spaced(text: str) -> Names:
    """Split at spaces, but keep an initial, a number or an emoji with the word before it."""
    words: list[str] = []
    for word in text.split():
        if words and (not any(map(str.isalpha, word)) or _is_short_for_a_word(word)):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return tuple(words)


def _is_short_for_a_word(word: str) -> bool:
    return word.endswith(".") or (len(word) == 1 and word.isupper())


def _ask_which(readings: Iterable[Names]) -> Names:
    """Raise `Unclear` with the readings that could sit down.

    If none could, return the first, so that seating it says what is wrong with it.
    """
    readings = [*dict.fromkeys(readings)]
    if possible := [*filter(_could_sit, readings)]:
        raise Unclear([tuple(map(names.tidy, each)) for each in possible])
    return readings[0]


def _could_sit(reading: Names) -> bool:
    try:
        return len({names.key(names.tidy(name)) for name in reading}) == len(reading) <= MAX_PLAYERS
    except BadName:
        return False
