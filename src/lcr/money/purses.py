"""Purses, in which one player pays and is paid for another, as Grandpa does for Lily."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lcr.money.amounts import Amount, total


class Purse(Struct, frozen=True):
    """What `holder` has taken over from `player` this evening, and whether that goes on."""

    player: str
    holder: str
    state: Literal["paying", "last_pot", "stopped"] = "paying"
    """A purse that is stopped while the player has chips in a pot is in the state "last_pot".

    That pot is still the holder's to win or lose. Otherwise either of the two could look at the
    chips, and stop the purse at the moment that suited them.
    """
    chips: int = 0
    """The player's net from the rounds that the holder has paid for."""
    dues: tuple[Amount, ...] = ()
    """Everything else that the holder has taken over, such as what the player already owed."""


Purses = tuple[Purse, ...]
"""An evening's purses, oldest first. There is at most one for each player and holder."""


def holders(purses: Purses) -> dict[str, str]:
    """Return who pays for each player whom somebody else pays for."""
    return {each.player: each.holder for each in purses if each.state == "paying"}


def pot_payers(purses: Purses) -> dict[str, str]:
    """Return who wins or loses the open pot for each player who does not do so themselves."""
    return holders(purses) | {p.player: p.holder for p in purses if p.state == "last_pot"}


def latest(purses: Purses, player: str) -> Purse | None:
    """Return the purse that this player is in, or else the one that they were in last."""
    theirs = [each for each in purses if each.player == player]
    return max(reversed(theirs), key=lambda each: each.state == "paying", default=None)


def combined(purses: Iterable[Purse]) -> Purses:
    """Add up the purses that have the same player and holder, and drop those that do nothing."""
    pairs: dict[tuple[str, str], Purse] = {}
    for purse in purses:
        if old := pairs.pop((purse.player, purse.holder), None):
            state = old.state if old.state == "paying" or purse.state == "stopped" else purse.state
            dues = total(old.dues + purse.dues)
            purse = replace(purse, state=state, chips=old.chips + purse.chips, dues=dues)
        pairs[purse.player, purse.holder] = purse
    return tuple(
        each
        for each in pairs.values()
        if each.player != each.holder and (each.state != "stopped" or each.chips or each.dues)
    )


def stopped(purses: Purses, player: str, *, in_a_pot: bool) -> Purses:
    """Return the purses with nobody paying for this player from now on."""
    pot_is_taken = any(each.player == player and each.state == "last_pot" for each in purses)
    state = "last_pot" if in_a_pot and not pot_is_taken else "stopped"
    return combined(
        replace(each, state=state) if each.player == player and each.state == "paying" else each
        for each in purses
    )


def after_pot(purses: Purses, nets: Mapping[str, int]) -> Purses:
    """Return the purses once these players' pot is decided, with their nets from it in chips."""
    payers = pot_payers(purses)

    def counted(purse: Purse) -> Purse:
        if purse.player not in nets or payers.get(purse.player) != purse.holder:
            return purse
        state = "paying" if purse.state == "paying" else "stopped"
        return replace(purse, state=state, chips=purse.chips + nets[purse.player])

    return combined(map(counted, purses))


def taking_over(purses: Purses, dues: Mapping[str, list[Amount]]) -> Purses:
    """Return the purses with each holder taking over these dues of the player they pay for."""
    return tuple(
        replace(each, dues=total((*each.dues, *dues[each.player])))
        if each.state == "paying" and each.player in dues
        else each
        for each in purses
    )
