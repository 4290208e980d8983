"""Playing without sight or a mouse, and on any size of screen."""

from itertools import combinations

import pytest
from party import (
    DOUBLE_TAP_MS,
    SMALL_PHONE,
    TABLET,
    check_access,
    press,
    roll,
    set_up,
    skip_time,
    start,
)
from playwright.sync_api import expect
from scripts import THREE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [SMALL_PHONE, TABLET], ids=["phone", "tablet"])
def test_axe_finds_nothing_on_any_screen(party, size):
    front = party.device(size=size)
    check_access(front)
    press(front, "How to play")
    check_access(front)
    odds = party.device("odds", size=size)
    expect(odds.locator("#chances li")).to_have_count(6, timeout=90_000)
    check_access(odds)

    host = party.host(*THREE, size=size)
    guest, tv = party.guest(size=size), party.tv()
    set_up(host, wild=True, stake="0.25")
    for page in (host, guest, tv):
        check_access(page)
    for opening, closing in [
        (["Menu"], "Close"),
        (["Rules"], "Done"),
        (["Options for Ben"], "Close"),
        (["Menu", "History and downloads"], "Close"),
        (["Menu", "Payments and the tab"], "Close"),
        (["Menu", "All-time record"], "Close"),
        (["Menu", "Delete this table"], "Cancel"),
    ]:
        press(host, *opening)
        check_access(host)
        press(host, closing)

    party.server.dice.load("CCW")
    start(host, "Ana")
    check_access(host)
    roll(host, "Ana")
    press(host, "💡 Hint")
    expect(host.locator("#advice")).not_to_be_empty()
    for page in (host, guest, tv):
        check_access(page)

    press(host, "Menu", "Call off this round", "Call it off")
    set_up(host, real_dice=True, until="rounds", goal="1")
    start(host, "Ana")
    check_access(host)
    press(host, "C", "C", "C")
    expect(host.locator("#keypad legend")).to_contain_text("Ben")
    press(host, "C", "C", "C")
    expect(host.locator(".story:visible")).to_be_visible()
    for page in (host, guest, tv):
        check_access(page)
    press(host, "All paid")
    host.locator("#confirm .go").click()
    for dialog, shown in (
        ("Payments and the tab", "#receipts li"),
        ("All-time record", "#record td"),
    ):
        press(host, "Menu", dialog)
        expect(host.locator(shown).first).to_be_visible()
        check_access(host)
        press(host, "Close")
    host.goto(str(party.url))
    expect(host.locator("#recent li")).to_be_visible()
    check_access(host)


def test_a_round_by_keyboard_alone(party):
    host, page = party.host("Ana", "Mia"), party.guest(clock=True)
    set_up(host, wild=True, chips="1", odds=False)
    heard, keys = page.locator("#announcer"), page.keyboard

    def enter():
        skip_time(page, DOUBLE_TAP_MS)  # The tap guard cancels a press that comes sooner.
        keys.press("Enter")

    expect(page.locator("#name")).to_be_visible()
    for _ in range(4):
        keys.press("Tab")
    keys.type("Ben\n")
    party.server.dice.load(". W C")
    start(host, "Mia")
    expect(heard).to_have_text("Round 1. Mia starts. Mia to roll. You're next.")
    expect(page.locator("#roll")).to_be_focused()
    enter()
    expect(heard).to_have_text("Not yet. Mia to roll. You're next.")
    roll(host, "Mia")
    expect(heard).to_have_text("Mia rolls. A dot: safe. Ben to roll. Your turn.")
    keys.press("s")
    expect(heard).to_contain_text("Pot 0. Ben has 1 chip. Ana has 1 chip.")
    keys.press("r")
    expect(heard).to_have_text("Mia rolls. A dot: safe. Ben to roll. Your turn.")
    enter()
    expect(heard).to_contain_text("Ben chooses whom to take a chip from.")
    enter()
    enter()
    expect(heard).to_contain_text("Ben takes one from Ana.")
    expect(page.locator("#roll")).to_be_focused()
    roll(host, "Mia")
    expect(heard).to_contain_text("Ben wins the round")
    expect(page.locator("#result h2")).to_be_focused()


@pytest.mark.parametrize("players", [3, 9, 50, 100])
def test_seats_fit_and_never_overlap(party, players):
    host = party.host("Ana", size=SMALL_PHONE)
    host.evaluate("n => { while (n--) document.querySelector('#add-bot').click() }", players - 1)
    tv = party.tv()
    expect(host.locator(".seats .seat")).to_have_count(players)
    start(host, "Ana")
    expect(host.locator("#roll")).to_be_in_viewport(ratio=1)
    for page in (host, tv):
        expect(page.locator(".seats .count").first).to_have_text("3")
        boxes = page.locator(".seats .avatar").evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().toJSON())"
        )
        assert all(
            box["left"] >= 0 and box["right"] <= page.viewport_size["width"] for box in boxes
        )
        for one, other in combinations(boxes, 2):
            assert max(abs(one[axis] - other[axis]) for axis in "xy") >= 0.9 * one["width"]
    assert tv.locator(".seats .name").last.is_visible() or players > 50
