"""What a table agrees on for the evening."""

from msgspec import Struct

from lcr.errors import BadRules, BadStake, check_type
from lcr.game.rules import CLASSIC, Rules
from lcr.money.amounts import Stake


class Terms(Struct, frozen=True, kw_only=True):
    """The rules, the stake and the evening's length. With no length it is open-ended."""

    rules: Rules = CLASSIC
    stake: Stake | None = None
    first_to: int | None = None
    """The evening ends when somebody has won this many rounds."""
    rounds: int | None = None
    """The evening ends after this many rounds."""
    real_dice: bool = False
    """The players throw physical dice and type in the faces, so a mistyped roll can be undone."""
    cash: bool = False
    """The chips are real coins or bills. Money changes hands during play, so no debts arise."""
    score_only: bool = False
    """The table only keeps the score. Each round is one `Win`, and nothing is dealt or rolled."""

    def __post_init__(self) -> None:
        check_type(BadRules, "rules", self.rules, Rules)
        check_type(BadStake, "stake", self.stake, Stake | None)
        check_type(BadRules, "first_to", self.first_to, int | None)
        check_type(BadRules, "rounds", self.rounds, int | None)
        check_type(BadRules, "real_dice", self.real_dice, bool)
        check_type(BadRules, "cash", self.cash, bool)
        check_type(BadRules, "score_only", self.score_only, bool)
        if self.first_to is not None and self.rounds is not None:
            raise BadRules("rules.two_lengths")
        if any(length is not None and length < 1 for length in (self.first_to, self.rounds)):
            raise BadRules("rules.no_rounds")

    @property
    def allows_bots(self) -> bool:
        """Whether bots may play. A bot cannot pay or be paid, so there must be no stake."""
        return self.stake is None
