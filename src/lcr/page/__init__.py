"""The pages: plain ES modules with no build step, and HTML that is filled in for each language.

In the HTML, `{{page.close}}` is a message of the catalogue, `{{MAX_CHIPS}}` one of the game's
limits, `{{components/rule-fields.html}}` a piece that several pages share, and
`{{extra/head.html}}` a piece that an edition adds.
"""

import json
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from lcr.catalogue import LANGUAGES, RIGHT_TO_LEFT, Language
from lcr.game.rules import MAX_CHIPS, MAX_PLAYERS, MIN_PLAYERS_FOR_ODDS, Rules
from lcr.table.requests import MAX_LENGTH

FOLDER = Path(__file__).parent
STATIC = [FOLDER / name for name in ("pages", "components", "state", "lib", "styles", "media")]
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
    "base-uri 'none'; form-action 'self'"
)

_LIMITS = {
    "CHIPS": Rules().chips,
    "MAX_CHIPS": MAX_CHIPS,
    "MAX_LENGTH": MAX_LENGTH,
    "MAX_PLAYERS": MAX_PLAYERS,
    "MIN_PLAYERS_FOR_ODDS": MIN_PLAYERS_FOR_ODDS,
}
_BLANK = re.compile(r"\{\{([\w./-]+)\}\}")


class Edition(NamedTuple):
    """What differs between the pages that are served and those of the pocket edition."""

    static: str = "/static"
    """The address of this folder's files."""
    home: str = "/"
    extras: Path | None = None
    """The folder of the pieces and scripts that it adds."""


SERVED = Edition()


@cache
def render(name: str, language: Language, edition: Edition = SERVED) -> str:
    """The front, odds or table page, whole."""
    return fill(FOLDER / f"pages/{name}.html", language, edition, **_LIMITS, PAGE=name, TYPED="")


def render_problem(message: str, typed: str, language: Language) -> str:
    """The page for a wrong address, with what may be a mistyped code in its box."""
    values = {"PAGE": "problem", "PROBLEM": message, "TYPED": typed}
    return fill(FOLDER / "pages/problem.html", language, SERVED, **values)


def fill(file: Path, language: Language, edition: Edition, **values: object) -> str:
    own = {"LANGUAGE": language.tag, "STATIC": edition.static, "HOME": edition.home}
    known = {**own, "POLICY": POLICY, **values}

    def filling(blank: re.Match[str]) -> str:
        if (name := blank[1]).endswith(".html"):
            folder = edition.extras if name.startswith("extra/") else FOLDER
            return fill(folder / name, language, edition, **values) if folder else ""
        if name == "WORDS":
            return escape(_words(language, edition), quote=False)
        if name == "LANGUAGES":
            return "".join(_option(each, each is language) for each in LANGUAGES.values())
        return escape(str(known[name]) if name in known else language(name))

    return _BLANK.sub(filling, _read(file))


@cache
def _read(file: Path) -> str:
    """Without its indentation, which is a tenth of a page."""
    return re.sub(r"\n +", "\n", file.read_text("utf-8"))


def _option(language: Language, selected: bool) -> str:
    tag, name = language.tag, escape(language("language.name"))
    return f'<option value="{tag}" lang="{tag}"{" selected" * selected}>{name}</option>'


def _words(language: Language, edition: Edition) -> str:
    """What lib/words.js reads. Every plural rule of gettext repeats by the hundred, from 100 on."""
    words = {
        "messages": {
            key: said for key, said in language.messages.items() if key in _quoted(edition)
        },
        "forms": "".join(str(language.plural_form(count)) for count in range(200)),
        "rightToLeft": RIGHT_TO_LEFT.pattern,
    }
    return json.dumps(words, ensure_ascii=False, separators=(",", ":"))


@cache
def _quoted(edition: Edition) -> set[str]:
    """What may be a key in the edition's scripts, so that the pages carry no other messages."""
    scripts = [*FOLDER.rglob("*.js"), *(edition.extras.glob("*.js") if edition.extras else ())]
    return {key for file in scripts for key in re.findall(r'"(\w+\.\w+)"', file.read_text("utf-8"))}
