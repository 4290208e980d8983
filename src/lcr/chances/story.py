"""The story of a finished round: everyone's chances roll by roll, and where it turned."""

from collections.abc import Iterable

from msgspec import Struct

from lcr.chances.answers import Odds
from lcr.game.events import Dealt, Events, Renamed, Rolled, Took, Undone
from lcr.game.moves import Roll, Take
from lcr.game.renaming import renamed
from lcr.game.round import Round

MAX_POINTS = 120


class Story(Struct, frozen=True):
    """A point is an index into `rounds` and `odds`."""

    rounds: list[Round]
    """The round as dealt, and as it stood after each roll or, if it was long, after some."""
    odds: list[Odds]

    @property
    def winner(self) -> int | None:
        """The winner's seat."""
        end = self.rounds[-1]
        return None if end.winner is None else end.players.index(end.winner)

    @property
    def turning_point(self) -> int | None:
        """The point from which the winner stayed ahead, if they were ever behind."""
        if (seat := self.winner) is None:
            return None
        behind = [point for point, odds in enumerate(self.odds) if odds.win[seat] < max(odds.win)]
        return behind[-1] + 1 if behind else None

    def low_point(self, seat: int) -> int:
        return min(range(len(self.odds)), key=lambda point: self.odds[point].win[seat])

    def high_point(self) -> tuple[int, int]:
        """The point and the seat of the best chance that anyone had."""
        _, point, seat = max(
            (chance, point, seat)
            for point, odds in enumerate(self.odds)
            for seat, chance in enumerate(odds.win)
        )
        return point, seat


def retrace(trail: list[Round], finished: Round, moves: Iterable[Events]) -> None:
    """Extend the trail, which holds the round as dealt and after each roll, by these moves."""
    for events in moves:
        match events:
            case (*_, Dealt(_, players, first, carried)):
                trail.append(Round.deal_to_seated(players, finished.rules, first, carried))
            case (Renamed(player, was),):
                trail[:] = renamed(tuple(trail), was, player)
            case (Rolled(faces=faces), *_):
                trail.append(trail[-1].play(Roll(faces))[0])
            case (Took(target=target), *_):
                trail[-1] = trail[-1].play(Take(target))[0]
            case (Undone(),):
                trail.pop()


def thin(trail: list[Round]) -> list[Round]:
    """Few enough points to work out. The last rolls decide a round, so they all stay."""
    if len(trail) <= MAX_POINTS:
        return trail
    half = MAX_POINTS // 2
    early = len(trail) - half
    return [trail[point * early // half] for point in range(half)] + trail[early:]
