"""How long the next round and the rest of the evening will take, and what starting costs."""

from math import sqrt
from random import Random

from msgspec import Struct

from lcr.chances.answers import Length, Odds
from lcr.game.evening import Evening

# Our estimates of how long a person takes over a roll.
TAP_SECONDS = 5
REAL_DICE_SECONDS = 10

_SAMPLE = 400
_TOO_LITTLE = 0.0005


class Forecast(Struct, frozen=True):
    """Times are in seconds, and cover eight cases in ten."""

    round: tuple[float, float]
    evening: tuple[float, float] | None
    """What is left of it, unless it is open-ended."""
    played: int
    odds: Odds
    """Of the next round, from its starter's seat."""

    @property
    def starting_matters(self) -> bool:
        first = self.odds.win[0]
        return abs(first - self.odds.fair) > max(self.odds.error_of(first), _TOO_LITTLE)


def forecast(evening: Evening, odds: Odds, rolls: Length, seconds_a_roll: float) -> Forecast:
    whole = None
    if rounds := _rounds_to_come(evening, odds.no_winner):
        luck = Random(0)
        totals = sorted(luck.gauss(n * rolls.mean, sqrt(n) * rolls.deviation) for n in rounds)
        short, long = max(totals[len(totals) // 10], rolls.short), totals[-len(totals) // 10]
        whole = short * seconds_a_roll, long * seconds_a_roll
    return Forecast(rolls.seconds(seconds_a_roll), whole, evening.ledger.played, odds)


def _rounds_to_come(evening: Evening, no_winner: float) -> list[int]:
    """A sample of how many rounds are left. The start moves round, so seats count as equal."""
    terms, players, luck = evening.terms, evening.next_players, Random(0)
    if not terms.first_to:
        return [terms.rounds - evening.ledger.played] * _SAMPLE if terms.rounds else []
    won = [evening.ledger.account(name).wins for name in players]
    sample = []
    for _ in range(max(10, min(_SAMPLE, 300_000 // (terms.first_to * len(players))))):
        wins, most, rounds = list(won), 0, 0
        while most < terms.first_to:
            rounds += 1
            if luck.random() >= no_winner:
                wins[seat := luck.randrange(len(wins))] += 1
                most = max(most, wins[seat])
        sample.append(rounds)
    return sample
