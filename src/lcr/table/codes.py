"""The codes by which stored tables are known."""

from collections.abc import Collection
from secrets import choice

SERVED = range(100_000_000, 1_000_000_000)
TERMINAL = range(100_000, 1_000_000)
"""The codes of terminal evenings. A server accepts only nine digits, so it never serves these."""


def unused_code(codes: range, taken: Collection[int]) -> int:
    while (code := choice(codes)) in taken:
        pass
    return code
