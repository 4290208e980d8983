"""Every position of a round, numbered, and where each roll leads from it.

A level is the positions with one number of chips in play. Its first cells are the endings: a win
for each seat, and then no winner. The others are the ways to share out the chips. Seats are
counted from the roller, so that one numbering serves whoever's turn it is.

Cells are ordered by what all but the roller hold, then without the right neighbour too, and so on.
So a level's positions are the first of any higher level's, with a poorer roller. Those with the
same number of dice are together, and a roll takes neighbouring cells to a few runs of neighbouring
cells, which is kind to the processor's cache.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from math import comb

import numpy as np
from numpy.typing import NDArray

from lcr.game.rules import MAX_DICE, dice_for, left_of
from lcr.odds.compiling import kernel, part
from lcr.odds.turn import (
    STACKS,
    THROWS,
    WILDS,
    Tables,
    Variant,
    is_playing,
    is_winner,
    play_turn,
    set_out,
)

Cells = NDArray[np.uint32]
Chances = NDArray[np.float64]
Moves = tuple[tuple[Cells, Chances], ...]
"""From three dice down: where each [roll, position] leads, and the chances of the rolls."""

_LANES = 8192


def ways(players: int, chips: int) -> int:
    """In how many ways so many players can hold so many chips."""
    return comb(chips + players - 1, chips) if chips >= 0 else 0


@lru_cache(maxsize=256)
def ways_below(players: int, chips: int) -> Cells:
    """In how many ways [so many players] can hold fewer than [so many chips]."""
    totals = range(chips + 1)
    counts = [[ways(seats + 1, total - 1) for total in totals] for seats in range(players + 1)]
    return np.array(counts, np.uint32)


class Positions:
    """The levels of one kind of table, up to so many chips.

    With `skipping`, a turn passes over players who have no chips, so the only positions are those
    in which the roller has some. A move then says who is next as well as the cell: it is an index
    into an array of [seat, cell], at the seat that has just rolled.
    """

    def __init__(self, players: int, variant: Variant, chips: int, *, skipping: bool) -> None:
        self.players, self.variant, self.endings = players, variant, players + 1
        self._skipping, self._below = skipping, ways_below(players, chips)
        small, totals = np.min_scalar_type(chips), range(chips + 1 - skipping)
        # The stacks of all but the roller as [seat, position], and their sums.
        self._others, self._held = np.zeros((0, 1), small), np.zeros(1, small)
        for seats in range(1, players):
            counts = [ways(seats, total) for total in totals]
            earlier = np.hstack([self._others[:, :count] for count in counts])
            held = np.repeat(np.array(totals, small), counts)
            last = held - np.hstack([self._held[:count] for count in counts])
            self._others, self._held = np.vstack([earlier, last]), held

    def cells(self, level: int) -> int:
        return self.endings + ways(self.players, level - self._skipping)

    def with_dice(self, level: int) -> slice:
        """The cells in which the roller has chips."""
        return slice(self.endings, self.endings + ways(self.players, level - 1))

    def moves(self, level: int, centers: int, *, wilds_wait: bool = False) -> Moves:
        """Where the rolls lead that put so many chips in the pot.

        While w wilds wait the turn is not over, and the seat of the move is `players + w`.
        """
        variant = self.variant._replace(wilds_wait=int(wilds_wait))
        moves, start = [], 0
        for stack in range(MAX_DICE, self._skipping - 1, -1):
            stop = ways(self.players, level - stack)
            throws, chances = _rolls(variant.sides, dice_for(stack), centers)
            found = np.empty((len(throws), stop - start), np.uint32)
            for some, stacks in self._stacks(level, start, stop) if throws else ():
                before = set_out(stacks)
                for roll, throw in enumerate(throws):
                    tables = before.copy()
                    play_turn(tables, 0, np.full(tables.shape[1], throw, np.uint8), variant)
                    self._find(tables, 1, variant, level - centers, found[roll, some])
            moves.append((found, chances))
            start = stop
        return tuple(moves)

    def passes(self, level: int) -> Cells:
        """The move that ends the turn in each position, with nothing more played."""
        found = np.empty(self.cells(level) - self.endings, np.uint32)
        for some, stacks in self._stacks(level, 0, len(found)):
            self._find(set_out(stacks), 1, self.variant, level, found[some])
        return found

    def takes(self, level: int) -> Cells:
        """The cell that a wild leads to from each [target, position].

        A player without chips is no target: that leads to the ending that nobody wins.
        """
        nobody, positions = self.players, self.cells(level) - self.endings
        takes = np.full((self.players - 1, positions), nobody, np.uint32)
        takes[:, 0] = self.endings  # the roller holds every chip, so a wild does nothing
        for some, stacks in self._stacks(level, 0, positions):
            for target, cells in enumerate(takes[:, some], 1):
                after = np.ascontiguousarray(stacks[:, has_chips := stacks[target] > 0])
                after[0] += 1
                after[target] -= 1
                found = np.empty(after.shape[1], np.uint32)
                self._find(set_out(after), 0, self.variant, level, found)
                cells[has_chips] = found
        return takes

    def _stacks(self, level: int, start: int, stop: int) -> Iterator[tuple[slice, Tables]]:
        """These positions as [seat, lane], a few at a time, and which of them those are."""
        for first in range(start, stop, _LANES):
            some = slice(first, min(first + _LANES, stop))
            stacks = np.vstack([level - self._held[some], self._others[:, some]])
            yield slice(first - start, some.stop - start), stacks

    def _find(self, tables: Tables, seat: int, variant: Variant, level: int, found: Cells) -> None:
        _find_all(tables, seat, variant, self._below, self.cells(level) * self._skipping, found)


def place_of(stacks: tuple[int, ...], variant: Variant, *, skipping: bool) -> tuple[int, int]:
    """Where the first of these players sits, counted from the roller, and the position's cell."""
    players, chips = len(stacks), sum(stacks)
    roller = next(seat for seat, stack in enumerate(stacks) if stack or not skipping)
    tables = set_out(np.array([stacks], np.min_scalar_type(chips)).T)
    found = np.empty(1, np.uint32)
    _find_all(tables, roller, variant, ways_below(players, chips), 0, found)
    return -roller % players, int(found[0])


