"""Simulates a batch of games in parallel lanes, which the processor's vector instructions run.

At each step, every lane plays the same seat's turn. After each lap, any game that is over, or has
few enough chips for the endgame table, is recorded, and its lane starts a new game. Every game that
starts is played that far, because stopping early would bias the sample towards short games.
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
"""The size in bytes of the widest vector register, and also of a cache line."""
THROWS_A_WORD = 4

_MOST_GAINED = 128
_HALF = np.uint64(2**32 - 1)

Flags = NDArray[np.uint8]
Luck = NDArray[np.uint64]


class Played(NamedTuple):
    rollers: NDArray[np.uint8]
    """For each game, the seat that rolls next where it stopped, counted from the first roller."""
    rows: Cells
    """For each game, the row of the endgame table for the position or ending where it stopped."""
    rolls: NDArray[np.uint32]
    turns: NDArray[np.uint32]
    """`rolls` and `turns` hold the totals of each lane, over all the games that it played."""


def play_games(question: Question, reach: int, games: int, lanes: int, seed: int) -> Played:
    """Play `games` games, each until it ends or has at most `reach` chips in play.

    `lanes` is rounded up to a multiple of `VECTOR`.
    """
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
    """Return the smallest integer type that can hold any stack in these games.

    Unless three wilds take the pot, a large stack tends to shrink. The chance that it grows by
    `_MOST_GAINED` chips is far below 1e-20, so the type need not hold all the chips in play.
    """
    if question.rules.three_wilds == "pot":
        return np.min_scalar_type(question.chips)
    return np.min_scalar_type(min(question.chips, max(question.stacks) + _MOST_GAINED))


def luck_from(seed: int, lanes: int) -> Luck:
    """Seed the random generators. Each column holds the state of one, which serves four lanes."""
    luck = _aligned_zeros((3, lanes // THROWS_A_WORD), np.uint64)
    luck[:] = np.random.SFC64(seed).random_raw(luck.shape)
    return luck


def _aligned_zeros(shape: tuple[int, int], dtype: DTypeLike) -> NDArray[Any]:
    """Return an array of zeros that starts on a cache line.

    NumPy's own alignment is smaller, which makes simulating the Wild game a third slower.
    """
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
    """Play all the games, and write their results into `played`.

    `tables` must start as zeros. The arguments after `played` are working memory, since a kernel
    cannot allocate. `words` and `throws` are two views of the same bytes.
    """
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
        # The counters in `tables` may be single bytes. A lap has at most 100 turns, so moving them
        # into the 32-bit totals after each lap keeps them from overflowing.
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
                rows[noted] += below[players, chips[lane] - 1]  # skip the lower levels' rows
            noted += 1
            if started < games:
                started += 1
            else:
                dealt[lane] = free[lane] = tables[HOLDERS, lane] = 0


@part
def throw_dice(words: NDArray[np.uint32], luck: Luck, count: int) -> None:
    """Fill each 32-bit word with four random throws of three dice, one throw in each byte.

    `count` is the number of earlier calls, which serves as the generators' counter.
    """
    wide = np.uint64
    for index in range(len(words)):
        # Advance Doty-Humphrey's SFC64 generator by one step. It suits AVX2, which has no 64-bit
        # multiplication, because it only adds, shifts and XORs.
        a, b, c = luck[0, index], luck[1, index], luck[2, index]
        bits = a + b + wide(count)
        luck[0, index], luck[1, index] = b ^ (b >> wide(11)), c + (c << wide(3))
        luck[2, index] = ((c << wide(24)) | (c >> wide(40))) + bits
        # Read each 32-bit half as a fraction, and take its first two digits in base 216 as two
        # throws. The bias is at most 4 parts in 10 million.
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
    """Find the lanes whose game is over or has at most `reach` chips in play.

    Sets their flags in `free`, lists them at the start of `stopped`, and returns their number.
    """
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
