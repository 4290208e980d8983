"""Finds the ways in which the next roll could end the round, by playing every possible roll."""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

from msgspec import Struct

from lcr.game.moves import Roll
from lcr.game.round import Round
from lcr.game.rules import MAX_DICE


class Decider(Struct, frozen=True):
    """One way in which the next roll could end the round.

    The round ends with this `winner`, which is None if nobody wins, only if at least `dice` of the
    dice each show one of `faces`.
    """

    winner: str | None
    faces: str
    dice: int
    enough: bool
    """True if those dice are sure to end the round. False if the other dice matter too."""
    prizes: tuple[int, int]
    """The smallest and the largest prize, in chips, over all the rolls that end it this way."""


def deciders(round: Round) -> tuple[Decider, ...]:
    """Return a `Decider` for each player who could win on the next roll.

    If the roll could end the round without a winner, there is also a `Decider` for that.
    """
    if round.over or round.wilds:
        return ()
    # This is a shortcut for speed. Each die moves at most one chip, so a roll can end the round
    # only if the roller could run out with at most one other holder, if wilds could take every
    # other chip, or if three wilds win outright.
    own, holders = round.chips[round.seat], len(round.chips) - round.chips.count(0)
    may_run_out = holders <= 2 and own == round.dice
    if may_run_out or sum(round.chips) - own <= round.dice * round.rules.wild:
        return _deciders(round, "".join(dict.fromkeys(round.rules.die)))
    if round.rules.three_wilds == "win" and round.dice == MAX_DICE:
        return _deciders(round, "W")
    return ()


@lru_cache(maxsize=1024)
def _deciders(round: Round, faces: str) -> tuple[Decider, ...]:
    endings: dict[str | None, dict[str, int]] = defaultdict(dict)
    for roll in map("".join, combinations_with_replacement(faces, round.dice)):
        # Wilds end a round only by taking all the other players' chips, so the choice of targets
        # cannot change the result.
        after = round.play(Roll(roll))[0].after_wilds()
        if after.over:
            endings[after.winner][roll] = after.prize
    return tuple(_sum_up(winner, rolls, faces) for winner, rolls in endings.items())


def _sum_up(winner: str | None, rolls: dict[str, int], die: str) -> Decider:
    """Describe the `rolls` that give one result, which map to their prizes, as a `Decider`.

    There are two patterns. Either every combination of certain faces ends the round, such as any
    mix of L and C, or the round ends only with some minimum number of wilds.
    """
    dice, prizes = len(next(iter(rolls))), (min(rolls.values()), max(rolls.values()))
    faces = "".join(face for face in die if face in "".join(rolls))
    if len(rolls) == _ways(faces, dice):
        return Decider(winner, faces, dice, True, prizes)
    wilds = min(roll.count("W") for roll in rolls)
    return Decider(winner, "W", wilds, len(rolls) == _ways(die, dice - wilds), prizes)


def _ways(faces: str, dice: int) -> int:
    """Return how many different rolls of `dice` dice show only these faces, ignoring order."""
    return comb(len(faces) + dice - 1, dice)
