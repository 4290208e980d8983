"""The public functions of `lcr.odds`, which check their arguments and pick a method."""

import os
from numbers import Integral, Real
from secrets import randbits
from typing import get_args

from lcr.chances.answers import Hint, Length, Method, Odds
from lcr.errors import BadQuestion, IllegalMove, TooMuchWork, check_type
from lcr.game.round import Round
from lcr.game.rules import Rules
from lcr.odds import exact, methods
from lcr.odds.forward import solve
from lcr.odds.lengths import sample_length
from lcr.odds.question import Progress, Question, Start, unwatched, whole
from lcr.odds.sizing import MAX_GAMES, MAX_SECONDS

MAX_THREADS = 256


def odds(
    table: Start,
    rules: Rules | None = None,
    *,
    pot: int = 0,
    die: str | None = None,
    method: Method | None = None,
    games: int | None = None,
    error: float | None = None,
    best_play: bool = False,
    effort: float = 2.0,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = unwatched,
) -> Odds:
    """Return each seat's chance of winning, and how long the round will go on.

    `table` is a number of players, a list of stacks clockwise from the roller's, or a `Round`. Any
    pending wilds of a round are played on the richest opponent.

    `effort` is the work allowed, in estimated seconds on one thread. The answer is exact if that
    needs at most half of the effort. Otherwise games are simulated until the effort is spent, or
    until the error is within 0.01 percentage points and one seat is clearly the best.

    Four arguments override `effort`: `method="exact"`, a number of `games`, an `error` that every
    chance must be within, and `best_play`, which is always exact. They raise `TooMuchWork` if they
    need too much time or memory.

    `progress` is called with the fraction done, and may raise an exception to stop the work.
    """
    question = Question.of(table, rules, pot, die)
    effort = _effort(effort)
    check_type(BadQuestion, "best_play", best_play, bool)
    if not callable(progress):
        raise BadQuestion("library.not_callable", name="progress", value=f"{progress!r:.60}")
    seed, threads = _seed_and_threads(seed, threads)
    if method not in (None, *get_args(Method)):
        raise BadQuestion("question.method", method=method)
    if games is not None:
        games = whole("question.games", games, 1, MAX_GAMES)
        if method == "exact":
            raise BadQuestion("question.exact_games")
        if error is not None:
            raise BadQuestion("question.games_and_error")
        method = "simulation"
    if best_play:
        if not question.rules.wild:
            raise BadQuestion("question.best_play_needs_wild")
        if method == "simulation":
            raise BadQuestion("question.best_play_is_exact")
        if exact.exact_seconds(question) > exact.MAX_EXACT_SECONDS:
            raise TooMuchWork("question.no_best_play")
        method = "exact"
    if error is not None:
        check_type(BadQuestion, "error", error, Real)
        if not 0 < error < 1:
            raise BadQuestion("question.error", error=error)
        error = float(error)

    if question.over or method == "exact":
        if error:
            methods.check_error(error)
        if best_play:
            return exact.with_best_play(table, question, progress)
        return exact.exact(question, progress)
    if games:
        return methods.for_games(question, games, seed, threads, progress)
    if error:
        return methods.for_error(question, method, error, seed, threads, progress)
    return methods.for_effort(question, method, effort, seed, threads, progress)


def length(
    table: Start,
    rules: Rules | None = None,
    *,
    pot: int = 0,
    die: str | None = None,
    effort: float = 0.2,
    seed: int = 0,
) -> Length:
    """Estimate how many rolls a round has left, by simulating a sample of games.

    The seed is fixed by default, so the same question gives the same answer.
    """
    question = Question.of(table, rules, pot, die)
    effort = _effort(effort)
    check_type(BadQuestion, "seed", seed, Integral)
    if question.over:
        return Length(0, 0, 0, 0.0, 0.0, 0.0, 0)
    return sample_length(question, effort, seed)


def hint(
    round: Round, *, effort: float = 1.0, seed: int | None = None, threads: int | None = None
) -> Hint:
    """Return the roller's chance of winning for each possible target of the pending wild.

    The roller is assumed to play later wilds optimally, while the others take from the richest. The
    answer is exact if that needs at most half of the `effort`. Otherwise it is simulated, and the
    roller too takes from the richest until few enough chips remain for an endgame table.
    """
    check_type(BadQuestion, "round", round, Round)
    if round.over or not round.wilds:
        raise IllegalMove("question.no_wild")
    effort = _effort(effort)
    seed, threads = _seed_and_threads(seed, threads)
    return methods.hint_for_effort(round, effort, seed, threads)


def warm_up() -> None:
    """Compile every Numba kernel, or load it from the disk cache, so that no question waits."""
    # The kernels are compiled separately for 8-bit and 16-bit stacks, so use one game of each.
    for stacks in ([1, 1], [1, 255]):
        solve(Question.of(stacks), unwatched)
        odds(stacks, games=1)
    odds([1, 1], Rules(wild=True), best_play=True)


def _seed_and_threads(seed: int | None, threads: int | None) -> tuple[int, int]:
    check_type(BadQuestion, "seed", seed, Integral | None)
    threads = min(os.cpu_count() or 1, MAX_THREADS) if threads is None else threads
    threads = whole("question.threads", threads, 1, MAX_THREADS)
    return randbits(64) if seed is None else seed, threads


def _effort(effort: float) -> float:
    check_type(BadQuestion, "effort", effort, Real)
    if not 0 < effort <= MAX_SECONDS:
        raise BadQuestion("question.effort", most=MAX_SECONDS, effort=effort)
    return float(effort)
