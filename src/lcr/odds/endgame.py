"""Endgame tables, which hold the exact odds of every position with few enough chips in play.

A table is solved on demand, and cached in memory for later questions.
"""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from math import inf
from threading import Lock
from typing import NamedTuple

import numpy as np

from lcr.game.rules import MAX_DICE
from lcr.odds.backward import first_level, solve_best_play, solve_level
from lcr.odds.positions import Chances, Positions, place_of, ways
from lcr.odds.question import MAX_CHIPS_IN_ALL, Progress, Question, unwatched
from lcr.odds.turn import Variant, variant_of

CACHE_BYTES = 256e6
MAX_TABLE_BYTES = 160e6
_PROCESSOR_CACHE = 24e6


class Kind(NamedTuple):
    """The kind of game that an endgame table is for, which is also its key in the cache."""

    players: int
    variant: Variant
    best_play: bool

    @classmethod
    def of(cls, question: Question, *, best_play: bool = False) -> "Kind":
        return cls(question.players, variant_of(question), best_play)

    def rows(self, chips: int) -> int:
        """Return the number of rows in a table that covers up to `chips` chips in play."""
        return self.players + 1 + ways(self.players + 1, chips - 1)

    def reach(self, most_bytes: float = MAX_TABLE_BYTES) -> int:
        """Return the most chips in play that a table can cover within `most_bytes` of memory."""
        return _reach(self, most_bytes)

    def seconds(self, chips: int) -> float:
        """Estimate the seconds to solve a table up to `chips`. Infinite if it is too large."""
        return _costs(self)[chips] if chips <= self.reach() else inf

    def bytes(self, rows: int) -> int:
        return 8 * rows * (self.players + MAX_DICE + self.best_play)


@lru_cache(maxsize=1024)
def _reach(kind: Kind, most_bytes: float) -> int:
    # Levels are solved from the bottom up, which assumes that chips never leave the pot. If three
    # wilds take the pot, that holds only while too few chips remain to roll three dice.
    most = MAX_DICE - 1 if kind.variant.three_wilds_take_pot else MAX_CHIPS_IN_ALL
    return bisect(range(1, most + 1), most_bytes, key=lambda chips: kind.bytes(kind.rows(chips)))


@lru_cache(maxsize=256)
def _costs(kind: Kind) -> list[float]:
    players, faces = kind.players, len(set(kind.variant.sides) - {"C"}) or 1
    costs = [0.0]
    for level in range(1, kind.reach() + 1):
        # Count the positions in which the roller has at least one, two and three dice, and how many
        # more distinct rolls each further die makes possible.
        positions = [ways(players, level - dice) for dice in range(1, MAX_DICE + 1)]
        rolls = np.diff([ways(faces, dice) for dice in range(1, MAX_DICE + 1)], prepend=0)
        # The constants are measured costs. Listing the moves takes as long as about six sweeps, and
        # solving the round's length as long as about ninety passes over one column.
        steps = int(rolls @ positions) * (players * (max(21, 125 / level) + 6) + 90)
        a_step = 0.7e-9 if kind.bytes(positions[0]) < _PROCESSOR_CACHE else 2e-9
        costs.append(costs[-1] + 7e-4 + steps * a_step * (1.2 if kind.best_play else 1))
    return costs


class Endgame(NamedTuple):
    kind: Kind
    chips: int
    rows: Chances
    """A row for each ending, and then for each position, from the lowest level to the highest.

    So a table for fewer chips is a prefix of a table for more.
    """

    def positions(self, level: int) -> Chances:
        return self.rows[self.kind.rows(level - 1) : self.kind.rows(level)]


_cache: dict[Kind, Endgame] = {}  # an LRU cache, with the most recently used table last
_lock = Lock()


def endgame(kind: Kind, chips: int, progress: Progress = unwatched) -> Endgame:
    """Return the endgame table up to `chips` chips, solving any levels that are not cached.

    The result is identical, bit for bit, whatever the cache held before.
    """
    with _lock:
        known = _cache.get(kind)
    if known is None:
        known = Endgame(kind, 0, first_level(kind.players, best_play=kind.best_play).T.copy())
    if known.chips < chips:
        grown = Endgame(kind, chips, np.empty((kind.rows(chips), known.rows.shape[1])))
        grown.rows[: len(known.rows)] = known.rows
        for level, positions in _levels_above(known, chips, progress):
            grown.positions(level)[:] = positions
        known = grown
    with _lock:
        _cache.pop(kind, None)
        _cache[kind] = known
        while sum(table.rows.nbytes for table in _cache.values()) > CACHE_BYTES:
            del _cache[next(iter(_cache))]
    return Endgame(kind, chips, known.rows[: kind.rows(chips)])


def solved_level(kind: Kind, chips: int, progress: Progress = unwatched) -> Chances:
    """Return the rows of the positions with exactly `chips` chips in play.

    If the whole table is too large to cache, the lower levels are solved and then discarded.
    """
    if chips <= kind.reach():
        table = endgame(kind, chips, progress)
        progress(1)  # a cached table reports no progress, so report the end here
        return table.positions(chips)
    levels = _levels_above(endgame(kind, 0), chips, progress)
    return next(positions for level, positions in levels if level == chips)


def look_up(question: Question, level: Chances) -> tuple[tuple[float, ...], list[float], int]:
    """Look up the question's position in its solved level.

    Returns each seat's chance in the caller's order of seats, the row's remaining columns, and how
    many chipless players are skipped before the next roll.
    """
    players = question.players
    first, cell = place_of(question.stacks, variant_of(question), skipping=True)
    row = level[cell - players - 1].tolist()
    return question.by_seat(row[first:players] + row[:first]), row[players:], -first % players


def _levels_above(known: Endgame, chips: int, progress: Progress) -> Iterator[tuple[int, Chances]]:
    kind = known.kind
    positions = Positions(kind.players, kind.variant, chips, skipping=True)
    solve = solve_best_play if kind.best_play else solve_level
    endings = known.rows[: positions.endings]
    lower = [
        np.vstack([endings, known.positions(level)]).T.copy()
        for level in range(known.chips, -1, -1)[:MAX_DICE]
    ]
    for level in range(known.chips + 1, chips + 1):
        lower.insert(0, solve(positions, level, lower))
        del lower[MAX_DICE:]
        progress(kind.rows(level) / kind.rows(chips))
        yield level, lower[0][:, positions.endings :].T
