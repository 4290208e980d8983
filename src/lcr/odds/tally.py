"""Adds up the results of simulated games, and turns the sums into odds with margins of error."""

from operator import add
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lcr.chances.answers import Z95, Odds
from lcr.odds.backward import ERROR, MEAN_ROLLS, MEAN_TURNS, NOBODY
from lcr.odds.compiling import kernel
from lcr.odds.endgame import Endgame
from lcr.odds.lockstep import Played
from lcr.odds.positions import Chances
from lcr.odds.question import Question

_FETCHED_BYTES = 400_000
_Z99 = NormalDist().inv_cdf(0.995)


class Tally(NamedTuple):
    games: int
    moments: Chances
    """Three rows of sums over the games, with seats counted from the first roller.

    They are the sums of the endgame table's columns, of their squares, and of the squared
    differences between each seat's chance and the next seat's.
    """
    rolls: int
    turns: int
    """`rolls` and `turns` count what was simulated before the games reached the endgame table."""

    @classmethod
    def of(cls, played: Played, table: Endgame) -> "Tally":
        games, players = len(played.rows), table.kind.players
        by_roller = np.zeros((players, 3, table.rows.shape[1]))
        # Copy the table's rows in chunks before adding them up. The processor can then overlap the
        # cache misses, instead of waiting for each in turn.
        for start in range(0, games, step := _FETCHED_BYTES // table.rows[0].nbytes):
            some = slice(start, start + step)
            _add_up(table.rows.take(played.rows[some], axis=0), played.rollers[some], by_roller)
        moments, seats = by_roller.sum(axis=0), np.arange(players)
        # The column that holds each seat's chance, indexed by [roller, seat].
        columns = (seats - seats[:, None]) % players
        moments[:, :players] = by_roller[seats[:, None], :, columns].sum(axis=0).T
        skipped = int(played.rollers.sum())
        return cls(games, moments, int(played.rolls.sum()), int(played.turns.sum()) + skipped)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, self, other))


def read(question: Question, tally: Tally) -> Odds:
    players, games = question.players, tally.games
    means, squares, squared_gaps = tally.moments / games
    chances = means[: players + 1]
    gaps = chances[:players] - np.roll(chances[:players], -1)
    errors = _margins(chances, squares[: players + 1], games, Z95) + ERROR
    # Without dot to win somebody always wins, so the chance of no winner is exactly zero.
    errors[players] *= question.rules.dot_to_win
    # The gaps use 99% confidence. A simulation checks them after every batch and stops once one
    # seat leads, and such repeated checks make a false lead more likely.
    gap_errors = _margins(gaps, squared_gaps[:players], games, _Z99) + 2 * ERROR
    nobody, rolls, turns = means[
        [players + NOBODY, players + MEAN_ROLLS, players + MEAN_TURNS]
    ].tolist()
    return Odds(
        "simulation",
        question.by_seat(chances[:players].tolist()),
        nobody,
        rolls + tally.rolls / games,
        turns + tally.turns / games,
        games,
        float(errors.max()),
        (*question.by_seat(errors[:players].tolist()), float(errors[players])),
        question.by_seat(gap_errors.tolist()),
    )


def _margins(means: Chances, squares: Chances, games: int, deviations: float) -> Chances:
    """Return margins of error for these means, at `deviations` standard deviations.

    The formula is the longer side of Wilson's score interval, with the observed variance. Unlike
    the usual normal interval, it does not shrink to zero when a rare outcome has not been seen, so
    it is also valid for tiny chances and small samples.
    """
    weight, variances = deviations**2 / games, (squares - means**2).clip(0)
    half_widths: Chances = np.sqrt(weight * variances + weight**2 / 4)
    return (half_widths + weight * abs(abs(means) - 0.5)).clip(max=1)


@kernel
def _add_up(rows: Chances, rollers: NDArray[np.uint8], moments: Chances) -> None:
    players = len(moments)
    for game in range(len(rows)):
        row, totals = rows[game], moments[rollers[game]]
        for column in range(len(row)):
            totals[0, column] += row[column]
            totals[1, column] += row[column] ** 2
        for seat in range(players - 1):
            totals[2, seat] += (row[seat] - row[seat + 1]) ** 2
        totals[2, players - 1] += (row[players - 1] - row[0]) ** 2
