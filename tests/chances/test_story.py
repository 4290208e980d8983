"""Retracing a round, and finding where it turned."""

from scripts import THREE, moves, round_after

import lcr
from lcr.chances import story


def retraced(finished, told):
    trail = story.Trail(finished)
    for events in told:
        trail.hear(events)
    return trail.rounds


def test_a_round_is_retraced_through_its_wilds_and_undos():
    evening = lcr.Evening.of(THREE, lcr.Terms(rules=lcr.Rules(wild=True), real_dice=True))
    told = []
    for move in [lcr.Deal("Ana"), *moves("LLL"), lcr.Undo(), lcr.Join("Zoe"), *moves("WC. >Mia")]:
        evening, events = evening.play(move)
        told.append(events)
    trail = retraced(evening.round, told)
    assert trail == [round_after(script, wild=True) for script in ("", "WC. >Mia")]


def test_a_round_is_retraced_through_a_merge_that_ends_the_evening():
    evening, told = lcr.Evening.of(THREE, lcr.Terms(first_to=2)), []
    last_wins = [lcr.Deal("Ana"), *moves("CCC CCC")]
    for move in [
        *last_wins,
        lcr.Leave("Mia"),
        lcr.Join("Mimi"),
        *last_wins,
        lcr.Merge("Mimi", "Mia"),
    ]:
        evening, events = evening.play(move)
        told.append(events)
    trail = retraced(evening.round, told)
    assert (evening.over, trail[-1]) == (True, evening.round)


def test_a_long_round_is_thinned_but_keeps_its_start_and_end():
    points = story.thin(list(range(5000)))
    assert (len(set(points)), points[0], points[-3:]) == (story.MAX_POINTS, 0, [4997, 4998, 4999])
