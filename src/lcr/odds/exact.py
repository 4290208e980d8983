"""The exact odds, by pushing probability through every position that can arise.

Chips never come back from the pot, so the positions are solved one level at a time, from the most
chips in play to none. Within a level, probability goes round the table until next to none is
left. That remainder is dropped, and is the error.

A level is an array [seat to roll, cell]. Its first cells are the endings: a win for each seat,
counted from the one to roll, and then no winner. The others are the ways to share out the chips,
again from the roller on, so that all seats use one list of where each roll leads.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from math import comb, log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lcr.odds.answer import Odds
from lcr.odds.compiling import kernel, part
from lcr.odds.question import Question, TooMuchWork
from lcr.odds.turn import (
    FACE_ORDER,
    SIDES,
    STACKS,
    Tables,
    Variant,
    is_playing,
    is_winner,
    lane_type,
    play_turn,
    set_out,
    variant_of,
)
from lcr.rules import MAX_DICE, left_of

MAX_SECONDS = 120
MAX_BYTES = 2e9

_DROPPED = 1e-9
_ROUNDING = 1e-11  # far above what double precision loses here
_LANES = 8192
_DICE = range(MAX_DICE, -1, -1)  # in the order of the cells

Chances = NDArray[np.float64]
Moves = tuple[tuple[NDArray[np.uint32], ...], tuple[Chances, ...]]
"""For each number of dice, the cell that each [outcome, position] leads to, and their chances."""


def exact_seconds(question: Question) -> float:
    """The nominal time to solve this, which is infinite where it cannot be done."""
    players, chips = question.players, question.chips
    held = sum(_positions(players, chips - centers) for centers in range(MAX_DICE + 1))
    outcomes = 20 if question.rules.wild else 10
    memory = held * players * 8 + _positions(players, chips) * (outcomes * 4 + players + 16)
    if question.rules.three_wilds == "pot" or memory > MAX_BYTES:
        return float("inf")
    seconds = 0.0
    for level in range(1, chips + 1):
        holders = players * level / (players + level - 1)
        dice = min(level, 2.5 * holders)
        laps = 1 + log(_DROPPED / chips) / (dice * log(5 / 6))
        moves = 1 + (outcomes - 1) * dice / (3 * players)
        seconds += 3e-4 + _positions(players, level) * players * moves * (laps + 4) * 1e-9
    return seconds


def solve(question: Question, progress: Callable[[float], object]) -> Odds:
    if question.rules.three_wilds == "pot":
        raise TooMuchWork("When three wilds take the pot there is no exact answer. Simulate it.")
    if exact_seconds(question) > MAX_SECONDS:
        raise TooMuchWork(
            f"{question.players} players with {question.chips} chips in all have too many "
            "positions for an exact answer. Simulate it, or ask about a smaller table."
        )
    players, chips = question.players, question.chips
    positions, endings = _Positions(question), players + 1
    levels = {chips: positions.empty_level(chips)}
    levels[chips][0, positions.cell(question.stacks)] = 1
    ended = np.zeros(endings)
    rolls = turns = dropped = 0.0
    for level in range(chips, -1, -1):
        visits = levels.pop(level)
        dropped += _go_round(visits, positions.moves(level, 0), _DROPPED / chips)
        for centers in range(1, min(level, MAX_DICE) + 1):
            if level - centers not in levels:
                levels[level - centers] = positions.empty_level(level - centers)
            _push_seats(visits, *positions.moves(level, centers), levels[level - centers])
        for seat in range(players):
            ended[:players] += np.roll(visits[seat, :players], seat)
        ended[players] += visits[:, players].sum()
        turns += visits[:, endings:].sum()
        rolls += visits[:, endings : endings + _positions(players, level - 1)].sum()
        progress(1 - _positions(players + 1, level - 1) / _positions(players + 1, chips))
    *win, no_winner = ended.tolist()
    error = dropped + _ROUNDING
    return Odds("exact", question.by_seat(win), no_winner, float(rolls), float(turns), None, error)


def _positions(players: int, chips: int) -> int:
    """In how many ways so many players can hold so many chips."""
    return comb(chips + players - 1, chips) if chips >= 0 else 0


class _Positions:
    """Numbers the positions of each level, and finds where the rolls lead.

    Positions are ordered by the chips that all but the roller hold, then all but the first two
    players, and so on. So a lower level's are the first of a higher one's, with a poorer roller,
    and those with the same number of dice are together.
    """

    def __init__(self, question: Question) -> None:
        self.players, self.die, self.variant = question.players, question.die, variant_of(question)
        small, sums = lane_type(question), range(question.chips + 1)
        self.before = np.array(
            [[_positions(seats + 1, held - 1) for held in sums] for seats in range(self.players)],
            np.uint32,
        )
        """How many ways [so many players] have to hold fewer than [so many chips]."""
        self.others, self.held = np.zeros((0, 1), small), np.zeros(1, small)
        for seats in range(1, self.players):
            counts = [_positions(seats, held) for held in sums]
            after = np.concatenate([self.others[:, :count] for count in counts], axis=1)
            held = np.repeat(np.array(sums, small), counts)
            stack = held - np.concatenate([self.held[:count] for count in counts])
            self.others, self.held = np.vstack([stack, after]), held

    def empty_level(self, level: int) -> Chances:
        return np.zeros((self.players, self.players + 1 + _positions(self.players, level)))

    def cell(self, stacks: tuple[int, ...]) -> int:
        earlier = (self.before[seats, sum(stacks[-seats:])] for seats in range(1, self.players))
        return self.players + 1 + int(sum(earlier))

    def moves(self, level: int, centers: int) -> Moves:
        """Where the rolls that put so many chips in the pot lead."""
        cells, chances, start = [], [], 0
        for dice in _DICE:
            stop = _positions(self.players, level - dice)
            throws, likelihoods = _outcomes(self.die, dice, centers)
            leads_to = np.empty((len(throws), stop - start), np.uint32)
            for first in range(start, stop, _LANES) if len(throws) else ():
                some = slice(first, min(first + _LANES, stop))
                tables = set_out(np.vstack([level - self.held[some], self.others[:, some]]))
                for outcome, throw in enumerate(throws):
                    after = tables.copy()
                    play_turn(after, 0, np.full(after.shape[1], throw, np.uint8), self.variant)
                    found = leads_to[outcome, some.start - start : some.stop - start]
                    _find_cells(after, self.variant, self.before, found)
            cells.append(leads_to)
            chances.append(likelihoods)
            start = stop
        return tuple(cells), tuple(chances)


@cache
def _outcomes(die: str, dice: int, centers: int) -> tuple[list[int], Chances]:
    """One throw for each different roll with so many C faces, and each one's chance."""
    sides = sorted(die, key=FACE_ORDER.index)
    rolls = [
        "".join(sorted(sides[throw // SIDES**place % SIDES] for place in range(dice)))
        for throw in range(SIDES**dice)
    ]
    ways = Counter(roll for roll in rolls if roll.count("C") == centers)
    return [rolls.index(roll) for roll in ways], np.array([*ways.values()]) / len(rolls)


@kernel
def _find_cells(
    tables: Tables, variant: Variant, before: NDArray[np.uint32], cells: NDArray[np.uint32]
) -> None:
    """The cell of each table, seen from seat 1, who rolls next."""
    players = len(tables) - STACKS
    for lane in range(len(cells)):
        cell, held, seat = players + 1, 0, 0
        if is_playing(tables, lane, variant):
            for seats in range(1, players):
                held += tables[STACKS + seat, lane]
                cell += before[seats, held]
                seat = players - seats
        else:
            cell = players
            for seat in range(players):
                if is_winner(tables, lane, STACKS + seat):
                    cell = (seat - 1) % players
        cells[lane] = cell


def _go_round(visits: Chances, moves: Moves, enough: float) -> float:
    """Turn the arrivals at a level into all its visits, and return the probability dropped."""
    endings = len(visits) + 1
    flow, spare = np.zeros((2, visits.shape[1]))
    _lap(visits, *moves, flow, spare, True)
    while (left := float(flow.sum())) > enough:
        _lap(visits, *moves, flow, spare, False)
    return left


@kernel
def _lap(
    visits: Chances, cells: Any, chances: Any, flow: Chances, spare: Chances, first: bool
) -> None:
    for seat in range(len(visits)):
        for cell in range(len(flow)):
            visits[seat, cell] += flow[cell]
            spare[cell] = visits[seat, cell] if first else flow[cell]
            flow[cell] = 0
        _push(spare, len(visits) + 1, cells, chances, flow)


@kernel
def _push_seats(visits: Chances, cells: Any, chances: Any, lower: Chances) -> None:
    players = len(visits)
    for seat in range(players):
        _push(visits[seat], players + 1, cells, chances, lower[left_of(seat, players)])


@part
def _push(source: Chances, start: int, cells: Any, chances: Any, target: Chances) -> None:
    for group in range(len(cells)):
        leads_to, likelihoods = cells[group], chances[group]
        outcomes, positions = leads_to.shape
        for position in range(positions):
            here = source[start + position]
            for outcome in range(outcomes):
                target[leads_to[outcome, position]] += here * likelihoods[outcome]
        start += positions
