"""What actions do to a table."""

from copy import deepcopy

import pytest
from msgspec.structs import replace
from scripts import THREE, moves
from tables import BEN, MIA, changes, seated

import lcr
from lcr.table import actions
from lcr.table.applying import apply

REAL_DICE = [*seated(*THREE), lcr.Agree(lcr.Terms(real_dice=True)), lcr.Deal("Ana")]


def table_after(*done):
    return changes(*done)[-1].table


def test_a_round_can_be_undone_until_the_next_is_dealt():
    finished = table_after(*REAL_DICE, *moves("CCC CCC"))
    assert apply(finished, lcr.Undo(), 0)[0].evening.playing.player == "Ben"
    with pytest.raises(lcr.IllegalMove, match="no roll to undo"):
        apply(apply(finished, lcr.Deal(), 0)[0], lcr.Undo(), 0)


def test_the_last_hundred_rolls_can_be_undone():
    table = table_after(*REAL_DICE, *moves("... " * 105), *[lcr.Undo()] * 100)
    assert table.evening.playing.rolls == 5
    with pytest.raises(lcr.IllegalMove, match="no roll to undo"):
        apply(table, lcr.Undo(), 0)


def test_the_dice_lie_on_the_table_until_they_no_longer_count():
    rolled = table_after(*REAL_DICE, *moves("CCC CCL"))
    assert rolled.roll.faces == "CCL"
    assert [apply(rolled, move, 0)[0].roll for move in (lcr.Undo(), lcr.Deal())] == [None, None]
    assert table_after(*REAL_DICE, lcr.Roll("..."), lcr.Void()).roll is None


def test_counters_advance_only_when_what_they_count_is_different(monkeypatch):
    table, play = table_after(*REAL_DICE, *moves("CCC CCC")), lcr.Evening.play
    monkeypatch.setattr(lcr.Evening, "play", lambda *given: deepcopy(play(*given)))
    for action, step, books in [
        (lcr.Reseat(THREE[::-1]), 0, 0),
        (lcr.End(), 0, 0),
        (lcr.Settle(), 0, 1),
        (lcr.Deal(), 1, 0),
        (lcr.Undo(), 1, 1),
    ]:
        after, _ = apply(table, action, 0)
        assert (after.step - table.step, after.books - table.books) == (step, books), action
        assert after.version == table.version + 1


def test_someone_who_comes_back_keeps_their_animal_and_plays_for_themselves():
    played = table_after(*REAL_DICE, *moves("CCC CCC"))
    back = changes(lcr.Leave("Ben"), *seated("Zoe"), actions.Sit("Ben", MIA), table=played)[-1]
    assert back.table.places["Ben"] == replace(played.places["Ben"], device=MIA)
    assert len({place.look for place in back.table.places.values()}) == 4


@pytest.mark.parametrize("old", THREE)
def test_a_new_name_reaches_the_last_roll_and_its_neighbours(old):
    roll = table_after(*REAL_DICE, lcr.Roll("LR."), lcr.Rename(old, "Zed")).roll
    assert [roll.player, roll.left, roll.right] == ["Zed" if n == old else n for n in THREE]


def test_a_rematch_keeps_the_terms_and_those_who_stayed():
    terms = lcr.Terms(real_dice=True, rounds=1)
    done = [*seated(*THREE), lcr.Agree(terms), lcr.Deal("Ana"), *moves("CCC CCC")]
    done += [actions.RemoveDevice(BEN, void=False), lcr.Rematch()]
    *_, ended, rematch = changes(*done)
    assert rematch.table.evening == lcr.Evening.of(["Ana", "Mia"], terms)
    assert (list(rematch.table.places), rematch.table.barred) == (["Ana", "Mia"], {BEN})
    assert rematch.entry.closed.evening == replace(ended.table.evening, undoable=())
    with pytest.raises(lcr.GameError, match="End this evening first"):
        apply(rematch.table, lcr.Rematch(), 0)
