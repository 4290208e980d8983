"""What hangs on the next roll, found by playing each way that its dice can fall."""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

from msgspec import Struct

from lcr.game.moves import Roll
from lcr.game.round import Round
from lcr.game.rules import MAX_DICE


class Decider(Struct, frozen=True):
    """The next roll ends the round this way only if so many `dice` show one of these `faces`."""

    winner: str | None
    faces: str
    dice: int
    enough: bool
    """Then it does, whatever the other dice show."""
    prizes: tuple[int, int]
    """The least and the most that the pot can then hold, with any that is carried."""


def deciders(round: Round) -> tuple[Decider, ...]:
    """One for each player who could win on this roll, and one if nobody could."""
    if round.over or round.wilds:
        return ()
    # Most rolls need no playing: a die moves one chip, the roller's or as a wild another's.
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
        # Wilds end a round only by taking every chip, so their order does not matter.
        after = round.play(Roll(roll))[0].after_wilds()
        if after.over:
            endings[after.winner][roll] = after.prize
    return tuple(_sum_up(winner, rolls, faces) for winner, rolls in endings.items())


def _sum_up(winner: str | None, rolls: dict[str, int], die: str) -> Decider:
    """These rolls are either all that some faces can make, or need some wilds."""
    dice, prizes = len(next(iter(rolls))), (min(rolls.values()), max(rolls.values()))
    faces = "".join(face for face in die if face in "".join(rolls))
    if len(rolls) == _ways(faces, dice):
        return Decider(winner, faces, dice, True, prizes)
    wilds = min(roll.count("W") for roll in rolls)
    return Decider(winner, "W", wilds, len(rolls) == _ways(die, dice - wilds), prizes)


def _ways(faces: str, dice: int) -> int:
    """How many rolls these faces can make, in any order."""
    return comb(len(faces) + dice - 1, dice)
