"""Write the page's types for requests and replies, from the structs that the server uses."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from msgspec import inspect

from lcr.game.events import Event
from lcr.table import replies, requests

FILE = Path(__file__).parents[1] / "src/lcr/page/state/messages.d.ts"
# Each TypeScript namespace declares the unions in UNIONS and the single structs in OTHERS.
UNIONS: dict[str, dict[str, Any]] = {
    "Requests": {"Request": requests.Request},
    "Replies": {"Reply": replies.Reply, "Event": Event},
}
OTHERS = {
    "Requests": (requests.Hello, requests.Open, requests.Owner),
    "Replies": get_args(replies.Document),
}


def structs(namespace: str) -> dict[str, inspect.StructType]:
    """Every struct in a namespace's messages, by name."""
    found: dict[str, inspect.StructType] = {}

    def visit(kind: inspect.Type) -> None:
        if isinstance(kind, inspect.StructType):
            assert found.setdefault(kind.cls.__name__, kind).cls is kind.cls, "two share a name"
        for part in _parts(kind):
            visit(part)

    for message in (*UNIONS[namespace].values(), *OTHERS[namespace]):
        visit(_type_info(message))
    return found


def _type_info(message: Any) -> inspect.Type:
    """Describe a struct or a union. msgspec itself refuses a union of untagged structs."""
    members = get_args(message)
    return (
        inspect.UnionType(inspect.multi_type_info(members))
        if members
        else inspect.type_info(message)
    )


def tag_of(struct: inspect.StructType) -> tuple[str, object] | None:
    """The field that tells this struct from others in the protocol, and the value that it has."""
    if struct.cls in requests.TYPES.values():
        return "type", struct.cls.__name__.lower()
    return (struct.tag_field, struct.tag) if struct.tag_field else None


def _parts(kind: inspect.Type) -> list[inspect.Type]:
    match kind:
        case inspect.StructType():
            return [field.type for field in kind.fields]
        case inspect.UnionType(types=parts) | inspect.TupleType(item_types=parts):
            return list(parts)
        case inspect.CollectionType(item_type=part) | inspect.DictType(value_type=part):
            return [part]
    return []


def _type(kind: inspect.Type) -> str:
    parts = [_type(part) for part in _parts(kind)]
    match kind:
        case inspect.StructType():
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(parts)
        case inspect.TupleType():
            return f"[{', '.join(parts)}]"
        case inspect.CollectionType():
            return f"({parts[0]})[]" if "|" in parts[0] else f"{parts[0]}[]"
        case inspect.DictType():
            return f"Record<string, {parts[0]}>"
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.AnyType():
            return "any"
    plain = {"Int": "number", "Float": "number", "Str": "string", "Bool": "boolean", "None": "null"}
    return plain[type(kind).__name__.removesuffix("Type")]


def _lines() -> Iterator[str]:
    yield "// Written by tools/message_types.py. Run that again, and do not edit this."
    for namespace, unions in UNIONS.items():
        yield f"\ndeclare namespace {namespace} {{"
        for name, union in unions.items():
            yield f"  type {name} = {_type(_type_info(union))};"
        for name, struct in structs(namespace).items():
            # A request may omit any field that has a default. A reply does only if its struct says.
            may_omit = namespace == "Requests" or struct.cls.__struct_config__.omit_defaults
            yield f"  interface {name} {{"
            if tag := tag_of(struct):
                yield f"    {tag[0]}: {json.dumps(tag[1])};"
            for field in struct.fields:
                mark = "?" if may_omit and not field.required else ""
                yield f"    {field.encode_name}{mark}: {_type(field.type)};"
            yield "  }"
        yield "}"


def declarations() -> str:
    return "\n".join(_lines()) + "\n"


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8")
