"""The odds of a round: exact where that is quick, and simulated otherwise."""

from lcr.chances.answers import Bar, Hint, Length, Method, Odds, percent
from lcr.errors import BadQuestion, NoOdds, TooMuchWork

try:
    import numba  # noqa: F401
except (ImportError, OSError) as error:  # no wheel, or one whose libraries do not load
    raise NoOdds("odds.missing") from error

from lcr.odds.calls import hint, length, odds, warm_up
from lcr.odds.compiling import when_compiling

__all__ = [
    "BadQuestion",
    "Bar",
    "Hint",
    "Length",
    "Method",
    "Odds",
    "TooMuchWork",
    "hint",
    "length",
    "odds",
    "percent",
    "warm_up",
    "when_compiling",
]
