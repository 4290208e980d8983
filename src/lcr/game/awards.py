"""Works out an evening's awards, such as the best comeback, from its finished rounds."""

from collections import Counter, deque
from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from lcr.game.events import (
    BackIn,
    Dealt,
    Event,
    Merged,
    Renamed,
    Rolled,
    RoundOver,
    Took,
    TookPot,
    Undone,
)
from lcr.game.renaming import renamed
from lcr.game.undo import MAX_UNDO

Kind = Literal["comeback", "back_in", "pot"]

LEAST = 2
"""The smallest count that earns an award. A single chip or a single return is too ordinary."""
MOST_TIED = 3
"""An award is not given if more than this many players tie for it."""


class Award(Struct, frozen=True):
    kind: Kind
    players: tuple[str, ...]
    count: int
    """What the winners achieved, which depends on `kind`.

    For "comeback" it is the most chips by which they trailed the leader in a round that they won.
    For "back_in" it is how often they got chips again after running out. For "pot" it is how many
    chips they put in the pot.
    """


class _Feats(Struct, frozen=True):
    """The statistics of one round so far that the awards need. Each tuple is indexed by seat."""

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
    """Collects an evening's events, in order, and works out the awards from them.

    Rolls that were undone, and rounds that were voided or are unfinished, do not count.
    """

    def __init__(self) -> None:
        self._finished: list[_Feats] = []
        self._round = _Feats()
        self._undoable: deque[tuple[int, _Feats]] = deque(maxlen=MAX_UNDO)

    def hear(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Dealt(number, players):
                    # After a rematch the round numbers restart, which drops the last evening's
                    # rounds.
                    del self._finished[number - 1 :]
                    nothing = (0,) * len(players)
                    self._round = _Feats(players, nothing, nothing, nothing)
                case Rolled():
                    self._undoable.append((len(self._finished), self._round))
                case Undone():
                    played, self._round = self._undoable.pop()
                    del self._finished[played:]
                case Renamed(new, old) | Merged(new, old):
                    self._finished = list(renamed(tuple(self._finished), {old: new}))
                    self._undoable = deque(renamed(tuple(self._undoable), {old: new}), MAX_UNDO)
                    self._round = renamed(self._round, {old: new})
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
