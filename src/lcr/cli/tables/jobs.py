"""What `lcr tables` can do."""

import asyncio
import re
import secrets
import sys
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from lcr import GameError
from lcr.cli.language import say
from lcr.cli.options import PORT
from lcr.cli.prompts import ask_yes, tell
from lcr.game import names
from lcr.journal import backup, keys
from lcr.journal.async_journal import DirectJournal
from lcr.journal.database import Journal
from lcr.journal.downloads import DOWNLOADS
from lcr.journal.errors import Damaged, DiskFailed, InUse
from lcr.journal.folder import ADDRESS_FILE, only_server
from lcr.journal.importing import SavedTable
from lcr.journal.table_file import TableFile
from lcr.journal.whole_file import whole_file
from lcr.table.codes import SERVED, TERMINAL, unused_code
from lcr.table.state import THE_TERMINAL, Table
from lcr.words.amounts import commas, settling_up

_LOSSES = {
    "history": "tables.lost_history",
    "last_moves": "tables.lost_last_moves",
    "everything": "tables.lost_everything",
}


def list_none(folder: Path) -> None:
    print(say("tables.none", folder=folder))


def list_all(journal: Journal, folder: Path) -> None:
    """List the tables from oldest to newest, so that the latest ends up next to the prompt."""
    described = sorted(_describe(journal, code) for code in journal.codes())
    if not described:
        list_none(folder)
    for _, line in described:
        print(line)


def find(journal: Journal, typed: str) -> int:
    codes, digits = journal.codes(), re.sub(r"[\s.-]", "", typed)
    if re.fullmatch(r"\d{1,9}", digits) and int(digits) in codes:
        return int(digits)
    named = []
    for code in codes:
        with suppress(Damaged):
            if (name := _load(journal, code).name) and names.key(name) == names.key(typed):
                named.append(code)
    if len(named) != 1:
        raise GameError("tables.several" if named else "tables.unknown", typed=typed[:40])
    return named[0]


def back_up(journal: Journal, file: Path) -> None:
    if file.exists():
        raise GameError("tables.exists", file=file)
    damage = backup.back_up(journal, file)
    if not damage.was_found:
        print(say("tables.backed_up", file=file))
        return
    print(say("tables.rescued", damaged=journal.file, file=file))
    for code, loss in sorted(damage.losses.items()):
        print(say(_LOSSES[loss], code=code))
    raise SystemExit(1)


def export(journal: Journal, code: int, folder: Path) -> None:
    async def write_all() -> None:
        for name in DOWNLOADS:
            file = folder / f"lcr-{code}-{name}"
            with whole_file(file) as unfinished, unfinished.open("wb") as out:
                async for chunk in DirectJournal(journal).download(code, table, name, say):
                    out.write(chunk)
            print(file)

    table = _load(journal, code)
    folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(write_all())


def import_table(file: Path, folder: Path, *, sure: bool) -> None:
    """Add a saved table. A terminal evening stays one, and any other table gets a host's link."""
    with file.open("rb") as opened:
        saved = asyncio.run(SavedTable.read(TableFile(opened, file.name)))
        with closing(Journal(folder)) as journal:
            direct = DirectJournal(journal)
            if not sure and (copies := asyncio.run(saved.copies_in(direct))):
                found = saved.compared_with(copies, say)
                tell(say("tables.already_here", code=found.code), end=" ")
                tell(found.message)
                if not _agrees("tables.import_question", otherwise="tables.import_needs_yes"):
                    print(say("tables.not_imported"))
                    return
            at_a_terminal = saved.table.owner == THE_TERMINAL
            code = unused_code(TERMINAL if at_a_terminal else SERVED, journal.codes())
            # No device has this id, so the seats wait for whoever opens the host's link.
            host = THE_TERMINAL if at_a_terminal else secrets.token_hex(16)
            asyncio.run(saved.store(direct, code, host))
            print(say("tables.imported", code=code))
            if not at_a_terminal:
                print_host_link(journal, code)


def delete(journal: Journal, code: int, *, sure: bool) -> None:
    if not sure:
        if sys.stdin.isatty():
            tell(_describe(journal, code)[1])
        if not _agrees("tables.delete_question", otherwise="tables.needs_yes"):
            print(say("tables.not_deleted", code=code))
            return
    journal.delete(code)
    direct = DirectJournal(journal)
    warning = asyncio.run(direct.erase(code))
    # Rewriting a large file would hold up a server's tables, so a running server does that itself.
    with suppress(InUse, DiskFailed), only_server(journal.file.parent):
        asyncio.run(direct.erase_leftovers(only_if_quick=False))
    print(say("tables.deleted", code=code))
    if warning:
        print(warning.sentence(say))


def print_host_link(journal: Journal, code: int) -> None:
    if _load(journal, code).owner == THE_TERMINAL:
        raise GameError("tables.terminal_has_no_host")
    noted = journal.file.with_name(ADDRESS_FILE)
    address = noted.read_text("utf-8") if noted.exists() else f"http://127.0.0.1:{PORT}"
    # A browser never sends what follows the #, so no proxy's log can hold the key.
    print(f"{address}/{code}#host={keys.new_key(journal, code)}")
    tell(say("tables.host_link"))


def _agrees(question: str, otherwise: str) -> bool:
    """Ask a person at a terminal. A script is refused with the reason `otherwise`."""
    if not sys.stdin.isatty():
        raise GameError(otherwise)
    with suppress(EOFError):
        return ask_yes(say(question), default=False)
    return False


def _load(journal: Journal, code: int) -> Table:
    if (table := journal.load(code)) is None:
        raise Damaged("journal.damaged")
    return table


def _describe(journal: Journal, code: int) -> tuple[int, str]:
    """The time of a table's last change, and a line about it with any unpaid money below."""
    try:
        table = _load(journal, code)
    except Damaged as error:
        return 0, f"{code:>9}  {error.sentence(say)}"
    at, evening, name = journal.last_played(code), table.evening, table.name
    if table.owner == THE_TERMINAL:
        name = say("tables.unfinished" if table.resumable else "tables.terminal")
    players = commas(evening.players) or say("tables.empty")
    day = str(date.fromtimestamp(at)) if at else ""
    line = "  ".join(filter(None, [f"{code:>9}", day, name, players]))
    owed = [each for each in evening.ledger.payments if each.money and not table.finished]
    return at, f"\n{'':11}".join([line, *(settling_up(owed, say) if owed else [])])
