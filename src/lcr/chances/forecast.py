"""Estimates how long the next round and the evening will take, and the starter's chance."""

from math import sqrt
from random import Random

from msgspec import Struct

from lcr.chances.answers import Length, Odds
from lcr.game.evening import Evening

# Our estimates of the seconds that a person takes for one roll, on a screen and with real dice.
TAP_SECONDS = 5
REAL_DICE_SECONDS = 10

_SAMPLE = 400
_TOO_LITTLE = 0.0005


class Forecast(Struct, frozen=True):
    """Estimated durations, each as a range in seconds from the 10th to the 90th percentile."""

    round: tuple[float, float]
    evening: tuple[float, float] | None
    """The duration of the rest of the evening, or None if the evening has no set length."""
    played: int
    odds: Odds
    """The odds of the next round, where seat 0 is the player who starts it."""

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
    """Return a random sample of how many rounds remain, or [] if the evening has no set length.

    The starting seat rotates from round to round, so every player is given the same chance.
    """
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
