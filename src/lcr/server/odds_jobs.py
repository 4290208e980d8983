"""The questions that tables put to the odds, each with a bound on its work.

They run in the worker's process, and import the odds only there.
"""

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


def from_the_deal(players: int, rules: Rules, effort: float) -> tuple[Odds, Length]:
    from lcr.odds import length, odds

    answer = odds(players, rules, effort=effort, threads=1, seed=0)
    return answer, length(players, rules, effort=0.1)


def forecast(table: Table) -> forecasts.Forecast:
    evening, players = table.evening, table.evening.next_players
    seconds = sum(_seconds_a_roll(table, name) for name in players) / len(players)
    odds, length = from_the_deal(len(players), evening.terms.rules, effort=0.15)
    return forecasts.forecast(evening, odds, length, seconds)


def _seconds_a_roll(table: Table, name: str) -> float:
    if table.evening.terms.real_dice:
        return forecasts.REAL_DICE_SECONDS
    return table.options.beat if table.plays_itself(name) else forecasts.TAP_SECONDS
