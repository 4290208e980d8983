"""Throws virtual dice, and parses the faces of real dice as people type them."""

import re
from functools import cache
from itertools import product
from random import Random, SystemRandom

from lcr.errors import BadDice, check_type
from lcr.game.moves import Roll
from lcr.game.numbering import Numbering, numbered_faces, read_numbering
from lcr.game.round import Round

LUCK: Random = SystemRandom()
"""The operating system's randomness, used wherever no other source is given."""

MAX_TYPED = 200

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


def read_dice(typed: str, numbering: Numbering | None = None, *, wild: bool = False) -> Roll:
    """Read a roll such as `1 4 6`, `146`, `lc.` or `left, centre, dot`.

    Families number their dice in many ways, so numbers are read only when a numbering is given.
    Raises `BadDice` for anything that is not clearly faces.
    """
    check_type(BadDice, "typed", typed, str)
    check_type(BadDice, "wild", wild, bool)
    numbering = None if numbering is None else read_numbering(numbering)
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
    return numbered_faces(numbering, wild=wild)[str(number)]
