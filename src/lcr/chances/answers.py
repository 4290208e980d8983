"""The results that the odds return, and their formatting with only the reliable digits."""

from collections.abc import Callable, Sequence
from itertools import repeat
from math import ceil, floor, log10
from statistics import NormalDist
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import asdict

from lcr.game.rules import left_of

Method = Literal["exact", "simulation"]
Row = dict[str, int | float | str | None]

Z95 = NormalDist().inv_cdf(0.975)

_SHARED = "no_winner", "rolls", "turns", "method", "games", "error"
_EXACT = 1e-7


class Odds(Struct, frozen=True, omit_defaults=True):
    """The chances of each outcome of a round, and its expected length, from some position."""

    method: Method
    win: tuple[float, ...]
    """Each seat's chance of winning."""
    no_winner: float
    rolls: float
    """The mean number of rolls still to come."""
    turns: float
    """The mean number of turns still to come, counting the skipped turns of chipless players."""
    games: int | None
    """How many games were simulated, or None when exact."""
    error: float
    """The margin of error of the chances.

    For a simulation, this is the half-width of the widest 95% confidence interval among them. For
    an exact answer, it is a bound on the numerical error of every chance.
    """
    errors: tuple[float, ...] = ()
    """For a simulation, the 95% margin of error of each seat's chance, and then of `no_winner`."""
    gap_errors: tuple[float, ...] = ()
    """For a simulation, the 99% margin of error of each seat's lead over the next seat."""
    best_play: tuple[float, ...] | None = None
    """Each seat's chance if it plays its wilds optimally while the others take from the richest.

    This is None unless the question asked for best play.
    """

    @classmethod
    def exact(
        cls, win: tuple[float, ...], no_winner: float, rolls: float, turns: float, error: float
    ) -> Self:
        """Build an exact answer.

        If only one outcome is possible, its chance is set to exactly 1, because a solver stops just
        short of that.
        """
        if sum(map(bool, (*win, no_winner))) == 1:
            win, no_winner = tuple(float(bool(chance)) for chance in win), float(bool(no_winner))
        return cls("exact", win, no_winner, rolls, turns, None, error)

    @property
    def best(self) -> tuple[int, ...]:
        """The seat with the best chance, followed by any that are within the margin of error."""
        return leaders(self.win, self.gap_error)

    @property
    def worst(self) -> tuple[int, ...]:
        """The seat with the worst chance, followed by any that are within the margin of error."""
        return leaders([-chance for chance in self.win], self.gap_error)

    @property
    def fair(self) -> float:
        """Each seat's chance if the seats were equal."""
        return (1 - self.no_winner) / len(self.win)

    def shown(self, decimals: int = 0) -> list[str]:
        """Format each seat's chance as a percentage, with at most `decimals` decimal places."""
        errors = self.errors or repeat(self.error)
        return list(map(percent, self.win, errors, repeat(decimals)))

    def nobody_shown(self, decimals: int = 0) -> str:
        """Format `no_winner` as a percentage, or return "" if somebody always wins."""
        nobody = self.no_winner
        return percent(nobody, self.error_of(nobody), decimals) if nobody else ""

    def error_of(self, chance: float) -> float:
        """Return the margin of error of `chance`, which is a value from `win` or `no_winner`.

        In a simulation, a small chance has a smaller margin than the overall `error`.
        """
        known = zip((*self.win, self.no_winner), self.errors, strict=False)
        return max((error for each, error in known if each == chance), default=self.error)

    def gap_error(self, seat: int, other: int) -> float:
        """Return the margin of error of the difference between two seats' chances.

        For neighbours a simulation measures this directly, which is tighter because their results
        are correlated. Otherwise the margin is twice `error`.
        """
        for first, second in (seat, other), (other, seat):
            if self.gap_errors and second == left_of(first, len(self.win)):
                return self.gap_errors[first]
        return 2 * self.error

    def rows(self) -> list[Row]:
        """Return a dict for each seat, numbered from 1, ready for `pandas.DataFrame`."""
        shared = {name: getattr(self, name) for name in _SHARED}
        rows: list[Row] = [
            {"players": len(self.win), "seat": seat, "win": win, **shared}
            for seat, win in enumerate(self.win, 1)
        ]
        for row, chance in zip(rows, self.best_play or (), strict=False):
            row["best_play"] = chance
        return rows


