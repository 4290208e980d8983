"""Finding a table's code in what was typed or pasted."""

import re
import unicodedata

CODE = "[1-9][0-9]{8}"

_SERVER = re.compile(r"://[^/\s]*|\b(?:[0-9]{1,3}\.){3}[0-9]{1,3}(?::[0-9]+)?")
_IN_A_LINK = re.compile(rf"/({CODE})(?![0-9])")


def find_code(typed: str) -> str | None:
    """Return the nine-digit table code in this text, or None if there is none.

    The text may be a link to the table, or the digits alone, in any script and however grouped.
    """
    plain = _SERVER.sub("", _plain(typed))
    if linked := _IN_A_LINK.search(plain):
        return linked[1]
    digits = re.sub("[^0-9]", "", plain)
    return digits if re.fullmatch(CODE, digits) else None


def wants_tv(typed: str) -> bool:
    return bool(re.search(r"[0-9][/ ]?tv\b", _plain(typed)))


def is_only_a_code(path: str) -> bool:
    return bool(re.fullmatch(f"{CODE}(tv)?", re.sub(r"[\W_]", "", _plain(path))))


def _plain(typed: str) -> str:
    folded = unicodedata.normalize("NFKC", typed).casefold()
    return re.sub(r"\d", lambda digit: str(int(digit[0])), folded)
