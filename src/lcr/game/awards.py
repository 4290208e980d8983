"""Works out an evening's awards, such as the best comeback, from its finished rounds."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping
from itertools import count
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

    players: tuple[int, ...] = ()
    """The number by which the `Judge` knows each player."""
    behind: tuple[int, ...] = ()
    back_in: tuple[int, ...] = ()
    pot: tuple[int, ...] = ()
    winner: int | None = None

    def after(self, event: Event, numbers: Mapping[str, int]) -> Self:
        feats = self
        if isinstance(event, Rolled | Took | TookPot):
            lead = max(event.chips)
            behind = tuple(map(max, self.behind, [lead - chips for chips in event.chips]))
            feats = replace(feats, behind=behind)
        if isinstance(event, Rolled):
            centers = event.faces.count("C")
            return replace(feats, pot=self._plus(self.pot, numbers[event.player], centers))
        if isinstance(event, BackIn):
            return replace(feats, back_in=self._plus(self.back_in, numbers[event.player], 1))
        if isinstance(event, RoundOver) and event.winner:
            return replace(feats, winner=numbers[event.winner])
        return feats

    def _plus(self, counts: tuple[int, ...], player: int, more: int) -> tuple[int, ...]:
        seat = self.players.index(player)
        return (*counts[:seat], counts[seat] + more, *counts[seat + 1 :])


class Judge:
    """Collects an evening's events, in order, and works out the awards from them.

    Rolls that were undone, and rounds that were voided or are unfinished, do not count. Players are
    known by numbers here, so that a new name does not mean rewriting every earlier round.
    """

    def __init__(self) -> None:
        self._finished: list[_Feats] = []
        self._round = _Feats()
        self._undoable: deque[tuple[int, _Feats]] = deque(maxlen=MAX_UNDO)
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._merged: list[tuple[int, int]] = []
        """For each merge of two people, the number that it dropped and the one that it kept."""

    def hear(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Dealt(number, players, first):
                    # After a rematch the round numbers restart, which drops the last evening's
                    # rounds.
                    del self._finished[number - 1 :]
                    if first is None:  # a `Win` is undone as a whole round
                        self._undoable.append((len(self._finished), self._round))
                    seated = tuple(self._numbers[name] for name in players)
                    nothing = (0,) * len(players)
                    self._round = _Feats(seated, nothing, nothing, nothing)
                case Rolled():
                    self._undoable.append((len(self._finished), self._round))
                case Undone():
                    played, self._round = self._undoable.pop()
                    del self._finished[played:]
                case Renamed(new, old) | Merged(new, old) if old in self._numbers:
                    self._rename(old, new)
            self._round = self._round.after(event, self._numbers)
            if isinstance(event, RoundOver):
                self._finished.append(self._round)

    def awards(self) -> list[Award]:
        names = {number: name for name, number in self._numbers.items()}
        for dropped, kept in reversed(self._merged):
            names[dropped] = names[kept]
        comeback, back_in, pot = (Counter[str]() for _ in range(3))
        for round in self._finished:
            for seat, player in enumerate(round.players):
                back_in[name := names[player]] += round.back_in[seat]
                pot[name] += round.pot[seat]
                if player == round.winner:
                    comeback[name] = max(comeback[name], round.behind[seat])
        best = _best("comeback", comeback), _best("back_in", back_in), _best("pot", pot)
        return [each for each in best if each.count >= LEAST and len(each.players) <= MOST_TIED]

    def _rename(self, old: str, new: str) -> None:
        kept = self._numbers.pop(old)
        if (dropped := self._numbers.get(new)) is not None:
            if dropped in self._round.players:  # the round in progress must keep its numbers
                kept, dropped = dropped, kept
            self._merged.append((dropped, kept))
        self._numbers[new] = kept


def _best(kind: Kind, counts: Counter[str]) -> Award:
    most = max(counts.values(), default=0)
    return Award(kind, tuple(name for name in counts if counts[name] == most), most)
