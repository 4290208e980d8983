"""Games as one-line scripts: `"LC. W.. >Ben"` is two rolls and then a wild played on Ben."""

import lcr

THREE = ("Ana", "Ben", "Mia")
FOUR = (*THREE, "Zoe")


def moves(script):
    return [lcr.Take(word[1:]) if word[0] == ">" else lcr.Roll(word) for word in script.split()]


def play(game, script):
    """Play a script, and return the resulting round or evening and the last move's events."""
    events = ()
    for move in moves(script):
        game, events = game.play(move)
    return game, events


def round_after(script, players=THREE, **rules):
    return play(lcr.Round.deal(players, lcr.Rules(**rules)), script)[0]
