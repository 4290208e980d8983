"""The odds of a round: exact where that is quick, and simulated otherwise.

The modules of this package share these terms:

- A position is everyone's chips and whose turn it is.
- A level is all the positions with the same total of chips in play, that is, outside the pot.
- An ending is a result of a round: one seat has won, or nobody has.
- A cell is the index of an ending or a position within its level.
- An endgame table holds the exact odds of every level up to some number of chips, its reach.
- A kernel is a function that Numba compiles. A lane is one of the games that it plays at once.
- A lap is one turn for each seat.
- Nominal seconds are estimated from the size of a question, and never measured by a clock.
"""

from lcr.chances.answers import Bar, Hint, Length, Method, Odds, percent
from lcr.errors import BadQuestion, NoOdds, TooMuchWork

try:
    import numba  # noqa: F401
except (ImportError, OSError) as error:  # Numba is not installed, or its libraries do not load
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
