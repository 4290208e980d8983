"""Exact answers, either looked up in an endgame table or solved forwards from one position."""

from functools import cache

from msgspec.structs import replace

from lcr.chances.answers import Hint, Odds
from lcr.errors import TooMuchWork
from lcr.game.moves import Take
from lcr.game.round import Round
from lcr.odds.backward import ERROR
from lcr.odds.endgame import Kind, look_up, solved_level
from lcr.odds.forward import seconds_to_solve, solve
from lcr.odds.positions import Chances
from lcr.odds.question import Progress, Question, Start, unwatched

MAX_EXACT_SECONDS = 60
_WORTH_KEEPING_SECONDS = 0.3


def exact_seconds(question: Question) -> float:
    """Estimate the seconds that an exact answer takes, or return infinity if none is possible."""
    if question.over:
        return 0
    return min(Kind.of(question).seconds(question.chips), seconds_to_solve(question))


def exact(question: Question, progress: Progress, seconds: float = MAX_EXACT_SECONDS) -> Odds:
    """Return the exact odds, or raise `TooMuchWork` if they would take too long.

    An endgame table is cached for later questions. So it is preferred even to a faster forward
    solution, as long as it takes no more than `seconds` and `_WORTH_KEEPING_SECONDS`.
    """
    if (quickest := exact_seconds(question)) > MAX_EXACT_SECONDS:
        if question.rules.three_wilds == "pot":
            raise TooMuchWork("question.no_exact_with_pot")
        players, chips = question.players, question.chips
        raise TooMuchWork("question.too_many_positions", players=players, chips=chips)
    worth = max(min(seconds, _WORTH_KEEPING_SECONDS), quickest)
    if question.over or Kind.of(question).seconds(question.chips) <= worth:
        return looked_up(question, progress)
    return solve(question, progress)


def looked_up(question: Question, progress: Progress = unwatched) -> Odds:
    if question.over:
        win = question.by_seat([seat == question.winner for seat in range(question.players)])
        return Odds.exact(win, 1.0 - sum(win), 0.0, 0.0, 0.0)
    level = solved_level(Kind.of(question), question.chips, progress)
    win, (nobody, rolls, turns), skipped = look_up(question, level)
    return Odds.exact(win, nobody, rolls, turns + skipped, ERROR)


def with_best_play(table: Start, question: Question, progress: Progress) -> Odds:
    """Return the exact odds with `best_play` filled in.

    `table` is the argument that `question` was built from. It is needed because `question` has
    already played any pending wilds on the richest, whereas best play must choose their targets.
    """
    answer = exact(question, lambda done: progress(done / 4))
    waiting = table if isinstance(table, Round) and table.wilds and not table.over else None
    if question.over and not waiting:
        return replace(answer, best_play=answer.win)
    kind = Kind.of(question, best_play=True)
    level = solved_level(kind, question.chips, lambda done: progress((1 + 3 * done) / 4))
    best = list(answer.win if question.over else look_up(question, level)[0])
    if waiting:
        best[waiting.seat] = max(_by_target(waiting, level).values())
    return replace(answer, best_play=tuple(best), error=ERROR)


def exact_hint(round: Round) -> Hint:
    question = Question.of(round)
    level = solved_level(Kind.of(question, best_play=True), question.chips)
    return Hint("exact", _by_target(round, level), ERROR)


def _by_target(round: Round, level: Chances) -> dict[str, float]:
    """Return the roller's chance after taking from each target, with optimal play from then on."""

    @cache
    def after(before: Round, target: str) -> float:
        taken, _ = before.play(Take(target))
        if taken.over:
            return float(taken.winner == round.player)
        if taken.wilds:
            return max(after(taken, target) for target in taken.targets)
        return look_up(Question.of(taken), level)[0][round.seat]

    return {target: after(round, target) for target in round.targets}
