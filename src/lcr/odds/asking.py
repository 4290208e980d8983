"""The library's calls, and the choice of method."""

import os
from collections.abc import Callable
from secrets import randbits
from typing import get_args

from lcr.errors import IllegalMove
from lcr.moves import Take
from lcr.odds.answer import Hint, Length, Method, Odds
from lcr.odds.exact import exact_seconds, solve
from lcr.odds.question import BadQuestion, Table, ask, whole
from lcr.odds.simulation import MAX_SECONDS, sample_length, simulate
from lcr.round import Round
from lcr.rules import Rules

MAX_GAMES = 10**12
MAX_THREADS = 256


def odds(
    table: Table,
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
    question = ask(table, rules, pot, die)
    _check_effort(effort)
    threads = min(os.cpu_count() or 1, MAX_THREADS) if threads is None else threads
    threads = whole("The number of threads", threads, 1, MAX_THREADS)
    if method not in (None, *get_args(Method)):
        raise BadQuestion(f"The method is exact or simulation, not {method!r}.")
    if games is not None:
        games = whole("The number of games", games, 1, MAX_GAMES)
        if method == "exact":
            raise BadQuestion("An exact answer plays no games. Ask for one or the other.")

    if question.over:
        win = question.by_seat([seat == question.winner for seat in range(question.players)])
        return Odds("exact", win, 1.0 - sum(win), 0.0, 0.0, None, 0.0)
    if method == "exact" or (not method and not games and exact_seconds(question) <= effort / 2):
        return solve(question, progress)
    seed = randbits(64) if seed is None else seed
    return simulate(question, games, effort, seed, threads, progress)


def length(
    table: Table,
    rules: Rules | None = None,
    *,
    pot: int = 0,
    die: str | None = None,
    effort: float = 0.2,
    seed: int = 0,
) -> Length:
    """How many rolls a round typically has to go. The same question gives the same answer."""
    question = ask(table, rules, pot, die)
    _check_effort(effort)
    if question.over:
        return Length(0, 0, 0, 0.0, 0.0, 0.0, 0)
    return sample_length(question, effort, seed)


def hint(
    round: Round, *, effort: float = 1.0, seed: int | None = None, threads: int | None = None
) -> Hint:
    """Whom the waiting wild should take from, if every later one takes from the richest."""
    if round.over or not round.wilds:
        raise IllegalMove("Nobody has a wild to play.")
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
    if not 0 < effort <= MAX_SECONDS:
        raise BadQuestion(f"The effort is above 0 and at most {MAX_SECONDS} seconds, not {effort}.")
