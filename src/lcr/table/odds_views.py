"""The replies that show odds. The server works the odds out, and this module only words them."""

from lcr import GameError, Rules
from lcr.catalogue import Language
from lcr.chances.answers import Hint, Length, Odds
from lcr.chances.forecast import Forecast
from lcr.chances.story import Story
from lcr.table import replies
from lcr.words import odds as words

REPORT_DECIMALS = 2


def chances(step: int, odds: Odds, say: Language) -> replies.Chances:
    shown, nobody = list(map(say.figure, odds.shown())), say.figure(odds.nobody_shown())
    return replies.Chances(step, odds.win, shown, odds.no_winner, nobody)


def advice(step: int, player: str, hint: Hint, say: Language) -> replies.Advice:
    shown = {target: say.figure(chance) for target, chance in hint.shown().items()}
    return replies.Advice(step, hint.chances, shown, hint.best, words.advise(player, hint, say))


def story(step: int, story: Story, say: Language) -> replies.Story:
    return replies.Story(
        step=step,
        players=story.rounds[-1].players,
        winner=story.rounds[-1].winner,
        rolls=[each.rolls for each in story.rounds],
        chances=[[round(chance, 3) for chance in each.win] for each in story.odds],
        turning_point=story.turning_point,
        lines=words.retell(story, say),
    )


def forecast(forecast: Forecast, say: Language) -> replies.Forecast:
    return replies.Forecast(forecast.round, forecast.evening, words.foretell(forecast, say))


def no_forecast(why: GameError, say: Language) -> replies.Forecast:
    return replies.Forecast(None, None, [why.sentence(say)])


def report(rules: Rules, odds: Odds, length: Length, say: Language) -> replies.Report:
    bars = zip(length.histogram, words.histogram(length, say), strict=True)
    return replies.Report(
        question=words.question(len(odds.win), rules, say),
        win=odds.win,
        shown=list(map(say.figure, odds.shown(REPORT_DECIMALS))),
        no_winner=odds.no_winner,
        nobody=say.figure(odds.nobody_shown(REPORT_DECIMALS)),
        best=odds.best,
        lines=words.report(odds, length, say, decimals=REPORT_DECIMALS),
        histogram=[replies.Bar(bar.fewest, bar.most, bar.share, *shown) for bar, shown in bars],
    )
