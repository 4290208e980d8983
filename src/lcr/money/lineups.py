"""Line-ups, which record who has played in the same round, and so cannot be one person."""

from collections.abc import Collection, Iterable
from typing import TypeVar

Player = TypeVar("Player")
"""A player's name within an evening, or their number in a table's all-time record."""
Lineups = tuple[tuple[Player, ...], ...]


def with_lineup(lineups: Lineups[Player], players: Collection[Player]) -> Lineups[Player]:
    """Add the players of a round. A line-up that is part of a larger one is not kept."""
    new = set(players)
    if any(new.issubset(each) for each in lineups):
        return lineups
    return (*(each for each in lineups if not new.issuperset(each)), tuple(players))


def have_met(lineups: Iterable[Collection[Player]], one: Player, other: Player) -> bool:
    return any(one in each and other in each for each in lineups)
