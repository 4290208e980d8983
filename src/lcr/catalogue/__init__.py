"""Every sentence and label, by key. A language is one gettext file in this folder."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from gettext import c2py
from pathlib import Path
from string import Formatter

import polib

FOLDER = Path(__file__).parent

# Unicode's blocks for scripts that run from right to left. The page's scripts are given this too.
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def isolate(text: str) -> str:
    """Keep a Hebrew or Arabic name from swapping places with what stands next to it."""
    return text if text.isascii() or not RIGHT_TO_LEFT.search(text) else f"\u2068{text}\u2069"


class Language(Formatter):
    """Call it with a key and its facts to get a sentence. The fact `count` picks a plural form."""

    def __init__(self, file: Path) -> None:
        self.tag = file.stem
        self._file = file

    def __call__(self, key: str, /, **facts: object) -> str:
        """As in gettext, a key that the catalogue lacks stands for itself."""
        message = self.messages.get(key)
        if message is None:
            return key
        if not isinstance(message, str):
            message = message[self.plural_form(facts["count"])]
        sentence = message.format_map(facts)  # several times quicker, and usually the same
        if sentence.isascii() and ":," not in message:
            return sentence
        return self.vformat(message, (), facts)

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return self.figure(text) if "," in format_spec else isolate(text)

    def figure(self, text: str) -> str:
        """A figure as Python writes it, such as `1,234.5` or `27–35%`, in this language's marks."""
        return text.translate(self._marks)

    @cached_property
    def messages(self) -> dict[str, str | list[str]]:
        """Each key's text, or its plural forms."""
        return {
            entry.msgid: entry.msgstr or [form for _, form in sorted(entry.msgstr_plural.items())]
            for entry in self._catalogue
        }

    @cached_property
    def plural_form(self) -> Callable[[object], int]:
        """Which form a count takes. A debt of one is as singular as a gain."""
        rule = c2py(self._catalogue.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";"))
        return lambda count: rule(abs(count))  # type: ignore[arg-type]

    @cached_property
    def _marks(self) -> dict[int, str]:
        keys = {".": "number.decimal", ",": "number.thousands", "%": "number.percent"}
        return {ord(mark): self(key) for mark, key in keys.items()}

    @cached_property
    def _catalogue(self) -> polib.POFile:
        return polib.pofile(str(self._file), encoding="utf-8")


LANGUAGES = {file.stem: Language(file) for file in sorted(FOLDER.glob("*.po"))}
ENGLISH = LANGUAGES["en"]


def first_known(wishes: Iterable[str]) -> Language:
    """Of tags such as `pt-BR` and locales such as `de_AT.UTF-8`. Failing those, English."""
    tags = (re.split("[^a-z]", wish.strip().lower())[0] for wish in wishes)
    return next((LANGUAGES[tag] for tag in tags if tag in LANGUAGES), ENGLISH)
