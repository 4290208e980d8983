"""The catalogue of every sentence and label, by key. Each language is a gettext file here."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from gettext import c2py
from pathlib import Path
from string import Formatter

import polib

FOLDER = Path(__file__).parent

# Matches any character of a right-to-left writing system, such as Hebrew or Arabic. The page's
# JavaScript is given the same pattern.
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def isolate(text: str) -> str:
    """Wrap right-to-left text in Unicode's isolation marks, and return other text unchanged.

    Without the marks, a Hebrew or Arabic name can be displayed on the wrong side of the numbers and
    names next to it.
    """
    return text if text.isascii() or not RIGHT_TO_LEFT.search(text) else f"\u2068{text}\u2069"


class Language(Formatter):
    """One language's messages. Call it as `say(key, **facts)` to get a sentence.

    The facts fill the message's placeholders, and the fact `count` also picks the plural form.
    """

    def __init__(self, file: Path) -> None:
        self.tag = file.stem
        self._file = file

    def __call__(self, key: str, /, **facts: object) -> str:
        """Return the message with its facts filled in, or the key itself if the key is unknown."""
        message = self.messages.get(key)
        if message is None:
            return key
        if not isinstance(message, str):
            message = message[self.plural_form(facts["count"])]
        # `format_map` is several times faster than `vformat`. The slow path is needed only to
        # localise numbers with separators and to isolate right-to-left names.
        sentence = message.format_map(facts)
        if sentence.isascii() and ":," not in message:
            return sentence
        return self.vformat(message, (), facts)

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return self.figure(text) if "," in format_spec else isolate(text)

    def figure(self, text: str) -> str:
        """Localise the decimal point, thousands separators and percent sign of a number.

        `text` is in Python's notation, such as `1,234.5` or `27–35%`.
        """
        return text.translate(self._marks)

    @cached_property
    def messages(self) -> dict[str, str | list[str]]:
        """Each key's text, or its plural forms."""
        return {
            entry.msgid: entry.msgstr or [form for _, form in sorted(entry.msgstr_plural.items())]
            for entry in self._catalogue
        }

    @cached_property
    def and_words(self) -> list[str]:
        """The words that join the last two names of a list.

        Reading a list needs every language's, so only this entry is parsed, not the whole file.
        """
        entries = self._file.read_text("utf-8").split("\n\n")
        entry = next(each for each in entries if 'msgid "name.and"' in each)
        return polib.pofile(entry)[0].msgstr.split()

    @cached_property
    def plural_form(self) -> Callable[[object], int]:
        """A function from a count to the index of its plural form. -1 is singular, just like 1."""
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
    """Return the first of these languages that has a catalogue, or else English.

    Each may be a language tag such as `pt-BR`, or a locale such as `de_AT.UTF-8`.
    """
    tags = (re.split("[^a-z]", wish.strip().lower())[0] for wish in wishes)
    return next((LANGUAGES[tag] for tag in tags if tag in LANGUAGES), ENGLISH)
