"""Left Center Right: roll a die per chip, pass them on, and the last holder wins.

A `Round` or an `Evening` never changes. Its `play` takes a move and returns the next state with
the events that led there. The odds are in `lcr.odds`, which is slower to import.
"""

from lcr.autoplay import auto_move
from lcr.dice import Numbering, read_dice, throw
from lcr.errors import BadDice, BadName, BadRules, BadStake, GameError, IllegalMove
from lcr.evening import Evening, Seat
from lcr.events import (
    BackIn,
    Dealt,
    Ending,
    EveningOver,
    Event,
    Joined,
    Left,
    Payment,
    PotReturned,
    RanOut,
    Rolled,
    RoundOver,
    Settled,
    Took,
    TookPot,
    Undone,
    Voided,
)
from lcr.ledger import Account, Ledger
from lcr.money import Stake, read_stake
from lcr.moves import Agree, Deal, End, Join, Leave, Move, Reseat, Roll, Settle, Take, Undo, Void
from lcr.round import Round
from lcr.rules import Rules, ThreeWilds
from lcr.terms import Terms
from lcr.words.narration import narrate

__all__ = [
    "Account",
    "Agree",
    "BackIn",
    "BadDice",
    "BadName",
    "BadRules",
    "BadStake",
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
    "Move",
    "Numbering",
    "Payment",
    "PotReturned",
    "RanOut",
    "Reseat",
    "Roll",
    "Rolled",
    "Round",
    "RoundOver",
    "Rules",
    "Seat",
    "Settle",
    "Settled",
    "Stake",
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
    "read_dice",
    "read_stake",
    "throw",
]
