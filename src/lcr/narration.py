"""The game in sentences, the same for the terminal, the page and speech."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from lcr.events import (
    BackIn,
    Dealt,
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
from lcr.ledger import Account
from lcr.money import Stake
from lcr.round import Round
from lcr.rules import Rules
from lcr.terms import Terms

# Our estimates of how long a person takes over a roll.
TAP_SECONDS = 5
REAL_DICE_SECONDS = 10

_NUMBERS = ("none", "one", "two", "three")


def narrate(events: Iterable[Event]) -> str:
    """What happened, as a few short sentences."""
    return " ".join(map(_tell, events))


def whose_turn(round: Round) -> str:
    """What an unfinished round is waiting for."""
    if round.wilds:
        return f"{round.player} chooses whom to take a chip from."
    if round.rules.dot_to_win and not round.targets:
        return f"{round.player} is the last with chips, and wins by keeping them all."
    return f"{round.player} to roll."


def settling_up(payments: Iterable[Payment], stake: Stake | None, verb: str = "pays") -> list[str]:
    """A sentence for each payment, such as "Ben pays Grandma $1.50."."""
    sentences = [f"{p.payer} {verb} {p.payee} {worth(p.chips, stake)}." for p in payments]
    return sentences or ["Everyone is square."]


def worth(chips: int, stake: Stake | None) -> str:
    """Some chips as money or, without a stake, as chips."""
    return stake.show(chips) if stake else count(chips, "chip")


def balance(account: Account, stake: Stake | None) -> str:
    """Such as "Ben owes $1.50."."""
    if not account.due:
        return f"{account.name} is square."
    verb = "is owed" if account.due > 0 else "owes"
    return f"{account.name} {verb} {worth(abs(account.due), stake)}."


def signed(chips: int, stake: Stake | None) -> str:
    """A net, such as "+$1.50" or "-3 chips"."""
    return ("+" if chips > 0 else "") + worth(chips, stake)


def describe(terms: Terms) -> str:
    """Such as "Wild, 3 chips at $0.25, first to 3"."""
    parts = [
        *(variants(terms.rules) or ["classic"]),
        count(terms.rules.chips, "chip") + (f" at {terms.stake.show()}" if terms.stake else ""),
        f"first to {terms.first_to}" if terms.first_to else "",
        count(terms.rounds, "round") if terms.rounds else "",
        "real dice" if terms.real_dice else "",
    ]
    description = ", ".join(filter(None, parts))
    return description[0].upper() + description[1:]


def variants(rules: Rules) -> list[str]:
    """The ways in which these rules differ from the classic game's, chips aside."""
    three_wilds = {"steal": "", "pot": " (three take the pot)", "win": " (three win)"}
    return [f"Wild{three_wilds[rules.three_wilds]}"] * rules.wild + [
        "dot to win"
    ] * rules.dot_to_win


def listed(words: Sequence[str]) -> str:
    """Such as "Ana, Ben and Mia"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def duration(short: float, long: float) -> str:
    """A range of seconds in a unit that suits it, such as "3 to 7 minutes"."""
    unit, size = (
        ("hour", 3600) if short >= 5400 else ("minute", 60) if long >= 90 else ("second", 1)
    )
    low, high = round(short / size), max(1, round(long / size))
    if low == high:
        return f"about {count(high, unit)}"
    return f"{low:,} to {count(high, unit)}" if low else f"up to {count(high, unit)}"


def count(number: int, thing: str) -> str:
    """A number of things, such as "1 chip" or "2 chips"."""
    return f"{number} {thing}" if abs(number) == 1 else f"{number:,} {thing}s"


def _tell(event: Event) -> str:
    match event:
        case Rolled():
            return _tell_roll(event)
        case Took():
            return f"{event.player} takes one from {event.target}."
        case TookPot():
            return f"{event.player} takes the pot of {count(event.taken, 'chip')}."
        case RanOut():
            return f"{event.player} is out of chips."
        case BackIn():
            return f"{event.player} is back in!"
        case Dealt():
            carried = f" {count(event.carried, 'chip')} are carried over." if event.carried else ""
            return f"Round {event.number}.{carried} {event.first} starts."
        case RoundOver(winner=None):
            return f"Nobody wins. The pot of {event.pot + event.carried} carries over."
        case RoundOver():
            return f"{event.winner} wins the round and a pot of {event.pot + event.carried}!"
        case Undone():
            return f"{event.player}'s roll is taken back."
        case Voided():
            return f"Round {event.number} is void and costs nobody anything."
        case PotReturned():
            return f"The carried pot of {event.carried} cannot be played for, so it goes back."
        case Joined():
            return f"{event.player} joins."
        case Left():
            return f"{event.player} leaves."
        case Settled():
            return " ".join(settling_up(event.payments, event.stake, "paid"))
        case EveningOver(champion=None):
            return "The evening ends without a champion."
        case EveningOver():
            return f"{event.champion} is the champion!"
    assert_never(event)


def _tell_roll(roll: Rolled) -> str:
    told = f"{roll.player} rolls."
    if lefts := roll.faces.count("L"):
        told += f" Left: {_NUMBERS[lefts]} to {roll.left}."
    if centers := roll.faces.count("C"):
        told += f" Center: {_NUMBERS[centers]} to the pot."
    if rights := roll.faces.count("R"):
        told += f" Right: {_NUMBERS[rights]} to {roll.right}."
    if wilds := roll.faces.count("W"):
        told += " Wild!" if wilds == 1 else f" {_NUMBERS[wilds].capitalize()} wilds!"
    if not roll.faces.strip("."):
        told += " A dot: safe." if roll.faces == "." else " All dots: safe."
    return told
