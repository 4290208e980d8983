"""Everything the game refuses. Each message can be shown to a player as it is."""


class GameError(ValueError):
    """The base of every refusal."""


class BadRules(GameError):
    """Rules or terms that no table can play by."""


class BadName(GameError):
    """A name that is empty, too long, unprintable, taken or unknown."""


class BadStake(GameError):
    """A stake that is not a whole number of cents, or that this table cannot have."""


class BadDice(GameError):
    """The wrong number of dice, or a face that these dice do not have."""


class IllegalMove(GameError):
    """A move that cannot be made at this point of the game."""
