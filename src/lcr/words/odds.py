"""The odds in sentences: a report on one table, a hint, a round's story and a forecast."""

from math import ceil, floor, log10, sqrt

from lcr.catalogue import Language
from lcr.chances.answers import Z95, Bar, Hint, Length, Odds, known_decimals, percent
from lcr.chances.forecast import REAL_DICE_SECONDS, Forecast
from lcr.chances.story import Story
from lcr.game.rules import Rules
from lcr.words.amounts import duration, listed
from lcr.words.narration import variants

MOST_LISTED = 8

# The catalogue's keys for three cases: a single seat, several seats with equal chances, and several
# seats that a simulation cannot tell apart.
_BEST = ("odds.best", "odds.best_equally", "odds.best_too_close")
_WORST = ("odds.worst", "odds.worst_equally", "odds.worst_too_close")


def question(
    players: int, rules: Rules, say: Language, *, die: str = "", pot: int = 0, dealt: bool = True
) -> str:
    """Describe the question that a report answers: the players, the chips and the rules."""
    heading = "report.from_deal" if dealt else "report.from_position"
    return say(heading, players=players, count=rules.chips, rules=rules_of(rules, die, pot, say))


def rules_of(rules: Rules, die: str, pot: int, say: Language) -> str:
    parts = variants(rules, say)
    if die and sorted(die) != sorted(rules.die):
        parts.append(say("report.die", die=die))
    if pot:
        parts.append(say("report.pot", pot=pot))
    return ", ".join(parts) or say("report.classic")


def report(
    odds: Odds, length: Length, say: Language, *, decimals: int, dealt: bool = True
) -> list[str]:
    """Return the sentences that explain the odds of one game, for `lcr odds` and the odds page."""
    lines = [_rank_seats(odds, decimals, say)]
    if nobody := odds.nobody_shown(2):
        lines.append(say("odds.nobody_wins", share=say.figure(nobody)))
    if odds.best_play:
        lines.append(say("odds.best_play", gain=say.figure(gain(odds))))
    rolls = say.figure(mean(odds.rolls, length.deviation, odds.games))
    turns = say.figure(mean(odds.turns, length.turns_deviation, odds.games))
    lines.append(say("odds.mean" if dealt else "odds.mean_to_go", rolls=rolls, turns=turns))
    short, long = say.figure(rough(length.short)), say.figure(rough(length.long))
    time = duration(length.seconds(REAL_DICE_SECONDS), say)
    lines.append(say("odds.range", short=short, long=long, time=time, pace=REAL_DICE_SECONDS))
    if odds.games:
        lines.append(say("odds.simulated", count=odds.games, error=say.figure(points(odds))))
    else:
        lines.append(say("odds.exact", bound=f"1e{ceil(log10(odds.error))}"))
    return lines


def histogram(length: Length, say: Language) -> list[tuple[str, str]]:
    """Return two labels for each bar of the histogram: its range of rolls, and its percentage."""

    def rolls(bar: Bar) -> str:
        if bar.fewest == bar.most:
            return say.figure(f"{bar.most:,}")
        last = bar is length.histogram[-1]
        return say("odds.bar_last" if last else "odds.bar", fewest=bar.fewest, most=bar.most)

    def share(bar: Bar) -> str:
        return percent(bar.share, Z95 * sqrt(bar.share * (1 - bar.share) / length.games), 0)

    return [(rolls(bar), say.figure(share(bar))) for bar in length.histogram]


def advise(player: str, hint: Hint, say: Language) -> str:
    best = hint.best
    if len(best) == 1:
        chance = say.figure(hint.shown()[best[0]])
        return say("hint.take", target=best[0], player=player, chance=chance)
    among = listed(best, say) if len(best) <= MOST_LISTED else say("count.players", count=len(best))
    return say("hint.no_difference" if hint.method == "exact" else "hint.too_close", among=among)


def retell(story: Story, say: Language) -> list[str]:
    rounds, seat, turn = story.rounds, story.winner, story.turning_point

    def chance(point: int, seat: int) -> str:
        return say.figure(story.odds[point].shown()[seat])

    if seat is None:
        point, seat = story.high_point()
        return [say("story.closest", player=rounds[0].players[seat], chance=chance(point, seat))]
    winner = rounds[0].players[seat]
    if turn is None:
        return [say("story.favourite", player=winner)]
    low, before, after = story.low_point(seat), rounds[turn - 1], rounds[turn]
    comeback = "story.won_from_roll" if low else "story.won_from_deal"
    turning = "story.turned_at" if after.rolls == before.rolls + 1 else "story.turned_between"
    rise = {"winner": winner, "low": chance(turn - 1, seat), "high": chance(turn, seat)}
    return [
        say(comeback, player=winner, chance=chance(low, seat), roll=rounds[low].rolls),
        say(turning, before=before.rolls, roll=after.rolls, roller=before.player, **rise),
    ]


def foretell(forecast: Forecast, say: Language) -> list[str]:
    lines, odds = [say("forecast.round", time=duration(forecast.round, say))], forecast.odds
    if forecast.evening:
        rest = "forecast.rest_of_evening" if forecast.played else "forecast.evening"
        lines.append(say(rest, time=duration(forecast.evening, say)))
    chance, fair = (percent(share, odds.error_of(share)) for share in (odds.win[0], odds.fair))
    if chance == fair or not forecast.starting_matters:
        return [*lines, say("forecast.even_start")]
    return [*lines, say("forecast.start", chance=say.figure(chance), fair=say.figure(fair))]


def gain(odds: Odds) -> str:
    """Format the percentage points that best play gains, as a range over the seats."""
    gains = [
        100 * max(0, best - win) for best, win in zip(odds.best_play or (), odds.win, strict=True)
    ]
    return "–".join(dict.fromkeys(f"{points:.1f}" for points in (min(gains), max(gains))))


def mean(mean: float, deviation: float, games: int | None) -> str:
    """Format a mean with only the digits that are reliable in a sample of `games` games."""
    error = Z95 * deviation / sqrt(games) if games else 0
    decimals = known_decimals(error, 1)
    return f"{mean:,.{decimals}f}" if decimals >= 0 else f"{mean:,.0f}±{error:,.0f}"


def points(odds: Odds) -> str:
    """Format the margin of error in percentage points."""
    return f"{100 * odds.error:.2g}"


def rough(number: float) -> str:
    """Format a whole number rounded to two significant digits, as it comes from a small sample."""
    return f"{round(number, min(0, 1 - floor(log10(max(1, number))))):,.0f}"


def _rank_seats(odds: Odds, decimals: int, say: Language) -> str:
    """Say which seat is best and which is worst, or which seats are too close to call."""
    if len(odds.best) == len(odds.win):
        return say("odds.all_too_close" if odds.games else "odds.all_equal")

    def rank(seats: tuple[int, ...], one: str, equal: str, too_close: str) -> str:
        numbers = [str(seat + 1) for seat in sorted(seats)]
        if len(seats) == 1:
            chance = say.figure(percent(odds.win[seats[0]], odds.error, decimals))
            return say(one, seat=numbers[0], chance=chance)
        if len(seats) <= MOST_LISTED:
            among = say("odds.these_seats", seats=listed(numbers, say))
        else:
            among = say("count.seats", count=len(seats))
        return say(too_close if odds.games else equal, among=among)

    return f"{rank(odds.best, *_BEST)} {rank(odds.worst, *_WORST)}"
