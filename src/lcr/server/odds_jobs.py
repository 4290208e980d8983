"""The questions that tables put to the odds, each with a bound on its work.

They run in the worker's process, and import the odds only there.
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
    """This also solves the endgame table, so that the round's first chances need not wait."""
    from lcr.odds import length
    from lcr.odds.live import AT_THE_DEAL, live_odds

    return live_odds(players, rules, AT_THE_DEAL), length(players, rules, effort=0.02)


def _seconds_a_roll(table: Table, name: str) -> float:
    if table.evening.terms.real_dice:
        return forecasts.REAL_DICE_SECONDS
    return table.options.beat if table.plays_itself(name) else forecasts.TAP_SECONDS
