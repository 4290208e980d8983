"""Validates a question to the odds, and rotates its position so that the roller comes first."""

from collections.abc import Callable, Sequence
from numbers import Integral

from msgspec import Struct

from lcr.errors import BadDice, BadQuestion, BadRules, check_type
from lcr.game.round import Round
from lcr.game.rules import (
    CLASSIC,
    MAX_CHIPS,
    MAX_DICE,
    MAX_PLAYERS,
    MIN_PLAYERS_FOR_ODDS,
    Rules,
    holders_at_end,
)

MAX_CHIPS_IN_ALL = MAX_PLAYERS * MAX_CHIPS

Start = int | Sequence[int] | Round
"""A position: the number of players in a new round, stacks from the roller's on, or a `Round`."""
Progress = Callable[[float], object]
"""A callback that receives the fraction of the work done. It may raise to stop the work."""


def unwatched(done: float) -> None:
    """Do nothing. This is the default `Progress` callback."""


class Question(Struct, frozen=True):
    stacks: tuple[int, ...]
    """Each player's chips, clockwise from the player who rolls next."""
    rules: Rules
    die: str
    pot: int = 0
    """The chips in the pot if three wilds can take them. Otherwise the pot is irrelevant, and 0."""
    first: int = 0
    """The roller's seat in the caller's own numbering, which `by_seat` converts back to."""
    over: bool = False
    winner: int | None = None
    """The winner of a finished round, as an index into `stacks`."""

    @classmethod
    def of(
        cls, table: Start, rules: Rules | None = None, pot: int = 0, die: str | None = None
    ) -> "Question":
        check_type(BadRules, "rules", rules, Rules | None)
        if isinstance(table, Round):
            if rules or pot:
                raise BadQuestion("question.round_has_rules")
            return _from_round(table, die)

        rules = rules or CLASSIC
        if isinstance(table, Sequence) and not isinstance(table, str | bytes):
            players = whole("question.players", len(table), MIN_PLAYERS_FOR_ODDS, MAX_PLAYERS)
            stacks = tuple(whole("question.stack", stack, 0, MAX_CHIPS_IN_ALL) for stack in table)
        else:
            players = whole("question.players", table, MIN_PLAYERS_FOR_ODDS, MAX_PLAYERS)
            stacks = (rules.chips,) * players
        pot = whole("question.pot", pot, 0, MAX_CHIPS_IN_ALL)
        whole("question.chips", sum(stacks), 1, MAX_CHIPS_IN_ALL)
        rules.check_chips(sum(stacks) + pot)
        over = players - stacks.count(0) <= holders_at_end(rules.dot_to_win)
        winner = stacks.index(max(stacks)) if over else None
        return cls(
            stacks,
            rules,
            _read_die(die, rules),
            _pot_that_can_return(pot, stacks, rules),
            0,
            over,
            winner,
        )

    @property
    def players(self) -> int:
        return len(self.stacks)

    @property
    def chips(self) -> int:
        """The most chips that can ever be in play from here on."""
        return sum(self.stacks) + self.pot

    def by_seat(self, chances: Sequence[float]) -> tuple[float, ...]:
        """Reorder chances that start with the roller's into the caller's order of seats."""
        return tuple(float(chances[seat - self.first]) for seat in range(self.players))


def whole(reason: str, number: object, least: int, most: int) -> int:
    """Return `number` as an int if it is an integer from `least` to `most`.

    NumPy's integers are accepted. Anything else raises `BadQuestion` with the message `reason`.
    """
    if isinstance(number, bool) or not (
        isinstance(number, Integral) and least <= int(number) <= most
    ):
        raise BadQuestion(reason, least=least, most=most, given=number)
    return int(number)


def _from_round(round: Round, die: str | None) -> Question:
    round = round.after_wilds()
    seat, rules = round.seat, round.rules
    stacks = round.chips[seat:] + round.chips[:seat]
    winner = (round.players.index(round.winner) - seat) % len(stacks) if round.winner else None
    pot = _pot_that_can_return(round.pot, stacks, rules)
    return Question(stacks, rules, _read_die(die, rules), pot, seat, round.over, winner)


def _pot_that_can_return(pot: int, stacks: tuple[int, ...], rules: Rules) -> int:
    return pot if rules.three_wilds == "pot" and sum(stacks) >= MAX_DICE else 0


def _read_die(typed: str | None, rules: Rules) -> str:
    if typed is None:
        return rules.die
    check_type(BadDice, "die", typed, str)
    if rules.wild:
        raise BadRules("question.die_with_wild")
    die = "".join(typed.upper().replace("…", "...").replace(",", " ").split())
    if unknown := die.strip(CLASSIC.die):
        raise BadDice("question.die_face", face=unknown[0])
    if len(die) != len(CLASSIC.die):
        raise BadDice("question.die_size", given=len(die))
    if "C" not in die:
        raise BadDice("question.die_without_center")
    return die
