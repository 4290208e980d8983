"""The library's calls: what they take, how they choose, and what they refuse."""

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from odds_tables import round_at
from pytest import approx
from scripts import FOUR, THREE, round_after

from lcr import GameError, Round, Rules, Take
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
    assert 0.00009 < odds(10, seed=1).error <= 0.0001
    little, more = odds(40, effort=0.01, seed=1), odds(40, effort=0.04, seed=1)
    assert more.games == approx(4 * little.games, rel=0.25)
    assert 0.0001 < more.error < little.error / 1.9


BEST_SEATS = [3, 4, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12, 12, 13, 14, 15, 16, 17]


@pytest.mark.parametrize(("players", "seat"), list(enumerate(BEST_SEATS, 3)))
def test_the_default_names_the_best_seat(players, seat):
    assert odds(players, seed=players).best == (seat - 1,)


@pytest.mark.parametrize(
    ("table", "rules", "error", "method"),
    [
        (4, None, 1e-6, "exact"),
        (7, None, 1e-9, "exact"),
        (8, None, 1e-4, "simulation"),
        (12, Rules(dot_to_win=True), 5e-5, "simulation"),
        (3, POT, 1e-3, "simulation"),
        (100, WILD, 0.5, "simulation"),
    ],
)
def test_work_goes_on_until_every_chance_is_within_the_error(table, rules, error, method):
    answer = odds(table, rules, error=error, effort=0.001, seed=1)
    assert answer.method == method
    assert max(map(answer.error_of, (*answer.win, answer.no_winner))) <= answer.error <= error
    assert answer.method == "exact" or answer.games == 256 or answer.error > 0.8 * error


@pytest.mark.parametrize(
    ("table", "how"),
    [(4, {}), (12, {}), (100, {"rules": WILD}), (5, {"rules": POT}), (4, {"method": "simulation"})],
)
def test_too_small_an_error_is_refused_with_one_that_can_be_had(table, how):
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(TooMuchWork, match="out of reach") as refusal:
        odds(table, error=1e-300, **how)
    least = refusal.value.facts["least"]
    with pytest.raises(KeyboardInterrupt):
        odds(table, error=least, progress=interrupt, **how)
    with pytest.raises(TooMuchWork):
        odds(table, error=0.9 * least, progress=interrupt, **how)


def test_huge_stacks_are_judged_by_their_own_variance():
    with pytest.raises(TooMuchWork, match="out of reach"):
        odds([200] * 5, error=1e-5)
    assert odds([100, 100, 0], error=1e-5).method == "exact"


@pytest.mark.parametrize("option", ["effort", "error"])
def test_numpys_numbers_are_numbers(option):
    small = np.float16(0.0003)
    assert odds(np.int8(10), seed=1, **{option: small}) == odds(
        10, seed=1, **{option: float(small)}
    )


def test_answers_turn_into_plain_rows():
    answer = odds(3, WILD, best_play=True)
    shared = {"no_winner": 0, "rolls": answer.rolls, "turns": answer.turns, "error": answer.error}
    assert answer.rows() == [
        {"players": 3, "seat": seat, "win": win, "method": "exact", "games": None, **shared}
        | {"best_play": best}
        for seat, win, best in zip((1, 2, 3), answer.win, answer.best_play, strict=True)
    ]
    assert "best_play" not in odds(3).rows()[0]
    assert length(4, die="CCCCCC").rows() == [{"fewest": 3, "most": 3, "share": 1}]
    advice = hint(round_after("W..", wild=True))
    assert [(row["target"], row["win"]) for row in advice.rows()] == [*advice.chances.items()]


@pytest.mark.parametrize(
    "how", [{}, {"games": 10_000_000}, {"method": "simulation"}, {"rules": WILD, "best_play": True}]
)
def test_progress_rises_to_one(how, monkeypatch):
    monkeypatch.setattr("lcr.odds.endgame._cache", {})
    shares = []
    odds(5, progress=shares.append, seed=1, **how)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] == 1


def test_raising_from_progress_abandons_minutes_of_work():
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        odds(8, games=5 * 10**9, threads=1, progress=interrupt)


@pytest.mark.parametrize("how", [{}, {"games": 100}])
def test_answers_are_plain_data(how):
    answer = odds(3, **how)
    assert msgspec.json.decode(msgspec.json.encode(answer), type=Odds) == answer


def test_nothing_compiles_after_warming_up():
    warm_up()
    compiled = []
    with when_compiling(lambda: compiled.append(True)):
        odds(4, WILD), odds([255, 1]), odds(100, POT, games=5), length(100)
        odds(7), odds(4, WILD, best_play=True), hint(round_after("W..", wild=True))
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
        (3, {"error": 0}, "above 0 and below 1"),
        (3, {"error": 5}, "above 0 and below 1"),
        (3, {"error": float("nan")}, "above 0 and below 1"),
        (3, {"error": "0.1"}, "error"),
        (3, {"error": 0.1, "games": 9}, "not both"),
        (3, {"best_play": True}, "needs Wild"),
        (3, {"best_play": True, "rules": WILD, "games": 9}, "cannot be simulated"),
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
        (9, {"rules": WILD, "best_play": True}, "fewer players or chips"),
        (3, {"rules": POT, "best_play": True}, "not with three wilds that take the pot"),
    ],
)
def test_too_much_work_is_refused_with_what_to_ask(table, how, instead):
    with pytest.raises(TooMuchWork, match=instead):
        odds(table, **how)


def test_seats_are_ranked_only_as_far_as_the_error_tells():
    answer = Odds("simulation", (0.20, 0.29, 0.21, 0.30), 0, 1, 1, 10_000, 0.009)
    assert (answer.best, answer.worst) == ((3, 1), (0, 2))
    neighbours = replace(answer, gap_errors=(0.02, 0.02, 0.02, 0.02))
    assert replace(neighbours, win=(0.2, 0.21, 0.29, 0.3), gap_errors=(0.005,) * 4).best == (3,)
    assert replace(neighbours, win=(0.3, 0.21, 0.2, 0.29)).best == (0, 3)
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
        (1.0, 1e-9, 3, "100%"),
        (1.0, 0.004, 1, ">99%"),
    ],
)
def test_percent(chance, error, decimals, shown):
    assert percent(chance, error, decimals) == shown


@given(
    chance=st.floats(0, 1, exclude_min=True, exclude_max=True),
    error=st.floats(1e-12, 0.5),
    decimals=st.integers(0, 9),
)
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


def test_wild_is_more_skill_than_seat_from_four_players_on():
    for players in (3, 4, 5):
        answer = odds(players, WILD, best_play=True)
        least_gain = min(best - win for best, win in zip(answer.best_play, answer.win, strict=True))
        assert (least_gain > max(answer.win) - answer.fair) == (players >= 4)
