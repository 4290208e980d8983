"""The dice, the rule variants, and the arithmetic of one roll.

The functions at the bottom take and return only integers and booleans, so that Numba can compile
them for the odds. The odds and a real round therefore run the same code.
"""

from typing import Literal, get_args

from msgspec import Struct

from lcr.errors import BadRules, check_type

MIN_PLAYERS = 3
MIN_PLAYERS_FOR_ODDS = 2  # lets the odds be compared with published two-player results
MAX_PLAYERS = 100
MAX_CHIPS = 20
MAX_DICE = 3
# The most chips that a table may have when three wilds take the pot. That rule returns chips to
# play, so the length of a round grows exponentially with the number of chips.
MAX_CHIPS_WITH_POT = 300

ThreeWilds = Literal["steal", "pot", "win"]


class Rules(Struct, frozen=True, kw_only=True):
    """How a round is played. The defaults are the classic game."""

    chips: int = 3
    """The chips that each player starts with."""
    wild: bool = False
    """One dot on each die is a wild, which takes a chip from another player."""
    three_wilds: ThreeWilds = "steal"
    """What three wilds in one roll do: steal three chips, take the pot, or win the round."""
    dot_to_win: bool = False
    """The last player with chips must still roll, and wins only if no die shows L, C or R."""

    def __post_init__(self) -> None:
        check_type(BadRules, "chips", self.chips, int)
        check_type(BadRules, "wild", self.wild, bool)
        check_type(BadRules, "dot_to_win", self.dot_to_win, bool)
        if not 1 <= self.chips <= MAX_CHIPS:
            raise BadRules("rules.chips", most=MAX_CHIPS, chips=self.chips)
        if self.three_wilds not in get_args(ThreeWilds):
            raise BadRules("rules.three_wilds", rule=self.three_wilds)
        if self.three_wilds != "steal" and not self.wild:
            raise BadRules("rules.three_wilds_need_wild")

    @property
    def die(self) -> str:
        """The six faces of a die: left, center, right, dots and perhaps a wild."""
        return "LCR..W" if self.wild else "LCR..."

    def check_chips(self, in_all: int) -> None:
        """Raise `BadRules` if a round with `in_all` chips in total would hardly ever end."""
        if self.three_wilds == "pot" and in_all > MAX_CHIPS_WITH_POT:
            raise BadRules("rules.endless", chips=in_all, most=MAX_CHIPS_WITH_POT)


CLASSIC = Rules()


def left_of(seat: int, players: int) -> int:
    """Seats are numbered clockwise, so the left neighbour is the next to roll."""
    return seat + 1 if seat + 1 < players else 0


def right_of(seat: int, players: int) -> int:
    return seat - 1 if seat else players - 1


def dice_for(chips: int) -> int:
    return min(chips, MAX_DICE)


def pass_chips(
    own: int, left: int, right: int, pot: int, lefts: int, centers: int, rights: int
) -> tuple[int, int, int, int]:
    """Play a roll's L, C and R faces, and return the new `own`, `left`, `right` and `pot`."""
    return own - lefts - centers - rights, left + lefts, right + rights, pot + centers


def is_three_wilds(wilds: int) -> bool:
    return wilds == MAX_DICE


def is_better_target(stack: int, best_so_far: int) -> bool:
    """Return whether a player with `stack` chips is a better target for a wild.

    Callers go through the players in order of play, so a tie stays with whoever plays sooner.
    """
    return stack > best_so_far


def wins_on_dots(holders_before: int, passed: int) -> bool:
    """Return whether the only player with chips has just rolled without losing any.

    This can happen only under dot to win. Otherwise the round ends before such a roll.
    """
    return (holders_before == 1) & (passed == 0)


def holders_at_end(dot_to_win: bool) -> int:
    """Return how few players must hold chips for the round to be over."""
    return 0 if dot_to_win else 1
