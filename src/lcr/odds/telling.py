"""The odds in sentences, and at the pace of a game, for the terminal and the page alike."""

from lcr.narration import listed
from lcr.odds.answer import Hint, Odds, percent
from lcr.odds.asking import hint, odds
from lcr.round import Round

MOST_LISTED = 8


def live_odds(round: Round) -> Odds:
    """Chances in about 40 ms at ten players. The same position always gets the same ones."""
    return odds(round, effort=0.03 + 0.001 * len(round.players), threads=1, seed=0)


def live_hint(round: Round) -> Hint:
    return hint(round, effort=0.3 + 0.02 * len(round.targets), threads=1, seed=0)


def advise(round: Round, advice: Hint) -> str:
    first, *rivals = advice.best
    if rivals:
        among = listed(advice.best) if len(rivals) < MOST_LISTED else f"{len(advice.best)} players"
        if advice.method == "exact":
            return f"It makes no difference between {among}."
        return f"Too close to call between {among}."
    return f"Take from {first}: that gives {round.player} {advice.shown()[first]}."


def rank_seats(answer: Odds, decimals: int) -> str:
    """Which seat is best and which is worst, as far as the error can tell."""
    if len(answer.best) == len(answer.win):
        return "The seats are too close to call." if answer.games else "The seats are equal."

    def rank(what: str, seats: tuple[int, ...]) -> str:
        numbers = [str(seat + 1) for seat in sorted(seats)]
        if len(seats) == 1:
            chance = percent(answer.win[seats[0]], answer.error, decimals)
            return f"Seat {numbers[0]} is the {what}, with {chance}."
        among = f"seats {listed(numbers)}" if len(seats) <= MOST_LISTED else f"{len(seats)} seats"
        if not answer.games:
            return f"The {what} are {among}, equally."
        return f"The {what} is too close to call between {among}."

    return f"{rank('best', answer.best)} {rank('worst', answer.worst)}"
