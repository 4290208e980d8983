"""Add the stored structs' new fields and kinds to the description of the present format.

The description only ever grows. A change that would make stored tables read differently is refused,
because it needs a migration, and with that a new format and a new description.
"""

import sys
from pathlib import Path

from lcr.journal.migrations import present_format
from lcr.journal.stored_format import STORED, describe

FILE = Path(__file__).parents[1] / f"tests/journal/format_{present_format()}.txt"


def described() -> set[str]:
    return set(FILE.read_text("utf-8").splitlines()) if FILE.exists() else set()


def breaking_changes(before: set[str], now: set[str]) -> list[str]:
    """Why JSON that fits the description `before` would be refused or misread `now`."""
    old_structs = {line.split()[0] for line in before if " is an " in line}
    required = (line for line in now - before if line.endswith(" is required"))
    return [
        *(f"No longer true: {line}" for line in sorted(before - now)),
        *(f"Needs a default: {line}" for line in required if line.split(".")[0] in old_structs),
    ]


if __name__ == "__main__":
    lines = describe(*STORED)
    if problems := breaking_changes(described(), lines):
        sys.exit("\n".join(["These changes need a migration.", *problems]))
    FILE.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
