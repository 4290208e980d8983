"""The odds in the terminal game. This module loads Numba, so only `--odds` imports it."""

from functools import cache

from lcr import Round
from lcr.cli.language import say
from lcr.cli.play.output import Output
from lcr.cli.prompts import tell
from lcr.odds import warm_up, when_compiling
from lcr.odds.live import live_hint, live_odds
from lcr.words.amounts import beside_names
from lcr.words.odds import advise


class LiveOdds:
    def __init__(self) -> None:
        with when_compiling(cache(lambda: tell(say("odds.compiling")))):
            warm_up()

    def show_chances(self, round: Round, output: Output) -> None:
        output.show_odds(round, live_odds(round))

    def hint(self, round: Round) -> str:
        hint = live_hint(round)
        chances = beside_names(hint.chances, hint.shown().values(), say)
        advice = advise(round.player, hint, say)
        return say("play.hint", player=round.player, chances=chances, advice=advice)
