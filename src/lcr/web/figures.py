"""The questions that pages put to the odds, each with a bound on its work.

They run in the oddsmaker's process, and import the odds only there.
"""

from math import sqrt
from random import Random

from lcr import Evening, Round, Rules
from lcr.narration import REAL_DICE_SECONDS, TAP_SECONDS, count, duration
from lcr.web.table import PACE_SECONDS, Table
from lcr.web.views import Reply


class Chances(Reply):
    step: int
    win: tuple[float, ...]
    shown: list[str]


class Forecast(Reply):
    lines: list[str]


class Advice(Reply):
    step: int
    chances: dict[str, str]
    best: tuple[str, ...]
    said: str


class Report(Reply):
    win: tuple[float, ...]
    shown: list[str]
    lines: list[str]


def chances(round: Round, step: int) -> Chances:
    from lcr.odds.telling import live_odds

    answer = live_odds(round)
    return Chances(step, answer.win, answer.shown())


def advice(round: Round, step: int) -> Advice:
    from lcr.odds.telling import advise, live_hint

    answer = live_hint(round)
    return Advice(step, answer.shown(), answer.best, advise(round, answer))


def forecast(table: Table) -> Forecast:
    """How long the next round and the rest of the evening will take, and what starting costs."""
    from lcr.odds import length, odds, percent

    evening, rules = table.evening, table.evening.terms.rules
    players = evening.next_players
    seconds = sum(_seconds_a_roll(table, name) for name in players) / len(players)
    rolls = length(len(players), rules, effort=0.1)
    answer = odds(len(players), rules, effort=0.15, threads=1, seed=0)
    lines = [f"A round takes {duration(rolls.short * seconds, rolls.long * seconds)}."]
    if rounds := _rounds_to_come(evening, answer.no_winner):
        luck = Random(0)
        totals = sorted(luck.gauss(n * rolls.mean, sqrt(n) * rolls.deviation) for n in rounds)
        short, long = max(totals[len(totals) // 10], rolls.short), totals[-len(totals) // 10]
        what = "The rest of the evening" if evening.ledger.played else "The evening"
        lines.append(f"{what} takes {duration(short * seconds, long * seconds)}.")
    first, fair = answer.win[0], (1 - answer.no_winner) / len(players)
    if abs(first - fair) <= max(answer.error_of(first), 0.0005):
        lines.append("Who starts makes too little difference to tell.")
    else:
        shown, share = percent(first, answer.error_of(first)), percent(fair, answer.error_of(fair))
        lines.append(f"Whoever starts wins {shown} of rounds, against a fair share of {share}.")
    return Forecast(lines)


def _seconds_a_roll(table: Table, name: str) -> float:
    if table.evening.terms.real_dice:
        return REAL_DICE_SECONDS
    return PACE_SECONDS[table.options.pace] if table.plays_itself(name) else TAP_SECONDS


def _rounds_to_come(evening: Evening, no_winner: float) -> list[int]:
    """A sample of how many rounds are left. The start moves round, so seats count as equal."""
    terms, players, luck = evening.terms, evening.next_players, Random(0)
    if not terms.first_to:
        return [terms.rounds - evening.ledger.played] * 400 if terms.rounds else []
    won = [evening.ledger.account(name).wins for name in players]
    sample = []
    for _ in range(max(10, min(400, 300_000 // (terms.first_to * len(players))))):
        wins, most, rounds = list(won), 0, 0
        while most < terms.first_to:
            rounds += 1
            if luck.random() >= no_winner:
                wins[seat := luck.randrange(len(wins))] += 1
                most = max(most, wins[seat])
        sample.append(rounds)
    return sample


def report(players: int, rules: Rules) -> Report:
    """The odds page's answer."""
    from lcr.odds import length, odds, percent
    from lcr.odds.telling import rank_seats

    answer = odds(players, rules, effort=0.6, threads=1, seed=0)
    rolls = length(players, rules, effort=0.1)
    lines = [rank_seats(answer, decimals=2)]
    if answer.no_winner:
        nobody = percent(answer.no_winner, answer.error_of(answer.no_winner))
        lines.append(f"Nobody wins {nobody} of rounds.")
    time = duration(rolls.short * TAP_SECONDS, rolls.long * TAP_SECONDS)
    lines.append(
        f"Eight rounds in ten take {rolls.short:,} to {count(rolls.long, 'roll')}: "
        f"{time} at {TAP_SECONDS} seconds a roll."
    )
    if answer.games:
        within = f"{100 * answer.error:.2f} percentage points"
        lines.append(f"From {answer.games:,} simulated games: within {within}, 19 times in 20.")
    else:
        lines.append("These chances are exact.")
    return Report(answer.win, answer.shown(decimals=2), lines)
