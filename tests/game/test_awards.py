"""Awards count only finished rounds, without the rolls that were undone."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st
from scripts import THREE, moves

import lcr
from lcr.game.awards import Award, Judge


def judged(*played, players=THREE):
    evening, judge = lcr.Evening.of(players, lcr.Terms(real_dice=True)), Judge()
    for move in played:
        evening, events = evening.play(move)
        judge.hear(events)
    return judge.awards()


def test_a_comeback():
    """Ana has no chips while Ben has six, is back in twice, and wins."""
    assert judged(lcr.Deal("Ana"), *moves("LLL R.. ... L CCR CCC . CCC")) == [
        Award("comeback", ("Ana",), 6),
        Award("back_in", ("Ana",), 2),
        Award("pot", ("Ben",), 5),
    ]


def test_an_unfinished_or_voided_round_counts_for_nothing():
    assert judged(lcr.Deal("Ana"), *moves("CCC")) == []
    assert judged(lcr.Deal("Ana"), *moves("CCC"), lcr.Void(), lcr.End()) == []


def test_a_few_share_an_award_and_a_crowd_gets_none():
    for players, shared in ("ABCD", [("A", "B", "C")]), ("ABCDE", []):
        awards = judged(lcr.Deal("A"), *moves("CCC " * (len(players) - 1)), players=[*players])
        assert [award.players for award in awards] == shared


def test_a_new_name_keeps_its_awards_and_a_rematch_begins_afresh():
    first = [lcr.Deal("Ana"), *moves("CCC CC. ... L"), lcr.Rename("Ana", "Anita"), lcr.Undo()]
    assert judged(*first, *moves("C")) == [Award("pot", ("Anita", "Ben"), 3)]
    again = [*moves("C"), lcr.End(), lcr.Rematch(), lcr.Deal("Ben"), *moves("CCC CCC")]
    assert judged(*first, *again) == [Award("pot", ("Ben", "Mia"), 3)]


@given(st.integers(), st.booleans())
def test_what_is_undone_leaves_no_trace_even_across_a_deal(seed, dot_to_win):
    luck, judge, clean = Random(seed), Judge(), Judge()
    rules = lcr.Rules(chips=2, wild=True, dot_to_win=dot_to_win)
    evening = lcr.Evening.of(THREE, lcr.Terms(rules=rules, real_dice=True))
    while evening.ledger.played < 3:
        if evening.playing and not evening.playing.wilds:
            astray = evening
            for _ in range(luck.randrange(8)):
                astray, events = astray.play(lcr.auto_move(astray, luck))
                judge.hear(events)
            while astray.round != evening.round or astray.ledger != evening.ledger:
                astray, events = astray.play(lcr.Undo())
                judge.hear(events)
        evening, events = evening.play(lcr.auto_move(evening, luck))
        judge.hear(events)
        clean.hear(events)
    assert judge.awards() == clean.awards()
