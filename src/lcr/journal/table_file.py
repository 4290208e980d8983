"""A saved table: one table and its whole history, as an .lcr file.

The first line names the format and its revision. The rest is gzip, and unpacks to lines of JSON:
the `Table`, and then each of its entries, oldest first. A file may come from a stranger, so it is
read in small pieces, and everything in it is checked.
"""

import re
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import IO

import msgspec
from msgspec.structs import replace

from lcr.catalogue import ENGLISH, Language
from lcr.journal import history
from lcr.journal.errors import BadFile
from lcr.journal.migrations import present_version
from lcr.table.actions import Unrecorded
from lcr.table.changes import Entry
from lcr.table.consistency import (
    LAST_SECOND,
    EveningSize,
    check_evening,
    check_events,
    check_table,
    require,
)
from lcr.table.permissions import MAX_CHANGES
from lcr.table.requests import MAX_FILE
from lcr.table.state import Table

FIRST_FORMAT = 3
"""The journal's format when saved tables were introduced."""
MAX_UNPACKED = 400_000_000
MAX_LINE = 2_000_000
MAX_LINES = MAX_CHANGES + 10_000
"""A full table can still be settled, which adds a few more changes."""
MAX_TEXT = 100
"""The most bytes in any one text. A name has up to 24 characters, of up to four bytes each."""

_TITLE = b"Left Center Right table"
_FIRST_LINE = re.compile(_TITLE + rb", format (\d+), revision (\d+)\n")
_GZIP = 31  # zlib's code for gzip's header and checksum, with the largest window
_PIECE = 32_000
_DEVICE = re.compile(rb"[0-9a-f]{32,}")
# JSON writes most control characters as escapes. The others are DEL and U+0080 to U+009F.
_CONTROL = re.compile(rb"\\|\x7f|\xc2[\x80-\x9f]")
_HUGE_NUMBER = re.compile(rb"\d{19}")

_NO_ACTION = Unrecorded("")

_encode = msgspec.json.Encoder().encode_lines
_decode_entry = msgspec.json.Decoder(Entry).decode


async def save(
    table: Table, pages: AsyncIterator[list[Entry]], say: Language
) -> AsyncIterator[bytes]:
    """The file's bytes. Every device's id is replaced by the same word."""
    packer = zlib.compressobj(wbits=_GZIP)

    def packed(structs: list[Table] | list[Entry]) -> bytes:
        return packer.compress(_DEVICE.sub(b"device", _encode(structs)))

    yield _TITLE + b", format %d, revision %d\n" % present_version() + packed([table])
    async for entries in pages:
        if piece := packed([*map(_bare, entries)]):
            yield piece
    yield packer.flush()


class TableFile:
    """Reads a saved table. Every method raises `BadFile`, with the file's `name` in the message."""

    def __init__(self, file: IO[bytes], name: str, most_unpacked: int = MAX_UNPACKED) -> None:
        self.name = "".join(filter(str.isprintable, name))[:80]
        self._file, self._most_unpacked = file, most_unpacked

    def pieces(self) -> Iterator[list[bytes]]:
        """The unpacked lines, a few at a time. Reading them all checks that the file is whole."""
        self._read_first_line()
        unpacker, rest, size, count = zlib.decompressobj(_GZIP), b"", 0, 0
        while not unpacker.eof:
            packed = unpacker.unconsumed_tail or self._file.read(_PIECE)
            with self._checking():
                piece = unpacker.decompress(packed, _PIECE)
            if not (packed or piece or unpacker.eof):
                raise BadFile("saved.cut", file=self.name)
            if (size := size + len(piece)) > self._most_unpacked or len(rest) > MAX_LINE:
                raise BadFile("saved.too_large", file=self.name)
            *lines, rest = (rest + piece).split(b"\n")
            if (count := count + len(lines)) > MAX_LINES:
                raise BadFile("saved.too_large", file=self.name)
            yield lines
        if rest or unpacker.unused_data or self._file.read(1):
            raise BadFile("saved.damaged", file=self.name)

    def head(self) -> tuple[Table, Entry | None]:
        """The table, and the first of its entries."""
        lines = (line for piece in self.pieces() for line in piece)
        with self._checking():
            table = msgspec.json.decode(next(lines, b""), type=Table)
            _check_text(_encode([table]))
            require(table.version < MAX_LINES, "it has changed too often")
            check_table(table)
            return table, next(map(_decode_entry, lines), None)

    def pages(self, table: Table) -> Iterator[list[Entry]]:
        """The entries of the table that `head` has given, a few at a time."""
        is_first, version, evening = True, -1, EveningSize()
        for lines in self.pieces():
            if lines and is_first:
                is_first, lines = False, lines[1:]
            with self._checking():
                entries = [_bare(_decode_entry(line)) for line in lines]
                # An action can hold a name as it was typed, but no screen shows an action.
                _check_text(_encode([replace(each, action=_NO_ACTION) for each in entries]))
                for entry in entries:
                    require(version < entry.version <= table.version, "an entry is out of order")
                    _check_entry(entry, table)
                    evening.count(entry)
                    version = entry.version
            yield entries

    def _read_first_line(self) -> None:
        size = self._file.seek(0, 2)
        self._file.seek(0)
        line = self._file.readline(100)
        if not (found := _FIRST_LINE.fullmatch(line)):
            is_cut = len(line) == size and _TITLE.startswith(line[: len(_TITLE)])
            raise BadFile("saved.cut" if is_cut else "saved.foreign", file=self.name)
        if (version := (int(found[1]), int(found[2]))) > present_version():
            raise BadFile("saved.too_new", file=self.name)
        if version[0] < FIRST_FORMAT:
            raise BadFile("saved.damaged", file=self.name)
        if size > MAX_FILE:
            raise BadFile("saved.too_large", file=self.name)

    @contextmanager
    def _checking(self) -> Iterator[None]:
        """Refuse the file if decoding its content, or trying that out, fails in any way."""
        try:
            yield
        except BadFile:
            raise
        except Exception as error:
            raise BadFile("saved.damaged", file=self.name) from error


def _bare(entry: Entry) -> Entry:
    """An entry without what upgrades and imports have left in it, which no screen shows."""
    if isinstance(entry.action, Unrecorded):
        entry = replace(entry, action=_NO_ACTION)
    return replace(entry, snapshot=None) if entry.snapshot else entry


def _check_entry(entry: Entry, table: Table) -> None:
    require(0 <= entry.at < LAST_SECOND, "an entry was made at no real time")
    check_events(entry.events)
    history.told(entry, ENGLISH)
    if closed := entry.closed:
        check_evening(closed.evening)
        require(0 <= (closed.began or 0) < LAST_SECOND, "an evening began at no real time")
        for number in closed.people.values():
            table.all_time.name_of(number)


def _check_text(json: bytes) -> None:
    """Check every text and number in some JSON that msgspec has written, without decoding it."""
    # Once escaped backslashes and quotes are gone, every second part is the inside of a text.
    parts = json.replace(b"\\\\", b"_").replace(b'\\"', b"_").split(b'"')
    texts, between = parts[1::2], parts[::2]
    require(max(map(len, texts), default=0) <= MAX_TEXT, "a text is too long")
    require(not _CONTROL.search(b" ".join(texts)), "a text has a control character")
    require(not _HUGE_NUMBER.search(b"".join(between)), "a number is too large")
