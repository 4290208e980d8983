"""Sentences for how the next roll could end the round, and for an evening's awards."""

from lcr.catalogue import Language
from lcr.game.awards import Award
from lcr.game.round import Round
from lcr.game.suspense import Decider, deciders
from lcr.money.amounts import Stake
from lcr.words.amounts import capitalised, listed, worth

_SO_MANY = {
    "L": "face.left", "C": "face.center", "R": "face.right", ".": "face.dot", "W": "face.wild"
}  # fmt: skip
_ANY_NUMBER = {
    "L": "faces.left", "C": "faces.center", "R": "faces.right", ".": "faces.dot", "W": "faces.wild"
}  # fmt: skip
_AWARDS = {"comeback": "award.comeback", "back_in": "award.back_in", "pot": "award.pot"}


def what_hangs(round: Round, stake: Stake | None, say: Language) -> str:
    """Say how the next roll could end the round, as in "A C here and Gus wins $32".

    Returns "" if the next roll cannot end the round.
    """
    return " ".join([_decider(each, stake, say) for each in deciders(round)])


def present(award: Award, say: Language) -> str:
    return say(_AWARDS[award.kind], players=listed(award.players, say), count=award.count)


def _decider(decider: Decider, stake: Stake | None, say: Language) -> str:
    least, most = decider.prizes
    if decider.winner is None:
        key = "hangs.nobody_wins"
    elif not decider.enough:
        key = "hangs.could_win"
    elif not least:
        key = "hangs.wins_round"
    else:
        key = "hangs.wins" if least == most else "hangs.wins_at_least"
    dice, prize = _dice(decider.faces, decider.dice, say), worth(least, stake, say)
    return capitalised(say(key, dice=dice, player=decider.winner, prize=prize))


def _dice(faces: str, dice: int, say: Language) -> str:
    if dice == 1 or len(faces) == 1:
        return listed([say(_SO_MANY[face], count=dice) for face in faces], say, "list.any")
    either = listed([say(_ANY_NUMBER[face]) for face in faces], say, "list.any")
    return say("hangs.only", faces=either)
