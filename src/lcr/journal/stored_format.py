"""What the journal's file holds: its SQL tables, and the structs that it stores as JSON.

The structs are the game's and the table's own. A new field with a default, or a new kind of action
or event, therefore reaches the disk with no more work, and stored tables still open. Any other
change to those structs needs a migration, and tests/journal/test_stored_format.py fails until it
has one.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import TypeVar
from zlib import crc32

import msgspec
from msgspec import NODEFAULT, Struct, inspect, structs

from lcr.table.changes import Entry, EveningSummary
from lcr.table.state import Table

STORED = (Entry, EveningSummary, Table)
SCHEMA = (
    # The rows lie in the order written, and not by table, so a commit appends to one disk page.
    """CREATE TABLE entries (
        code INTEGER NOT NULL, version INTEGER NOT NULL, summary BLOB,
        entry BLOB NOT NULL, checksum INTEGER, UNIQUE (code, version)
    )""",
    "CREATE INDEX summaries ON entries (code, version) WHERE summary NOT NULL",
    """CREATE TABLE snapshots (
        code INTEGER PRIMARY KEY, at INTEGER NOT NULL, kept INTEGER NOT NULL,
        resumable INTEGER NOT NULL, snapshot BLOB NOT NULL, checksum INTEGER
    )""",
    "CREATE TABLE host_keys (code INTEGER PRIMARY KEY, hash TEXT NOT NULL, until INTEGER NOT NULL)",
    "CREATE TABLE revision (number INTEGER NOT NULL)",
    "CREATE TABLE owners (device TEXT PRIMARY KEY)",
    "CREATE TABLE leftovers (code INTEGER PRIMARY KEY, due INTEGER NOT NULL)",
)

Stored = TypeVar("Stored", Entry, Table)


def encode(struct: Entry | Table) -> tuple[bytes, int]:
    """A struct as JSON, and the checksum to store beside it."""
    encoded = msgspec.json.encode(struct)
    return encoded, crc32(encoded)


def decode(kind: type[Stored], encoded: bytes, checksum: int | None) -> Stored:
    """The struct that `encode` was given. Raises a `ValueError` if the JSON is damaged.

    Without the checksum, a field with a damaged name would silently be read as its default.
    """
    if crc32(encoded) != checksum:
        raise ValueError("the checksum does not match")
    return msgspec.json.decode(encoded, type=kind)


@cache
def revision() -> int:
    """A number that grows by itself whenever a field or a kind of value is added to the format.

    A file notes the revision of the newest program that has opened it. An older program refuses
    that file, instead of dropping the fields that it does not know or taking them for damage.
    """
    return len(describe(*STORED))


def describe(*stored: type[Struct]) -> set[str]:
    """A line for each fact that reading these structs' JSON depends on.

    The lines give each tag, each field's default, and each kind of value that a field can hold,
    as in `Rules.chips = 3` and `Rules.chips: Int`. An addition never changes an existing line.
    """
    lines: set[str] = set()
    described: set[type[Struct]] = set()

    def add_struct(struct: inspect.StructType) -> None:
        described.add(struct.cls)
        name = struct.cls.__name__
        tag = f" with {struct.tag_field} {struct.tag}" if struct.tag else ""
        lines.add(f"{name} is {'an array' if struct.array_like else 'an object'}{tag}")
        for field in struct.fields:
            lines.add(f"{name}.{field.encode_name} {_default_of(field)}")
            for path, kind in _leaves(f"{name}.{field.encode_name}", field.type):
                lines.update(f"{path}: {value}" for value in _names_of(kind))
                if isinstance(kind, inspect.StructType) and kind.cls not in described:
                    add_struct(kind)

    for each in inspect.multi_type_info(stored):
        assert isinstance(each, inspect.StructType)
        add_struct(each)
    return lines


def _default_of(field: inspect.Field) -> str:
    if field.required:
        return "is required"
    return f"= {_written(_default_value(field))}"


def _default_value(field: inspect.Field | structs.FieldInfo) -> object:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def _written(value: object) -> str:
    """A struct's own defaults are left out, so that a new field in it does not change this text."""
    if not isinstance(value, Struct):
        return msgspec.json.encode(value).decode()
    given = [
        f"{field.encode_name}={_written(part)}"
        for field in structs.fields(value)
        if (part := getattr(value, field.name)) != _default_value(field)
    ]
    return f"{type(value).__name__}({', '.join(given)})"


def _leaves(path: str, kind: inspect.Type) -> Iterator[tuple[str, inspect.Type]]:
    """The types inside any unions and containers, each with the path that leads to it."""
    match kind:
        case inspect.UnionType():
            for member in kind.types:
                yield from _leaves(path, member)
        case inspect.TupleType():
            for index, item in enumerate(kind.item_types):
                yield from _leaves(f"{path}[{index} of {len(kind.item_types)}]", item)
        case inspect.CollectionType():
            yield from _leaves(f"{path}[]", kind.item_type)
        case inspect.DictType():
            yield from _leaves(f"{path}.keys", kind.key_type)
            yield from _leaves(f"{path}.values", kind.value_type)
        case _:
            yield path, kind


def _names_of(kind: inspect.Type) -> list[str]:
    if isinstance(kind, inspect.LiteralType):
        return [json.dumps(value) for value in kind.values]
    if isinstance(kind, inspect.StructType):
        return [kind.cls.__name__]
    return [type(kind).__name__.removesuffix("Type")]
