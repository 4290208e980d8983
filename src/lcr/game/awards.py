"""An evening's awards, from what happened in its finished rounds."""

from collections import Counter, deque
from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from lcr.game.evening import MAX_UNDO
from lcr.game.events import BackIn, Dealt, Event, Renamed, Rolled, RoundOver, Took, TookPot, Undone
from lcr.game.renaming import renamed

Kind = Literal["comeback", "back_in", "pot"]

LEAST = 2
"""One chip, or one time, is no feat."""
MOST_TIED = 3


class Award(Struct, frozen=True):
    kind: Kind
    players: tuple[str, ...]
    count: int
    """The chips that a round's winner was once behind the leader, the times back in, or the chips
    put in the pot."""


class _Feats(Struct, frozen=True):
    """Of one round so far, by seat."""

    players: tuple[str, ...] = ()
    behind: tuple[int, ...] = ()
    back_in: tuple[int, ...] = ()
    pot: tuple[int, ...] = ()
    winner: str | None = None

    def after(self, event: Event) -> Self:
        feats = self
        if isinstance(event, Rolled | Took | TookPot):
            lead = max(event.chips)
            behind = tuple(map(max, self.behind, [lead - chips for chips in event.chips]))
            feats = replace(feats, behind=behind)
        if isinstance(event, Rolled):
            return replace(feats, pot=self._plus(self.pot, event.player, event.faces.count("C")))
        if isinstance(event, BackIn):
            return replace(feats, back_in=self._plus(self.back_in, event.player, 1))
        return replace(feats, winner=event.winner) if isinstance(event, RoundOver) else feats

    def _plus(self, counts: tuple[int, ...], player: str, more: int) -> tuple[int, ...]:
        seat = self.players.index(player)
        return (*counts[:seat], counts[seat] + more, *counts[seat + 1 :])


class Judge:
    """Hears an evening's events in order. What is undone, voided or unfinished does not count."""

    def __init__(self) -> None:
        self._finished: list[_Feats] = []
        self._round = _Feats()
        self._undoable: deque[tuple[int, _Feats]] = deque(maxlen=MAX_UNDO)

    def hear(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Dealt(number, players):
                    del self._finished[number - 1 :]  # any others are from an earlier evening
                    nothing = (0,) * len(players)
                    self._round = _Feats(players, nothing, nothing, nothing)
                case Rolled():
                    self._undoable.append((len(self._finished), self._round))
                case Undone():
                    played, self._round = self._undoable.pop()
                    del self._finished[played:]
                case Renamed(new, old):
                    self._finished = list(renamed(tuple(self._finished), old, new))
                    self._undoable = deque(renamed(tuple(self._undoable), old, new), MAX_UNDO)
                    self._round = renamed(self._round, old, new)
            self._round = self._round.after(event)
            if isinstance(event, RoundOver):
                self._finished.append(self._round)

    def awards(self) -> list[Award]:
        comeback, back_in, pot = (Counter[str]() for _ in range(3))
        for round in self._finished:
            back_in.update(dict(zip(round.players, round.back_in, strict=True)))
            pot.update(dict(zip(round.players, round.pot, strict=True)))
            if winner := round.winner:
                comeback[winner] = max(comeback[winner], round.behind[round.players.index(winner)])
        best = _best("comeback", comeback), _best("back_in", back_in), _best("pot", pot)
        return [each for each in best if each.count >= LEAST and len(each.players) <= MOST_TIED]


def _best(kind: Kind, counts: Counter[str]) -> Award:
    most = max(counts.values(), default=0)
    return Award(kind, tuple(name for name, count in counts.items() if count == most), most)
