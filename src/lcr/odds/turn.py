"""Plays one seat's turn in many games at once. The solvers and the simulation all use this.

The games are the columns, or lanes, of one array of small integers, called `tables`. The loops over
the lanes have no branches, so that they compile to vector instructions: a skipped player or a
finished round simply throws no dice. Numba widens all arithmetic to 64 bits, and each cast with
`small(...)` lets the compiler narrow it again.
"""

from bisect import bisect
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lcr.game.rules import (
    MAX_DICE,
    dice_for,
    holders_at_end,
    is_better_target,
    is_three_wilds,
    left_of,
    pass_chips,
    right_of,
    wins_on_dots,
)
from lcr.odds.compiling import kernel, part
from lcr.odds.question import Question

Tables = NDArray[Any]

# The rows of the `tables` array. The stack of each seat is in row STACKS + seat.
HOLDERS = 0  # how many players have chips, or zero once a roll has won the round outright
OUTRIGHT = 1  # the stack's row of the player who won outright, by three wilds or dots, or zero
POT = 2
ROLLS = 3  # the rows from here up to STACKS are counters and working space
TURNS = 4
WILDS = 5
TARGET = 6  # how far to the roller's left the richest other player sits
TARGET_STACK = 7
LOSER = 8  # a copy of TARGET if a wild is taking a chip in this lane, and otherwise zero
STACKS = 9

# A throw encodes three dice as the digits of a number in base six. Each digit is an index into the
# die's faces, sorted as in `_FACE_ORDER`. A player with fewer dice uses the leading digits.
SIDES = 6
THROWS = SIDES**MAX_DICE
_FACE_ORDER = "LCRW."
# The search for the richest opponent compares this many seats in each pass over the lanes, so that
# the best so far can stay in a register.
_SEATS_AT_ONCE = 4


class Variant(NamedTuple):
    """The die and the rules as integers, so that one compiled kernel plays every variant."""

    up_to_left: int
    up_to_center: int
    up_to_right: int
    up_to_wild: int
    """Each `up_to_` field counts the sides with that face or an earlier one of L, C, R, W."""
    dot_to_win: int
    three_wilds_take_pot: int
    three_wilds_win: int
    wilds_wait: int = 0
    """If set, a turn stops before its wilds are played, so that the caller can pick targets."""

    @property
    def sides(self) -> str:
        """The die's six faces, sorted as in `_FACE_ORDER`."""
        return "".join(_FACE_ORDER[bisect(self[:4], side)] for side in range(SIDES))


def variant_of(question: Question) -> Variant:
    rules = question.rules
    # With two players, the left and the right neighbour are the same, so R is treated as L.
    die = question.die.replace("R", "L") if question.players == 2 else question.die
    sides = accumulate(map(die.count, _FACE_ORDER[:-1]))
    options = rules.dot_to_win, rules.three_wilds == "pot", rules.three_wilds == "win"
    return Variant(*sides, *map(int, options))


_CLASSIC = variant_of(Question.of(3))


def set_out(stacks: Tables, pot: int = 0) -> Tables:
    """Build a `tables` array from these stacks, which are indexed by [seat, lane].

    The array keeps the integer type of `stacks`, which must be wide enough for any later stack.
    """
    tables = np.zeros((STACKS + len(stacks), stacks.shape[1]), stacks.dtype)
    tables[STACKS:] = stacks
    tables[HOLDERS] = (stacks > 0).sum(axis=0, dtype=np.uint8)
    tables[POT] = pot
    return tables


@part
def is_playing(tables: Tables, lane: int, variant: Variant) -> Any:
    return tables[HOLDERS, lane] > np.uint8(holders_at_end(variant.dot_to_win != 0))


@part
def is_winner(tables: Tables, lane: int, row: Any) -> Any:
    """Return whether the player whose stack is in `row` has won. The round must be over."""
    outright = tables[OUTRIGHT, lane]
    return (outright == np.uint8(row)) | ((outright == 0) & (tables[row, lane] > 0))


@kernel
def play_turn(tables: Tables, seat: int, throws: NDArray[np.uint8], variant: Variant) -> None:
    """Play this seat's turn in every lane, each with its own entry of `throws`."""
    if variant == _CLASSIC:
        # Passing a constant makes the compiler build a faster copy of `_roll`, without the code
        # that the classic game never needs.
        _roll(tables, seat, throws, _CLASSIC)
        return
    _roll(tables, seat, throws, variant)
    if variant.up_to_wild > variant.up_to_right:
        most = _three_wilds(tables, seat, variant)
        for _ in range(0 if variant.wilds_wait else most):
            _take_from_richest(tables, seat)


