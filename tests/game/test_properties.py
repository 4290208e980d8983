"""What holds in every game, under every combination of rules."""

from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import lcr

NAMES = ("Ana", "Ben", "Mia", "Zoe", "Eve", "Raj")
every_variant = pytest.mark.parametrize(
    "variant",
    [
        {"wild": ending is not None, "three_wilds": ending or "steal", "dot_to_win": dots}
        for ending in (None, "steal", "pot", "win")
        for dots in (False, True)
    ],
    ids=str,
)


def any_move(evening, luck):
    """Return the game's next move or, now and then, a random move such as a join or an undo."""
    round, name = evening.playing, luck.choice(NAMES)
    if luck.random() < 0.08:
        order = tuple(luck.sample(evening.players, len(evening.players)))
        interruptions = [lcr.Join(name), lcr.Join(name), lcr.Leave(name), lcr.Settle(name)]
        interruptions += [lcr.Agree(replace(evening.terms, first_to=luck.randint(2, 9)))]
        interruptions += [lcr.End()] * (evening.ledger.played > 3)
        return luck.choice([*interruptions, lcr.Reseat(order), lcr.Undo(), lcr.Void()])
    if round and round.wilds:
        return lcr.Take(luck.choice(round.targets))
    return lcr.auto_move(evening, luck)


def steps(variant, chips, seed):
    luck = Random(seed)
    terms = lcr.Terms(rules=lcr.Rules(chips=chips, **variant), real_dice=True)
    evening = lcr.Evening.of(NAMES[:4], terms)
    for _ in range(300):
        move = any_move(evening, luck)
        try:
            after, events = evening.play(move)
        except lcr.GameError:
            assert not isinstance(move, lcr.Roll | lcr.Take)
            continue
        yield evening, move, after, events
        evening = after


@every_variant
@settings(max_examples=25)
@given(chips=st.integers(1, 5), seed=st.integers())
def test_chips_and_money_are_conserved(variant, chips, seed):
    for before, move, after, events in steps(variant, chips, seed):
        if round := after.round:
            assert sum(round.chips) + round.pot == chips * len(round.players)
            assert min(round.chips) >= 0
        if isinstance(move, lcr.Roll | lcr.Take) and round.pot < before.round.pot:
            assert (move.faces, variant["three_wilds"]) == ("WWW", "pot")
        assert sum(account.net for account in after.ledger.accounts) == 0
        assert sum(due.amount for due in after.ledger.dues) == 0
        if isinstance(move, lcr.Settle):
            assert move.name not in {due.name for due in after.ledger.dues}
        assert bool(lcr.narrate(events)) == bool(events)


@every_variant
@settings(max_examples=10)
@given(chips=st.integers(1, 5), seed=st.integers())
def test_undo_restores_and_replay_repeats(variant, chips, seed):
    history = list(steps(variant, chips, seed))
    before_rolls = []
    for before, move, after, _ in history:
        if isinstance(move, lcr.Roll):
            before_rolls.append(before)
            assert after.undoable
        elif isinstance(move, lcr.Undo):
            before_rolls.pop()
        # Undo must restore the state before the last roll, even after a wild, a deal or a
        # reseating.
        if after.undoable:
            undone, then = after.play(lcr.Undo())[0], before_rolls[-1]
            assert (undone.round, undone.ledger) == (then.round, then.ledger)
    saved = msgspec.json.encode([move for _, move, _, _ in history])
    assert history[0][0].replay(msgspec.json.decode(saved, type=list[lcr.Move])) == history[-1][2]


@given(st.lists(st.integers(-500, 500), min_size=2, max_size=99))
def test_payments_clear_every_net_in_fewer_payments_than_players(nets):
    accounts = tuple(lcr.Account(f"P{n}", net=net) for n, net in enumerate([*nets, -sum(nets)]))
    ledger = lcr.Ledger(accounts)
    assert len(ledger.payments) < len(accounts)
    assert all(payment.chips > 0 for payment in ledger.payments)
    assert ledger.after_payments(ledger.payments).dues == ()

    early = ledger.after_payments(ledger.payments_for("P0"))
    assert "P0" not in {due.name for due in early.dues}
    assert {*early.payments, *ledger.payments_for("P0")} == set(ledger.payments)


def test_the_dice_are_fair():
    round, luck = lcr.Round.deal(NAMES, lcr.Rules(wild=True)), Random(1)
    faces = Counter("".join(lcr.throw(round, luck).faces for _ in range(20_000)))
    expected = {"L": 10_000, "C": 10_000, "R": 10_000, "W": 10_000, ".": 20_000}
    assert faces == pytest.approx(expected, abs=400)
