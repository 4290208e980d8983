"""The pocket edition's replacement for the server: one live table, shown on one screen.

browser/worker.js calls it with the page's requests, and gets every result as JSON.
"""

import asyncio
from collections.abc import Callable
from pathlib import Path

import msgspec

from lcr import GameError
from lcr.catalogue import ENGLISH, Language, first_known
from lcr.game.dice import LUCK
from lcr.journal.async_journal import LATEST
from lcr.journal.database import Journal
from lcr.journal.downloads import DOWNLOADS
from lcr.pocket.storage import BrowserStorage, StoredFile
from lcr.table import replies, requests, views
from lcr.table.actions import Open
from lcr.table.changes import Change
from lcr.table.errors import Refused
from lcr.table.live import LiveTable
from lcr.table.screen import Screen
from lcr.table.state import Table

THE_POCKET = "0" * 32
"""The id of the only device at a pocket table.

It need not be secret, because anyone who can use this browser may control its tables.
"""


class PocketTable:
    """A table that the worker drives through `call`, which runs the other methods one at a time."""

    _live: LiveTable

    def __init__(self, code: int, stored: StoredFile, post: Callable[[str], None]) -> None:
        self._code, self._storage = code, BrowserStorage(stored, Path(f"table-{code}"))
        self._screen = Screen(_Port(post), ENGLISH, THE_POCKET)
        self._lock = asyncio.Lock()

    @property
    def _say(self) -> Language:
        return self._screen.language

    async def call(self, method: str, *arguments: object) -> str:
        """Run the named method. Return its result as JSON, or a `Problem` if it was refused."""
        async with self._lock:
            try:
                answer = await getattr(self, method)(*arguments)
            except GameError as error:
                answer = replies.Problem(error.reason, error.sentence(self._say))
        return msgspec.json.encode(answer).decode()

    async def enter(self, language: str) -> None:
        """Load the table, or create it if it is new, and send it to the page."""
        self._screen.language = first_known([language])
        if (table := await self._storage.call(Journal.load, self._code)) is None:
            opening = Change.of(Table(), THE_POCKET, Open(THE_POCKET))
            await self._storage.save(self._code, opening)
            table = opening.table
        self._live = LiveTable(self._code, table, self._storage, LUCK)
        self._screen.send(replies.Welcome(None, []))
        self._live.enter(self._screen)

    async def answer(self, message: str) -> None:
        await self._live.answer(self._screen, requests.read_request(message))

    async def history(self, before: int | None = None) -> replies.History:
        return await self._storage.history(self._live, before or LATEST, self._say)

    async def record(self, before: int | None = None) -> replies.AllTime:
        return await self._storage.record(self._live, before or LATEST, self._say)

    async def awards(self) -> replies.Awards:
        return await self._storage.awards(self._live, self._say)

    async def download(self, file: str) -> dict[str, str]:
        kind, write = DOWNLOADS[file]
        chunks = write(self._live.table, self._storage.pages(self._code), self._say)
        return {"type": kind, "text": b"".join([chunk async for chunk in chunks]).decode()}

    async def give_way(self) -> None:
        """Tell the page that another tab has taken the table, and disconnect the page from it."""
        # A page that never entered the table, or whose table was deleted, already shows a reason.
        if self._screen.you and not self._live.deleted:
            self._screen.send(views.goodbye(Refused("pocket.taken"), self._say))
            self._live.leave(self._screen)


class _Port:
    """A `Connection` that sends the table's messages to the page with the worker's postMessage."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post = post

    def send(self, message: bytes) -> None:
        self._post(message.decode())

    def close(self) -> None:
        """Do nothing, because the worker's message channel stays open for as long as the page."""
