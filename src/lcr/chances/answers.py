"""What the odds answer, and how to show it without claiming more than is known."""

from collections.abc import Sequence
from math import ceil, floor, log10, sqrt
from statistics import NormalDist
from typing import Literal

from msgspec import Struct

Method = Literal["exact", "simulation"]

Z95 = NormalDist().inv_cdf(0.975)


class Odds(Struct, frozen=True):
    """How a round will end, from where it stands."""

    method: Method
    win: tuple[float, ...]
    """Each seat's chance of winning."""
    no_winner: float
    rolls: float
    """The mean number of rolls still to come."""
    turns: float
    """The same with the turns of skipped players."""
    games: int | None
    """How many games were simulated, or None when exact."""
    error: float
    """Simulated, the widest 95% half-width among the seats. Exact, a bound on every chance."""

    @property
    def best(self) -> tuple[int, ...]:
        """The best seat, or several, likeliest first, when the error cannot tell them apart."""
        return leaders(self.win, self.error)

    @property
    def worst(self) -> tuple[int, ...]:
        """The worst seat, or several in the same way."""
        return leaders([-chance for chance in self.win], self.error)

    @property
    def fair(self) -> float:
        """Each seat's chance if the seats were equal."""
        return (1 - self.no_winner) / len(self.win)

    def shown(self, decimals: int = 0) -> list[str]:
        """Each seat's chance for people, with as many of these decimals as are known."""
        return [percent(chance, self.error_of(chance), decimals) for chance in self.win]

    def error_of(self, chance: float) -> float:
        """The error of one chance. That of `no_winner` can be wider than any seat's."""
        return margin(chance, self.games) if self.games else self.error


class Length(Struct, frozen=True):
    """How many rolls are still to come, in a sample of games."""

    short: int
    """The 10th percentile: one round in ten is over by then."""
    median: int
    long: int
    """The 90th percentile: one round in ten goes on for longer."""
    mean: float
    deviation: float
    """The standard deviation. That of n rounds together is √n times as much."""
    turns_deviation: float
    games: int

    def seconds(self, a_roll: float) -> tuple[float, float]:
        """How long eight rounds in ten take."""
        return self.short * a_roll, self.long * a_roll


class Hint(Struct, frozen=True):
    """The roller's chance of winning for each player that a wild can take from."""

    method: Method
    chances: dict[str, float]
    """By target, in the order they play."""
    error: float

    @property
    def best(self) -> tuple[str, ...]:
        """The best target, or several, likeliest first, when it is too close to call."""
        targets = list(self.chances)
        return tuple(targets[index] for index in leaders([*self.chances.values()], self.error))

    def shown(self) -> dict[str, str]:
        """Each target's chance for people, with only the digits that are known."""
        return {target: percent(chance, self.error) for target, chance in self.chances.items()}


def leaders(chances: Sequence[float], error: float) -> tuple[int, ...]:
    """The highest chance, and every other whose interval overlaps with it."""
    ranked = sorted(range(len(chances)), key=lambda index: -chances[index])
    return tuple(index for index in ranked if chances[ranked[0]] - chances[index] <= 2 * error)


def margin(share: float, games: int) -> float:
    """The longer side of Wilson's 95% interval, which holds up with few games and rare wins."""
    weight = Z95**2 / games
    half_width = sqrt(weight * share * (1 - share) + weight**2 / 4)
    return (half_width + weight * abs(share - 0.5)) / (1 + weight)


def known_decimals(error: float, most: int) -> int:
    """How many decimals are no finer than the error. Negative when not even the units are."""
    return min(most, floor(-log10(error))) if error else most


def percent(chance: float, error: float, decimals: int = 1) -> str:
    """A chance with as many of these decimals as are known: `30.7%`, `31%`, `27–35%` or `<1%`."""
    chance, error = 100 * chance, 100 * error
    if not error and chance in (0, 100):
        return f"{chance:.0f}%"
    decimals = known_decimals(error, decimals)
    if decimals < 0:
        return f"{max(0, floor(chance - error))}–{min(100, ceil(chance + error))}%"
    step = 10**-decimals
    if round(chance, decimals) == 0:
        return f"<{step:.{decimals}f}%"
    if round(chance, decimals) == 100:
        return f">{100 - step:.{decimals}f}%"
    return f"{chance:.{decimals}f}%"
