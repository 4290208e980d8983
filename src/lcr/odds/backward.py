"""Solves the exact odds of every position in a level, given the three levels below it.

A level holds the positions with one total of chips in play. One roll puts at most three chips in
the pot, so it leads to the same level or to one of the three below.

A level is stored as an array indexed by [column, cell]. The first columns are each seat's chance,
with seats counted from the roller. They are found by iteration: they start at zero, and each sweep
updates the columns in the order of play, which advances a whole lap. A roll leaves the level with a
probability of at least 1/6, so the error that remains after a sweep is at most five times the
largest change in that sweep.
"""

from collections.abc import Callable

import numpy as np

from lcr.game.rules import MAX_DICE
from lcr.odds.compiling import kernel
from lcr.odds.positions import Cells, Chances, Moves, Positions
from lcr.odds.question import MAX_CHIPS_IN_ALL
from lcr.odds.turn import SIDES

ERROR = 1e-9
"""The bound on the error of every exact chance."""

# The offsets of the columns that follow the seats' chances: the chance that nobody wins, and the
# mean rolls and turns to come. Tables for best play use these columns differently.
NOBODY, MEAN_ROLLS, MEAN_TURNS = range(3)

# The levels share 90% of the allowed error. The other 10% amply covers floating-point rounding.
_LEVEL_ERROR = 0.9 * ERROR / MAX_CHIPS_IN_ALL
_LENGTH_ERROR = 1e-7
_BLOCK = 512


def first_level(players: int, *, best_play: bool) -> Chances:
    """Return level 0, which has no chips in play, and so holds only the endings."""
    if best_play:
        wins = np.eye(players, players + 1)
        return np.vstack([wins, *[wins[0]] * (MAX_DICE + 1)])
    return np.eye(players + MEAN_TURNS + 1, players + 1)


def solve_level(positions: Positions, level: int, lower: list[Chances]) -> Chances:
    """Solve a level, assuming that every wild takes from the richest opponent.

    `lower` holds the solved levels below this one, nearest first.
    """
    players, dot_to_win = positions.players, positions.variant.dot_to_win
    wins, lengths = slice(players), slice(players + MEAN_ROLLS, None)
    values = _unsolved(positions, level, lower[0])
    values[players + MEAN_ROLLS, positions.endings :] = 1

    def count_turns(moves: Moves, width: int) -> Moves:
        """Add each move's turns, with those of skipped players, to the column of mean turns.

        A move encodes a seat and a cell. The length of a round is the same for every seat, so this
        also reduces the moves to their cells, in place, and returns them.
        """
        turns = values[players + MEAN_TURNS, positions.endings :]
        for found, chances in moves:
            for cells, chance in zip(found, chances, strict=True):
                movers, cells[:] = np.divmod(cells, width)
                turns[: len(cells)] += chance * (players - movers)
            turns = turns[found.shape[1] :]
        return moves

    for centers, below in enumerate(lower, 1):
        moves = positions.moves(level, centers)
        _pull(values[wins], values[wins], below[wins], moves)
        _pull(values[lengths], values[lengths], below[lengths], count_turns(moves, below.shape[1]))

    moves = positions.moves(level, 0)
    # Under dot to win, the chance that nobody wins is 1 minus the seats' chances. It collects all
    # of their errors, so each seat is solved that much more precisely.
    _settle(values[wins], moves, _LEVEL_ERROR / (players if dot_to_win else 1))
    _settle(values[lengths], count_turns(moves, values.shape[1]), _LENGTH_ERROR)
    if dot_to_win:
        values[players + NOBODY] = 1 - values[wins].sum(axis=0)
    return values


