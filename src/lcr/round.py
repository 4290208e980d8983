"""One round: a move in, the next state and its events out."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from lcr import names
from lcr.errors import BadDice, BadName, BadRules, IllegalMove
from lcr.events import BackIn, Event, Events, RanOut, Rolled, RoundOver, Took, TookPot
from lcr.moves import Roll, Take
from lcr.rules import (
    CLASSIC,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Rules,
    dice_for,
    holders_at_end,
    is_better_target,
    is_three_wilds,
    left_of,
    pass_chips,
    right_of,
    wins_on_dots,
)


class Round(Struct, frozen=True):
    """A round at one moment. Start one with `Round.deal`."""

    rules: Rules
    players: tuple[str, ...]
    """Names, clockwise. A seat is an index into these."""
    chips: tuple[int, ...]
    seat: int
    """Whose turn it is."""
    pot: int = 0
    carried: int = 0
    """Chips from earlier rounds that nobody won. They go to the winner, but are not in play."""
    wilds: int = 0
    """Wilds that wait for the roller to choose a target."""
    rolls: int = 0
    turns: int = 0
    """Rolls, and the turns of skipped players too."""
    over: bool = False
    winner: str | None = None

    @classmethod
    def deal(
        cls,
        players: Iterable[str],
        rules: Rules = CLASSIC,
        *,
        first: str | None = None,
        carried: int = 0,
    ) -> Self:
        """Seat `players` clockwise. The first listed starts, unless `first` names another."""
        seated = tuple(map(names.tidy, players))
        if not MIN_PLAYERS <= len(seated) <= MAX_PLAYERS:
            raise BadRules(
                f"A round needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(seated)}."
            )
        if len(set(map(names.key, seated))) < len(seated):
            raise BadName("Two players have the same name.")
        rules.check_chips(rules.chips * len(seated))
        starter = seated[0] if first is None else names.find(first, seated)
        if starter is None:
            raise BadName(f"{first!r} is not playing this round, so cannot start it.")
        stacks = (rules.chips,) * len(seated)
        return cls(rules, seated, stacks, seated.index(starter), carried=carried)

    @property
    def player(self) -> str:
        """Who rolls next, or has a wild to play."""
        return self.players[self.seat]

    @property
    def dice(self) -> int:
        """How many dice that player throws."""
        return dice_for(self.chips[self.seat])

    @property
    def targets(self) -> tuple[str, ...]:
        """The other players with chips, in the order they play. A wild takes from one of them."""
        return tuple(self.players[seat] for seat in self._others() if self.chips[seat])

    @property
    def richest(self) -> str:
        """The target that bots choose."""
        best, *others = self._others()
        for seat in others:
            if is_better_target(self.chips[seat], self.chips[best]):
                best = seat
        return self.players[best]

    @property
    def result(self) -> RoundOver:
        """How a finished round ended."""
        return RoundOver(self.winner, self.rolls, self.turns, self.chips, self.pot, self.carried)

    def play(self, move: Roll | Take) -> tuple["Round", Events]:
        """The round after this move, and what happened. An illegal move raises a `GameError`."""
        if self.over:
            raise IllegalMove("The round is over.")
        match move:
            case Roll():
                return self._roll(move.faces)
            case Take():
                return self._take(move.target)
        raise IllegalMove(f"A round takes a Roll or a Take, not {move!r}.")

    def _roll(self, faces: str) -> tuple["Round", Events]:
        self._check(faces)
        players, seat, chips = self.players, self.seat, list(self.chips)
        player = players[seat]
        left, right = left_of(seat, len(players)), right_of(seat, len(players))
        lefts, centers, rights = faces.count("L"), faces.count("C"), faces.count("R")
        chips[seat], chips[left], chips[right], pot = pass_chips(
            chips[seat], chips[left], chips[right], self.pot, lefts, centers, rights
        )
        events: list[Event] = [
            Rolled(player, faces, players[left], players[right], tuple(chips), pot)
        ]
        for neighbour in (left, right):
            if chips[neighbour] and not self.chips[neighbour]:
                events.append(BackIn(players[neighbour]))
        if not chips[seat]:
            events.append(RanOut(player))

        wilds = faces.count("W")
        ending = self.rules.three_wilds if is_three_wilds(wilds) else None
        won = ending == "win" or wins_on_dots(_holders(self.chips), lefts + centers + rights)
        if won:
            wilds = 0
        elif ending == "pot":
            chips[seat] += pot
            events.append(TookPot(player, pot, tuple(chips)))
            pot = wilds = 0
        return self._go_on(chips, pot, wilds, events, rolled=1, won=won)

    def _check(self, faces: str) -> None:
        if self.wilds:
            raise IllegalMove(f"{self.player} must first choose whom the wild takes from.")
        if unknown := faces.strip(self.rules.die):
            if unknown[0] == "W":
                raise BadDice("W is a wild, and this game has no wilds.")
            raise BadDice(f"{unknown[0]!r} is not a face: a die shows L, C, R or a dot.")
        if len(faces) != self.dice:
            dice = "1 die" if self.dice == 1 else f"{self.dice} dice"
            raise BadDice(f"{self.player} rolls {dice}, not {len(faces)}.")

    def _take(self, typed: str) -> tuple["Round", Events]:
        if not self.wilds:
            raise IllegalMove(f"{self.player} has no wild to play.")
        target = typed if typed in self.players else names.find(typed, self.players)
        if target is None:
            raise BadName(f"{typed!r} is not playing this round.")
        if target == self.player:
            raise IllegalMove("A wild takes from another player.")
        chips, seat = list(self.chips), self.players.index(target)
        if not chips[seat]:
            raise IllegalMove(f"{target} has no chips to take.")
        return self._go_on(chips, self.pot, self.wilds - 1, self._steal(chips, seat))

    def _steal(self, chips: list[int], target: int) -> list[Event]:
        chips[target] -= 1
        chips[self.seat] += 1
        took = Took(self.player, self.players[target], tuple(chips))
        return [took] if chips[target] else [took, RanOut(took.target)]

    def _go_on(
        self,
        chips: list[int],
        pot: int,
        wilds: int,
        events: list[Event],
        rolled: int = 0,
        won: bool = False,
    ) -> tuple["Round", Events]:
        """Play on until somebody has a roll or a choice to make, or the round ends."""
        # With one target or none there is nothing to ask.
        while wilds and _holders(chips) <= 2:
            wilds -= 1
            for target in self._others():
                if chips[target]:
                    events += self._steal(chips, target)

        seat, rolls, turns = self.seat, self.rolls + rolled, self.turns + rolled
        winner = None
        over = won or _holders(chips) <= holders_at_end(self.rules.dot_to_win)
        if over and any(chips):
            winner = self.player if won else self.players[chips.index(max(chips))]
        elif not over and not wilds:
            while not chips[seat := left_of(seat, len(chips))]:
                turns += 1
        rules, players, stacks, carried = self.rules, self.players, tuple(chips), self.carried
        after = Round(rules, players, stacks, seat, pot, carried, wilds, rolls, turns, over, winner)
        return after, (*events, after.result) if over else tuple(events)

    def _others(self) -> list[int]:
        return [*range(self.seat + 1, len(self.players)), *range(self.seat)]


def _holders(chips: list[int] | tuple[int, ...]) -> int:
    return len(chips) - chips.count(0)
