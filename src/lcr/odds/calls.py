"""The library's calls, and the choice of method."""

import os
from collections.abc import Callable
from numbers import Integral, Real
from secrets import randbits
from typing import get_args

from lcr.chances.answers import Hint, Length, Method, Odds
from lcr.errors import BadQuestion, IllegalMove, check_type
from lcr.moves import Take
from lcr.odds.exact import exact_seconds, solve
from lcr.odds.question import Question, Start, whole
from lcr.odds.simulation import MAX_SECONDS, sample_length, simulate
from lcr.round import Round
from lcr.rules import Rules

MAX_GAMES = 10**12
MAX_THREADS = 256


def odds(
    table: Start,
    rules: Rules | None = None,
    *,
    pot: int = 0,
    die: str | None = None,
    method: Method | None = None,
    games: int | None = None,
    effort: float = 2.0,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] = lambda done: None,
) -> Odds:
    """Each seat's chance of winning, and how long the round will go on.

    `table` is a number of players, the stacks clockwise from the roller's, or a `Round`, whose
    waiting wilds take from the richest. `effort` is the work allowed, in nominal seconds of one
    thread: the answer is exact if that takes half of it, and is otherwise simulated until it is
    within 0.02 percentage points or the effort is spent. Asking for `method="exact"` or a number
    of `games` overrides it. `progress` is told the share done, and may raise to stop the work.
    """
    question = Question.of(table, rules, pot, die)
    _check_effort(effort)
    check_type(BadQuestion, "seed", seed, Integral | None)
    if not callable(progress):
        raise BadQuestion("library.not_callable", name="progress", value=f"{progress!r:.60}")
    threads = min(os.cpu_count() or 1, MAX_THREADS) if threads is None else threads
    threads = whole("question.threads", threads, 1, MAX_THREADS)
    if method not in (None, *get_args(Method)):
        raise BadQuestion("question.method", method=method)
    if games is not None:
        games = whole("question.games", games, 1, MAX_GAMES)
        if method == "exact":
            raise BadQuestion("question.exact_games")

    if question.over:
        win = question.by_seat([seat == question.winner for seat in range(question.players)])
        return Odds("exact", win, 1.0 - sum(win), 0.0, 0.0, None, 0.0)
    if method == "exact" or (not method and not games and exact_seconds(question) <= effort / 2):
        return solve(question, progress)
    seed = randbits(64) if seed is None else seed
    return simulate(question, games, effort, seed, threads, progress)


def length(
    table: Start,
    rules: Rules | None = None,
    *,
    pot: int = 0,
    die: str | None = None,
    effort: float = 0.2,
    seed: int = 0,
) -> Length:
    """How many rolls a round typically has to go. The same question gives the same answer."""
    question = Question.of(table, rules, pot, die)
    _check_effort(effort)
    check_type(BadQuestion, "seed", seed, Integral)
    if question.over:
        return Length(0, 0, 0, 0.0, 0.0, 0.0, 0)
    return sample_length(question, effort, seed)


def hint(
    round: Round, *, effort: float = 1.0, seed: int | None = None, threads: int | None = None
) -> Hint:
    """Whom the waiting wild should take from, if every later one takes from the richest."""
    check_type(BadQuestion, "round", round, Round)
    if round.over or not round.wilds:
        raise IllegalMove("question.no_wild")
    _check_effort(effort)
    share = effort / len(round.targets)
    answers = {
        target: odds(round.play(Take(target))[0], effort=share, seed=seed, threads=threads)
        for target in round.targets
    }
    chances = {target: answer.win[round.seat] for target, answer in answers.items()}
    error = max(answer.error_of(answer.win[round.seat]) for answer in answers.values())
    simulated = any(answer.games for answer in answers.values())
    return Hint("simulation" if simulated else "exact", chances, error)


def warm_up() -> None:
    """Compile or load every kernel now, so that no later question waits for it."""
    for stacks in ([1, 1], [1, 255]):  # chips that fit a byte, and chips that do not
        odds(stacks, method="exact")
        odds(stacks, games=1)


def _check_effort(effort: float) -> None:
    check_type(BadQuestion, "effort", effort, Real)
    if not 0 < effort <= MAX_SECONDS:
        raise BadQuestion("question.effort", most=MAX_SECONDS, effort=effort)
