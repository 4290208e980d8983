"""Solves the exact odds of one position, by following its probability forwards roll by roll.

Chips never come back from the pot, so the levels are solved in turn, from the most chips in play to
none. Within a level, turns are played until almost all the probability has moved to an ending or a
lower level. The tiny remainder is dropped, and the total dropped is the bound on the error.

With many players this is three times as fast as `backward.py`, which solves every position. The
round's length needs no extra work here, and unlikely positions do not have to converge.
"""

from math import inf, log

import numpy as np

from lcr.chances.answers import Odds
from lcr.game.rules import MAX_DICE, left_of
from lcr.odds.compiling import kernel
from lcr.odds.positions import Chances, Moves, Positions, place_of, ways
from lcr.odds.question import Progress, Question
from lcr.odds.turn import variant_of

MAX_BYTES = 2e9

_DROPPED = 1e-9
_ROUNDING = 1e-11  # a generous bound on the floating-point rounding error


def solve(question: Question, progress: Progress) -> Odds:
    players, chips, variant = question.players, question.chips, variant_of(question)
    positions = Positions(players, variant, chips, skipping=False)
    # For each level, the probability of entering it at each position, indexed by [roller, cell].
    arrivals = {chips: np.zeros((players, positions.cells(chips)))}
    arrivals[chips][place_of(question.stacks, variant, skipping=False)] = 1
    win, no_winner, rolls, turns = np.zeros(players), 0.0, 0.0, 0.0
    for level in range(chips, -1, -1):
        visits = _go_round(arrivals.pop(level), positions.moves(level, 0), _DROPPED / chips)
        for lower in range(max(0, level - MAX_DICE), level):
            if lower not in arrivals:
                arrivals[lower] = np.zeros((players, positions.cells(lower)))
            _go_down(visits, positions.moves(level, level - lower), arrivals[lower])
        for seat in range(players):
            win += np.roll(visits[seat, :players], seat)
        no_winner += float(visits[:, players].sum())
        rolls += float(visits[:, positions.with_dice(level)].sum())
        turns += float(visits[:, positions.endings :].sum())
        progress(1 - ways(players + 1, level - 1) / ways(players + 1, chips))
    error = 1 - float(win.sum()) - no_winner + _ROUNDING
    return Odds.exact(question.by_seat(win.tolist()), no_winner, rolls, turns, error)


def seconds_to_solve(question: Question) -> float:
    """Estimate the seconds that `solve` takes, or return infinity if it cannot be used."""
    players, chips = question.players, question.chips
    # Count the distinct rolls of three dice that have no C, and so stay within the level.
    rolls = ways(len(set(question.die) - {"C"}) or 1, MAX_DICE)
    cells = sum(ways(players, chips - centers) for centers in range(MAX_DICE + 1))
    memory = 8 * players * cells + (4 * rolls + players + 16) * ways(players, chips)
    if question.rules.three_wilds == "pot" or memory > MAX_BYTES:
        return inf
    seconds = 0.0
    for level in range(1, chips + 1):
        # roughly how many dice are thrown in one lap
        dice = min(level, 2 * players * level / (players + level - 1))
        laps = 1 + log(_DROPPED / chips) / (dice * log(5 / 6))
        moves = 1 + (rolls - 1) * dice / (MAX_DICE * players)
        # The 10 is for listing the moves, which takes about as long as playing ten laps.
        seconds += 4e-4 + 0.5e-9 * ways(players, level) * players * (moves + 2) * (laps + 10)
    return seconds


def _go_round(visits: Chances, moves: Moves, enough: float) -> Chances:
    """Turn the probabilities of entering a level into the expected visits to each position.

    `visits` is updated in place, lap after lap, until no more than `enough` probability is still
    moving within the level.
    """
    players, cells = visits.shape
    flow, spare = np.zeros((2, cells))
    for seat in range(players):
        _push(visits[seat], players, moves, visits[seat + 1] if seat + 1 < players else flow)
    while flow.sum() > enough:
        _lap(visits, moves, flow, spare)
    return visits


def _go_down(visits: Chances, moves: Moves, lower: Chances) -> None:
    players = len(visits)
    for seat in range(players):
        _push(visits[seat], players, moves, lower[left_of(seat, players)])


@kernel
def _lap(visits: Chances, moves: Moves, flow: Chances, spare: Chances) -> None:
    """Advance the probabilities in `flow` by one turn for each seat, adding them to `visits`."""
    for seat in range(len(visits)):
        for cell in range(len(flow)):
            visits[seat, cell] += flow[cell]
            spare[cell], flow[cell] = flow[cell], 0
        _push(spare, len(visits), moves, flow)


@kernel
def _push(source: Chances, players: int, moves: Moves, target: Chances) -> None:
    """Play one turn from each position in `source`, and add the probabilities to `target`.

    The endings in `source` are skipped, because those rounds are over.
    """
    rest = source[players + 1 :]
    for cells, chances in moves:
        for roll in range(len(chances)):
            chance = chances[roll]
            for position in range(cells.shape[1]):
                target[cells[roll, position]] += rest[position] * chance
        rest = rest[cells.shape[1] :]
