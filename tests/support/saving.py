"""Saving a table as an .lcr file, opening one, and comparing what two tables show."""

import gzip
import io
import json
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from tables import Direct

from lcr.catalogue import ENGLISH
from lcr.journal.database import LATEST, Journal
from lcr.journal.downloads import DOWNLOADS
from lcr.journal.importing import SavedTable
from lcr.journal.table_file import TableFile
from lcr.table import views
from lcr.table.live import LiveTable

NEW_CODE, NEW_HOST = 7, "7" * 32


async def downloaded(journal, code, name="table.lcr"):
    chunks = Direct(journal).download(code, journal.load(code), name, ENGLISH)
    return b"".join([chunk async for chunk in chunks])


async def opened(journal, content, code=NEW_CODE):
    saved = await SavedTable.read(TableFile(io.BytesIO(content), "Lopez.lcr"))
    return await saved.store(Direct(journal), code, NEW_HOST)


def unpacked(content):
    """A file's first line, and the JSON of each of its other lines."""
    first, _, rest = content.partition(b"\n")
    return first, [*map(json.loads, gzip.decompress(rest).splitlines())]


def packed(first, lines):
    text = "".join(json.dumps(line) + "\n" for line in lines)
    return first + b"\n" + gzip.compress(text.encode(), 1)


async def everything_shown(journal, code):
    """All that a table's screens and downloads show, except which player is the host."""
    storage = Direct(journal)
    live = LiveTable(code, journal.load(code), storage, Random(0))
    live.close()
    update = views.update(live.table, (), None, True, ENGLISH)
    shown = [replace(update, table=replace(update.table, host=None))]
    for read in storage.history, storage.record:
        before = LATEST
        while before:
            shown.append(page := await read(live, before, ENGLISH))
            before = page.before
    shown += [await downloaded(journal, code, name) for name in DOWNLOADS if name != "table.lcr"]
    return [*shown, await storage.awards(live, ENGLISH)]


async def check_a_saved_copy(journal, code):
    original, content = journal.load(code), await downloaded(journal, code)
    devices = {original.owner, original.host, *original.barred}
    devices |= {place.device for place in original.places.values()}
    text = json.dumps(unpacked(content)[1])
    assert not [each for each in devices - {None, "terminal"} if each in text]
    with TemporaryDirectory() as folder, closing(Journal(Path(folder))) as other:
        copy = await opened(other, content)
        assert await everything_shown(other, NEW_CODE) == await everything_shown(journal, code)
        people = [seat.name for seat in copy.evening.seats if not (seat.bot or seat.gone)]
        assert (copy.owner, copy.host, copy.seats_of(NEW_HOST)) == (NEW_HOST, NEW_HOST, people)
        assert other.load(NEW_CODE) == other.rebuild(NEW_CODE) == copy
