"""The odds at the pace of a game, for the terminal and the table alike.

Each kind of table gets one small endgame table, whatever the question, since a round will ask
many. The same position always gets the same answer.
"""

from lcr.chances.answers import Hint, Odds
from lcr.odds.endgame import Endgame, Kind, endgame
from lcr.odds.exact import exact_hint, looked_up
from lcr.odds.question import Question, Start
from lcr.odds.simulation import simulate, simulated_hint
from lcr.odds.sizing import Goal
from lcr.round import Round
from lcr.rules import Rules

TABLE_BYTES = 12e6
"""Enough for every position of six players with three chips."""

IN_PLAY = Goal(0.015, error=0.001)
IN_A_STORY = Goal(0.004, error=0.002)
AT_THE_DEAL = Goal(0.05, error=0.0002)


def live_odds(table: Start, rules: Rules | None = None, goal: Goal = IN_PLAY) -> Odds:
    question = Question.of(table, rules)
    kind = Kind.of(question)
    if question.over or sum(question.stacks) <= kind.reach(TABLE_BYTES):
        return looked_up(question)
    return simulate(question, _table(kind), goal, seed=0)


def live_hint(round: Round) -> Hint:
    kind = Kind.of(Question.of(round), best_play=True)
    if sum(round.chips) <= kind.reach(TABLE_BYTES):
        return exact_hint(round)
    return simulated_hint(round, _table(kind), 0.2, seed=0, threads=1)


def _table(kind: Kind) -> Endgame:
    return endgame(kind, kind.reach(TABLE_BYTES))
