"""Left Center Right: roll a die per chip, pass them on, and the last holder wins.

A `Round` or an `Evening` never changes. Its `play` takes a move and returns the next state with
the events that led there. The odds are in `lcr.odds`, which is slower to import.
"""

from lcr.errors import BadDice, BadName, BadRules, BadStake, GameError, IllegalMove, NoOdds
from lcr.game.autoplay import auto_move
from lcr.game.dice import Numbering, read_dice, throw
from lcr.game.evening import Evening
from lcr.game.events import (
    BackIn,
    Dealt,
    Ending,
    EveningOver,
    Event,
    Joined,
    Left,
    PotReturned,
    PurseShared,
    RanOut,
    Renamed,
    Reversed,
    Rolled,
    RoundOver,
    Settled,
    TabCarried,
    Took,
    TookPot,
    Undone,
    Voided,
)
from lcr.game.moves import (
    Agree,
    Deal,
    End,
    Join,
    Leave,
    Move,
    Pay,
    Rematch,
    Rename,
    Reseat,
    Reverse,
    Roll,
    Settle,
    SharePurse,
    Take,
    Undo,
    Void,
)
from lcr.game.round import Round
from lcr.game.rules import Rules, ThreeWilds
from lcr.game.seat import Seat
from lcr.game.terms import Terms
from lcr.money.amounts import Amount, Balance, Money, Stake
from lcr.money.ledger import Account, Ledger, Receipt
from lcr.money.payments import Payment
from lcr.money.stakes import read_amount, read_stake
from lcr.words.narration import narrate

__all__ = [
    "Account",
    "Agree",
    "Amount",
    "BackIn",
    "BadDice",
    "BadName",
    "BadRules",
    "BadStake",
    "Balance",
    "Deal",
    "Dealt",
    "End",
    "Ending",
    "Evening",
    "EveningOver",
    "Event",
    "GameError",
    "IllegalMove",
    "Join",
    "Joined",
    "Leave",
    "Ledger",
    "Left",
    "Money",
    "Move",
    "NoOdds",
    "Numbering",
    "Pay",
    "Payment",
    "PotReturned",
    "PurseShared",
    "RanOut",
    "Receipt",
    "Rematch",
    "Rename",
    "Renamed",
    "Reseat",
    "Reverse",
    "Reversed",
    "Roll",
    "Rolled",
    "Round",
    "RoundOver",
    "Rules",
    "Seat",
    "Settle",
    "Settled",
    "SharePurse",
    "Stake",
    "TabCarried",
    "Take",
    "Terms",
    "ThreeWilds",
    "Took",
    "TookPot",
    "Undo",
    "Undone",
    "Void",
    "Voided",
    "auto_move",
    "narrate",
    "read_amount",
    "read_dice",
    "read_stake",
    "throw",
]
