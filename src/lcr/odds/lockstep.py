"""A batch of simulated games, played at many tables in lockstep.

All tables play the same seat's turn. Once a lap, those that have finished are counted and dealt
afresh. Every game that starts is played to its end, so short games are not favoured.
"""

from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lcr.odds.compiling import kernel, part
from lcr.odds.question import Question
from lcr.odds.turn import (
    OUTRIGHT,
    ROLLS,
    STACKS,
    THROWS,
    TURNS,
    Tables,
    Variant,
    is_playing,
    is_winner,
    lane_type,
    play_turn,
    set_out,
    variant_of,
)

VECTOR = 64
"""The bytes in the widest vector register, and in a cache line."""
THROWS_A_WORD = 4

_HALF = np.uint64(2**32 - 1)
_CLOSED = 255  # as an outright winner, the row of no seat

Flags = NDArray[np.uint8]
Luck = NDArray[np.uint64]


class Tally(NamedTuple):
    wins: NDArray[np.int64]
    """By seat, from the first roller's."""
    rolls: NDArray[np.uint32]
    turns: NDArray[np.uint32]
    """Both by lane."""


def play_games(question: Question, games: int, lanes: int, seed: int) -> Tally:
    """Play so many games on at least so many lanes, with the dice of this seed."""
    lanes += -lanes % VECTOR
    deal = set_out(np.array([question.stacks], lane_type(question)).T, question.pot).ravel()
    tables = _aligned_zeros((len(deal), lanes), deal.dtype)
    throws, free = _aligned_zeros((2, lanes), np.uint8)
    tally = Tally(np.zeros(question.players, np.int64), *_aligned_zeros((2, lanes), np.uint32))
    dice = luck_from(seed, lanes), throws.view(np.uint32), throws
    _play(tables, free, deal, variant_of(question), games, *dice, *tally)
    return tally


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
    free: Flags,
    deal: Tables,
    variant: Variant,
    games: int,
    luck: Luck,
    words: NDArray[np.uint32],
    throws: NDArray[np.uint8],
    wins: NDArray[np.int64],
    rolls: NDArray[np.uint32],
    turns: NDArray[np.uint32],
) -> None:
    """The tables start empty. `words` and `throws` are two views of the same bytes."""
    lanes, players = len(free), len(wins)
    thrown = 0
    while True:
        finished = _mark_finished(tables, variant, free)
        for seat in range(players):
            wins[seat] += _count_wins(tables, STACKS + seat, free)
        if finished == lanes and not games:
            return
        if finished > games:
            _close_all_but(games, tables, free)
        games -= min(games, finished)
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
def _mark_finished(tables: Tables, variant: Variant, free: Flags) -> int:
    count = np.uint16(0)
    for lane in range(len(free)):
        free[lane] = not is_playing(tables, lane, variant)
        count = np.uint16(count + free[lane])
    return int(count)


@part
def _count_wins(tables: Tables, row: int, free: Flags) -> int:
    count = np.uint16(0)
    for lane in range(len(free)):
        count = np.uint16(count + (free[lane] & is_winner(tables, lane, row)))
    return int(count)


@part
def _close_all_but(games: int, tables: Tables, free: Flags) -> None:
    """Keep just so many tables free, and see that the others' wins are not counted again."""
    lane = 0
    while games:
        games -= free[lane]
        lane += 1
    spare, winners = free[lane:], tables[OUTRIGHT, lane:]
    for lane in range(len(spare)):
        winners[lane] |= _CLOSED * spare[lane]
        spare[lane] = 0


@part
def _deal(tables: Tables, deal: Tables, free: Flags) -> None:
    for row in range(len(tables)):
        if not ROLLS <= row < STACKS:
            fresh = deal[row]
            for lane in range(len(free)):
                old = tables[row, lane]
                tables[row, lane] = fresh if free[lane] else old
