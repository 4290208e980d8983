"""The part of the catalogue that a page's scripts need, as JSON for lib/words.js to read."""

import json
import re
from collections.abc import Container

from lcr.catalogue import RIGHT_TO_LEFT, Language


def keys_in(script: bytes) -> frozenset[str]:
    """Return every string literal in a script that is shaped like a catalogue key."""
    return frozenset(re.findall(r'"(\w+\.\w+)"', script.decode()))


def as_json(language: Language, keys: Container[str]) -> str:
    """Return the messages that have these keys, and what a script needs to format them."""
    words = {
        "messages": {key: text for key, text in language.messages.items() if key in keys},
        # The nth digit says which plural form goes with a count of n. Two hundred digits are
        # enough, because from 100 on gettext's plural rules repeat every hundred.
        "forms": "".join(str(language.plural_form(count)) for count in range(200)),
        "rightToLeft": RIGHT_TO_LEFT.pattern,
    }
    return json.dumps(words, ensure_ascii=False, separators=(",", ":"))
