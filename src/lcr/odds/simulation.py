"""The odds by playing many games: how many, in which batches, and what they show."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import numpy as np

from lcr.chances.answers import Length, Odds, margin
from lcr.errors import TooMuchWork
from lcr.odds.lockstep import VECTOR, Tally, play_games
from lcr.odds.question import Question
from lcr.odds.turn import lane_type

GOOD_ENOUGH = 0.0002
MAX_SECONDS = 600

# Nominal seconds of one thread. They size the work, so that no answer depends on a clock.
_TURN_SECONDS = 0.3e-9
_WILD_SECONDS_A_SEAT = 0.07e-9
_BATCH_SECONDS = 0.02

_FEW_GAMES = VECTOR
_OVERHEAD_GAMES = 6 * _FEW_GAMES  # the cost of sizing up a question, and of idle lanes
_MIN_BATCH = 1024
_LENGTH_GAMES = 16_384


def simulate(
    question: Question,
    games: int | None,
    effort: float,
    seed: int,
    threads: int,
    progress: Callable[[float], object],
) -> Odds:
    """Play `games` games, or else until the error is small enough or the effort is spent."""
    seconds = _seconds_a_game(question)
    if games and games * seconds > MAX_SECONDS:
        most = float(f"{0.95 * MAX_SECONDS / seconds:.2g}")
        raise TooMuchWork("question.too_many_games", games=games, most=int(most))
    planned = games or _affordable(effort, seconds)
    size = max(_MIN_BATCH, int(_BATCH_SECONDS / seconds))
    wins, played, rolls, turns = np.zeros(question.players, np.int64), 0, 0, 0
    with closing(_batches(question, planned, size, seed, threads)) as batches:
        for tally in batches:
            played = min(planned, played + size)
            wins += tally.wins
            rolls += int(tally.rolls.sum())
            turns += int(tally.turns.sum())
            error = max(margin(count / played, played) for count in wins.tolist())
            done = max(played / planned, 0 if games else (GOOD_ENOUGH / error) ** 2)
            progress(min(1, done))
            if done >= 1:
                break
    win, no_winner = question.by_seat((wins / played).tolist()), 1 - int(wins.sum()) / played
    return Odds("simulation", win, no_winner, rolls / played, turns / played, played, error)


def sample_length(question: Question, effort: float, seed: int) -> Length:
    # With one game to a lane, a lane's rolls are a game's. All wait for the longest, though.
    games = min(_LENGTH_GAMES, _affordable(effort, _seconds_a_game(question)) // 3)
    tally = play_games(question, games, games, _batch_seed(seed, 0))
    rolls, turns = tally.rolls[:games], tally.turns[:games]
    short, median, long = np.quantile(rolls, [0.1, 0.5, 0.9], method="inverted_cdf").tolist()
    deviations = float(rolls.std()), float(turns.std())
    return Length(short, median, long, float(rolls.mean()), *deviations, games)


def _batches(
    question: Question, games: int, size: int, seed: int, threads: int
) -> Generator[Tally]:
    """The batches, their dice and their order are the same on any number of threads."""

    def play(start: int) -> Tally:
        batch = min(size, games - start)
        # More lanes spread each loop's overhead, but idle while the last games end. An odd
        # number of these blocks keeps the rows from competing for the same cache lines.
        blocks = min(9, batch // 8192 | 1)
        lanes = min(batch, blocks * 4 * VECTOR)
        return play_games(question, batch, lanes, _batch_seed(seed, start))

    with ThreadPoolExecutor(threads) as pool:
        try:
            yield from pool.map(play, range(0, games, size))
        finally:
            pool.shutdown(cancel_futures=True)


def _batch_seed(seed: int, first_game: int) -> int:
    return Random(f"{seed} {first_game}").getrandbits(64)


def _seconds_a_game(question: Question) -> float:
    """What a game costs, judged by the turns of a few that are always thrown the same dice."""
    turns = float(play_games(question, _FEW_GAMES, _FEW_GAMES, 0).turns.mean())
    a_turn = _TURN_SECONDS + _WILD_SECONDS_A_SEAT * question.players * question.rules.wild
    return (turns + question.players) * a_turn * lane_type(question).itemsize


def _affordable(effort: float, seconds_a_game: float) -> int:
    games = int(effort / seconds_a_game) - _OVERHEAD_GAMES
    if games < _FEW_GAMES:
        raise TooMuchWork("question.rounds_too_long")
    return games
