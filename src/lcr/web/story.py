"""The story of a finished round: everyone's chances roll by roll, and where it turned."""

from collections.abc import Iterable

from lcr import Dealt, Roll, Round, Take, Undo
from lcr.web.figures import Chances
from lcr.web.store import Entry
from lcr.web.views import Reply

MAX_POINTS = 120


class Story(Reply):
    step: int
    players: tuple[str, ...]
    winner: str | None
    rolls: list[int]
    chances: list[list[float]]
    """For each of `rolls`, every seat's chance after it."""
    turning_point: int | None
    """An index into `rolls`."""
    lines: list[str]


def retrace(trail: list[Round], finished: Round, entries: Iterable[Entry]) -> None:
    """Extend the trail, which holds the round as dealt and after each roll, from its log."""
    for entry in entries:
        match entry.move, entry.events:
            case _, (*_, Dealt(first=first)):
                players, rules = finished.players, finished.rules
                trail.append(Round.deal(players, rules, first=first, carried=finished.carried))
            case Roll() as move, _:
                trail.append(trail[-1].play(move)[0])
            case Take() as move, _:
                trail[-1] = trail[-1].play(move)[0]
            case Undo(), _:
                trail.pop()


def thin(trail: list[Round]) -> list[Round]:
    """Few enough points to work out. The last rolls decide a round, so they all stay."""
    if len(trail) <= MAX_POINTS:
        return trail
    half = MAX_POINTS // 2
    early = len(trail) - half
    return [trail[point * early // half] for point in range(half)] + trail[early:]


def tell(step: int, points: list[Round], chances: list[Chances]) -> Story:
    end, turn = points[-1], None
    if end.winner is None:
        _, point, seat = max(
            (chance, point, seat)
            for point, each in enumerate(chances)
            for seat, chance in enumerate(each.win)
        )
        lines = [f"{end.players[seat]} came closest, at {chances[point].shown[seat]}."]
    else:
        seat = end.players.index(end.winner)
        behind = [n for n, each in enumerate(chances) if each.win[seat] < max(each.win)]
        lowest = min(range(len(points)), key=lambda point: chances[point].win[seat])
        when = f"after roll {points[lowest].rolls}" if lowest else "at the deal"
        lines = [f"{end.winner} won from {chances[lowest].shown[seat]} {when}."]
        if behind:
            turn = behind[-1] + 1
            before, after = points[turn - 1], points[turn]
            roll = f"roll {after.rolls}, by {before.player}"
            if after.rolls > before.rolls + 1:
                roll = f"between rolls {before.rolls} and {after.rolls}"
            lines.append(
                f"The turning point was {roll}: {end.winner} went from "
                f"{chances[turn - 1].shown[seat]} to {chances[turn].shown[seat]} and stayed ahead."
            )
        else:
            lines = [f"{end.winner} was the favourite all the way."]
    rolls = [point.rolls for point in points]
    rounded = [[round(chance, 3) for chance in each.win] for each in chances]
    return Story(step, end.players, end.winner, rolls, rounded, turn, lines)
