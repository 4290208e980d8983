"""The pocket edition's replacement for the server: one live table, shown on one screen.

browser/worker.js calls it with the page's requests, and gets every result as JSON.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path

import msgspec

from lcr import GameError
from lcr.catalogue import Language, first_known
from lcr.game.dice import LUCK
from lcr.journal.database import LATEST, Journal
from lcr.journal.downloads import DOWNLOADS
from lcr.journal.importing import SavedTable
from lcr.journal.table_file import TableFile
from lcr.pocket.storage import BrowserStorage, Bytes, StoredFile
from lcr.table import replies, requests, views
from lcr.table.actions import Open
from lcr.table.changes import Change
from lcr.table.errors import Refused
from lcr.table.live import LiveTable
from lcr.table.screen import Screen
from lcr.table.state import Table

MAX_UNPACKED = 100_000_000
"""The most bytes that a saved table may unpack to here, because all of it is held in memory."""
THE_POCKET = "0" * 32
"""The id of the only device at a pocket table.

It need not be secret, because anyone who can use this browser may control its tables.
"""


class PocketTable:
    """A table that the worker drives through `call`, which runs the other methods one at a time."""

    _live: LiveTable

    def __init__(self, stored: StoredFile, language: str, post: Callable[[str], None]) -> None:
        self._code, self._storage = stored.code, BrowserStorage(stored, Path("table"))
        self._screen = Screen(_Port(post), first_known([language]), THE_POCKET)
        self._lock = asyncio.Lock()

    @property
    def _say(self) -> Language:
        return self._screen.language

    async def call(self, method: str, *arguments: object) -> str:
        """Run the named method. Return its result as JSON, or a `Problem` if it was refused."""
        async with self._lock:
            return await _as_json(getattr(self, method)(*arguments), self._say)

    async def enter(self) -> None:
        """Load the table, or create it if it is new, and send it to the page."""
        if (table := await self._storage.call(Journal.load, self._code)) is None:
            opening = Change.of(Table(), THE_POCKET, Open.marked(THE_POCKET))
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

    async def download(self, file: str) -> dict[str, str | bytes]:
        kind, _ = DOWNLOADS[file]
        chunks = self._storage.download(self._code, self._live.table, file, self._say)
        return {"type": kind, "base64": b"".join([chunk async for chunk in chunks])}

    async def give_way(self) -> None:
        """Tell the page that another tab has taken the table, and disconnect the page from it."""
        # A page that never entered the table, or whose table was deleted, already shows a reason.
        if self._screen.you and not self._live.deleted:
            self._screen.send(views.goodbye(Refused("pocket.taken"), self._say))
            self._live.leave(self._screen)


async def open_saved(
    content: Bytes,
    name: str,
    language: str,
    others: Iterable[StoredFile],
    add_table: Callable[[], Awaitable[StoredFile | str]],
) -> str:
    """Store a saved table as a new one, unless one of the `others` is a copy of it."""
    say = first_known([language])

    async def add() -> replies.Opened | replies.Duplicate:
        saved = await SavedTable.read(TableFile(BytesIO(content.to_bytes()), name, MAX_UNPACKED))
        copies: dict[int, Table] = {}
        for other in others:
            with suppress(GameError), closing(BrowserStorage(other, Path("other"))) as storage:
                copies |= await saved.copies_in(storage)
        if copies:
            return saved.compared_with(copies, say)
        if isinstance(stored := await add_table(), str):
            raise Refused(stored)
        with closing(BrowserStorage(stored, Path("saved"))) as storage:
            await storage.add(saved, stored.code, THE_POCKET)
        return replies.Opened(stored.code)

    return await _as_json(add(), say)


async def _as_json(work: Awaitable[object], say: Language) -> str:
    try:
        answer = await work
    except GameError as error:
        answer = replies.Problem(error.reason, error.sentence(say))
    return msgspec.json.encode(answer).decode()


class _Port:
    """A `Connection` that sends the table's messages to the page with the worker's postMessage."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post = post

    def send(self, message: bytes) -> None:
        self._post(message.decode())

    def close(self) -> None:
        """Do nothing, because the worker's message channel stays open for as long as the page."""
