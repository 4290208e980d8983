"""One connected page or program."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import msgspec

from lcr.catalogue import Language
from lcr.table.interfaces import Connection
from lcr.table.replies import Reply, You

View = Callable[[Language], Reply]
"""A reply that has yet to be put into a language."""

_encode = msgspec.json.Encoder().encode


@dataclass(slots=True, eq=False)
class Screen:
    connection: Connection
    language: Language
    device: str | None = None
    """None for a screen that only watches."""
    you: You | None = None
    """What it was last told about itself."""

    def send(self, reply: Reply) -> None:
        self.connection.send(_encode(reply))


def broadcast(screens: Iterable[Screen], view: View) -> None:
    """Worded and encoded once for each language, however many screens read it."""
    encoded: dict[Language, bytes] = {}
    for screen in screens:
        if (language := screen.language) not in encoded:
            encoded[language] = _encode(view(language))
        screen.connection.send(encoded[language])
