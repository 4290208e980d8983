"""What simulated games add up to in an endgame table, and how sure that makes the odds."""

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
    """The sums of each column, its squares and its squared gaps, by the first roller's seats."""
    rolls: int
    turns: int
    """Both before the table."""

    @classmethod
    def of(cls, played: Played, table: Endgame) -> "Tally":
        games, players = len(played.rows), table.kind.players
        by_roller = np.zeros((players, 3, table.rows.shape[1]))
        # Fetched in bulk, the rows wait for memory together instead of in turn.
        for start in range(0, games, step := _FETCHED_BYTES // table.rows[0].nbytes):
            some = slice(start, start + step)
            _add_up(table.rows.take(played.rows[some], axis=0), played.rollers[some], by_roller)
        moments, seats = by_roller.sum(axis=0), np.arange(players)
        columns = (seats - seats[:, None]) % players  # of each [roller, seat]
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
    errors[players] *= question.rules.dot_to_win  # otherwise somebody always wins
    # Surer, since a simulation looks at these many times, and stops when it likes what it sees.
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
    """Half-widths like the longer side of Wilson's interval, with the variance that was observed.

    They stay wide enough for what so few games could have missed, so they hold up for long shots.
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
