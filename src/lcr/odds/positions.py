"""Every position of a round, numbered, and where each roll leads from it.

A level is the positions with one number of chips in play. Its first cells are the endings: a win
for each seat, and then no winner. The others are the ways to share out the chips. Seats are
counted from the roller, so that one numbering serves whoever's turn it is.
"""

from collections import Counter
from functools import cache
from itertools import product
from math import comb

import numpy as np
from numpy.typing import NDArray

from lcr.odds.compiling import kernel
from lcr.odds.question import Question
from lcr.odds.turn import (
    STACKS,
    THROWS,
    Tables,
    Variant,
    is_playing,
    is_winner,
    lane_type,
    play_turn,
    set_out,
    sides_of,
    variant_of,
)
from lcr.rules import MAX_DICE, dice_for, left_of

Cells = NDArray[np.uint32]
Chances = NDArray[np.float64]
Moves = tuple[tuple[Cells, Chances], ...]
"""For three dice down to none: the cell that each [roll, position] leads to, and their chances."""

_LANES = 8192


def ways(players: int, chips: int) -> int:
    """In how many ways so many players can hold so many chips."""
    return comb(chips + players - 1, chips) if chips >= 0 else 0


class Positions:
    """Ordered by what all but the roller hold, then without the right neighbour too, and so on.

    So a level's positions are the first of any higher level's, with a poorer roller. Those with
    the same number of dice are together, and a roll takes neighbouring cells to a few runs of
    neighbouring cells, which is kind to the processor's cache.
    """

    def __init__(self, question: Question) -> None:
        self.players = question.players
        self.endings = self.players + 1
        self._sides, self._variant = sides_of(question), variant_of(question)
        small, totals = lane_type(question), range(question.chips + 1)
        # In how many ways [so many players] can hold fewer than [so many chips].
        self._fewer = np.array(
            [[ways(seats + 1, total - 1) for total in totals] for seats in range(self.players)],
            np.uint32,
        )
        # The stacks of all but the roller as [seat, position], and their sums.
        self._others, self._held = np.zeros((0, 1), small), np.zeros(1, small)
        for seats in range(1, self.players):
            counts = [ways(seats, total) for total in totals]
            earlier = np.hstack([self._others[:, :count] for count in counts])
            held = np.repeat(np.array(totals, small), counts)
            last = held - np.hstack([self._held[:count] for count in counts])
            self._others, self._held = np.vstack([earlier, last]), held

    def cells(self, level: int) -> int:
        return self.endings + ways(self.players, level)

    def with_dice(self, level: int) -> slice:
        """The cells in which the roller has chips."""
        return slice(self.endings, self.cells(level - 1))

    def cell_of(self, stacks: tuple[int, ...]) -> int:
        tables = set_out(np.array([stacks], self._held.dtype).T)
        cell = np.empty(1, np.uint32)
        _find_cells(tables, 0, self._variant, self._fewer, cell)
        return int(cell[0])

    def moves(self, level: int, centers: int) -> Moves:
        """Where the rolls lead that put so many chips in the pot."""
        moves, start = [], 0
        for stack in range(MAX_DICE, -1, -1):
            stop = ways(self.players, level - stack)
            throws, chances = _rolls(self._sides, dice_for(stack), centers)
            moves.append((self._play(level, start, stop, throws), chances))
            start = stop
        return tuple(moves)

    def _play(self, level: int, start: int, stop: int, throws: list[int]) -> Cells:
        cells = np.empty((len(throws), stop - start), np.uint32)
        for first in range(start, stop, _LANES) if throws else ():
            some = slice(first, min(first + _LANES, stop))
            before = set_out(np.vstack([level - self._held[some], self._others[:, some]]))
            for throw, found in zip(throws, cells[:, first - start :][:, :_LANES], strict=True):
                tables = before.copy()
                play_turn(tables, 0, np.full(len(found), throw, np.uint8), self._variant)
                _find_cells(tables, left_of(0, self.players), self._variant, self._fewer, found)
        return cells


@cache
def _rolls(sides: str, dice: int, centers: int) -> tuple[list[int], Chances]:
    """A throw for each different roll that has so many C faces, and the chance of each."""
    rolls = ["".join(sorted(faces[:dice])) for faces in product(sides, repeat=MAX_DICE)]
    alike = Counter(roll for roll in rolls if roll.count("C") == centers)
    return [rolls.index(roll) for roll in alike], np.array([*alike.values()]) / THROWS


@kernel
def _find_cells(tables: Tables, roller: int, variant: Variant, fewer: Cells, cells: Cells) -> None:
    players = len(tables) - STACKS
    for lane in range(len(cells)):
        seat = roller
        if is_playing(tables, lane, variant):
            cell, held = players + 1, 0
            for seats in range(1, players):
                seat = left_of(seat, players)
                held += tables[STACKS + seat, lane]
                cell += fewer[seats, held]
        else:
            cell = 0
            while cell < players and not is_winner(tables, lane, STACKS + seat):
                cell, seat = cell + 1, left_of(seat, players)
        cells[lane] = cell
