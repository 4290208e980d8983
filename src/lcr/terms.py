"""What a table agrees on for the evening."""

from msgspec import Struct

from lcr.errors import BadRules
from lcr.money import Stake
from lcr.rules import CLASSIC, Rules


class Terms(Struct, frozen=True, kw_only=True):
    """The rules, the stake and the evening's length. With no length it is open-ended."""

    rules: Rules = CLASSIC
    stake: Stake | None = None
    first_to: int | None = None
    """The evening ends when somebody has won this many rounds."""
    rounds: int | None = None
    """The evening ends after this many rounds."""
    real_dice: bool = False
    """The table throws its own dice, so a roll may be mistyped and can be undone."""

    def __post_init__(self) -> None:
        if self.first_to is not None and self.rounds is not None:
            raise BadRules("Play first to some wins or a number of rounds, not both.")
        if any(length is not None and length < 1 for length in (self.first_to, self.rounds)):
            raise BadRules("An evening needs at least one round.")
