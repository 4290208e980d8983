"""What `lcr tables` can do."""

import asyncio
import re
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

from lcr import GameError
from lcr.cli.language import say
from lcr.cli.options import ADDRESS_FILE, PORT
from lcr.cli.prompts import ask_yes, tell
from lcr.game import names
from lcr.journal.database import Journal
from lcr.journal.downloads import DOWNLOADS, Pages
from lcr.journal.errors import Damaged
from lcr.table.state import THE_TERMINAL, Table
from lcr.words.amounts import commas, settling_up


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
    journal.back_up(file)
    print(say("tables.backed_up", file=file))


def export(journal: Journal, code: int, folder: Path) -> None:
    async def pages() -> Pages:
        for entries in journal.pages(code):
            # A server may be adding to the table, so this stops at the version that was loaded.
            if not (loaded := [each for each in entries if each.version <= table.version]):
                break
            yield loaded

    async def write_all() -> None:
        for name, (_, download) in DOWNLOADS.items():
            with (file := folder / f"lcr-{code}-{name}").open("wb") as out:
                async for chunk in download(table, pages(), say):
                    out.write(chunk)
            print(file)

    table = _load(journal, code)
    folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(write_all())


def delete(journal: Journal, code: int, *, sure: bool) -> None:
    if not sure:
        if not sys.stdin.isatty():
            raise GameError("tables.needs_yes")
        tell(_describe(journal, code)[1])
        with suppress(EOFError):
            sure = ask_yes(say("tables.delete_question"), default=False)
    if sure:
        journal.delete(code)
    print(say("tables.deleted" if sure else "tables.not_deleted", code=code))


def host(journal: Journal, code: int, folder: Path) -> None:
    if _load(journal, code).owner == THE_TERMINAL:
        raise GameError("tables.terminal_has_no_host")
    noted = folder / ADDRESS_FILE
    address = noted.read_text("utf-8") if noted.exists() else f"http://127.0.0.1:{PORT}"
    # A browser never sends what follows the #, so no proxy's log can hold the key.
    print(f"{address}/{code}#host={journal.new_host_key(code)}")
    tell(say("tables.host_link"))


def _load(journal: Journal, code: int) -> Table:
    if (table := journal.load(code)) is None:
        raise Damaged("journal.damaged")
    return table


def _describe(journal: Journal, code: int) -> tuple[int, str]:
    """The time of a table's last change, and a line about it with any unpaid money below."""
    try:
        table = _load(journal, code)
        at = max((entry.at for entry in journal.latest(code, table.version + 1, 1)), default=0)
    except Damaged as error:
        return 0, f"{code:>9}  {error.sentence(say)}"
    evening, name = table.evening, table.name
    if table.owner == THE_TERMINAL:
        name = say("tables.unfinished" if table.resumable else "tables.terminal")
    players = commas(evening.players) or say("tables.empty")
    line = "  ".join(filter(None, [f"{code:>9}", str(date.fromtimestamp(at)), name, players]))
    owed = [each for each in evening.ledger.payments if each.money and not table.finished]
    return at, f"\n{'':11}".join([line, *(settling_up(owed, say) if owed else [])])
