"""A pseudo-language: English with every letter accented, and about a third longer.

Any plain letters on a page in this language are text that bypassed the catalogue.
"""

import re
import string

import polib

from lcr.catalogue import FOLDER, Language

_LETTERS = "åƀçđéƒĝĥîĵķĺɱñöþǫŕšţûṽŵẋýž"
_ACCENTED = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
# The game parses these messages as numbers, so they must stay as they are.
_TYPED = "number."


def _stretch(text):
    def longer(part):
        return (
            part[0]
            if part[0][0] == "{"
            else re.sub("([aeiou])", r"\1\1", part[0]).translate(_ACCENTED)
        )

    return re.sub(r"\{.*?\}|[^{]+", longer, text)


def pseudo_language(folder):
    catalogue = polib.pofile(FOLDER / "en.po")
    for entry in catalogue:
        if not entry.msgid.startswith(_TYPED):
            entry.msgstr = _stretch(entry.msgstr)
            entry.msgstr_plural = {n: _stretch(form) for n, form in entry.msgstr_plural.items()}
    catalogue.find("number.percent").msgstr = " ‰"
    catalogue.save(folder / "eo.po")
    return Language(folder / "eo.po")


def plain_words(text, *allowed):
    """List the untranslated words in a text, and any "%", which the pseudo-language replaces."""
    return [word for word in re.findall(r"[A-Za-z]{2,}|%", text) if word not in allowed]
