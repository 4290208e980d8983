"""Endgame tables: every position with up to so many chips in play, solved once and looked up."""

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
    """What a table is of. All questions of one kind share it."""

    players: int
    variant: Variant
    best_play: bool

    @classmethod
    def of(cls, question: Question, *, best_play: bool = False) -> "Kind":
        return cls(question.players, variant_of(question), best_play)

    def rows(self, chips: int) -> int:
        """How many rows a table has that reaches so many chips."""
        return self.players + 1 + ways(self.players + 1, chips - 1)

    def reach(self, most_bytes: float = MAX_TABLE_BYTES) -> int:
        """The most chips that a table of this size can reach."""
        return _reach(self, most_bytes)

    def seconds(self, chips: int) -> float:
        """The nominal time that a table up to so many chips takes, from its size alone."""
        return _costs(self)[chips] if chips <= self.reach() else inf

    def bytes(self, rows: int) -> int:
        return 8 * rows * (self.players + MAX_DICE + self.best_play)


@lru_cache(maxsize=1024)
def _reach(kind: Kind, most_bytes: float) -> int:
    # Where three dice can bring chips back from the pot, no level can be solved before the next.
    most = MAX_DICE - 1 if kind.variant.three_wilds_take_pot else MAX_CHIPS_IN_ALL
    return bisect(range(1, most + 1), most_bytes, key=lambda chips: kind.bytes(kind.rows(chips)))


@lru_cache(maxsize=256)
def _costs(kind: Kind) -> list[float]:
    players, faces = kind.players, len(set(kind.variant.sides) - {"C"}) or 1
    costs = [0.0]
    for level in range(1, kind.reach() + 1):
        # The positions with at least one, two and three dice, and the rolls that each die adds.
        positions = [ways(players, level - dice) for dice in range(1, MAX_DICE + 1)]
        rolls = np.diff([ways(faces, dice) for dice in range(1, MAX_DICE + 1)], prepend=0)
        # Listing the moves costs about six laps, and the lengths as much as ninety columns.
        steps = int(rolls @ positions) * (players * (max(21, 125 / level) + 6) + 90)
        a_step = 0.7e-9 if kind.bytes(positions[0]) < _PROCESSOR_CACHE else 2e-9
        costs.append(costs[-1] + 7e-4 + steps * a_step * (1.2 if kind.best_play else 1))
    return costs


class Endgame(NamedTuple):
    kind: Kind
    chips: int
    rows: Chances
    """The endings, and then each level's positions, so a smaller table is the start of a larger."""

    def positions(self, level: int) -> Chances:
        return self.rows[self.kind.rows(level - 1) : self.kind.rows(level)]


_kept: dict[Kind, Endgame] = {}  # the most recently used is last
_lock = Lock()


def endgame(kind: Kind, chips: int, progress: Progress = unwatched) -> Endgame:
    """The table up to so many chips. It is the same to the last bit, whatever was kept before."""
    with _lock:
        known = _kept.get(kind)
    if known is None:
        known = Endgame(kind, 0, first_level(kind.players, best_play=kind.best_play).T.copy())
    if known.chips < chips:
        grown = Endgame(kind, chips, np.empty((kind.rows(chips), known.rows.shape[1])))
        grown.rows[: len(known.rows)] = known.rows
        for level, positions in _levels_above(known, chips, progress):
            grown.positions(level)[:] = positions
        known = grown
    with _lock:
        _kept.pop(kind, None)
        _kept[kind] = known
        while sum(table.rows.nbytes for table in _kept.values()) > CACHE_BYTES:
            del _kept[next(iter(_kept))]
    return Endgame(kind, chips, known.rows[: kind.rows(chips)])


def solved_level(kind: Kind, chips: int, progress: Progress = unwatched) -> Chances:
    """The positions with just so many chips, even if the whole table is too large to keep."""
    if chips <= kind.reach():
        table = endgame(kind, chips, progress)
        progress(1)  # also when it was kept
        return table.positions(chips)
    levels = _levels_above(endgame(kind, 0), chips, progress)
    return next(positions for level, positions in levels if level == chips)


def look_up(question: Question, level: Chances) -> tuple[tuple[float, ...], list[float], int]:
    """The chances by the asker's seats, the columns after those, and how many seats are skipped."""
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
