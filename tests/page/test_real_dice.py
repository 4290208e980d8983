"""Saying how the family's dice are numbered, and a table that only keeps the score."""

import pytest
from layout import cut_off
from party import (
    SMALL_PHONE,
    check_access,
    press,
    set_up,
    start,
    wait_for_answers,
    wait_for_tap_guard,
)
from playwright.sync_api import expect
from scripts import THREE


def winner(page, name):
    return page.locator("#who-won").get_by_role("button", name=name, exact=True)


def asks(page, number):
    expect(page.get_by_role("heading", name=f"Who won round {number}?")).to_be_visible()


@pytest.mark.slow
def test_any_numbering_is_picked_and_played(party):
    host = party.host(*THREE, size=SMALL_PHONE)
    set_up(host, wild=True, real_dice=True, numbering="456")
    press(host, "Rules")
    host.get_by_role("combobox", name="Center").select_option("6")
    expect(host.get_by_role("combobox", name="Right")).to_have_value("5")
    expect(host.get_by_label("Our dice show")).to_have_value("other")
    expect(host.get_by_text("The 1 is wild.")).to_be_visible()
    assert cut_off(host) == []
    check_access(host)
    press(host, "Done")
    start(host, "Ana")
    expect(host.locator(".keys button")).to_have_text(["1W", "2●", "3●", "4L", "5R", "6C"])
    press(host, "5", "5", "6")
    expect(host.locator(".seats .count")).to_have_text(["0", "3", "5"])


def test_an_evening_of_who_won(party):
    host = party.host("Ana", "Mia")
    ben, tv = party.guest("Ben"), party.tv()
    set_up(host, stake="$0.25", until="first_to", goal="2", score_only=True)
    expect(host.locator("#deal")).to_be_hidden()
    winner(host, "Ben").click()
    for page in host, ben, tv:
        expect(page.locator("#result h2")).to_have_text("Ben wins the round and a pot of 9!")
    for page in ben, tv:
        expect(page.locator("#who-won, .undo").locator("visible=true")).to_have_count(0)
    check_access(host)
    press(host, "↶ Undo Ben's win")
    asks(host, 1)
    expect(tv.locator("#result")).to_be_hidden()
    for number in 1, 2:
        asks(host, number)
        winner(host, "Mia").click()
    expect(tv.locator("#board .payments li")).to_have_text(
        ["Ana pays Mia $1.50.", "Ben pays Mia $1.50."]
    )
    expect(host.locator("#who-won")).to_be_hidden()
    press(host, "↶ Undo Mia's win")
    asks(host, 2)


@pytest.mark.slow
@pytest.mark.parametrize("lags", [False, True])
def test_a_double_tap_counts_one_round(slow_party, lags):
    host = slow_party.host(*THREE)
    set_up(host, score_only=True)
    if lags:
        slow_party.lag()
    for number, pause in enumerate([0, 150, 350], 1):
        wait_for_tap_guard(host)
        winner(host, "Ana").dblclick(delay=pause / 2)
        wait_for_answers(host)
        asks(host, number + 1)


@pytest.mark.slow
def test_the_enter_that_dismisses_the_show_counts_no_round(party):
    host = party.host(*THREE, show=True)
    set_up(host, score_only=True)
    wait_for_tap_guard(host)
    winner(host, "Ana").press("Enter")
    expect(host.locator("#show")).to_be_visible()
    while host.locator("#show").is_visible():
        host.keyboard.press("Enter")
    wait_for_answers(host)
    asks(host, 2)


@pytest.mark.slow
def test_thirty_players_fit_a_small_phone(party):
    host = party.host(size=SMALL_PHONE)
    host.locator("#name").fill(", ".join(["W" * 24, *(f"Maximiliana{n}" for n in range(29))]))
    host.keyboard.press("Enter")
    set_up(host, score_only=True)
    winner(host, "Maximiliana28").click()
    asks(host, 2)
    assert cut_off(host) == []