@part
def _roll(tables: Tables, seat: int, throws: NDArray[np.uint8], variant: Variant) -> None:
    small, byte = tables.dtype.type, np.uint8
    players = len(tables) - STACKS
    own, left = STACKS + seat, STACKS + left_of(seat, players)
    # With two players, `left` and `right` would be the same row, which prevents vectorising. Their
    # die has no R, so `right` can safely point at a scratch row.
    right = STACKS + right_of(seat, players) if players > 2 else TARGET
    for lane in range(tables.shape[1]):
        holders, playing = tables[HOLDERS, lane], is_playing(tables, lane, variant)
        before = tables[own, lane], tables[left, lane], tables[right, lane]
        dice = byte(dice_for(before[0]) * playing)
        lefts, centers, rights, wilds = _count_faces(throws[lane], dice, variant)
        passed = pass_chips(*before, tables[POT, lane], lefts, centers, rights)
        after = small(passed[0]), small(passed[1]), small(passed[2])
        tables[own, lane], tables[left, lane], tables[right, lane] = after
        tables[POT, lane] = passed[3]
        won = playing & (dice > 0) & wins_on_dots(holders, small(before[0] - after[0]))
        holders = small(holders + _holders(after) - _holders(before))
        tables[HOLDERS, lane] = holders * (not won)
        tables[OUTRIGHT, lane] += own * won
        tables[WILDS, lane] = wilds * (not won)
        tables[ROLLS, lane] += dice > 0
        tables[TURNS, lane] += playing


@part
def _holders(stacks: tuple[Any, Any, Any]) -> Any:
    return bool(stacks[0]) + bool(stacks[1]) + bool(stacks[2])


@part
def _count_faces(throw: Any, dice: Any, variant: Variant) -> tuple[Any, Any, Any, Any]:
    """Return how many of the first `dice` dice in this throw show L, C, R and W."""
    byte = np.uint8
    two_dice = _remainder(throw, SIDES**2)
    one_die = _remainder(two_dice, SIDES)
    # A die that is not thrown gets a value above every face, so that no count includes it.
    first = throw if dice > byte(0) else byte(THROWS)
    second = two_dice if dice > byte(1) else byte(THROWS)
    third = one_die if dice > byte(2) else byte(THROWS)

    def below(side: int) -> Any:
        of_two = np.add(byte(first < byte(side * SIDES**2)), byte(second < byte(side * SIDES)))
        return np.add(of_two, byte(third < byte(side)))

    left, center = below(variant.up_to_left), below(variant.up_to_center)
    right, wild = below(variant.up_to_right), below(variant.up_to_wild)
    return left, np.subtract(center, left), np.subtract(right, center), np.subtract(wild, right)


@part
def _remainder(number: Any, unit: int) -> Any:
    """Return `number % unit`, for a number below `6 * unit`.

    There is no vector instruction to divide bytes, so this subtracts. A subtraction that goes below
    zero wraps round to a larger byte, which `min` then rejects.
    """
    for times in (3, 2, 1):
        number = min(number, np.uint8(number - times * unit))
    return number


@part
def _three_wilds(tables: Tables, seat: int, variant: Variant) -> int:
    """Apply three wilds that take the pot or win. Return the most wilds left in any lane."""
    own, most = STACKS + seat, np.uint8(0)
    for lane in range(tables.shape[1]):
        wilds = tables[WILDS, lane]
        won = is_three_wilds(wilds) & (variant.three_wilds_win != 0)
        takes_pot = is_three_wilds(wilds) & (variant.three_wilds_take_pot != 0)
        taken = tables[POT, lane] * takes_pot
        tables[own, lane] += taken
        tables[POT, lane] -= taken
        tables[HOLDERS, lane] *= not won
        tables[OUTRIGHT, lane] += own * won
        tables[WILDS, lane] = wilds * (not (won | takes_pot))
        most = max(most, np.uint8(tables[WILDS, lane]))
    return int(most)


@part
def _take_from_richest(tables: Tables, seat: int) -> None:
    """In every lane that has a wild left, take one chip from the richest opponent."""
    small = tables.dtype.type
    players, lanes = len(tables) - STACKS, tables.shape[1]
    for lane in range(lanes):
        tables[TARGET, lane] = tables[TARGET_STACK, lane] = 0
    for nearest in range(1, players, _SEATS_AT_ONCE):
        for lane in range(lanes):
            target, best = tables[TARGET, lane], tables[TARGET_STACK, lane]
            for step in range(_SEATS_AT_ONCE):
                # The last pass may repeat the last seat, which cannot change the result.
                distance = min(nearest + step, players - 1)
                stack = tables[np.uint32(STACKS + (seat + distance) % players), lane]
                if is_better_target(stack, best):
                    target, best = small(distance), stack
            tables[TARGET, lane], tables[TARGET_STACK, lane] = target, best
    for lane in range(lanes):
        takes = (tables[WILDS, lane] > 0) & (tables[TARGET_STACK, lane] > 0)
        tables[HOLDERS, lane] -= takes & (tables[TARGET_STACK, lane] == 1)
        tables[STACKS + seat, lane] += takes
        tables[WILDS, lane] -= takes
        tables[LOSER, lane] = tables[TARGET, lane] * takes
    other = seat
    for distance in range(1, players):
        other = left_of(other, players)
        for lane in range(lanes):
            tables[STACKS + other, lane] -= tables[LOSER, lane] == small(distance)
