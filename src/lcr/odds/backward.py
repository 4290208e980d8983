"""The exact odds of every position in a level, from those of the three levels below.

A level is an array of [column, cell]. Its first columns are each seat's chance, counted from the
roller. They start at zero, and are swept in the order of play, so one sweep is a whole lap. Every
roll leaves the level at least one time in six, so what is still missing after a sweep is at most
five times the most that it changed.
"""

from collections.abc import Callable

import numpy as np

from lcr.game.rules import MAX_DICE
from lcr.odds.compiling import kernel
from lcr.odds.positions import Cells, Chances, Moves, Positions
from lcr.odds.question import MAX_CHIPS_IN_ALL
from lcr.odds.turn import SIDES

ERROR = 1e-9
"""What every chance is within."""

# The columns after the seats, where everyone takes from the richest.
NOBODY, MEAN_ROLLS, MEAN_TURNS = range(3)

_LEVEL_ERROR = 0.9 * ERROR / MAX_CHIPS_IN_ALL  # the rest is far more than rounding loses
_LENGTH_ERROR = 1e-7
_BLOCK = 512


def first_level(players: int, *, best_play: bool) -> Chances:
    """The level without chips: the endings alone."""
    if best_play:
        wins = np.eye(players, players + 1)
        return np.vstack([wins, *[wins[0]] * (MAX_DICE + 1)])
    return np.eye(players + MEAN_TURNS + 1, players + 1)


def solve_level(positions: Positions, level: int, lower: list[Chances]) -> Chances:
    """`lower` has the levels below, nearest first."""
    players, dot_to_win = positions.players, positions.variant.dot_to_win
    wins, lengths = slice(players), slice(players + MEAN_ROLLS, None)
    values = _unsolved(positions, level, lower[0])
    values[players + MEAN_ROLLS, positions.endings :] = 1

    def count_turns(moves: Moves, width: int) -> Moves:
        """Add the turns that the moves take. Lengths have no seat, so leave only the cells."""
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
    # What the seats lack of 1 is the chance that nobody wins, which so has all of their errors.
    _settle(values[wins], moves, _LEVEL_ERROR / (players if dot_to_win else 1))
    _settle(values[lengths], count_turns(moves, values.shape[1]), _LENGTH_ERROR)
    if dot_to_win:
        values[players + NOBODY] = 1 - values[wins].sum(axis=0)
    return values


def solve_best_play(positions: Positions, level: int, lower: list[Chances]) -> Chances:
    """The same where a seat's column is its chance if it alone chooses its targets best.

    So only the roller's own column ever chooses. The columns after the seats are the roller's
    chance with none to three wilds still to play.
    """
    players = positions.players
    own, others = slice(1), slice(1, players)
    values = _unsolved(positions, level, lower[0])
    for centers, below in enumerate(lower, 1):
        _pull(values[own], values[own], below, positions.moves(level, centers, wilds_wait=True))
        _pull(values[others], values[others], below[:players], positions.moves(level, centers), 1)
    del lower[MAX_DICE - 1 :]  # no later level needs it, and these are the largest arrays of all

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
    """Add to what comes from the levels below all that comes by these moves, within the level."""
    base = values.copy()
    _repeat(lambda: _pull(values, base, values, moves), error)


def _repeat(sweep: Callable[[], float], error: float) -> None:
    while (SIDES - 1) * sweep() > error:
        pass


def _pull(target: Chances, base: Chances, source: Chances, moves: Moves, seat: int = 0) -> float:
    """Make `target` the `base` plus what the moves lead to in `source`. Returns the most changed.

    The columns of `target` are for this seat and those after it.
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
                        # Round the table: unsigned, the difference is the smaller only if it fits.
                        sums[position] += chance * source[min(at, index(at - size))]
                for position in range(count):
                    most = max(most, sums[position] - new[position])
                    new[position] = sums[position]
                new, given = new[count:], given[count:]
    return most


@kernel
def _choose(values: Chances, flat: Chances, passes: Cells, takes: Cells) -> None:
    """Fill the columns for waiting wilds. `flat` is a view of `values`."""
    players = len(takes) + 1
    done = values[players, players + 1 :]
    for position in range(len(passes)):
        done[position] = flat[passes[position]]
    for column in range(players + 1, len(values)):
        # Values only ever rise, so the best of the last sweep can stay in the running.
        after, best = values[column - 1], values[column, players + 1 :]
        for cells in takes:
            for position in range(len(cells)):
                best[position] = max(best[position], after[cells[position]])
