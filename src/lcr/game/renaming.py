"""Changing players' names throughout a state."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

State = TypeVar("State")

# The struct fields that hold players' names. Only these are renamed, so that renaming a player
# called Candy does not change a stake of "Candy".
_NAMING = {
    *("name", "player", "players", "winner", "starter", "left", "right"),
    *("payer", "payee", "holder", "lineups"),
}


def renamed(state: State, new_names: Mapping[str, str]) -> State:
    """Return a copy of nested structs and tuples in which these players have their new names."""

    def within(value: Any, naming: bool) -> Any:
        if isinstance(value, Struct):
            fields = value.__struct_fields__
            return replace(value, **{f: within(getattr(value, f), f in _NAMING) for f in fields})
        if isinstance(value, tuple):
            return tuple(within(each, naming) for each in value)
        return new_names.get(value, value) if naming else value

    changed: State = within(state, naming=False)
    return changed
