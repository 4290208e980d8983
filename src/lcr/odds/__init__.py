"""The odds of a round: exact where that is quick, and simulated otherwise."""

from lcr.odds.answer import Hint, Length, Method, Odds, percent
from lcr.odds.asking import hint, length, odds, warm_up
from lcr.odds.compiling import when_compiling
from lcr.odds.question import BadQuestion, TooMuchWork

__all__ = [
    "BadQuestion",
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
