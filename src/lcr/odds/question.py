"""What is asked: a position, its rules and its die, checked and seen from the roller's seat."""

from collections.abc import Sequence
from numbers import Integral

from msgspec import Struct

from lcr.errors import BadDice, BadRules, GameError
from lcr.moves import Take
from lcr.round import Round
from lcr.rules import CLASSIC, MAX_CHIPS, MAX_PLAYERS, Rules, holders_at_end

# One fewer than can play, to compare with published work.
MIN_PLAYERS = 2
MAX_CHIPS_IN_ALL = MAX_PLAYERS * MAX_CHIPS

Table = int | Sequence[int] | Round
"""A number of players at the deal, stacks clockwise from the roller's, or a round as it stands."""


class BadQuestion(GameError):
    """A position, or a way of working it out, that makes no sense."""


class TooMuchWork(GameError):
    """A question past what memory or patience allows. The message says what to ask instead."""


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


def ask(table: Table, rules: Rules | None = None, pot: int = 0, die: str | None = None) -> Question:
    if isinstance(table, Round):
        if rules or pot:
            raise BadQuestion("A round has its own rules and pot, so leave those out.")
        return _from_round(table, die)

    rules = rules or CLASSIC
    if isinstance(table, Sequence):
        players = whole("The number of players", len(table), MIN_PLAYERS, MAX_PLAYERS)
        stacks = tuple(whole("A stack", stack, 0, MAX_CHIPS_IN_ALL) for stack in table)
    else:
        players = whole("The number of players", table, MIN_PLAYERS, MAX_PLAYERS)
        stacks = (rules.chips,) * players
    pot = whole("The pot", pot, 0, MAX_CHIPS_IN_ALL)
    whole("The number of chips in play", sum(stacks), 1, MAX_CHIPS_IN_ALL)
    rules.check_chips(sum(stacks) + pot)
    over = players - stacks.count(0) <= holders_at_end(rules.dot_to_win)
    winner = stacks.index(max(stacks)) if over else None
    return Question(stacks, rules, _read_die(die, rules), _in_reach(pot, rules), 0, over, winner)


def whole(what: str, number: object, least: int, most: int) -> int:
    if not isinstance(number, Integral) or not least <= int(number) <= most:
        raise BadQuestion(
            f"{what} must be a whole number from {least} to {most:,}, not {number!r}."
        )
    return int(number)


def _from_round(round: Round, die: str | None) -> Question:
    while round.wilds and not round.over:
        round, _ = round.play(Take(round.richest))
    seat, rules = round.seat, round.rules
    stacks = round.chips[seat:] + round.chips[:seat]
    winner = (round.players.index(round.winner) - seat) % len(stacks) if round.winner else None
    pot = _in_reach(round.pot, rules)
    return Question(stacks, rules, _read_die(die, rules), pot, seat, round.over, winner)


def _in_reach(pot: int, rules: Rules) -> int:
    return pot if rules.three_wilds == "pot" else 0


def _read_die(typed: str | None, rules: Rules) -> str:
    if typed is None:
        return rules.die
    if rules.wild:
        raise BadRules("Another die does not combine with Wild, which has a die of its own.")
    die = "".join(typed.upper().replace("…", "...").replace(",", " ").split())
    if unknown := die.strip(CLASSIC.die):
        raise BadDice(f"{unknown[0]!r} is not a face: write the die with L, C, R and dots.")
    if len(die) != len(CLASSIC.die):
        raise BadDice(f"A die has six faces, such as LLCCRR or LCR..., not {len(die)}.")
    if "C" not in die:
        raise BadDice("A die needs at least one C, or a round hardly ever ends.")
    return die
