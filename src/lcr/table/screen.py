"""A screen, which is one page or program that is connected to a table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import msgspec

from lcr.catalogue import Language
from lcr.table.interfaces import Connection
from lcr.table.replies import Reply, You

View = Callable[[Language], Reply]
"""A function that builds a reply in the language that it is given."""

_encode = msgspec.json.Encoder().encode


@dataclass(slots=True, eq=False)
class Screen:
    connection: Connection
    language: Language
    device: str | None = None
    """The id of the screen's device, or None if it only watches, as a TV does."""
    you: You | None = None
    """The latest `You` that this screen was sent, so that an unchanged one is not sent again."""

    def send(self, reply: Reply) -> None:
        self.connection.send(_encode(reply))


def broadcast(screens: Iterable[Screen], view: View) -> None:
    """Send a reply to these screens. It is built and encoded only once for each language."""
    encoded: dict[Language, bytes] = {}
    for screen in screens:
        if (language := screen.language) not in encoded:
            encoded[language] = _encode(view(language))
        screen.connection.send(encoded[language])
