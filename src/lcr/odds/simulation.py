"""The odds by playing many games into an endgame table, each counting the chances it reached."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import accumulate
from math import inf, log
from operator import add
from random import Random
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lcr.chances.answers import Z95, Hint, Odds
from lcr.errors import TooMuchWork
from lcr.moves import Take
from lcr.odds.backward import ERROR, NOBODY, ROLLS, TURNS
from lcr.odds.compiling import kernel
from lcr.odds.endgame import Endgame, Kind, Progress
from lcr.odds.lockstep import VECTOR, lane_type, play_games
from lcr.odds.positions import Chances
from lcr.odds.question import Question
from lcr.odds.turn import SIDES
from lcr.round import Round
from lcr.rules import MAX_DICE

MAX_SECONDS = 600
MAX_GAMES = 10**12

# Nominal seconds of one thread. They size the work, so that no answer depends on a clock.
_TURN_SECONDS = 0.25e-9
_WILD_SECONDS_A_SEAT = 0.035e-9
_LOOK_UP_SECONDS_A_SEAT = 2.5e-9
_BATCH_SECONDS = 0.2

_BLOCK = 4 * VECTOR  # of lanes
_MAX_BATCH = 500_000
_FETCHED_BYTES = 400_000
_Z99 = NormalDist().inv_cdf(0.995)


class Goal(NamedTuple):
    """A simulation stops at whichever of these it reaches first."""

    seconds: float = inf
    games: int | None = None
    error: float = 0
    name_best: bool = False
    """Go on past the error until one seat is clearly the best."""


class _Tally(NamedTuple):
    games: int
    moments: Chances
    """The sums of each column, its squares and its squared gaps, by the first roller's seats."""
    rolls: int
    turns: int
    """Those played before the table."""


def simulate(
    question: Question,
    table: Endgame,
    goal: Goal,
    seed: int,
    threads: int = 1,
    progress: Progress = lambda done: None,
) -> Odds:
    def play(start: int, games: int) -> _Tally:
        return _play(question, table, games, batch_seed(seed, start))

    # The first few games show what one costs.
    first = play(0, min(_BLOCK, goal.games or _BLOCK))
    seconds = seconds_a_game(question, first.turns / first.games)
    planned = goal.games or int(np.clip(goal.seconds / seconds, first.games, MAX_GAMES))
    needed = first.games * (_read(question, first).error / goal.error) ** 2 if goal.error else inf
    sizes = int(min(planned, needed)) // 64, int(_BATCH_SECONDS / seconds)
    done = 0.0
    with closing(_in_order(play, _batches(first.games, planned, *sizes), threads)) as tallies:
        for total in accumulate(tallies, lambda *both: _Tally(*map(add, *both)), initial=first):
            answer = _read(question, total)
            done = min(1, max(done, total.games / planned, _nearness(answer, goal)))
            progress(done)
            if done == 1:
                break
    return answer


def simulated_hint(round: Round, table: Endgame, seconds: float, seed: int, threads: int) -> Hint:
    """The roller takes from the richest until a game enters the table, and chooses best there."""
    goal, chances, error = Goal(seconds / len(round.targets), error=1e-4), {}, 0.0
    for target in round.targets:
        question = Question.of(round.play(Take(target))[0])
        answer = simulate(question, table, goal, seed, threads)
        chances[target] = answer.win[round.seat]
        error = max(error, answer.errors[round.seat])
    return Hint("simulation", chances, error)


def check_games(question: Question, games: int) -> None:
    """Refuse too many before any table is solved, judging by a few with the same dice each time."""
    turns = play_games(question, 0, VECTOR, VECTOR, 0).turns
    if games > (most := MAX_SECONDS / seconds_a_game(question, float(turns.mean()))):
        raise TooMuchWork(
            "question.too_many_games", games=games, most=int(float(f"{0.95 * most:.2g}"))
        )


def seconds_a_game(question: Question, turns: float | None = None) -> float:
    """The nominal cost of a game of so many turns, or else of a rough guess at them."""
    players = question.players
    if turns is None:
        laps = log(question.chips) / 2 + max(question.stacks) / MAX_DICE
        turns = players * laps * SIDES / question.die.count("C")
    a_turn = _TURN_SECONDS + _WILD_SECONDS_A_SEAT * (players + 8) * question.rules.wild
    playing = (turns + players) * a_turn * lane_type(question).itemsize
    return playing + players * _LOOK_UP_SECONDS_A_SEAT


