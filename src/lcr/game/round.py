"""One round of the game. Playing a move returns the next immutable state and its events."""

from collections.abc import Iterable
from itertools import compress
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from lcr.errors import BadDice, BadName, BadRules, IllegalMove, check_type
from lcr.game import names
from lcr.game.events import BackIn, Ending, Event, Events, RanOut, Rolled, RoundOver, Took, TookPot
from lcr.game.moves import Roll, Take
from lcr.game.rules import (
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

Task = Literal["roll", "choose", "keep"]


class Round(Struct, frozen=True):
    """The immutable state of a round. Start one with `Round.deal`."""

    rules: Rules
    players: tuple[str, ...]
    """The players' names in clockwise order. A seat is an index into this and `chips`."""
    chips: tuple[int, ...]
    seat: int
    """The seat of the player whose turn it is."""
    pot: int = 0
    carried: int = 0
    """Chips from earlier rounds that nobody won. The winner gets them, but three wilds cannot."""
    wilds: int = 0
    """How many wilds of the latest roll still need the roller to choose a target."""
    rolls: int = 0
    turns: int = 0
    """How many turns have passed, counting both rolls and the skipped turns of chipless players."""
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
        """Seat `players` clockwise. The first listed starts, unless `first` names another.

        Raises `BadName` or `BadRules` for players who cannot play by these rules.
        """
        seated = tuple(map(names.tidy, names.several(players)))
        if len(set(map(names.key, seated))) < len(seated):
            raise BadName("name.twice")
        return cls.deal_to_seated(seated, rules, first, carried)

    @classmethod
    def deal_to_seated(
        cls, seated: tuple[str, ...], rules: Rules, first: str | None, carried: int
    ) -> Self:
        """Like `deal`, but use the names exactly as given, without cleaning or comparing them.

        An evening checked these names when the players joined, and its ledger refers to them.
        """
        check_type(BadRules, "rules", rules, Rules)
        check_type(BadRules, "carried", carried, int)
        if carried < 0:
            raise BadRules("rules.negative_pot")
        if not MIN_PLAYERS <= len(seated) <= MAX_PLAYERS:
            raise BadRules("rules.players", least=MIN_PLAYERS, most=MAX_PLAYERS, given=len(seated))
        rules.check_chips(rules.chips * len(seated))
        starter = seated[0] if first is None else names.find(first, seated)
        if starter is None:
            raise BadName("name.cannot_start", name=first)
        stacks = (rules.chips,) * len(seated)
        return cls(rules, seated, stacks, seated.index(starter), carried=carried)

    @property
    def player(self) -> str:
        """The name of the current player, who must roll or choose the target of a wild."""
        return self.players[self.seat]

    @property
    def dice(self) -> int:
        """How many dice the current player throws."""
        return dice_for(self.chips[self.seat])

    @property
    def prize(self) -> int:
        """The chips that the winner would take now: the pot, plus any carried pot."""
        return self.pot + self.carried

    @property
    def targets(self) -> tuple[str, ...]:
        """The players whom a wild can take from: all the others with chips, in order of play."""
        after, before = slice(self.seat + 1, None), slice(self.seat)
        players, chips = self.players, self.chips
        return tuple(compress(players[after] + players[before], chips[after] + chips[before]))

    @property
    def richest(self) -> str:
        """The opponent with the most chips, whom bots take from. Ties go to the next to play."""
        best, *others = self._others()
        for seat in others:
            if is_better_target(self.chips[seat], self.chips[best]):
                best = seat
        return self.players[best]

    @property
    def task(self) -> Task:
        """What the current player must do next.

        This is "choose" when a wild needs a target, "keep" when the only player with chips must
        keep them all to win under dot to win, and otherwise "roll".
        """
        if self.wilds:
            return "choose"
        return "keep" if _holders(self.chips) == 1 else "roll"

    @property
    def takings(self) -> dict[str, int]:
        """The chips that each player ends the round with: their stack, plus any pot they won."""
        takings = dict(zip(self.players, self.chips, strict=True))
        if self.winner is not None:
            takings[self.winner] += self.prize
        return takings

    @property
    def result(self) -> RoundOver | None:
        """How the round ended and why, or None while it goes on."""
        if not self.over:
            return None
        rolls, turns, ending = self.rolls, self.turns, self._ending()
        return RoundOver(self.winner, rolls, turns, self.chips, self.pot, self.carried, ending)

    def play(self, move: Roll | Take) -> tuple["Round", Events]:
        """Return the next state and the move's events. An illegal move raises a `GameError`."""
        if self.over:
            raise IllegalMove("move.round_over")
        match move:
            case Roll():
                round, events = self._roll(move.faces)
            case Take():
                round, events = self._take(self._target(move.target))
            case _:
                raise IllegalMove("library.not_a_turn", value=f"{move!r:.60}")
        # While at most one other player has chips, a wild has no choice of target, so it is played
        # without asking.
        while round.wilds and _holders(round.chips) <= 2:
            round, taken = round._take_unasked()
            events += taken
        round = round._go_on()
        return round, (*events, result) if (result := round.result) else events

    def won_by(self, typed: str) -> Self:
        """Return this freshly dealt round as won without a roll, with every ante in the pot."""
        winner = self._named(typed)
        nothing, antes = (0,) * len(self.players), sum(self.chips)
        return replace(self, chips=nothing, pot=antes, over=True, winner=winner)

    def after_wilds(self) -> "Round":
        """Return the round after playing every pending wild on the richest opponent."""
        return self.play(Take(self.richest))[0].after_wilds() if self.wilds else self

    def _roll(self, faces: str) -> tuple[Self, Events]:
        self._check(faces)
        players, seat, chips = self.players, self.seat, list(self.chips)
        player = players[seat]
        left, right = left_of(seat, len(players)), right_of(seat, len(players))
        lefts, centers, rights = faces.count("L"), faces.count("C"), faces.count("R")
        chips[seat], chips[left], chips[right], pot = pass_chips(
            chips[seat], chips[left], chips[right], self.pot, lefts, centers, rights
        )
        stacks = tuple(chips)
        events: list[Event] = [Rolled(player, faces, players[left], players[right], stacks, pot)]
        for neighbour in (left, right):
            if chips[neighbour] and not self.chips[neighbour]:
                events.append(BackIn(players[neighbour]))
        if not chips[seat]:
            events.append(RanOut(player))

        wilds, rolls, turns = faces.count("W"), self.rolls + 1, self.turns + 1
        round = replace(self, chips=stacks, pot=pot, wilds=wilds, rolls=rolls, turns=turns)
        effect = self.rules.three_wilds if is_three_wilds(wilds) else None
        if effect == "win" or wins_on_dots(_holders(self.chips), lefts + centers + rights):
            round = replace(round, wilds=0, over=True, winner=player)
        elif effect == "pot":
            chips[seat] += pot
            round = replace(round, chips=tuple(chips), pot=0, wilds=0)
            events.append(TookPot(player, pot, round.chips))
        return round, tuple(events)

    def _check(self, faces: str) -> None:
        if self.wilds:
            raise IllegalMove("move.wild_first", player=self.player)
        check_type(BadDice, "faces", faces, str)
        if unknown := faces.strip(self.rules.die):
            if unknown[0] == "W":
                raise BadDice("dice.no_wilds")
            raise BadDice("dice.unknown_face", face=unknown[0])
        if len(faces) != self.dice:
            raise BadDice("dice.wrong_count", player=self.player, count=self.dice, given=len(faces))

    def _named(self, typed: str) -> str:
        if name := names.find(typed, self.players):
            return name
        raise BadName("name.not_playing", name=typed)

    def _target(self, typed: str) -> str:
        if not self.wilds:
            raise IllegalMove("move.no_wild", player=self.player)
        target = self._named(typed)
        if target == self.player:
            raise IllegalMove("move.take_from_self")
        if not self.chips[self.players.index(target)]:
            raise IllegalMove("move.nothing_to_take", target=target)
        return target

    def _take(self, target: str) -> tuple[Self, Events]:
        chips, seat = list(self.chips), self.players.index(target)
        chips[seat] -= 1
        chips[self.seat] += 1
        round = replace(self, chips=tuple(chips), wilds=self.wilds - 1)
        took = Took(self.player, target, round.chips)
        return round, (took,) if chips[seat] else (took, RanOut(target))

    def _take_unasked(self) -> tuple[Self, Events]:
        """Play a wild on the only possible target, or discard the wilds if there is no target."""
        return self._take(self.targets[0]) if self.targets else (replace(self, wilds=0), ())

    def _go_on(self) -> Self:
        """Once a roll and its wilds are played, end the round or pass the dice on."""
        if self.over or self.wilds:
            return self
        chips, seat, turns = self.chips, self.seat, self.turns
        if _holders(chips) <= holders_at_end(self.rules.dot_to_win):
            winner = self.players[chips.index(max(chips))] if any(chips) else None
            return replace(self, over=True, winner=winner)
        while not chips[seat := left_of(seat, len(chips))]:
            turns += 1
        return replace(self, seat=seat, turns=turns)

    def _ending(self) -> Ending:
        if self.winner is None:
            return "no_chips"
        if not any(self.chips):
            return "named"
        if _holders(self.chips) > 1:
            return "three_wilds"
        return "dots" if self.rules.dot_to_win else "last_holder"

    def _others(self) -> list[int]:
        return [*range(self.seat + 1, len(self.players)), *range(self.seat)]


def _holders(chips: tuple[int, ...]) -> int:
    return len(chips) - chips.count(0)
