"""Chooses the move for a bot, or for a person's seat that is playing automatically."""

from random import Random
from typing import overload

from lcr.errors import IllegalMove, check_type
from lcr.game.dice import LUCK, throw
from lcr.game.evening import Evening
from lcr.game.moves import Deal, Roll, Take
from lcr.game.round import Round


@overload
def auto_move(game: Round, luck: Random = LUCK) -> Roll | Take: ...
@overload
def auto_move(game: Evening, luck: Random = LUCK) -> Roll | Take | Deal: ...
def auto_move(game: Round | Evening, luck: Random = LUCK) -> Roll | Take | Deal:
    """Return the next move: a random roll, a wild played on the richest opponent, or a deal.

    For the evening's first deal, the starting player is chosen at random.
    """
    if isinstance(game, Round):
        return Take(game.richest) if game.wilds else throw(game, luck)
    if isinstance(game, Evening) and game.playing:
        return auto_move(game.playing, luck)
    check_type(IllegalMove, "game", game, Round | Evening)
    if game.next_starter or not game.players:
        return Deal()
    check_type(IllegalMove, "luck", luck, Random)
    return Deal(luck.choice(game.players))
