"""The odds in the terminal game. Only `--odds` imports this, and Numba with it."""

from functools import cache

from lcr import Round
from lcr.cli.asking import tell
from lcr.cli.output import Output
from lcr.odds import TooMuchWork, warm_up, when_compiling
from lcr.odds.telling import advise, live_hint, live_odds


class Tipster:
    def __init__(self) -> None:
        with when_compiling(cache(lambda: tell("Compiling the odds. That happens once."))):
            warm_up()

    def show_chances(self, round: Round, output: Output) -> None:
        try:
            output.show_odds(round, live_odds(round))
        except TooMuchWork:  # as the chips run down, they come within reach
            output.show_odds(round, None)

    def hint(self, round: Round) -> str:
        advice = live_hint(round)
        chances = (f"{name} {chance}" for name, chance in advice.shown().items())
        return f"{round.player}'s chance by target: {', '.join(chances)}. {advise(round, advice)}"
