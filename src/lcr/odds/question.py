"""What is asked: a position, its rules and its die, checked and seen from the roller's seat."""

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
"""A number of players at the deal, stacks clockwise from the roller's, or a round as it stands."""
Progress = Callable[[float], object]
"""Is told the share of the work that is done, and may raise to stop it."""


def unwatched(done: float) -> None:
    """The progress of work that nobody follows."""


class Question(Struct, frozen=True):
    stacks: tuple[int, ...]
    """Clockwise from the player who rolls next."""
    rules: Rules
    die: str
    pot: int = 0
    """Zero unless three wilds can take it: nothing else brings it back into play."""
    first: int = 0
    """The asker's number for the roller's seat."""
    over: bool = False
    winner: int | None = None
    """Counted from the roller, like the stacks."""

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
            stacks, rules, _read_die(die, rules), _in_reach(pot, stacks, rules), 0, over, winner
        )

    @property
    def players(self) -> int:
        return len(self.stacks)

    @property
    def chips(self) -> int:
        """The most chips that can ever be in play from here on."""
        return sum(self.stacks) + self.pot

    def by_seat(self, chances: Sequence[float]) -> tuple[float, ...]:
        """Turn chances that start from the roller back to the asker's seats."""
        return tuple(float(chances[seat - self.first]) for seat in range(self.players))


def whole(reason: str, number: object, least: int, most: int) -> int:
    """A whole number within bounds, such as NumPy's. Anything else is refused for this reason."""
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
    pot = _in_reach(round.pot, stacks, rules)
    return Question(stacks, rules, _read_die(die, rules), pot, seat, round.over, winner)


def _in_reach(pot: int, stacks: tuple[int, ...], rules: Rules) -> int:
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
