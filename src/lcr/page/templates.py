"""Filling in the HTML templates for one language.

A template has four kinds of placeholder:

- `{{page.close}}` is replaced by that message from the catalogue.
- `{{MAX_CHIPS}}` is replaced by a value from this module, such as one of the game's limits.
- `{{components/name.html}}` includes another template, by its path within this folder.
- `{{extra/head.html}}` includes a template of the pocket edition, and is empty on the server.
"""

import re
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from lcr.catalogue import LANGUAGES, Language
from lcr.game.rules import MAX_CHIPS, MAX_PLAYERS, MIN_PLAYERS_FOR_ODDS, Rules
from lcr.page import messages
from lcr.page.static import FOLDER, static_files, static_prefix
from lcr.table.requests import MAX_FILE, MAX_LENGTH

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
    "base-uri 'none'; form-action 'self'"
)
"""The part of the Content-Security-Policy that the server and the pocket edition share."""

_LIMITS = {
    "CHIPS": Rules().chips,
    "MAX_CHIPS": MAX_CHIPS,
    "MAX_FILE": MAX_FILE,
    "MAX_LENGTH": MAX_LENGTH,
    "MAX_PLAYERS": MAX_PLAYERS,
    "MIN_PLAYERS_FOR_ODDS": MIN_PLAYERS_FOR_ODDS,
}
_PLACEHOLDER = re.compile(r"\{\{([\w./-]+)\}\}")


class Edition(NamedTuple):
    """The settings that differ between the server's pages and the pocket edition's."""

    static: str
    """The URL under which the browser finds this folder's files."""
    scripts: str
    """The subfolder to load a page's script from: `bundle`, or `pages` for the source modules."""
    home: str
    """The URL of the front page."""
    message_keys: frozenset[str]
    """The keys of the messages that the scripts use. The page carries no other messages."""
    extras: Path | None = None
    """The folder that contains the edition's `extra/` templates, if it has any."""


@cache
def render(name: str, language: Language, edition: Edition | None = None) -> str:
    """Return the HTML of the front, odds or table page. The default edition is the server's."""
    file = FOLDER / f"pages/{name}.html"
    return fill(file, language, edition or _served(name), **_LIMITS, PAGE=name, TYPED="")


def render_problem(message: str, typed: str, language: Language) -> str:
    """Return the HTML of an error page.

    The page has a field for a table's code. It is prefilled with `typed`, so that a guest who
    mistyped a code can correct it.
    """
    values = {"PAGE": "problem", "PROBLEM": message, "TYPED": typed}
    return fill(FOLDER / "pages/problem.html", language, _served("problem"), **values)


def fill(file: Path, language: Language, edition: Edition, **values: object) -> str:
    """Return a template with its placeholders replaced. `values` defines further placeholders."""
    known = {
        "LANGUAGE": language.tag,
        "STATIC": edition.static,
        "SCRIPTS": edition.scripts,
        "HOME": edition.home,
        "POLICY": POLICY,
        **values,
    }

    def replacement(placeholder: re.Match[str]) -> str:
        if (name := placeholder[1]).endswith(".html"):
            folder = edition.extras if name.startswith("extra/") else FOLDER
            return fill(folder / name, language, edition, **values) if folder else ""
        if name == "WORDS":
            return escape(messages.as_json(language, edition.message_keys), quote=False)
        if name == "LANGUAGES":
            return "".join(_option(each, each is language) for each in LANGUAGES.values())
        return escape(str(known[name]) if name in known else language(name))

    return _PLACEHOLDER.sub(replacement, _read(file))


def load_templates() -> None:
    """Read every template into memory now, instead of when it is first needed.

    The server calls this as it starts. Otherwise an upgrade that replaced the files on disk could
    make a running server send new HTML with its old scripts.
    """
    for file in FOLDER.rglob("*.html"):
        _read(file)


@cache
def _served(name: str) -> Edition:
    """Return the server's settings for the page with this name."""
    keys = messages.keys_in(static_files()[f"bundle/{name}.js"])
    return Edition(static_prefix(), scripts="bundle", home="/", message_keys=keys)


@cache
def _read(file: Path) -> str:
    """Return a template without its comments and indentation, which browsers do not need."""
    return re.sub(r"(?s)<!--.*?-->|(?<=\n)[ \t]+", "", file.read_text("utf-8"))


def _option(language: Language, selected: bool) -> str:
    tag, name = language.tag, escape(language("language.name"))
    return f'<option value="{tag}" lang="{tag}"{" selected" * selected}>{name}</option>'
