"""An async wrapper round the journal, and the history, record and awards that screens ask for."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from lcr import GameError
from lcr.catalogue import Language
from lcr.game.awards import Award, Judge
from lcr.journal import history
from lcr.journal.database import Journal
from lcr.table import background, replies
from lcr.table.changes import Entry
from lcr.table.live import LiveTable
from lcr.table.state import Table

LATEST = 2**31
"""A number above any table's version. Asking for what came before it gives the latest page."""

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class AsyncJournal(ABC):
    """The server and the pocket edition each subclass this, to say how the journal is called."""

    def __init__(self) -> None:
        self._judged = WeakKeyDictionary[LiveTable, tuple[int, asyncio.Task[list[Award]]]]()

    @abstractmethod
    async def call(
        self,
        method: Callable[Concatenate[Journal, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Call a method of `Journal` at a moment when no commit is in progress."""

    async def redeem(self, code: int, key: str) -> bool:
        return await self.call(Journal.redeem, code, key)

    async def pages(self, code: int, after: int = -1) -> AsyncIterator[list[Entry]]:
        """A table's entries in order. They come in pages, so that reading holds up no commit."""
        while entries := await self.call(Journal.entries, code, after):
            yield entries
            after = entries[-1].version

    async def history(self, live: LiveTable, before: int, say: Language) -> replies.History:
        entries = await self.call(Journal.latest, live.code, before, history.LINES_A_PAGE)
        return history.history(entries, say)

    async def record(self, live: LiveTable, before: int, say: Language) -> replies.AllTime:
        table = live.table
        limit, first = min(before, table.version + 1), before > table.version
        summaries = await self.call(Journal.summaries, live.code, limit, history.EVENINGS_A_PAGE)
        return history.all_time(table, summaries, first, say)

    async def awards(self, live: LiveTable, say: Language) -> replies.Awards:
        """The evening's awards. Every screen asks for them at once, so the result is cached."""
        table = live.table
        version, judging = self._judged.get(live, (None, None))
        if not judging or version != table.version or (judging.done() and judging.exception()):
            judging = background.start(self._judge(live.code, table), expected=GameError)
            self._judged[live] = table.version, judging
        return history.awards(await asyncio.shield(judging), say)

    async def _judge(self, code: int, table: Table) -> list[Award]:
        judge = Judge()
        if table.evening.over and table.evening.ledger.played:
            rematch = await self.call(Journal.summaries, code, table.version, 1)
            async for entries in self.pages(code, after=rematch[0].version if rematch else -1):
                for entry in entries:
                    judge.hear(entry.events if entry.version <= table.version else ())
        return judge.awards()