class Bar(Struct, frozen=True):
    """One bar of a histogram: the fraction of rounds that last `fewest` to `most` rolls."""

    fewest: int
    most: int
    share: float


class Length(Struct, frozen=True):
    """Statistics of how many rolls a round still takes, from a sample of simulated games."""

    short: int
    """The 10th percentile: one round in ten is over by then."""
    median: int
    long: int
    """The 90th percentile: one round in ten goes on for longer."""
    mean: float
    deviation: float
    """The standard deviation of the number of rolls. For n rounds in total, multiply it by √n."""
    turns_deviation: float
    games: int
    histogram: tuple[Bar, ...] = ()
    """Up to 16 bars, whose shares add up to 1."""

    def rows(self) -> list[Row]:
        """Return a dict for each bar of the histogram."""
        return [asdict(bar) for bar in self.histogram]

    def seconds(self, a_roll: float) -> tuple[float, float]:
        """Return the 10th and 90th percentiles in seconds, if one roll takes `a_roll` seconds."""
        return self.short * a_roll, self.long * a_roll


class Hint(Struct, frozen=True):
    """The roller's chance of winning for each player that a wild can take from."""

    method: Method
    chances: dict[str, float]
    """The roller's chance after taking from each target, in the order that the targets play."""
    error: float

    @property
    def best(self) -> tuple[str, ...]:
        """The best target, followed by any others that are within the margin of error."""
        targets, chances = list(self.chances), list(self.chances.values())
        return tuple(targets[index] for index in leaders(chances, lambda *_: 2 * self.error))

    def shown(self) -> dict[str, str]:
        """Format the roller's chance for each target, with only the digits that are reliable."""
        return {target: percent(chance, self.error) for target, chance in self.chances.items()}

    def rows(self) -> list[Row]:
        """Return a dict for each target."""
        shared = {"method": self.method, "error": self.error}
        return [{"target": name, "win": win, **shared} for name, win in self.chances.items()]


def leaders(chances: Sequence[float], gap_error: Callable[[int, int], float]) -> tuple[int, ...]:
    """Return the index of the highest chance, then those of any that are too close to call.

    `gap_error(a, b)` is the margin of error of the difference between the chances at `a` and `b`.
    """
    top, *others = sorted(range(len(chances)), key=lambda index: -chances[index])
    return top, *(each for each in others if chances[top] - chances[each] <= gap_error(top, each))


def known_decimals(error: float, most: int) -> int:
    """Return how many decimal places are reliable with this error, up to `most`.

    The result is negative if even the units digit is unreliable.
    """
    return min(most, floor(-log10(error))) if error else most


def percent(chance: float, error: float, decimals: int = 1) -> str:
    """Format a chance as a percentage, with at most `decimals` places and none that is noise.

    Examples are `30.7%`, `31%`, `<1%`, and `27–35%` if the error is above one percentage point.
    """
    if error < _EXACT and chance in (0, 1):
        return f"{chance:.0%}"
    chance, error = 100 * chance, 100 * error
    decimals = known_decimals(error, decimals)
    if decimals < 0:
        return f"{max(0, floor(chance - error))}–{min(100, ceil(chance + error))}%"
    step = 10**-decimals
    if round(chance, decimals) == 0:
        return f"<{step:.{decimals}f}%"
    if round(chance, decimals) == 100:
        return f">{100 - step:.{decimals}f}%"
    return f"{chance:.{decimals}f}%"
