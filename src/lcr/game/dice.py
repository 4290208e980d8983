"""Throws virtual dice, and parses the faces of real dice as people type them."""

import re
from functools import cache
from itertools import product
from random import Random, SystemRandom
from typing import Literal, get_args

from lcr.errors import BadDice, check_type
from lcr.game.moves import Roll
from lcr.game.round import Round

Numbering = Literal["123", "456"]

LUCK: Random = SystemRandom()
"""The operating system's randomness, used wherever no other source is given."""

MAX_TYPED = 200

# For each numbering, the faces that 1 to 6 stand for on an ordinary die. In a game without wilds,
# the W counts as a dot.
_NUMBERED = {"123": "LCR..W", "456": "W..LCR"}
_WORDS = {
    **dict.fromkeys(["left", "l"], "L"),
    **dict.fromkeys(["center", "centre", "pot", "c"], "C"),
    **dict.fromkeys(["star", "*", "★", "☆", "⭐"], "C"),  # many boxed sets print Center as a star
    **dict.fromkeys(["right", "r"], "R"),
    **dict.fromkeys(["wild", "w"], "W"),
    **dict.fromkeys(["dot", "keep", "d", ".", "·", "•", "●"], "."),
    "…": "...",  # phones autocorrect three dots to an ellipsis
}
_SEPARATORS = re.compile(r"[\s,;/|+&\ufe0f\ufeff-]+|\band\b")
_FACE = re.compile("|".join(map(re.escape, sorted(_WORDS, key=len, reverse=True))) + r"|\d")


def throw(round: Round, luck: Random = LUCK) -> Roll:
    """Throw the dice for the player whose turn it is."""
    check_type(BadDice, "round", round, Round)
    check_type(BadDice, "luck", luck, Random)
    return luck.choice(_every_roll(round.rules.die, round.dice))


@cache
def _every_roll(die: str, dice: int) -> tuple[Roll, ...]:
    return tuple(Roll("".join(faces)) for faces in product(die, repeat=dice))


def numbered_faces(numbering: Numbering, *, wild: bool = False) -> str:
    """The faces that the numbers one to six stand for."""
    return _NUMBERED[numbering] if wild else _NUMBERED[numbering].replace("W", ".")


def read_dice(typed: str, numbering: Numbering | None = None, *, wild: bool = False) -> Roll:
    """Read a roll such as `1 4 6`, `146`, `lc.` or `left, centre, dot`.

    Both numberings are in common use, so numbers are read only when one is given. Raises
    `BadDice` for anything that is not clearly faces.
    """
    check_type(BadDice, "typed", typed, str)
    check_type(BadDice, "wild", wild, bool)
    if numbering not in (None, *get_args(Numbering)):
        raise BadDice("dice.unknown_numbering", numbering=numbering)
    if len(typed) > MAX_TYPED:
        raise BadDice("dice.too_long", most=MAX_TYPED)
    if re.search(r"\d\.\d", typed):
        raise BadDice("dice.dot_between_numbers")
    found = []
    for word in _SEPARATORS.split(typed.casefold()):
        if _FACE.sub("", word):
            raise BadDice("dice.unknown_word", word=word)
        found += _FACE.findall(word)
    # Mixing digits and words is ambiguous: the 2 in "2 left" could be a count or a face.
    if any(map(str.isdigit, found)) and any(map(str.isalpha, found)):
        raise BadDice("dice.number_among_letters")
    faces = (_WORDS.get(face) or _read_number(int(face), numbering, wild) for face in found)
    return Roll("".join(faces))


def _read_number(number: int, numbering: Numbering | None, wild: bool) -> str:
    if not 1 <= number <= 6:
        raise BadDice("dice.unknown_number", number=number)
    if numbering is None:
        raise BadDice("dice.no_numbering")
    return numbered_faces(numbering, wild=wild)[number - 1]
