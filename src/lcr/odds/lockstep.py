"""A batch of simulated games, played at many tables in lockstep.

All tables play the same seat's turn. Once a lap, those that are over or within the endgame table
are noted and dealt afresh. Every game that starts gets that far, so short ones are not favoured.
"""

from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lcr.odds.compiling import kernel, part
from lcr.odds.positions import Cells, cell_of, next_roller, ways_below
from lcr.odds.question import Question
from lcr.odds.turn import (
    HOLDERS,
    ROLLS,
    STACKS,
    THROWS,
    TURNS,
    Tables,
    Variant,
    is_playing,
    play_turn,
    set_out,
    variant_of,
)

VECTOR = 64
"""The bytes in the widest vector register, and in a cache line."""
THROWS_A_WORD = 4

_MOST_GAINED = 128
_HALF = np.uint64(2**32 - 1)

Flags = NDArray[np.uint8]
Luck = NDArray[np.uint64]


class Played(NamedTuple):
    rollers: NDArray[np.uint8]
    """Who rolls next where each game stopped, counted from the first roller."""
    rows: Cells
    """The row of each such position or ending in the endgame table."""
    rolls: NDArray[np.uint32]
    turns: NDArray[np.uint32]
    """Both by lane."""


def play_games(question: Question, reach: int, games: int, lanes: int, seed: int) -> Played:
    """Play so many games down to `reach` chips, on at least so many lanes."""
    lanes += -lanes % VECTOR
    deal = set_out(np.array([question.stacks], lane_type(question)).T, question.pot).ravel()
    tables = _aligned_zeros((len(deal), lanes), deal.dtype)
    throws, dealt, free = _aligned_zeros((3, lanes), np.uint8)
    rolls, turns, stopped = _aligned_zeros((3, lanes), np.uint32)
    (chips,) = _aligned_zeros((1, lanes), np.uint16)
    played = Played(np.empty(games, np.uint8), np.empty(games, np.uint32), rolls, turns)
    variant, below = variant_of(question), ways_below(question.players, reach)
    room = chips, dealt, free, stopped, luck_from(seed, lanes), throws.view(np.uint32), throws
    _play(tables, deal, variant, reach, below, played, *room)
    return played


def lane_type(question: Question) -> np.dtype[Any]:
    """The narrowest integer that holds the largest stack there will be.

    Unless it can take the pot, a large stack loses faster than it gains. To gain so many chips
    against that has a chance far below 1e-20.
    """
    if question.rules.three_wilds == "pot":
        return np.min_scalar_type(question.chips)
    return np.min_scalar_type(min(question.chips, max(question.stacks) + _MOST_GAINED))


def luck_from(seed: int, lanes: int) -> Luck:
    """The state of a random generator for each word of throws, in a column each."""
    luck = _aligned_zeros((3, lanes // THROWS_A_WORD), np.uint64)
    luck[:] = np.random.SFC64(seed).random_raw(luck.shape)
    return luck


def _aligned_zeros(shape: tuple[int, int], dtype: DTypeLike) -> NDArray[Any]:
    """NumPy aligns to less than a cache line, which costs Wild a third of its speed."""
    size = prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + VECTOR, np.uint8)
    return room[-room.ctypes.data % VECTOR :][:size].view(dtype).reshape(shape)


@kernel
def _play(
    tables: Tables,
    deal: Tables,
    variant: Variant,
    reach: int,
    below: Cells,
    played: Played,
    chips: NDArray[np.uint16],
    dealt: Flags,
    free: Flags,
    stopped: Cells,
    luck: Luck,
    words: NDArray[np.uint32],
    throws: NDArray[np.uint8],
) -> None:
    """The tables start empty. `words` and `throws` are two views of the same bytes."""
    rollers, rows, rolls, turns = played
    lanes, players, games = len(free), len(tables) - STACKS, len(rows)
    started, noted, thrown = min(games, lanes), 0, 0
    for lane in range(started):
        dealt[lane] = free[lane] = 1
    while noted < games:
        _deal(tables, deal, free)
        for seat in range(players):
            throw_dice(words, luck, thrown)
            thrown += 1
            play_turn(tables, seat, throws, variant)
        # A lap is at most 100 turns, so the narrow counters are emptied before they can overflow.
        for lane in range(lanes):
            rolls[lane] += tables[ROLLS, lane]
            turns[lane] += tables[TURNS, lane]
            tables[ROLLS, lane] = tables[TURNS, lane] = 0
        _count_chips(tables, chips)
        for index in range(_find_stopped(tables, variant, chips, reach, dealt, free, stopped)):
            lane = stopped[index]
            rollers[noted] = roller = next_roller(tables, lane, 0, variant)
            rows[noted] = cell_of(tables, lane, roller, variant, below)
            if is_playing(tables, lane, variant):
                rows[noted] += below[players, chips[lane] - 1]  # the lower levels
            noted += 1
            if started < games:
                started += 1
            else:
                dealt[lane] = free[lane] = tables[HOLDERS, lane] = 0


@part
def throw_dice(words: NDArray[np.uint32], luck: Luck, count: int) -> None:
    """Fill each word with four throws, a byte each. `count` is how often that has been done."""
    wide = np.uint64
    for index in range(len(words)):
        # A step of Doty-Humphrey's SFC64. It never multiplies, which AVX2 cannot do in 64 bits.
        a, b, c = luck[0, index], luck[1, index], luck[2, index]
        bits = a + b + wide(count)
        luck[0, index], luck[1, index] = b ^ (b >> wide(11)), c + (c << wide(3))
        luck[2, index] = ((c << wide(24)) | (c >> wide(40))) + bits
        # Two digits in base 216 from each half as a fraction: fair to 4 parts in 10 million.
        low, high, word = bits, bits >> wide(32), wide(0)
        for _ in range(THROWS_A_WORD // 2):
            low, high = (low & _HALF) * wide(THROWS), (high & _HALF) * wide(THROWS)
            word = (word << wide(16)) | (low >> wide(32) << wide(8)) | (high >> wide(32))
        words[index] = word


@part
def _count_chips(tables: Tables, chips: NDArray[np.uint16]) -> None:
    for lane in range(len(chips)):
        chips[lane] = 0
    for row in range(STACKS, len(tables)):
        for lane in range(len(chips)):
            chips[lane] += tables[row, lane]


@part
def _find_stopped(
    tables: Tables,
    variant: Variant,
    chips: NDArray[np.uint16],
    reach: int,
    dealt: Flags,
    free: Flags,
    stopped: Cells,
) -> int:
    """Mark, list and count the games that are over or within reach."""
    count = np.uint32(0)
    for lane in range(len(free)):
        over = not is_playing(tables, lane, variant)
        free[lane] = dealt[lane] & (over | (chips[lane] <= np.uint16(reach)))
    for lane in range(len(free)):
        stopped[count] = lane
        count = np.uint32(count + free[lane])
    return int(count)


@part
def _deal(tables: Tables, deal: Tables, free: Flags) -> None:
    for row in range(len(tables)):
        if not ROLLS <= row < STACKS:
            fresh = deal[row]
            for lane in range(len(free)):
                old = tables[row, lane]
                tables[row, lane] = fresh if free[lane] else old
