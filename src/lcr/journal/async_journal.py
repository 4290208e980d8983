"""An async wrapper round the journal, and the history, record and awards that screens ask for."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from lcr import GameError
from lcr.catalogue import Language
from lcr.game.awards import Award, Judge
from lcr.journal import erasing, history, keys, migrations
from lcr.journal.database import Journal
from lcr.journal.downloads import DOWNLOADS
from lcr.journal.errors import DiskFailed, as_damage
from lcr.table import background, replies
from lcr.table.changes import Entry
from lcr.table.live import LiveTable
from lcr.table.state import Table
from lcr.words.amounts import commas

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class AsyncJournal(ABC):
    """The server, the pocket edition and the commands each say how the journal is called."""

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
        return await self.call(keys.redeem, code, key)

    async def erase(self, code: int) -> GameError | None:
        try:
            await self.erase_leftovers()
        except DiskFailed:
            return GameError("table.not_erased")
        copies = await self.call(lambda journal: migrations.old_copies(journal.file, code))
        files = commas(file.name for file in copies)
        return GameError("table.in_old_copy", files=files) if copies else None

    async def erase_leftovers(self, *, only_if_quick: bool = True) -> None:
        while await self.call(erasing.erase_some, only_if_quick=only_if_quick):
            pass

    async def pages(self, code: int, table: Table, after: int = -1) -> AsyncIterator[list[Entry]]:
        """The entries that led to this table. They come in pages, so that no commit is held up."""
        while after < table.version and (entries := await self.call(Journal.entries, code, after)):
            yield [entry for entry in entries if entry.version <= table.version]
            after = entries[-1].version

    def download(self, code: int, table: Table, file: str, say: Language) -> AsyncIterator[bytes]:
        """The content of one of the `DOWNLOADS`."""
        return DOWNLOADS[file][1](table, self.pages(code, table), say)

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
            async for entries in self.pages(code, table, rematch[0].version if rematch else -1):
                with as_damage("journal.partly_damaged"):  # a rescued history can have gaps
                    for entry in entries:
                        judge.hear(entry.events)
        return judge.awards()


class DirectJournal(AsyncJournal):
    """Calls the journal at once, for a command that has nothing else to do meanwhile."""

    def __init__(self, journal: Journal) -> None:
        super().__init__()
        self._journal = journal

    async def call(
        self,
        method: Callable[Concatenate[Journal, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        return method(self._journal, *args, **kwargs)
