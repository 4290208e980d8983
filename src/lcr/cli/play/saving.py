"""Saving and resuming a terminal evening, in the same journal as the party's tables."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import date
from pathlib import Path
from typing import Self

from lcr import Event, GameError
from lcr.cli.language import say
from lcr.cli.prompts import ask_yes, tell
from lcr.journal.database import Journal
from lcr.journal.erasing import erase_some
from lcr.journal.errors import CannotOpen, DiskFailed
from lcr.table.changes import Change
from lcr.table.codes import TERMINAL, unused_code
from lcr.table.state import Table
from lcr.words.amounts import commas


class SavedEvening:
    """One evening's place in the journal."""

    def __init__(self, journal: Journal, code: int) -> None:
        self._journal, self._code = journal, code

    @classmethod
    def begin(cls, journal: Journal, opening: list[Change]) -> Self:
        """Store a new evening under a free code, with the changes that have seated its players."""
        taken = journal.codes()
        # Only a server knows which of its tables are in use, so only terminal evenings expire here.
        journal.expire(in_use={code for code in taken if code not in TERMINAL})
        with suppress(DiskFailed):  # a damaged page is no reason not to play
            while erase_some(journal):
                pass
        saved = cls(journal, unused_code(TERMINAL, taken))
        saved.save(*opening)
        return saved

    def events(self) -> Iterator[Event]:
        """Every event of the evening so far."""
        for entries in self._journal.pages(self._code):
            yield from (event for entry in entries for event in entry.events)

    def save(self, *changes: Change) -> None:
        """Write these changes in one commit. Raises `DiskFailed` if they are not saved."""
        try:
            gone = self._journal.write([(self._code, change) for change in changes])
        except DiskFailed:
            if self._journal.entries(self._code, after=changes[0].entry.version - 1):
                raise DiskFailed("play.resumed_elsewhere") from None
            raise
        if gone:
            raise DiskFailed("play.deleted")
        self._journal.checkpoint()  # the terminal may be closed before the journal is


@contextmanager
def journal_in(folder: Path, needed: bool) -> Iterator[Journal | None]:
    """Open the journal. If that fails and the players agree to go on unsaved, give None."""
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


def unfinished(journal: Journal, *, ask_first: bool) -> tuple[SavedEvening, Table] | None:
    """The latest unfinished evening, or None if there is none or the players turn it down."""
    code = journal.latest_resumable()
    if not (code and (table := journal.load(code))):
        if ask_first:
            return None
        raise GameError("play.nothing_to_resume")
    players, day = commas(table.evening.players), date.fromtimestamp(table.began or 0)
    if ask_first and not _agrees(say("play.resume_question", players=players, date=day), True):
        return None
    return SavedEvening(journal, code), table


def _agrees(question: str, default: bool) -> bool:
    try:
        return ask_yes(question, default=default)
    except EOFError:
        return False
