"""Which numbers of an ordinary die stand for L, C and R."""

import re

from lcr.errors import BadDice, check_type

Numbering = str
"""Three different digits from 1 to 6, for L, C and R in that order, such as "465"."""

NUMBERS = "123456"
_BETWEEN = re.compile(r"[\s,;./|+&-]+")


def read_numbering(typed: str) -> Numbering:
    """Read a numbering such as `465`, `4 6 5` or `4,6,5`. Raises `BadDice` with the cause."""
    check_type(BadDice, "numbering", typed, str)
    digits = _BETWEEN.sub("", typed)
    if len(digits) != 3 or not digits.isdecimal():
        raise BadDice("dice.numbering_not_three", typed=typed[:40])
    numbering = "".join(str(int(digit)) for digit in digits)  # any script's digits will do
    for number in numbering:
        if number not in NUMBERS:
            raise BadDice("dice.unknown_number", number=int(number))
        if numbering.count(number) > 1:
            raise BadDice("dice.numbering_repeats", number=int(number))
    return numbering


def numbered_faces(numbering: Numbering, *, wild: bool = False) -> dict[str, str]:
    """The face that each number from "1" to "6" stands for."""
    faces = dict.fromkeys(NUMBERS, ".") | dict(zip(numbering, "LCR", strict=True))
    if wild:
        # The wild is the 6 if that is a dot, else the 1, else the highest dot.
        faces[next(number for number in "615432" if faces[number] == ".")] = "W"
    return faces
