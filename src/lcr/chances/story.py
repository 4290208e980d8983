"""The story of a finished round: everyone's chances after each roll, and the turning point."""

from msgspec import Struct

from lcr.chances.answers import Odds
from lcr.game.events import Dealt, Events, Merged, Renamed, Rolled, Took, Undone
from lcr.game.moves import Roll, Take
from lcr.game.round import Round

MAX_POINTS = 120


class Story(Struct, frozen=True):
    """A finished round's states, and the odds in each. A "point" is an index into both lists."""

    rounds: list[Round]
    """The round after the deal and after each roll. For a long round, some rolls are left out."""
    odds: list[Odds]

    @property
    def winner(self) -> int | None:
        """The winner's seat, or None if nobody won."""
        end = self.rounds[-1]
        return None if end.winner is None else end.players.index(end.winner)

    @property
    def turning_point(self) -> int | None:
        """The point from which the winner stayed the favourite until the end.

        This is None if nobody won, or if the winner was the favourite all along.
        """
        if (seat := self.winner) is None:
            return None
        behind = [point for point, odds in enumerate(self.odds) if odds.win[seat] < max(odds.win)]
        return behind[-1] + 1 if behind else None

    def low_point(self, seat: int) -> int:
        return min(range(len(self.odds)), key=lambda point: self.odds[point].win[seat])

    def high_point(self) -> tuple[int, int]:
        """Return the point and the seat of the highest chance that any player had."""
        _, point, seat = max(
            (chance, point, seat)
            for point, odds in enumerate(self.odds)
            for seat, chance in enumerate(odds.win)
        )
        return point, seat


class Trail:
    """Replays the events of a finished round, to rebuild the states that it went through."""

    def __init__(self, finished: Round) -> None:
        self.rounds: list[Round] = []
        """The round after the deal and after each roll."""
        self._finished = finished
        self._names: dict[str, str] = {}
        """The name that each player ends up with, by the name that they have so far."""

    def hear(self, events: Events) -> None:
        """Replay one move's events."""
        rounds, players, rules = self.rounds, self._finished.players, self._finished.rules
        match events:
            case (*_, Dealt(_, dealt_to, str(first), carried)):
                self._names = dict(zip(dealt_to, players, strict=True))
                rounds.append(Round.deal_to_seated(players, rules, self._names[first], carried))
            case (Renamed(player, was) | Merged(player, was), *_) if was in self._names:
                self._names[player] = self._names.pop(was)
            case (Rolled(faces=faces), *_):
                rounds.append(rounds[-1].play(Roll(faces))[0])
            case (Took(target=target), *_):
                rounds[-1] = rounds[-1].play(Take(self._names[target]))[0]
            case (Undone(win=False),):
                rounds.pop()


def thin(trail: list[Round]) -> list[Round]:
    """Return at most `MAX_POINTS` of these states, to limit the work of computing their odds.

    The last rolls decide a round, so they are all kept, and the earlier ones are sampled evenly.
    """
    if len(trail) <= MAX_POINTS:
        return trail
    half = MAX_POINTS // 2
    early = len(trail) - half
    return [trail[point * early // half] for point in range(half)] + trail[early:]
