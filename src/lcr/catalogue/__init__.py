"""Every sentence and label, by key. A language is one gettext file in this folder."""

from collections.abc import Callable
from functools import cached_property
from gettext import c2py
from pathlib import Path

import polib

FOLDER = Path(__file__).parent


class Language:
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
        return message.format_map(facts)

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
    def _catalogue(self) -> polib.POFile:
        return polib.pofile(str(self._file), encoding="utf-8")


ENGLISH = Language(FOLDER / "en.po")
