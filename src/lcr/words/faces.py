"""Parses real dice that are typed in the player's language, or as `read_dice` accepts them."""

import re
from functools import cache

from lcr.catalogue import ENGLISH, Language
from lcr.errors import BadDice
from lcr.game.dice import read_dice
from lcr.game.moves import Roll
from lcr.game.numbering import Numbering

_KEYS = ("typed.left", "typed.center", "typed.right", "typed.dot", "typed.wild")


def read_faces(typed: str, numbering: Numbering | None, wild: bool, say: Language) -> Roll:
    own = _in_english(say)
    plain = re.sub(r"[^\W\d]+", lambda word: own.get(word[0].casefold(), word[0]), typed)
    # In English "d" is short for dot, but it also starts the word for right in Spanish, French and
    # Portuguese (derecha, droite, direita). In those languages it is refused as ambiguous.
    if say("typed.right").startswith("d") and "d" in re.sub("dot|wild|and", "", plain.casefold()):
        raise BadDice("dice.unknown_word", word=typed[:40])
    return read_dice(plain, numbering, wild=wild)


@cache
def _in_english(say: Language) -> dict[str, str]:
    return {word: ENGLISH(key) for key in _KEYS for word in say(key).split()}
