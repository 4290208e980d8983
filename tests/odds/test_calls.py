"""The library's calls: what they take, how they choose, and what they refuse."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from odds_tables import round_at
from pytest import approx
from scripts import FOUR, THREE, play, round_after

from lcr import GameError, IllegalMove, Round, Rules, Take
from lcr.odds import Odds, TooMuchWork, hint, length, odds, percent, warm_up, when_compiling

WILD = Rules(wild=True)
POT = Rules(wild=True, three_wilds="pot")


@pytest.mark.parametrize("how", [{}, {"games": 1000, "seed": 1}])
def test_a_round_is_answered_by_its_own_seats(how):
    first, second, third = odds(3, **how).win
    assert odds(Round.deal(THREE, first="Ben"), **how).win == (third, first, second)


def test_waiting_wilds_take_from_the_richest():
    round = round_after("RW.", FOUR, wild=True)
    assert odds(round) == odds(round.play(Take("Zoe"))[0]) != odds(round.play(Take("Ben"))[0])


@pytest.mark.parametrize(
    ("script", "rules", "win"),
    [
        ("CCC CCC", {}, (0, 0, 1)),
        ("... WWW", {"wild": True, "three_wilds": "win"}, (0, 1, 0)),
        ("CCC CCC CCC", {"dot_to_win": True}, (0, 0, 0)),
    ],
)
def test_a_finished_round_is_certain(script, rules, win):
    round = round_after(script, **rules)
    assert odds(round) == Odds("exact", win, 1 - sum(win), 0, 0, None, 0)
    assert length(round).long == 0


def test_a_first_seat_without_chips_is_skipped():
    skipped, direct = odds([0, 2, 1]), odds([2, 1, 0])
    assert skipped.win[1:] == approx(direct.win[:2])
    assert (skipped.rolls, skipped.turns) == approx((direct.rolls, direct.turns + 1))


def test_the_pot_counts_only_when_three_wilds_take_it():
    assert odds([3, 1, 1], WILD, pot=50) == odds([3, 1, 1], WILD)
    assert odds([3, 1, 1], POT, pot=200).rolls > odds([3, 1, 1], POT).rolls + 0.1
    from_round = odds(round_at([3, 1, 1], POT, pot=20), games=999, seed=1)
    assert from_round == odds([3, 1, 1], POT, pot=20, games=999, seed=1)


@pytest.mark.parametrize(
    ("table", "rules", "effort", "method"),
    [
        (7, None, 2, "exact"),
        (8, None, 2, "simulation"),
        (6, None, 0.02, "simulation"),
        ([1, 0, 2, 0, 0, 0, 1, 0, 0, 0], None, 0.02, "exact"),
        (3, POT, 2, "simulation"),
    ],
)
def test_the_method_follows_from_size_and_effort(table, rules, effort, method):
    assert odds(table, rules, effort=effort).method == method


def test_a_simulation_stops_at_its_error_or_its_effort():
    assert 0.00019 < odds(10).error <= 0.0002
    little, more = odds(10, effort=0.01), odds(10, effort=0.04)
    assert more.games == approx(4 * little.games, rel=0.01)
    assert more.error == approx(little.error / 2, rel=0.05)


@pytest.mark.parametrize("how", [{}, {"games": 10_000_000}, {"method": "simulation"}])
def test_progress_rises_to_one(how):
    shares = []
    odds(5, progress=shares.append, seed=1, **how)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


def test_raising_from_progress_abandons_minutes_of_work():
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        odds(8, games=15 * 10**9, threads=1, progress=interrupt)


@pytest.mark.parametrize("how", [{}, {"games": 100}])
def test_answers_are_plain_data(how):
    answer = odds(3, **how)
    assert msgspec.json.decode(msgspec.json.encode(answer), type=Odds) == answer


def test_nothing_compiles_after_warming_up():
    warm_up()
    compiled = []
    with when_compiling(lambda: compiled.append(True)):
        odds(4, WILD), odds([255, 1]), odds(100, POT, games=5), length(100)
    assert not compiled


@pytest.mark.parametrize(
    ("table", "how", "cause"),
    [
        (1, {}, "players"),
        (101, {}, "players"),
        (3.5, {}, "whole number"),
        ([3, -1, 2], {}, "stack"),
        ([0, 0, 0], {}, "chips in play"),
        ([2000, 1], {}, "chips in play"),
        (3, {"pot": -1}, "pot"),
        (3, {"die": "LCR"}, "six faces"),
        (3, {"die": "LLRR.."}, "at least one C"),
        (3, {"die": "LCRX.."}, "'X' is not a face"),
        (3, {"die": "LLCCRR", "rules": WILD}, "Wild"),
        (3, {"games": 0}, "games"),
        (3, {"games": 10, "method": "exact"}, "no games"),
        (3, {"method": "guess"}, "exact or simulation"),
        (3, {"threads": 0}, "threads"),
        (3, {"effort": float("nan")}, "effort"),
        (Round.deal(THREE), {"rules": WILD}, "its own rules"),
        ([3, 3, 3], {"rules": POT, "pot": 292}, "hardly ever ends"),
    ],
)
def test_nonsense_is_refused_with_its_cause(table, how, cause):
    with pytest.raises(GameError, match=cause):
        odds(table, **how)


@pytest.mark.parametrize(
    ("table", "how", "instead"),
    [
        (9, {"method": "exact"}, "Ask for a simulation"),
        (100, {"method": "exact", "rules": Rules(chips=20)}, "Ask for a simulation"),
        (3, {"method": "exact", "rules": POT}, "Ask for a simulation"),
        (100, {"games": 10**11}, r"Ask for [\d,]+ or fewer"),
        (100, {"rules": Rules(chips=20, wild=True), "effort": 0.02}, "fewer players or chips"),
    ],
)
def test_too_much_work_is_refused_with_what_to_ask(table, how, instead):
    with pytest.raises(TooMuchWork, match=instead):
        odds(table, **how)


def test_a_hint_gives_the_rollers_chance_for_each_target():
    round, _ = play(round_at([0, 2, 1, 3], WILD, seat=1), "W.")
    advice = hint(round)
    assert advice.method == "exact"
    assert advice.chances == {
        target: odds(round.play(Take(target))[0]).win[1] for target in ("P2", "P3")
    }
    assert advice.best == (max(advice.chances, key=advice.chances.get),)


def test_a_rough_hint_is_too_close_to_call():
    round, _ = play(round_at([3] * 12, WILD), "W..")
    advice = hint(round, effort=0.02, seed=1)
    assert advice.method == "simulation"
    assert len(advice.best) > 1


def test_a_hint_needs_a_wild():
    with pytest.raises(IllegalMove):
        hint(Round.deal(THREE, WILD))


def test_seats_are_ranked_only_as_far_as_the_error_tells():
    answer = Odds("simulation", (0.20, 0.29, 0.21, 0.30), 0, 1, 1, 10_000, 0.009)
    assert (answer.best, answer.worst) == ((3, 1), (0, 2))
    assert (odds(4).best, odds(4).worst) == ((3,), (0,))


@pytest.mark.parametrize(
    ("chance", "error", "decimals", "shown"),
    [
        (0.306843, 1e-9, 3, "30.684%"),
        (0.306843, 0.0002, 3, "30.7%"),
        (0.306843, 0.004, 3, "31%"),
        (0.306843, 0.04, 1, "26–35%"),
        (0.0, 0.04, 1, "0–4%"),
        (0.0001, 0.004, 1, "<1%"),
        (0.99999, 1e-9, 1, ">99.9%"),
        (0.0, 0, 1, "0%"),
        (1.0, 0, 1, "100%"),
    ],
)
def test_percent(chance, error, decimals, shown):
    assert percent(chance, error, decimals) == shown


@given(chance=st.floats(0, 1), error=st.floats(1e-12, 0.5), decimals=st.integers(0, 9))
def test_percent_claims_no_more_than_is_known(chance, error, decimals):
    shown = percent(chance, error, decimals).strip("<>%")
    if "–" in shown:
        low, high = map(int, shown.split("–"))
        assert low <= 100 * chance <= high
    else:
        last_digit = 10 ** -len(shown.partition(".")[2])
        assert last_digit >= 99.999 * error
        assert float(shown) == approx(100 * chance, abs=1.001 * last_digit)
        assert 0 < float(shown) < 100
