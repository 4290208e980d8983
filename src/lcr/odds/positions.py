"""Numbers every position of a round, and works out which position each roll leads to.

A level holds the positions with one total of chips in play, and a cell is an index into a level.
The first cells are the endings: a win for each seat, and then no winner. The other cells are the
ways to share out the chips. Seats are counted from the roller, so that the same numbering works
whoever's turn it is.

Positions are sorted by the total that the other players hold, then by that total without the right
neighbour, and so on. This order has three benefits. A level lists the other players' stacks in the
same order as the start of any higher level, so all levels share one list. Positions with the same
number of dice are adjacent. And a roll leads from adjacent cells to a few runs of adjacent cells,
which makes good use of the processor's cache.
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
"""A pair of arrays for each number of dice that the roller throws, from three downwards.

The first array, indexed by [roll, position], says where each roll leads. The second holds the
probability of each roll.
"""

_LANES = 8192


def ways(players: int, chips: int) -> int:
    """Return the number of ways to share out `chips` chips among `players` players."""
    return comb(chips + players - 1, chips) if chips >= 0 else 0


@lru_cache(maxsize=256)
def ways_below(players: int, chips: int) -> Cells:
    """Return an array whose [p, c] is the number of ways for p players to hold under c chips."""
    totals = range(chips + 1)
    counts = [[ways(seats + 1, total - 1) for total in totals] for seats in range(players + 1)]
    return np.array(counts, np.uint32)


class Positions:
    """The positions and moves of one kind of game, with up to `chips` chips in play.

    Without `skipping`, a player with no chips takes an empty turn, and a move is simply a cell.
    With `skipping`, such players are passed over, so the roller has chips in every position. A move
    must then also say how far the turn has moved on. It is a flat index into an array of [seat,
    cell], where the seat is that of the player who just rolled, counted from the next roller.
    """

    def __init__(self, players: int, variant: Variant, chips: int, *, skipping: bool) -> None:
        self.players, self.variant, self.endings = players, variant, players + 1
        self._skipping, self._below = skipping, ways_below(players, chips)
        small, totals = np.min_scalar_type(chips), range(chips + 1 - skipping)
        # `_others` holds every stack but the roller's, indexed by [seat, position]. `_held` is
        # their sum in each position.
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
        """Return the range of cells in which the roller has chips, and so throws dice."""
        return slice(self.endings, self.endings + ways(self.players, level - 1))

    def moves(self, level: int, centers: int, *, wilds_wait: bool = False) -> Moves:
        """Return the moves from this level for the rolls with exactly `centers` C faces.

        With `wilds_wait`, a roll stops before its wilds are played. If w wilds are then pending,
        the move has `players + w` in place of a seat.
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
        """Return, for each position, the move that passes the turn on without moving any chips."""
        found = np.empty(self.cells(level) - self.endings, np.uint32)
        for some, stacks in self._stacks(level, 0, len(found)):
            self._find(set_out(stacks), 1, self.variant, level, found[some])
        return found

    def takes(self, level: int) -> Cells:
        """Return the cell that playing a wild leads to, indexed by [target, position].

        A target without chips leads to the ending in which nobody wins. That is worth nothing to
        the roller, so best play never prefers it.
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
        """Yield the stacks of the positions from `start` to `stop`, in chunks of [seat, lane].

        Each chunk comes with the slice that it covers, counted from `start`.
        """
        for first in range(start, stop, _LANES):
            some = slice(first, min(first + _LANES, stop))
            stacks = np.vstack([level - self._held[some], self._others[:, some]])
            yield slice(first - start, some.stop - start), stacks

    def _find(self, tables: Tables, seat: int, variant: Variant, level: int, found: Cells) -> None:
        _find_all(tables, seat, variant, self._below, self.cells(level) * self._skipping, found)


def place_of(stacks: tuple[int, ...], variant: Variant, *, skipping: bool) -> tuple[int, int]:
    """Return the seat of `stacks[0]`, counted from the roller, and the position's cell.

    With `skipping`, the roller is the first player who has chips. Otherwise it is the first player.
    """
    players, chips = len(stacks), sum(stacks)
    roller = next(seat for seat, stack in enumerate(stacks) if stack or not skipping)
    tables = set_out(np.array([stacks], np.min_scalar_type(chips)).T)
    found = np.empty(1, np.uint32)
    _find_all(tables, roller, variant, ways_below(players, chips), 0, found)
    return -roller % players, int(found[0])


@cache
def _rolls(sides: str, dice: int, centers: int) -> tuple[list[int], Chances]:
    """Return the distinct rolls of `dice` dice with exactly `centers` C faces, and their chances.

    Each roll is given as a throw, which is the number that encodes three dice in `turn.py`.
    """
    rolls = ["".join(sorted(faces[:dice])) for faces in product(sides, repeat=MAX_DICE)]
    alike = Counter(roll for roll in rolls if roll.count("C") == centers)
    return [rolls.index(roll) for roll in alike], np.array([*alike.values()]) / THROWS


@kernel
def _find_all(
    tables: Tables, seat: int, variant: Variant, below: Cells, width: int, found: Cells
) -> None:
    """Encode the position in each lane of `tables` as a move, and store it in `found`.

    `width` is the number of cells in the level. If it is zero, only the cell is stored, and players
    without chips are not skipped.
    """
    players = len(tables) - STACKS
    for lane in range(len(found)):
        roller = next_roller(tables, lane, seat, variant) if width else seat
        mover = players - roller if roller else 0
        if variant.wilds_wait and tables[WILDS, lane]:
            roller, mover = 0, players + tables[WILDS, lane]
        found[lane] = mover * width + cell_of(tables, lane, roller, variant, below)


@part
def next_roller(tables: Tables, lane: int, seat: int, variant: Variant) -> int:
    """Return the first seat from `seat` onwards that has chips, or 0 if no such seat has any.

    If the round is over, return `seat` itself.
    """
    players, roller = len(tables) - STACKS, 0
    # Scan all those seats backwards. Stopping at the first match would be slower, because the
    # processor cannot predict that branch.
    for other in range(players - 1, seat - 1, -1):
        roller = other if tables[STACKS + other, lane] else roller
    return roller if is_playing(tables, lane, variant) else seat


@part
def cell_of(tables: Tables, lane: int, roller: int, variant: Variant, below: Cells) -> int:
    """Return the cell of the position or ending in this lane, with seats counted from `roller`."""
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
