"""Estimates how long a simulation takes, and how large an endgame table is worth solving."""

from math import inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lcr.chances.answers import Z95
from lcr.errors import TooMuchWork
from lcr.game.rules import MAX_DICE
from lcr.odds.endgame import Kind
from lcr.odds.lockstep import VECTOR, lane_type, play_games
from lcr.odds.question import Question
from lcr.odds.turn import SIDES

MAX_SECONDS = 600
MAX_GAMES = 10**12

# Fixed estimates of the time that each step takes on one thread. Work is planned from these and
# never from a clock, so that a seed gives the same answer on a fast or a slow computer.
_TURN_SECONDS = 0.25e-9
_WILD_SECONDS_A_SEAT = 0.035e-9
_LOOK_UP_SECONDS_A_SEAT = 2.5e-9


class Goal(NamedTuple):
    """When a simulation should stop: after estimated `seconds`, after `games`, or at `error`."""

    seconds: float = inf
    games: int | None = None
    error: float = 0
    name_best: bool = False
    """Whether to continue after reaching `error`, until one seat is clearly the best."""


def turns_of_a_few(question: Question) -> NDArray[np.uint32]:
    """Return the number of turns in each of a few complete games, played with a fixed seed."""
    return play_games(question, reach=0, games=VECTOR, lanes=VECTOR, seed=0).turns


def check_games(question: Question, games: int) -> None:
    """Raise `TooMuchWork` if this many games would take too long. The check itself is quick."""
    most = MAX_SECONDS / seconds_a_game(question, float(turns_of_a_few(question).mean()))
    if games > most:
        rounded = int(float(f"{0.95 * most:.2g}"))
        raise TooMuchWork("question.too_many_games", games=games, most=rounded)


def seconds_a_game(question: Question, turns: float | None = None) -> float:
    """Estimate the seconds to simulate one game of `turns` turns. By default, guess the turns."""
    players = question.players
    if turns is None:
        laps = log(question.chips) / 2 + max(question.stacks) / MAX_DICE
        turns = players * laps * SIDES / question.die.count("C")
    a_turn = _TURN_SECONDS + _WILD_SECONDS_A_SEAT * (players + 8) * question.rules.wild
    playing = (turns + players) * a_turn * lane_type(question).itemsize
    return playing + players * _LOOK_UP_SECONDS_A_SEAT


def seconds_to_simulate(question: Question, goal: Goal, reach: int) -> float:
    """Estimate how long a simulation takes to be as precise as `goal` asks.

    The simulation looks up the exact odds of positions with at most `reach` chips in play.
    """
    # The factor by which the endgame table cuts the variance, as measured on freshly dealt rounds.
    cut = reach**2.5 / 6 if question.rules.wild else reach**2
    variance = 1 / question.players / max(1, cut)
    games = goal.games or (Z95**2 * variance / goal.error**2 if goal.error else inf)
    return min(goal.seconds, games * seconds_a_game(question))


def reach_for(question: Question, kind: Kind, goal: Goal) -> int:
    """Return how many chips the endgame table for this simulation should cover.

    The table grows for as long as the next level saves more time than it costs, or the whole table
    takes at most a fifth of the total time.
    """
    most = min(kind.reach(), sum(question.stacks) - 1)
    for reach in range(most):
        before, after = (seconds_to_simulate(question, goal, each) for each in (reach, reach + 1))
        if kind.seconds(reach + 1) > max(after / 4, kind.seconds(reach) + before - after):
            return reach
    return most
