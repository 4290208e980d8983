"""The jobs that the server sends to the odds subprocesses. Each does a limited amount of work.

The jobs import `lcr.odds` only when they run, so that the server's own process never loads Numba.
"""

from functools import lru_cache

from lcr import Round, Rules
from lcr.chances import forecast as forecasts
from lcr.chances.answers import Hint, Length, Odds
from lcr.table.state import Table


def chances(round: Round) -> Odds:
    from lcr.odds.live import live_odds

    return live_odds(round)


def hint(round: Round) -> Hint:
    from lcr.odds.live import live_hint

    return live_hint(round)


def story(rounds: list[Round]) -> list[Odds]:
    from lcr.odds.live import IN_A_STORY, live_odds

    return [live_odds(round, goal=IN_A_STORY) for round in rounds]


@lru_cache(maxsize=256)
def report(players: int, rules: Rules) -> tuple[Odds, Length]:
    from lcr.odds import length, odds

    return odds(players, rules, effort=1, threads=1, seed=0), length(players, rules, effort=0.1)


def forecast(table: Table) -> forecasts.Forecast:
    evening, players = table.evening, table.evening.next_players
    seconds = sum(_seconds_a_roll(table, name) for name in players) / len(players)
    return forecasts.forecast(evening, *_from_the_deal(len(players), evening.terms.rules), seconds)


@lru_cache(maxsize=256)
def _from_the_deal(players: int, rules: Rules) -> tuple[Odds, Length]:
    """Return the odds and the length of a freshly dealt round.

    As a side effect the endgame table is solved and cached while the players are still in the
    lobby, so the round's first chances arrive quickly.
    """
    from lcr.odds import length
    from lcr.odds.live import AT_THE_DEAL, live_odds

    return live_odds(players, rules, AT_THE_DEAL), length(players, rules, effort=0.02)


def _seconds_a_roll(table: Table, name: str) -> float:
    if table.evening.terms.real_dice:
        return forecasts.REAL_DICE_SECONDS
    return table.options.beat if table.plays_itself(name) else forecasts.TAP_SECONDS
