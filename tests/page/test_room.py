"""Nothing is cramped: long names, crowds, small phones and large text."""

import pytest
from layout import covering, cut_off
from party import (
    PHONE,
    SMALL_PHONE,
    press,
    roll,
    set_up,
    start,
    wait_for_answers,
    wait_for_tap_guard,
)
from playwright.sync_api import expect
from scripts import THREE

pytestmark = pytest.mark.slow

LONG = [f"Wilhelmina Montgomery {n:02}" for n in range(30)]
ON_ITS_SIDE = {"width": 760, "height": 360}


def crowd(party, players, **options):
    host = party.host(**options)
    host.locator("#name").fill(", ".join(LONG[:players]))
    host.keyboard.press("Enter")
    expect(host.locator(".seats .seat")).to_have_count(players)
    return host


@pytest.mark.parametrize("locale", ["en", "de"])
def test_a_tv_with_twelve_long_names(party, locale):
    host, tv = crowd(party, 12), party.tv(locale=locale)
    set_up(host, stake="$0.25", wild=True)
    party.server.dice.load("CCC ... " + "CCC " * 9 + "... LCR")
    start(host, LONG[0])
    for name in [*LONG[:12], LONG[1]]:
        roll(host, name)
        expect(tv.locator("#said")).to_contain_text(name)
        assert cut_off(tv) + covering(tv, "#banner") == []
    set_up(host, pace="automatic")
    for shown in ("#board .story", "#board .payments"):
        expect(tv.locator(shown)).to_be_in_viewport(ratio=1, timeout=90_000)
        assert cut_off(tv) + covering(tv, "#banner") + covering(tv, shown) == []
        expect(tv.locator("#players li").nth(11)).to_be_in_viewport(ratio=1)
        if shown == "#board .story":
            press(host, "Menu", "End the evening and settle up", "End it")


@pytest.mark.parametrize("text", ["100%", "150%"])
@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE, ON_ITS_SIDE], ids=["small", "usual", "side"])
def test_roll_never_moves_and_a_wilds_targets_are_in_view(party, size, text):
    host = crowd(party, 4, size=size)
    set_up(host, wild=True, stake="$1")
    host.evaluate("text => { document.documentElement.style.fontSize = text }", text)
    party.server.dice.load("C.. LCR CCC WWC")
    start(host, LONG[0])
    place = host.locator("#roll").bounding_box()

    def look():
        wait_for_answers(host)
        wait_for_tap_guard(host)
        # Playwright may have scrolled the page while it waited to press a held button.
        host.evaluate("scrollTo(0, 0), document.querySelector('.side').scrollTo(0, 0)")
        assert host.locator("#roll").bounding_box() == place
        expect(host.locator("#roll")).to_be_in_viewport(ratio=1)
        assert cut_off(host) == []

    for name in LONG[:4]:
        roll(host, name)
        look()
    for picks in ("2 picks to go.", "1 pick to go."):
        expect(host.locator("#wild")).to_contain_text(picks)
        for each in (".stage", ".targets button:last-child"):
            expect(host.locator(each)).to_be_in_viewport(ratio=0.99)
        host.locator(".targets button").first.click()
        look()


def test_thirty_players_counts_are_whole_on_a_small_phone(party):
    host = crowd(party, 30, size=SMALL_PHONE)
    start(host, LONG[0])
    for count in host.locator(".seats .count").all():
        expect(count).to_be_in_viewport(ratio=1)


def test_the_focus_survives_an_undo_back_to_the_deal_and_a_wild_of_real_dice(party):
    host = party.host(*THREE)
    set_up(host, real_dice=True, wild=True)
    start(host, "Ana")
    host.keyboard.type("lc.")
    host.locator(".undo:visible").focus()
    expect(host.locator(".undo:visible")).to_be_focused()
    wait_for_tap_guard(host)
    host.keyboard.press("Enter")
    expect(host.locator(".undo:visible")).to_be_hidden()
    expect(host.locator("#keypad")).to_be_focused()
    expect(host.locator(".keys button").first).to_have_attribute("aria-disabled", "false")
    host.keyboard.type("w..")
    expect(host.locator("#announcer")).to_contain_text("1 pick to go. Tab leads to the players.")
    wait_for_tap_guard(host)
    host.keyboard.press("Tab")
    host.keyboard.press("Enter")
    expect(host.locator("#said")).to_have_text("Ana takes one from Ben.")
    expect(host.locator("#keypad")).to_be_focused()
