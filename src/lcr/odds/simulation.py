"""Estimates the odds by simulation.

Each game is played only until it reaches a position in the endgame table. It then counts that
position's exact chances in place of a single winner, which greatly reduces the variance.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import accumulate
from math import inf
from random import Random

import numpy as np

from lcr.chances.answers import Hint, Odds
from lcr.game.moves import Take
from lcr.game.round import Round
from lcr.odds.endgame import Endgame
from lcr.odds.lockstep import VECTOR, play_games
from lcr.odds.question import Progress, Question, unwatched
from lcr.odds.sizing import MAX_GAMES, Goal, seconds_a_game
from lcr.odds.tally import Tally, read

_BATCH_SECONDS = 0.2
_BLOCK = 4 * VECTOR  # lanes are allocated in blocks of this many
_MAX_BATCH = 500_000


def simulate(
    question: Question,
    table: Endgame,
    goal: Goal,
    seed: int,
    threads: int = 1,
    progress: Progress = unwatched,
) -> Odds:
    def play(start: int, games: int) -> Tally:
        # More lanes reduce the overhead of each loop, but more of them sit idle while the last
        # games finish. `| 1` makes the number of blocks odd, which keeps the array's rows from
        # competing for the same cache lines.
        lanes = min(games, min(9, games // (6 * _BLOCK) | 1) * _BLOCK)
        played = play_games(question, table.chips, games, lanes, batch_seed(seed, start))
        return Tally.of(played, table)

    # Play a small batch first, to estimate the cost of a game and how many games are needed.
    first = play(0, min(_BLOCK, goal.games or _BLOCK))
    seconds = seconds_a_game(question, first.turns / first.games)
    planned = goal.games or int(np.clip(goal.seconds / seconds, first.games, MAX_GAMES))
    needed = first.games * (read(question, first).error / goal.error) ** 2 if goal.error else inf
    sizes = int(min(planned, needed)) // 64, int(_BATCH_SECONDS / seconds)
    done = 0.0
    with closing(_in_order(play, _batches(first.games, planned, *sizes), threads)) as tallies:
        for total in accumulate(tallies, Tally.plus, initial=first):
            answer = read(question, total)
            done = min(1, max(done, total.games / planned, _fraction_done(answer, goal)))
            progress(done)
            if done == 1:
                break
    return answer


def simulated_hint(round: Round, table: Endgame, seconds: float, seed: int, threads: int) -> Hint:
    """Estimate the roller's chance for each target, with a separate simulation for each.

    The roller's later wilds take from the richest until a game reaches the endgame table, and are
    played optimally from there.
    """
    goal, chances, error = Goal(seconds / len(round.targets), error=1e-4), {}, 0.0
    for target in round.targets:
        question = Question.of(round.play(Take(target))[0])
        answer = simulate(question, table, goal, seed, threads)
        chances[target] = answer.win[round.seat]
        error = max(error, answer.errors[round.seat])
    return Hint("simulation", chances, error)


def batch_seed(seed: int, first_game: int) -> int:
    return Random(f"{seed} {first_game}").getrandbits(64)


def _fraction_done(answer: Odds, goal: Goal) -> float:
    """Estimate what fraction of the games needed for the goal's error have been played.

    The error shrinks with the square root of the number of games, hence the square.
    """
    nearness = goal.error / answer.error
    if goal.name_best and len(best := answer.best) > 1:
        gap = answer.win[best[0]] - answer.win[best[1]]
        nearness = min(nearness, 0.99, gap / answer.gap_error(*best[:2]))
    return nearness**2


def _batches(played: int, planned: int, least: int, most: int) -> Iterator[tuple[int, int]]:
    """Yield each batch's first game number and its size.

    Batches grow as the simulation goes on. Large ones are more efficient, but run further past the
    point where the goal is reached.
    """
    while played < planned:
        size = min(max(least, played // 8, 16 * _BLOCK), max(most, _BLOCK), _MAX_BATCH)
        yield played, min(size, planned - played)
        played += size


def _in_order(
    play: Callable[[int, int], Tally], batches: Iterator[tuple[int, int]], threads: int
) -> Generator[Tally]:
    """Play the batches on `threads` threads, and yield their results in the original order.

    The fixed order makes the answer for a given seed the same on any number of threads.
    """
    if threads == 1:
        yield from (play(*batch) for batch in batches)
        return
    with ThreadPoolExecutor(threads) as pool:
        waiting: deque[Future[Tally]] = deque()
        try:
            for batch in batches:
                waiting.append(pool.submit(play, *batch))
                if len(waiting) > threads:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)
        finally:
            pool.shutdown(cancel_futures=True)
