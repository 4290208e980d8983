"""The choice between an exact answer and a simulation, and of the table to simulate into."""

from math import ceil, floor, log10, sqrt

from lcr.chances.answers import Hint, Method, Odds
from lcr.errors import TooMuchWork
from lcr.odds import exact
from lcr.odds.backward import ERROR
from lcr.odds.endgame import Kind, Progress, endgame
from lcr.odds.question import Question
from lcr.odds.simulation import simulate, simulated_hint
from lcr.odds.sizing import MAX_SECONDS, Goal, reach_for, seconds_to_simulate
from lcr.round import Round

GOOD_ENOUGH = 1e-4

_CLOSE_SEATS = 2e-5  # the error that telling the two best seats apart often needs
_SURELY_IN_REACH_SECONDS = 5  # as a guess, which can be out by a factor of a hundred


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
    goal = Goal(0.8 * effort, error=GOOD_ENOUGH, name_best=True)  # the rest is for its table
    return simulated(question, goal, seed, threads, progress)


def simulated(question: Question, goal: Goal, seed: int, threads: int, progress: Progress) -> Odds:
    kind, planned = Kind.of(question), goal._replace(error=_CLOSE_SEATS) if goal.name_best else goal
    # The table's few seconds are a small part of any wait, but they too can be interrupted.
    table = endgame(kind, reach_for(question, kind, planned), lambda done: progress(0))
    return simulate(question, table, goal, seed, threads, progress)


def hint_for_effort(round: Round, effort: float, seed: int, threads: int) -> Hint:
    """Half of it is for the table, since that is also what brings best play into a simulation."""
    kind = Kind.of(Question.of(round), best_play=True)
    reach = max(chips for chips in range(kind.reach() + 1) if kind.seconds(chips) <= effort / 2)
    if sum(round.chips) <= reach:
        return exact.exact_hint(round)
    return simulated_hint(round, endgame(kind, reach), effort / 2, seed, threads)


def within(question: Question, error: float, method: Method | None) -> Method:
    """The method given, or else the quicker, if the limits of work let it reach this error."""
    goal, solving = Goal(error=max(error, ERROR)), exact.exact_seconds(question)
    playing = seconds_to_simulate(question, goal, reach_for(question, Kind.of(question), goal))
    if method == "exact" or (not method and solving <= exact.MAX_SECONDS):
        least = ERROR
        method = method or ("exact" if solving <= playing else "simulation")
    else:
        least = _least_error(question) if playing > _SURELY_IN_REACH_SECONDS else ERROR
    if error < least:
        raise TooMuchWork("question.error_too_small", error=error, least=least)
    return method or "simulation"


def _least_error(question: Question) -> float:
    """What the longest simulation would reach, judged by a short one and rounded up."""
    kind, trial = Kind.of(question), Goal(0.2)
    small, large = (reach_for(question, kind, goal) for goal in (trial, Goal(MAX_SECONDS)))
    answer = simulate(question, endgame(kind, small), trial, seed=0)
    # A larger table cuts the variance at least in step with its chips.
    least = answer.error * sqrt(trial.seconds / MAX_SECONDS * max(1, small) / max(1, large))
    digits = 1 - floor(log10(least))
    return float(f"{ceil(least * 10**digits)}e{-digits}")
