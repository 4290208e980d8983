"""The library's calls, and the choice of method."""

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
    """Each seat's chance of winning, and how long the round will go on.

    `table` is a number of players, the stacks clockwise from the roller's, or a `Round`, whose
    waiting wilds take from the richest. `effort` is the work allowed, in nominal seconds of one
    thread: the answer is exact if that takes half of it, and is otherwise simulated until it is
    within 0.01 percentage points and names the best seat, or the effort is spent.

    Four things override the effort: `method="exact"`, a number of `games`, an `error` that every
    chance must be within, and `best_play`, which is always exact. Past the limits of work they
    raise `TooMuchWork`. `progress` is told the share done, and may raise to stop the work.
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
    """How many rolls a round typically has to go. The same question gives the same answer."""
    question = Question.of(table, rules, pot, die)
    effort = _effort(effort)
    check_type(BadQuestion, "seed", seed, Integral)
    if question.over:
        return Length(0, 0, 0, 0.0, 0.0, 0.0, 0)
    return sample_length(question, effort, seed)


def hint(
    round: Round, *, effort: float = 1.0, seed: int | None = None, threads: int | None = None
) -> Hint:
    """Whom the waiting wild should take from, if the roller alone goes on choosing best.

    That is exact if its table takes half of the effort. Otherwise games are simulated into a
    smaller table, and the roller takes from the richest until they reach it.
    """
    check_type(BadQuestion, "round", round, Round)
    if round.over or not round.wilds:
        raise IllegalMove("question.no_wild")
    effort = _effort(effort)
    seed, threads = _seed_and_threads(seed, threads)
    return methods.hint_for_effort(round, effort, seed, threads)


def warm_up() -> None:
    """Compile or load every kernel now, so that no later question waits for it."""
    for stacks in ([1, 1], [1, 255]):  # chips that fit a byte, and chips that do not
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
