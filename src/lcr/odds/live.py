"""Odds that are fast enough to show after every move, in the terminal and on the server.

A round asks many questions, so each kind of game uses one small endgame table for all of them. The
seed is fixed, so the same position always gets the same answer.
"""

from lcr.chances.answers import Hint, Odds
from lcr.game.round import Round
from lcr.game.rules import Rules
from lcr.odds.endgame import Kind, endgame
from lcr.odds.exact import looked_up
from lcr.odds.methods import hint_from_table
from lcr.odds.question import Question, Start
from lcr.odds.simulation import simulate
from lcr.odds.sizing import Goal

WHOLE_TABLE_BYTES = 9e6
"""The size allowed for an endgame table that covers a whole round, from the deal onwards.

This is enough for six players with three chips each.
"""
TABLE_BYTES = 4.5e6
"""The size allowed for any other endgame table, so that about a hundred fit in the cache."""

IN_PLAY = Goal(0.015, error=0.001)
IN_A_STORY = Goal(0.004, error=0.002)
AT_THE_DEAL = Goal(0.05, error=0.0002)


def live_odds(table: Start, rules: Rules | None = None, goal: Goal = IN_PLAY) -> Odds:
    question = Question.of(table, rules)
    kind = Kind.of(question)
    reach = _reach(kind, question.rules)
    if question.over or sum(question.stacks) <= reach:
        return looked_up(question)
    return simulate(question, endgame(kind, reach), goal, seed=0)


def live_hint(round: Round) -> Hint:
    kind = Kind.of(Question.of(round), best_play=True)
    return hint_from_table(round, kind, _reach(kind, round.rules), 0.2, seed=0, threads=1)


def _reach(kind: Kind, rules: Rules) -> int:
    dealt = kind.players * rules.chips
    return dealt if dealt <= kind.reach(WHOLE_TABLE_BYTES) else kind.reach(TABLE_BYTES)
