"""The odds at the pace of a game, for the terminal and the table alike."""

from lcr.chances.answers import Hint, Odds
from lcr.odds.calls import hint, odds
from lcr.round import Round


def live_odds(round: Round) -> Odds:
    """Chances in about 40 ms at ten players. The same position always gets the same ones."""
    return odds(round, effort=0.03 + 0.001 * len(round.players), threads=1, seed=0)


def live_hint(round: Round) -> Hint:
    return hint(round, effort=0.3 + 0.02 * len(round.targets), threads=1, seed=0)
