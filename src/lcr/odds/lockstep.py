"""The simulation's kernel: a batch of games, played at many tables in lockstep.

All tables play the same seat's turn. Once a lap, those that have finished are counted and dealt
afresh. Every game that starts is played to its end, so short games are not favoured.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lcr.odds.compiling import kernel, part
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
    play_turn,
)

THROWS_PER_WORD = 4

# SplitMix64, from Steele, Lea and Flood (2014), with Stafford's 13th mixer. Each word depends on
# a counter alone, so many can be made at once.
_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_MIX = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_FRACTION = np.uint64(2**56 - 1)


@part
def throw_dice(words: NDArray[np.uint32], counter: Any) -> Any:
    """Fill each word with four throws, a byte each, and return the next counter."""
    wide = np.uint64
    for index in range(len(words)):
        counter += _STRIDE
        bits = (counter ^ (counter >> wide(30))) * _MIX[0]
        bits = (bits ^ (bits >> wide(27))) * _MIX[1]
        bits ^= bits >> wide(31)
        # The leading digits of a 56-bit fraction in base 216: fair to 3 parts in 100 million.
        word = wide(0)
        for _ in range(THROWS_PER_WORD):
            bits = (bits & _FRACTION) * wide(THROWS)
            word = (word << wide(8)) | (bits >> wide(56))
        words[index] = word
    return counter


@kernel
def play_games(
    tables: Tables,
    deal: Tables,
    variant: Variant,
    games: int,
    counter: Any,
    words: NDArray[np.uint32],
    throws: NDArray[np.uint8],
    marked: NDArray[np.uint8],
    wins: NDArray[np.int64],
    lengths: NDArray[np.uint32],
) -> None:
    """Play so many games from `deal` at empty `tables`.

    Adds to `wins` by seat, and to `lengths` the rolls and the turns by lane. `words` and `throws`
    are one buffer for the dice, and `marked` is room for a flag by lane.
    """
    lanes = tables.shape[1]
    while True:
        finished = _mark_finished(tables, variant, marked)
        for seat in range(len(wins)):
            wins[seat] += _count_wins(tables, STACKS + seat, marked)
        if finished == lanes and not games:
            return
        if finished > games:
            _close_spare_tables(tables, marked, games)
        games -= min(games, finished)
        _deal(tables, deal, marked)
        for seat in range(len(wins)):
            counter = throw_dice(words, counter)
            play_turn(tables, seat, throws, variant)
        # A lap is at most 100 turns, so the narrow counters are emptied before they overflow.
        for lane in range(lanes):
            lengths[0, lane] += tables[ROLLS, lane]
            lengths[1, lane] += tables[TURNS, lane]
        for lane in range(lanes):
            tables[ROLLS, lane] = tables[TURNS, lane] = 0


@part
def _mark_finished(tables: Tables, variant: Variant, marked: NDArray[np.uint8]) -> int:
    count = np.uint16(0)
    for lane in range(tables.shape[1]):
        marked[lane] = not is_playing(tables, lane, variant)
        count = np.uint16(count + marked[lane])
    return int(count)


@part
def _count_wins(tables: Tables, row: int, marked: NDArray[np.uint8]) -> int:
    count = np.uint16(0)
    for lane in range(tables.shape[1]):
        count = np.uint16(count + (is_winner(tables, lane, row) & (marked[lane] > 0)))
    return int(count)


@part
def _close_spare_tables(tables: Tables, marked: NDArray[np.uint8], games: int) -> None:
    """Leave marks for only so many games. The other marked tables get a winner who is no seat."""
    for lane in range(tables.shape[1]):
        tables[OUTRIGHT, lane] |= marked[lane] * 0x80
    start = 0
    while games:
        games -= marked[start]
        start += 1
    marked[start:] = 0


@part
def _deal(tables: Tables, deal: Tables, marked: NDArray[np.uint8]) -> None:
    for row in range(len(tables)):
        if ROLLS <= row < STACKS:
            continue
        fresh = deal[row]
        for lane in range(tables.shape[1]):
            old = tables[row, lane]
            tables[row, lane] = fresh if marked[lane] else old
