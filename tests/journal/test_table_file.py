"""Saved tables: old files keep opening, and a bad file is refused by name and changes nothing.

tests/table/test_books.py saves and opens random tables.
"""

import csv
import gzip
import io
import shutil
import subprocess
import sys
import tracemalloc
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from saving import NEW_CODE, check_a_saved_copy, downloaded, opened, packed, unpacked
from scripts import moves
from tables import CODE, HOST, Direct, changes, seated, write

import lcr
from lcr.catalogue import ENGLISH
from lcr.journal import importing, table_file
from lcr.journal.database import Journal
from lcr.journal.errors import BadFile
from lcr.journal.migrations import present_format, present_version
from lcr.journal.table_file import FIRST_FORMAT, TableFile
from lcr.table import actions
from lcr.table.state import Table

HERE = Path(__file__).parent
SAMPLE = HERE / f"saved/format_{present_format()}.lcr"
CONTENT = SAMPLE.read_bytes()
FIRST_LINE = CONTENT.partition(b"\n")[0]


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        yield journal


async def refusal(journal, content):
    with pytest.raises(BadFile, match=r"“Lopez\.lcr”") as refused:
        await opened(journal, content)
    await Direct(journal).erase_leftovers()
    assert (journal.codes(), journal.entries(NEW_CODE)) == (set(), [])
    return refused.value.reason


@pytest.mark.parametrize("format", range(FIRST_FORMAT, present_format() + 1))
async def test_a_file_of_every_format_opens_whole(journal, format):
    file = HERE / f"saved/format_{format}.lcr"
    table = await opened(journal, file.read_bytes())
    assert (table.name, table.evening.playing.wilds) == ("The Lopez family", 1)
    ledgers = (
        file.with_suffix(".csv").read_bytes(),
        await downloaded(journal, NEW_CODE, "ledger.csv"),
    )
    then, now = ([*csv.DictReader(each.decode().splitlines())] for each in ledgers)
    assert all(old.items() <= new.items() for old, new in zip(then, now, strict=True))


@pytest.mark.parametrize(
    "stored",
    sorted(HERE.glob("format_*/*.sqlite3")),
    ids=lambda file: f"{file.parent.name}/{file.stem}",
)
async def test_the_tables_of_earlier_releases_can_be_carried(tmp_path, stored):
    shutil.copy(stored, tmp_path / "tables.sqlite3")
    with closing(Journal(tmp_path)) as journal:
        for code in journal.codes():
            await check_a_saved_copy(journal, code)


async def test_names_that_look_like_json_or_numbers_are_carried(journal):
    names = ['a"b\\', "\\n\\u0001", ":1234567890123456789012", "🎲" * 24]
    write(journal, changes(*seated(*names), lcr.Deal(names[0]), *moves("LCR")))
    await check_a_saved_copy(journal, CODE)


async def test_a_name_that_was_typed_untidily_in_a_move_is_carried(journal):
    write(journal, changes(*seated("Ana", "Ben", "Mia"), lcr.Deal("ana\t" + " " * 200)))
    await check_a_saved_copy(journal, CODE)


async def test_a_file_that_is_cut_anywhere_is_refused_as_cut(journal):
    for size in range(0, len(CONTENT), 7):
        assert await refusal(journal, CONTENT[:size]) == "saved.cut"


async def test_a_changed_byte_is_refused(journal):
    for at in range(len(FIRST_LINE) + 11, len(CONTENT), 5):  # gzip's header has no checksum
        changed = CONTENT[:at] + bytes([CONTENT[at] ^ 0x10]) + CONTENT[at + 1 :]
        assert await refusal(journal, changed) in ("saved.damaged", "saved.cut")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\x89PNG\r\n" + bytes(999), "foreign"),
        (b"name,wins\nAna,1\n", "foreign"),
        (gzip.compress(b"{}"), "foreign"),
        (CONTENT.replace(b"format 3", b"format %d" % (present_format() + 1)), "too_new"),
        (b"Left Center Right table, format %d, revision 99999\n" % present_version()[0], "too_new"),
        (CONTENT.replace(b"format 3", b"format 2"), "damaged"),
        (FIRST_LINE + b"\n" + gzip.compress(b""), "damaged"),
        (FIRST_LINE + b"\n" + gzip.compress(b"[" * 100_000 + b"\n"), "damaged"),
        (CONTENT + CONTENT, "damaged"),
    ],
    ids=range(9),
)
async def test_other_files_are_refused(journal, content, reason):
    assert await refusal(journal, content) == f"saved.{reason}"


async def test_an_oversize_file_is_refused(journal, monkeypatch):
    monkeypatch.setattr(table_file, "MAX_FILE", len(CONTENT) - 1)
    assert await refusal(journal, CONTENT) == "saved.too_large"


