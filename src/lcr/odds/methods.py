"""Chooses between an exact answer and a simulation.

A simulation stops each game early, and looks up the rest in an endgame table: a list of the exact
odds of every position with few chips left. This module also chooses how many chips that covers.
"""

from decimal import ROUND_UP, Context
from math import inf, sqrt

from lcr.chances.answers import Hint, Method, Odds
from lcr.errors import TooMuchWork
from lcr.game.round import Round
from lcr.odds import exact
from lcr.odds.backward import ERROR
from lcr.odds.endgame import Endgame, Kind, endgame
from lcr.odds.question import Progress, Question, unwatched
from lcr.odds.simulation import simulate, simulated_hint
from lcr.odds.sizing import MAX_SECONDS, Goal, check_games, reach_for, seconds_a_game

GOOD_ENOUGH = 1e-4

_CLOSE_SEATS = 2e-5  # The error that is often needed to tell the two best seats apart.
_TRIAL = Goal(0.1)


def for_effort(
    question: Question,
    method: Method | None,
    effort: float,
    seed: int,
    threads: int,
    progress: Progress,
) -> Odds:
    if not method and exact.exact_seconds(question) <= effort / 2:
        return exact.exact(question, progress, effort / 2)
    # The simulation gets 80% of the effort, and the rest is left for solving its endgame table.
    goal = Goal(0.8 * effort, error=GOOD_ENOUGH, name_best=True)
    table = _table(question, progress, goal._replace(error=_CLOSE_SEATS))
    return simulate(question, table, goal, seed, threads, progress)


def for_games(question: Question, games: int, seed: int, threads: int, progress: Progress) -> Odds:
    check_games(question, games)
    goal = Goal(games=games)
    return simulate(question, _table(question, progress, goal), goal, seed, threads, progress)


def for_error(
    question: Question,
    method: Method | None,
    error: float,
    seed: int,
    threads: int,
    progress: Progress,
) -> Odds:
    """Return odds that are within `error`, or raise `TooMuchWork` if that takes too long.

    This simulates if `method` is given, and otherwise uses whichever method should be faster.
    """
    solving = inf if method else exact.exact_seconds(question)
    playing, sought = _TRIAL.seconds, max(error, ERROR)
    if solving > playing:
        # Estimate the time from a short trial. The real run uses an endgame table at least as
        # large, which cannot increase the variance, so the estimate errs on the high side.
        table = _table(question, unwatched, _TRIAL)
        trial = simulate(question, table, _TRIAL._replace(error=sought), seed=0)
        spent = (trial.games or 0) * seconds_a_game(question, trial.turns)
        playing = spent * (trial.error / sought) ** 2
    if solving <= min(playing, exact.MAX_EXACT_SECONDS):
        check_error(error)
        return exact.exact(question, progress)
    check_error(error, _rounded_up(sought * sqrt(playing / MAX_SECONDS)))
    goal = Goal(error=error)
    return simulate(
        question, _table(question, progress, goal, _TRIAL), goal, seed, threads, progress
    )


def check_error(error: float, least: float = ERROR) -> None:
    if error < least:
        raise TooMuchWork("question.error_too_small", error=error, least=least)


def hint_for_effort(round: Round, effort: float, seed: int, threads: int) -> Hint:
    """Return a hint, spending up to half of the effort on the endgame table.

    The table gets so much because a simulated roller plays optimally only within the table.
    """
    kind = Kind.of(Question.of(round), best_play=True)
    reach = max(chips for chips in range(kind.reach() + 1) if kind.seconds(chips) <= effort / 2)
    return hint_from_table(round, kind, reach, effort / 2, seed, threads)


def hint_from_table(
    round: Round, kind: Kind, reach: int, seconds: float, seed: int, threads: int
) -> Hint:
    """Return an exact hint if at most `reach` chips are in play, or else simulate for `seconds`."""
    if sum(round.chips) <= reach:
        return exact.exact_hint(round)
    return simulated_hint(round, endgame(kind, reach), seconds, seed, threads)


def _table(question: Question, progress: Progress, *goals: Goal) -> Endgame:
    """Return an endgame table that is large enough for each of these goals.

    While it is being solved, `progress` is called with 0, so that the caller can still interrupt.
    """
    kind = Kind.of(question)
    reach = max(reach_for(question, kind, goal) for goal in goals)
    return endgame(kind, reach, lambda done: progress(0))


def _rounded_up(number: float) -> float:
    """Round a number up to two significant digits."""
    return float(Context(prec=2, rounding=ROUND_UP).create_decimal(number))
