"""An evening at a terminal, in the same journal as the party's tables."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import date
from pathlib import Path
from secrets import choice
from typing import Self

from lcr import Agree, Evening, Event, GameError, Move, Numbering, SharePurse
from lcr.cli.language import say
from lcr.cli.prompts import ask_yes, tell
from lcr.journal.database import Journal
from lcr.journal.errors import CannotOpen, DiskFailed
from lcr.table import actions
from lcr.table.changes import Change
from lcr.table.options import Options
from lcr.table.state import THE_TERMINAL, Table
from lcr.words.amounts import commas

CODES = range(100_000, 1_000_000)
"""Too short for an address, so no server offers these tables."""


class Saved:
    def __init__(self, journal: Journal, code: int, table: Table) -> None:
        self.table, self._journal, self._code = table, journal, code

    @classmethod
    def begin(cls, journal: Journal, evening: Evening, numbering: Numbering | None) -> Self:
        """Store an evening that has been seated, but not yet dealt."""
        taken = journal.codes()
        journal.expire(in_use={code for code in taken if code not in CODES})  # a server's to judge
        while (code := choice(CODES)) in taken:
            pass
        saved = cls(journal, code, Table())
        saved._commit(
            actions.Open(THE_TERMINAL),
            actions.SetOptions(Options(numbering=numbering)),
            Agree(evening.terms),
            *(actions.Sit(seat.name, None if seat.bot else THE_TERMINAL) for seat in evening.seats),
            *(SharePurse(*purse) for purse in evening.ledger.purses),
        )
        return saved

    def events(self) -> Iterator[Event]:
        """All that has happened so far."""
        for entries in self._journal.pages(self._code):
            yield from (event for entry in entries for event in entry.events)

    def save(self, move: Move) -> None:
        assert isinstance(move, actions.GameMove)
        self._commit(move)

    def finish(self) -> None:
        self._commit(actions.Finish())

    def _commit(self, *done: actions.Action) -> None:
        table, changes = self.table, []
        for action in done:
            changes.append((self._code, change := Change.of(table, THE_TERMINAL, action)))
            table = change.table
        try:
            gone = self._journal.write(changes)
        except DiskFailed:
            if self._journal.entries(self._code, after=self.table.version):
                raise DiskFailed("play.resumed_elsewhere") from None
            raise
        if gone:
            raise DiskFailed("play.deleted")
        self._journal.checkpoint()  # a terminal can be closed at any moment
        self.table = table


@contextmanager
def journal_in(folder: Path, needed: bool) -> Iterator[Journal | None]:
    """None if it cannot be opened, and the table would rather play on unsaved."""
    journal = None
    try:
        journal = Journal(folder)
    except CannotOpen as error:
        if needed:
            raise
        tell(error.sentence(say))
        if not _agrees(say("play.without_saving"), default=False):
            raise SystemExit(2) from None
    with closing(journal) if journal else nullcontext():
        yield journal


def unfinished(journal: Journal, *, ask_first: bool) -> Saved | None:
    """The unfinished evening that was played last, if it is wanted."""
    code = journal.latest_resumable()
    if not (code and (table := journal.load(code))):
        if ask_first:
            return None
        raise GameError("play.nothing_to_resume")
    players, day = commas(table.evening.players), date.fromtimestamp(table.began or 0)
    if ask_first and not _agrees(say("play.resume_question", players=players, date=day), True):
        return None
    return Saved(journal, code, table)


def _agrees(question: str, default: bool) -> bool:
    try:
        return ask_yes(question, default=default)
    except EOFError:
        return False