@pytest.mark.parametrize("filler", [b"0" * 1000, b"0" * 999 + b"\n", b"\n" * 1000])
async def test_a_small_file_that_unpacks_without_end_is_refused_in_little_memory(filler):
    packer = zlib.compressobj(wbits=31)
    block = packer.compress(filler * 1000) + packer.flush(zlib.Z_FULL_FLUSH)
    more = packer.compress(filler * 1000) + packer.flush(zlib.Z_FULL_FLUSH)
    file = TableFile(io.BytesIO(FIRST_LINE + b"\n" + block + more * 999), "bomb", 20_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match="too large"):
            await importing.SavedTable.read(file)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("line", "path", "value"),
    [
        (0, "evening round pot", 99),
        (0, "evening round carried", 9),
        (0, "evening round chips", [0, 0, 0]),
        (0, "evening ledger tab 0 amount cents", 1),
        (0, "evening ledger accounts 0 net", 1000),
        (0, "evening seats 0 name", "Nobody"),
        (0, "name", "\x1b[2J"),
        (0, "name", "\x9b2J"),
        (0, "name", "x" * 101),
        (0, "step", 10**20),
        (0, "all_time lineups", [[0]] * 2001),
        (0, "evening ledger purses", [{"player": "Lily", "holder": "Ana"}] * 2),
        (-1, "events 0 chips", [0] * 101),
        (-1, "events", [{"event": "rename", "player": "A", "was": "B"}] * 2001),
        (-1, "version", 0),
        (-1, "at", -1),
        (-1, "events 0 faces", "LLLL"),
    ],
)
async def test_a_table_that_play_cannot_produce_is_refused(journal, monkeypatch, line, path, value):
    monkeypatch.setattr(importing, "BYTES_A_COMMIT", 0)  # some entries are stored before the last
    monkeypatch.setattr(table_file, "_PIECE", 500)
    first, lines = unpacked(CONTENT)
    *keys, last = (int(key) if key.isdigit() else key for key in path.split())
    part = lines[line]
    for key in keys:
        part = part[key]
    part[last] = value
    assert await refusal(journal, packed(first, lines)) == "saved.damaged"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap a process's memory")
def test_fuzzing_under_caps_on_time_and_memory():
    fuzz = [sys.executable, HERE.parent / "support/fuzz_table_file.py", SAMPLE, "1", "500"]
    refused, accepted = map(int, subprocess.check_output(fuzz).split())
    assert min(refused, accepted) > 50


async def test_a_copy_is_recognised_and_compared_however_it_has_travelled(journal):
    async def verdict(content):
        saved = await importing.SavedTable.read(TableFile(io.BytesIO(content), ""))
        copies = await saved.copies_in(Direct(journal))
        return copies and saved.compared_with(copies, ENGLISH).message

    def begin(code):
        opening = actions.Open.marked(HOST)
        done = changes(opening, *seated("Ana", "Ben", "Mia"), lcr.Deal("Ana"), table=Table())
        return write(journal, done, code)

    table, _ = begin(1), begin(2)
    write(journal, changes(), 3)  # as from 2.0.0, this one has no mark
    unmarked = await downloaded(journal, 3)
    journal.delete(3)
    assert not await verdict(unmarked)
    early = await downloaded(journal, 1)
    assert "the same amount" in await verdict(early)
    table = write(journal, changes(*moves("CCC"), table=table))
    assert await verdict(early) == "The copy here has played more."
    await opened(journal, early, 4)
    write(journal, changes(*moves("LLL"), table=journal.load(4)), 4)
    other = await downloaded(journal, 4)
    journal.delete(4)
    assert "the same amount, but with different results" in await verdict(other)
    write(journal, changes(*moves("CCC"), table=table))
    late = await downloaded(journal, 1)
    journal.delete(1)
    assert not await verdict(late)  # table 2 began in the same way, but is another table
    await opened(journal, early)
    assert (
        await verdict(late) == "The file has played more. Finished rounds: 0 here, 1 in the file."
    )


async def test_an_import_that_was_killed_is_erased_after_a_day(journal, monkeypatch):
    monkeypatch.setattr(importing, "BYTES_A_COMMIT", 0)
    monkeypatch.setattr(importing, "_finish", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        await opened(journal, CONTENT)
    await Direct(journal).erase_leftovers()
    assert journal.entries(NEW_CODE)
    assert not journal.codes()
    with journal.transaction() as db:
        db.execute("UPDATE leftovers SET due = due - 86401")
    await Direct(journal).erase_leftovers()
    assert not journal.entries(NEW_CODE)
