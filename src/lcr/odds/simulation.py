"""The odds by playing many games, in batches that threads share."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from lcr.odds.answer import Length, Odds, margin
from lcr.odds.lockstep import THROWS_PER_WORD, play_games
from lcr.odds.question import Question, TooMuchWork
from lcr.odds.turn import lane_type, set_out, variant_of

GOOD_ENOUGH = 0.0002
MAX_SECONDS = 600
MAX_LANES = 2048
FEW_GAMES = 64
LENGTH_GAMES = 8 * MAX_LANES

# Nominal seconds of one thread. They size the work, so that no answer depends on a clock.
_TURN_SECONDS = 0.25e-9
_WILD_SECONDS_A_PLAYER = 0.1e-9
_BATCH_SECONDS = 0.02

Batch = tuple[NDArray[np.int64], NDArray[np.uint32]]
"""The wins by seat, and the rolls and the turns by lane."""


def simulate(
    question: Question,
    games: int | None,
    effort: float,
    seed: int,
    threads: int,
    progress: Callable[[float], object],
) -> Odds:
    """Play `games` games, or else until the error is small or the effort is spent."""
    seconds = _seconds_a_game(question)
    if games and games * seconds > MAX_SECONDS:
        raise TooMuchWork(
            f"{games:,} games at this table would take too long. "
            f"Ask for at most {int(float(f'{0.95 * MAX_SECONDS / seconds:.2g}')):,}."
        )
    planned = games or _affordable(effort, seconds)
    played, wins, lengths = 0, np.zeros(question.players, np.int64), np.zeros(2, np.uint64)
    # The batches, their dice and their order are the same on any number of threads.
    size = max(int(_BATCH_SECONDS / seconds), 8 * MAX_LANES // isqrt(question.players))
    sizes = [min(size, planned - start) for start in range(0, planned, size)]
    for size, (won, by_lane) in zip(sizes, _batches(question, sizes, seed, threads), strict=True):
        played += size
        wins += won
        lengths += by_lane.sum(axis=1)
        error = max(margin(count / played, played) for count in wins.tolist())
        progress(min(1, max(played / planned, 0 if games else (GOOD_ENOUGH / error) ** 2)))
        if not games and error <= GOOD_ENOUGH:
            break
    rolls, turns = (lengths / played).tolist()
    no_winner = (played - int(wins.sum())) / played
    win = question.by_seat((wins / played).tolist())
    return Odds("simulation", win, no_winner, rolls, turns, played, error)


def sample_length(question: Question, effort: float, seed: int) -> Length:
    # With one game to a lane, each lane's rolls are a game's. All wait for the longest, though.
    games = min(LENGTH_GAMES, _affordable(effort, 3 * _seconds_a_game(question)))
    _, (rolls, _) = play_batch(question, games, games, first_counter(seed, 0))
    short, median, long = np.quantile(rolls, [0.1, 0.5, 0.9], method="inverted_cdf").tolist()
    return Length(short, median, long, float(rolls.mean()), float(rolls.std()), games)


def play_batch(question: Question, games: int, lanes: int, counter: np.uint64) -> Batch:
    deal = set_out(np.array([question.stacks], lane_type(question)).T, question.pot).ravel()
    tables = np.zeros((len(deal), lanes), deal.dtype)
    words = np.empty(-(-lanes // THROWS_PER_WORD), np.uint32)
    marked = np.empty(lanes, np.uint8)
    wins, lengths = np.zeros(question.players, np.int64), np.zeros((2, lanes), np.uint32)
    variant, throws = variant_of(question), words.view(np.uint8)
    play_games(tables, deal, variant, games, counter, words, throws, marked, wins, lengths)
    return wins, lengths


def first_counter(seed: int, batch: int) -> np.uint64:
    """Where a batch's dice start in the generator's cycle."""
    return np.uint64(
        np.random.SeedSequence([abs(seed), seed < 0, batch]).generate_state(1, np.uint64)[0]
    )


def _batches(question: Question, sizes: list[int], seed: int, threads: int) -> Iterator[Batch]:
    def play(batch: int) -> Batch:
        lanes = min(MAX_LANES, 256 * (1 + sizes[batch] // 8192), sizes[batch])
        return play_batch(question, sizes[batch], lanes, first_counter(seed, batch))

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(play, range(len(sizes)))


def _seconds_a_game(question: Question) -> float:
    """What a game costs, judged by the turns of a few that are always thrown the same dice."""
    _, (_, turns) = play_batch(question, FEW_GAMES, FEW_GAMES, np.uint64(0))
    a_turn = _TURN_SECONDS + _WILD_SECONDS_A_PLAYER * question.players * question.rules.wild
    return (float(turns.mean()) + question.players) * a_turn * lane_type(question).itemsize


def _affordable(effort: float, seconds_a_game: float) -> int:
    games = int(effort / seconds_a_game)
    if games < FEW_GAMES:
        raise TooMuchWork(
            "Rounds at this table are too long to work out so quickly. "
            "Ask again with fewer chips in play, or allow more effort."
        )
    return games
