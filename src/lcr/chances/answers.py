"""What the odds answer, and how to show it without claiming more than is known."""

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
    """Simulated, the widest 95% half-width among the chances. Exact, a bound on every chance."""
    errors: tuple[float, ...] = ()
    """Simulated, the half-width of each seat's chance, and then that of `no_winner`."""
    gap_errors: tuple[float, ...] = ()
    """Simulated, the 99% half-width of the gap between each seat's chance and the next seat's."""
    best_play: tuple[float, ...] | None = None
    """If asked for, each seat's chance if it alone chooses the targets of its wilds best."""

    @classmethod
    def exact(
        cls, win: tuple[float, ...], no_winner: float, rolls: float, turns: float, error: float
    ) -> Self:
        """Where only one ending is possible, it is certain, however near to 1 a solver came."""
        if sum(map(bool, (*win, no_winner))) == 1:
            win, no_winner = tuple(float(bool(chance)) for chance in win), float(bool(no_winner))
        return cls("exact", win, no_winner, rolls, turns, None, error)

    @property
    def best(self) -> tuple[int, ...]:
        """The best seat, or several, likeliest first, when the error cannot tell them apart."""
        return leaders(self.win, self.gap_error)

    @property
    def worst(self) -> tuple[int, ...]:
        """The worst seat, or several in the same way."""
        return leaders([-chance for chance in self.win], self.gap_error)

    @property
    def fair(self) -> float:
        """Each seat's chance if the seats were equal."""
        return (1 - self.no_winner) / len(self.win)

    def shown(self, decimals: int = 0) -> list[str]:
        """Each seat's chance for people, with as many of these decimals as are known."""
        errors = self.errors or repeat(self.error)
        return list(map(percent, self.win, errors, repeat(decimals)))

    def nobody_shown(self, decimals: int = 0) -> str:
        """The same for `no_winner`, or nothing where somebody always wins."""
        nobody = self.no_winner
        return percent(nobody, self.error_of(nobody), decimals) if nobody else ""

    def error_of(self, chance: float) -> float:
        """The error of one of these chances, which for a long shot is less than `error`."""
        known = zip((*self.win, self.no_winner), self.errors, strict=False)
        return max((error for each, error in known if each == chance), default=self.error)

    def gap_error(self, seat: int, other: int) -> float:
        """The error of the gap between two seats. Neighbours share much of their luck."""
        for first, second in (seat, other), (other, seat):
            if self.gap_errors and second == left_of(first, len(self.win)):
                return self.gap_errors[first]
        return 2 * self.error

    def rows(self) -> list[Row]:
        """A row for each seat, numbered from 1, as for `pandas.DataFrame`."""
        shared = {name: getattr(self, name) for name in _SHARED}
        rows: list[Row] = [
            {"players": len(self.win), "seat": seat, "win": win, **shared}
            for seat, win in enumerate(self.win, 1)
        ]
        for row, chance in zip(rows, self.best_play or (), strict=False):
            row["best_play"] = chance
        return rows


class Bar(Struct, frozen=True):
    """The share of rounds that go on for `fewest` to `most` rolls."""

    fewest: int
    most: int
    share: float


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
    histogram: tuple[Bar, ...] = ()
    """Up to 16 bars, whose shares add up to 1."""

    def rows(self) -> list[Row]:
        """A row for each bar of the histogram."""
        return [asdict(bar) for bar in self.histogram]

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
        targets, chances = list(self.chances), list(self.chances.values())
        return tuple(targets[index] for index in leaders(chances, lambda *_: 2 * self.error))

    def shown(self) -> dict[str, str]:
        """Each target's chance for people, with only the digits that are known."""
        return {target: percent(chance, self.error) for target, chance in self.chances.items()}

    def rows(self) -> list[Row]:
        """A row for each target."""
        shared = {"method": self.method, "error": self.error}
        return [{"target": name, "win": win, **shared} for name, win in self.chances.items()]


def leaders(chances: Sequence[float], gap_error: Callable[[int, int], float]) -> tuple[int, ...]:
    """The highest chance, and every other whose gap to it could be all error."""
    top, *others = sorted(range(len(chances)), key=lambda index: -chances[index])
    return top, *(each for each in others if chances[top] - chances[each] <= gap_error(top, each))


def known_decimals(error: float, most: int) -> int:
    """How many decimals are no finer than the error. Negative when not even the units are."""
    return min(most, floor(-log10(error))) if error else most


def percent(chance: float, error: float, decimals: int = 1) -> str:
    """A chance with as many of these decimals as are known: `30.7%`, `31%`, `27–35%` or `<1%`."""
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
