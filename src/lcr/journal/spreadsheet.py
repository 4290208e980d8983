"""Writing CSV so that a spreadsheet keeps text as text, and never runs it as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_ENDINGS = "uary?|ruary?|ch|z|il|[eiy]|ust|t|tember|ober|ember"
# This finds where a formula could begin: at the start of a cell, or after a semicolon, since some
# spreadsheets split cells there.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=\s*[-=+@])")
# This matches text that a spreadsheet would turn into a truth value, a number, a date or a time.
_VALUE = re.compile(
    rf"true|false|wahr|falsch|(?=.*\d)(?:[\d\s.,:/()%$€£¥+-]|(?:{_MONTH})(?:{_ENDINGS})?|[ap]m|(?<=\d)[et](?=[-+\d]))+",
    re.IGNORECASE,
)


def headings(columns: Sequence[str]) -> bytes:
    """The first row. It begins with a byte order mark, without which Excel does not read UTF-8."""
    return codecs.BOM_UTF8 + rows(columns, [dict(zip(columns, columns, strict=True))])


def rows(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    plain, quoted = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [_as_text(row.get(column)) for column in columns]
        # LibreOffice offers to split at semicolons too, which would shift the rest of the row.
        has_semicolon = any(isinstance(cell, str) and ";" in cell for cell in cells)
        (quoted if has_semicolon else plain).writerow(cells)
    return text.getvalue().encode()


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return _FORMULA.sub("'", "'" * bool(_VALUE.fullmatch(cell)) + cell)
