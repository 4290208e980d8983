"""The pages: plain ES modules with no build step, and HTML that is filled in for each language.

In the HTML, `{{page.close}}` is a message of the catalogue, `{{MAX_CHIPS}}` one of the game's
limits, and `{{components/rule-fields.html}}` a piece that several pages share.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path

from lcr.catalogue import Language
from lcr.rules import MAX_CHIPS, MAX_PLAYERS, MIN_PLAYERS_FOR_ODDS, Rules
from lcr.table.requests import MAX_LENGTH

FOLDER = Path(__file__).parent
STATIC = [FOLDER / name for name in ("pages", "components", "state", "lib", "styles")]

_LIMITS = {
    "CHIPS": Rules().chips,
    "MAX_CHIPS": MAX_CHIPS,
    "MAX_LENGTH": MAX_LENGTH,
    "MAX_PLAYERS": MAX_PLAYERS,
    "MIN_PLAYERS_FOR_ODDS": MIN_PLAYERS_FOR_ODDS,
}
_BLANK = re.compile(r"\{\{([\w./-]+)\}\}")


@cache
def render(name: str, language: Language) -> str:
    """The front, odds or table page, whole."""
    return _fill(f"pages/{name}.html", language, {**_LIMITS, "TYPED": ""})


def render_problem(message: str, typed: str, language: Language) -> str:
    """The page for a wrong address, with what may be a mistyped code in its box."""
    return _fill("pages/problem.html", language, {"PROBLEM": message, "TYPED": typed})


def _fill(file: str, language: Language, values: Mapping[str, object]) -> str:
    def filling(blank: re.Match[str]) -> str:
        if (name := blank[1]).endswith(".html"):
            return _fill(name, language, values)
        if name == "WORDS":
            return escape(_words(language), quote=False)
        if name == "LANGUAGE":
            return language.tag
        return escape(str(values[name]) if name in values else language(name))

    return _BLANK.sub(filling, _read(file))


@cache
def _read(file: str) -> str:
    return (FOLDER / file).read_text("utf-8")


def _words(language: Language) -> str:
    """What lib/words.js reads. Every plural rule of gettext repeats by the hundred, from 100 on."""
    words = {
        "messages": {
            key: message
            for key, message in language.messages.items()
            if key.startswith(("page.", "label.", "count."))
        },
        "forms": "".join(str(language.plural_form(count)) for count in range(200)),
    }
    return json.dumps(words, ensure_ascii=False)