def solve_best_play(positions: Positions, level: int, lower: list[Chances]) -> Chances:
    """Like `solve_level`, but each seat's column is its chance if it alone plays wilds optimally.

    The other players take from the richest, so only the roller's own column involves a choice. The
    columns after the seats hold the roller's chance with 0, 1, 2 or 3 wilds still to play.
    """
    players = positions.players
    own, others = slice(1), slice(1, players)
    values = _unsolved(positions, level, lower[0])
    for centers, below in enumerate(lower, 1):
        _pull(values[own], values[own], below, positions.moves(level, centers, wilds_wait=True))
        _pull(values[others], values[others], below[:players], positions.moves(level, centers), 1)
    # Free the lowest level now. No later level needs it, and these arrays use most of the memory.
    del lower[MAX_DICE - 1 :]

    base, passes, takes = values[:players].copy(), positions.passes(level), positions.takes(level)
    choosing, richest = positions.moves(level, 0, wilds_wait=True), positions.moves(level, 0)

    def sweep() -> float:
        change = _pull(values[own], base[own], values, choosing)
        change = max(change, _pull(values[others], base[others], values[:players], richest, 1))
        _choose(values, values.ravel(), passes, takes)
        return change

    _choose(values, values.ravel(), passes, takes)
    _repeat(sweep, _LEVEL_ERROR)
    return values


def _unsolved(positions: Positions, level: int, below: Chances) -> Chances:
    values = np.zeros((len(below), positions.cells(level)))
    values[:, : positions.endings] = below[:, : positions.endings]
    return values


def _settle(values: Chances, moves: Moves, error: float) -> None:
    """Iterate the `moves` that stay within the level, until `values` is accurate to `error`.

    On entry, `values` holds only the contribution of the rolls that lead to lower levels.
    """
    base = values.copy()
    _repeat(lambda: _pull(values, base, values, moves), error)


def _repeat(sweep: Callable[[], float], error: float) -> None:
    while (SIDES - 1) * sweep() > error:
        pass


def _pull(target: Chances, base: Chances, source: Chances, moves: Moves, seat: int = 0) -> float:
    """Set `target` to `base` plus the expected value in `source` after one of the `moves`.

    The first column of `target` belongs to `seat`, and the others to the seats after it. Returns
    the largest increase of any value.
    """
    return _sweep(target, base, source.ravel(), source.shape[1], moves, seat, np.empty(_BLOCK))


@kernel
def _sweep(
    target: Chances,
    base: Chances,
    source: Chances,
    width: int,
    moves: Moves,
    seat: int,
    sums: Chances,
) -> float:
    index, most = np.uint32, 0.0
    endings = target.shape[1]
    for found, _ in moves:
        endings -= found.shape[1]
    for column in range(len(target)):
        shift, size = index((seat + column) * width), index(len(source))
        new, given = target[column, endings:], base[column, endings:]
        for found, chances in moves:
            for start in range(0, found.shape[1], _BLOCK):
                count = min(_BLOCK, found.shape[1] - start)
                for position in range(count):
                    sums[position] = given[position]
                for roll in range(len(chances)):
                    leads, chance = found[roll, start:], chances[roll]
                    for position in range(count):
                        at = index(leads[position] + shift)
                        # This is `at % size`, which wraps round from the last seat to the first. If
                        # `at` is below `size`, the unsigned subtraction overflows to a huge number,
                        # so `min` picks `at`.
                        sums[position] += chance * source[min(at, index(at - size))]
                for position in range(count):
                    most = max(most, sums[position] - new[position])
                    new[position] = sums[position]
                new, given = new[count:], given[count:]
    return most


@kernel
def _choose(values: Chances, flat: Chances, passes: Cells, takes: Cells) -> None:
    """Fill in the roller's chances with 0 to 3 wilds left, choosing the best target for each.

    `flat` is a one-dimensional view of `values`.
    """
    players = len(takes) + 1
    done = values[players, players + 1 :]
    for position in range(len(passes)):
        done[position] = flat[passes[position]]
    for column in range(players + 1, len(values)):
        # Values only rise from sweep to sweep, so the previous maximum does not need to be reset.
        after, best = values[column - 1], values[column, players + 1 :]
        for cells in takes:
            for position in range(len(cells)):
                best[position] = max(best[position], after[cells[position]])