def seconds_to_simulate(question: Question, goal: Goal, reach: int) -> float:
    """A guess at the time to this goal, with a table that reaches so many chips."""
    cut = reach**2.5 / 6 if question.rules.wild else reach**2  # as measured, from the deal
    variance = 1 / question.players / max(1, cut)
    games = goal.games or (Z95**2 * variance / goal.error**2 if goal.error else inf)
    return min(goal.seconds, games * seconds_a_game(question))


def reach_for(question: Question, kind: Kind, goal: Goal) -> int:
    """How many chips a table should reach: more while that saves time, or costs a fifth of it."""
    most = min(kind.reach(), sum(question.stacks) - 1)
    for reach in range(most):
        before, after = (seconds_to_simulate(question, goal, each) for each in (reach, reach + 1))
        if kind.seconds(reach + 1) > max(after / 4, kind.seconds(reach) + before - after):
            return reach
    return most


def batch_seed(seed: int, first_game: int) -> int:
    return Random(f"{seed} {first_game}").getrandbits(64)


def _nearness(answer: Odds, goal: Goal) -> float:
    """About what share of the games that the goal needs have been played."""
    nearness = goal.error / answer.error
    if goal.name_best and len(best := answer.best) > 1:
        gap = answer.win[best[0]] - answer.win[best[1]]
        nearness = min(nearness, 0.99, gap / answer.gap_error(*best[:2]))
    return nearness**2


def _batches(played: int, planned: int, least: int, most: int) -> Iterator[tuple[int, int]]:
    """The first game and the size of each. Large ones are faster, but overshoot the goal more."""
    while played < planned:
        size = min(max(least, played // 8, 16 * _BLOCK), max(most, _BLOCK), _MAX_BATCH)
        yield played, min(size, planned - played)
        played += size


def _in_order(
    play: Callable[[int, int], _Tally], batches: Iterator[tuple[int, int]], threads: int
) -> Generator[_Tally]:
    """The batches, their dice and their order are the same on any number of threads."""
    if threads == 1:
        yield from (play(*batch) for batch in batches)
        return
    with ThreadPoolExecutor(threads) as pool:
        waiting: deque[Future[_Tally]] = deque()
        try:
            for batch in batches:
                waiting.append(pool.submit(play, *batch))
                if len(waiting) > threads:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)
        finally:
            pool.shutdown(cancel_futures=True)


def _play(question: Question, table: Endgame, games: int, seed: int) -> _Tally:
    # More lanes spread each loop's overhead, but idle while the last games end. An odd number of
    # blocks keeps the rows from competing for the same cache lines.
    blocks = min(9, games // (6 * _BLOCK) | 1)
    played = play_games(question, table.chips, games, min(games, blocks * _BLOCK), seed)
    players, seats = question.players, np.arange(question.players)
    by_roller = np.zeros((players, 3, table.rows.shape[1]))
    # Fetched in bulk, the rows wait for memory together instead of in turn.
    for start in range(0, games, step := _FETCHED_BYTES // table.rows[0].nbytes):
        some = slice(start, start + step)
        _add_up(table.rows.take(played.rows[some], axis=0), played.rollers[some], by_roller)
    moments = by_roller.sum(axis=0)
    columns = (seats - seats[:, None]) % players  # of each [roller, seat]
    moments[:, :players] = by_roller[seats[:, None], :, columns].sum(axis=0).T
    skipped = int(played.rollers.sum())
    return _Tally(games, moments, int(played.rolls.sum()), int(played.turns.sum()) + skipped)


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


def _read(question: Question, tally: _Tally) -> Odds:
    players, games = question.players, tally.games
    means, squares, squared_gaps = tally.moments / games
    chances = means[: players + 1]
    gaps = chances[:players] - np.roll(chances[:players], -1)
    errors = _margins(chances, squares[: players + 1], games, Z95) + ERROR
    errors[players] *= question.rules.dot_to_win  # otherwise somebody always wins
    # Surer, since a simulation looks at these many times, and stops when it likes what it sees.
    gap_errors = _margins(gaps, squared_gaps[:players], games, _Z99) + 2 * ERROR
    nobody, rolls, turns = means[[players + NOBODY, players + ROLLS, players + TURNS]].tolist()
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
