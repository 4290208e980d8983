"""How long rounds last, from a sample of games played to their ends."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from lcr.chances.answers import Bar, Length
from lcr.odds.lockstep import VECTOR, play_games
from lcr.odds.question import Question
from lcr.odds.simulation import batch_seed
from lcr.odds.sizing import seconds_a_game, turns_of_a_few

LARGEST_SAMPLE = 16_384
MAX_BARS = 16


def sample_length(question: Question, effort: float, seed: int) -> Length:
    # The games are played side by side, and a batch of them takes as long as its longest game. So
    # the cost is estimated from twice the longest game of a small sample.
    affordable = effort / seconds_a_game(question, 2 * float(turns_of_a_few(question).max()))
    games = int(np.clip(affordable, VECTOR, LARGEST_SAMPLE))
    played = play_games(question, 0, games, games, batch_seed(seed, 0))
    rolls, turns = played.rolls[:games], played.turns[:games]
    short, median, long = _quantiles(rolls, 0.1, 0.5, 0.9)
    deviations = float(rolls.std()), float(turns.std())
    return Length(short, median, long, float(rolls.mean()), *deviations, games, _histogram(rolls))


def _histogram(rolls: NDArray[np.uint32]) -> tuple[Bar, ...]:
    """Group the rounds' lengths into bars whose width is a round number, such as 5 or 20.

    The first and the last bar are widened to include the rare outliers.
    """
    low, high = _quantiles(rolls, 0.001, 0.995)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < MAX_BARS)
    counts = np.bincount(rolls.clip(low, high) // width - low // width).tolist()
    starts = [int(rolls.min()), *range((low // width + 1) * width, high + 1, width)]
    ends = [*(start - 1 for start in starts[1:]), int(rolls.max())]
    return tuple(map(Bar, starts, ends, (each / len(rolls) for each in counts)))


def _quantiles(rolls: NDArray[np.uint32], *shares: float) -> list[int]:
    return [int(each) for each in np.quantile(rolls, shares, method="inverted_cdf")]