@cache
def _rolls(sides: str, dice: int, centers: int) -> tuple[list[int], Chances]:
    """A throw for each different roll that has so many C faces, and the chance of each."""
    rolls = ["".join(sorted(faces[:dice])) for faces in product(sides, repeat=MAX_DICE)]
    alike = Counter(roll for roll in rolls if roll.count("C") == centers)
    return [rolls.index(roll) for roll in alike], np.array([*alike.values()]) / THROWS


@kernel
def _find_all(
    tables: Tables, seat: int, variant: Variant, below: Cells, width: int, found: Cells
) -> None:
    """Each table as a move into an array of this width, or with a width of zero as a cell alone."""
    players = len(tables) - STACKS
    for lane in range(len(found)):
        roller = next_roller(tables, lane, seat, variant) if width else seat
        mover = players - roller if roller else 0
        if variant.wilds_wait and tables[WILDS, lane]:
            roller, mover = 0, players + tables[WILDS, lane]
        found[lane] = mover * width + cell_of(tables, lane, roller, variant, below)


@part
def next_roller(tables: Tables, lane: int, seat: int, variant: Variant) -> int:
    """The first with chips from this seat on, unless the round is over."""
    players, roller = len(tables) - STACKS, 0
    # Backwards through every seat, since stopping early is a branch that nobody can predict.
    for other in range(players - 1, seat - 1, -1):
        roller = other if tables[STACKS + other, lane] else roller
    return roller if is_playing(tables, lane, variant) else seat


@part
def cell_of(tables: Tables, lane: int, roller: int, variant: Variant, below: Cells) -> int:
    players, seat = len(tables) - STACKS, roller
    if is_playing(tables, lane, variant):
        cell, held = players + 1, 0
        for seats in range(1, players):
            seat = left_of(seat, players)
            held += tables[np.uint32(STACKS + seat), lane]
            cell += below[seats, np.uint32(held)]
    else:
        cell = 0
        while cell < players and not is_winner(tables, lane, STACKS + seat):
            cell, seat = cell + 1, left_of(seat, players)
    return cell
