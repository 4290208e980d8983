"""How a round builds and ends."""

import pytest
from party import (
    DOUBLE_TAP_MS,
    check_access,
    overhear,
    press,
    roll,
    seat,
    set_up,
    skip_time,
    start,
    wait_for_answers,
)
from playwright.sync_api import expect
from scripts import FOUR, THREE

FALLS = """() => [...document.querySelectorAll('.cube')].map((cube) => {
    const {delay, duration} = cube.getAnimations()[0]?.effect.getTiming() ?? {}
    return [delay, duration]
})"""


def test_a_round_builds_to_a_winner_a_champion_awards_and_payments(party):
    host, mia = party.host("Ana", "Ben"), party.guest("Mia", show=True, clock=True)
    zoe, tv = party.guest("Zoe"), party.tv(show=True)
    set_up(host, chips="2", stake="$1", until="rounds", goal="1")
    overhear(tv)
    press(tv, "Spoken commentary")
    party.server.dice.load("C. CC .. CC C")
    start(host, "Ana")
    expect(tv.locator("#pot b")).to_have_text("$0.00")
    size = "(pot) => parseFloat(getComputedStyle(pot).fontSize)"
    empty = tv.locator("#pot b").evaluate(size)
    roll(host, "Ana")
    expect(tv.locator("#left")).to_be_hidden()
    roll(host, "Ben")
    expect(tv.locator("#left")).to_have_text("Three still in")
    roll(mia, "Mia")
    expect(tv.locator("#hangs")).to_be_hidden()
    roll(zoe, "Zoe")

    hangs = "A C here and Mia wins $6.00."
    for page in (mia, tv):
        expect(page.locator("#hangs")).to_have_text(hangs)
        expect(page.locator("#left")).to_have_text("Duel!")
        expect(page.locator("#duel .name")).to_have_text(["Ana", "Mia"])
    assert tv.locator("#pot b").evaluate(size) > 1.4 * empty
    assert seat(tv, "Ana").bounding_box()["width"] > seat(tv, "Ben").bounding_box()["width"]
    assert tv.evaluate("spoken.at(-1).text").endswith(f"Duel! {hangs} Ana to roll.")
    expect(zoe.locator("#roll")).to_contain_text("An R here and you are back in!")
    expect(mia.locator("#announcer > *")).to_have_count(1)
    expect(mia.locator("#announcer")).to_contain_text(f"Ana to roll. {hangs} You're next.")

    roll(host, "Ana")
    for page in (mia, tv):
        expect(page.locator("#show b")).to_have_text("Mia wins!")
        expect(page.locator("#show strong")).to_have_text("$6.00")
        assert page.locator("#show").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
        assert page.evaluate("document.getAnimations().length") == 0  # Motion is reduced.
    expect(tv.locator("#show b")).to_have_text("Mia is the champion!")
    award = "🍯 Most generous to the pot: Ana, Ben and Zoe, with 2 chips."
    expect(tv.locator("#show li")).to_have_text([award])
    skip_time(mia, 2 * DOUBLE_TAP_MS)  # A card ignores taps for this long.
    mia.locator("#show").click()
    tv.keyboard.press("ArrowDown")
    for page in (mia, tv):
        expect(page.locator("#show")).to_be_hidden(timeout=1000)
        page.reload()
        expect(page.locator(".awards:visible li")).to_have_text([award])
        expect(page.locator(".payments:visible li").first).to_be_in_viewport()
        expect(page.locator("#show")).to_be_hidden()


@pytest.mark.slow
def test_slow_dice_fall_one_by_one_whatever_they_show(party):
    host = party.host(*THREE, motion="no-preference")
    party.server.dice.load("CCC ... CCC")
    start(host, "Ana")
    falls = []
    for name in THREE:
        roll(host, name)
        host.wait_for_function("() => document.querySelector('.cube').getAnimations().length")
        falls.append(host.evaluate(FALLS))
        expect(host.locator("#result")).to_be_hidden(timeout=1)
    assert falls == [[[0, 520]] * 3, *[[[0, 1000], [1000, 1000], [2000, 1000]]] * 2]


@pytest.mark.slow
def test_neither_reduced_motion_nor_a_latecomer_gives_slow_dice_away(party):
    host, zoe = party.host(*THREE), party.guest()
    set_up(host, pace="relaxed")
    zoe.locator("#name").fill("Zoe")
    party.server.dice.load("CCC CCC")
    start(host, "Ana")
    roll(host, "Ana")
    expect(host.locator("#hangs")).to_be_visible()
    host.clock.install()
    host.clock.pause_at(host.evaluate("Date.now() / 1000 + 1"))
    host.locator("#roll").dispatch_event("click")
    expect(host.locator(".cube").last).to_have_css("filter", "contrast(0)")
    expect(host.locator(".cube").last).to_have_css("transform", "none")
    press(zoe, "Sit down")
    expect(zoe.locator("#players")).to_contain_text("Zoe")
    wait_for_answers(host)
    expect(host.locator("#result")).to_be_hidden(timeout=1)
    host.clock.resume()
    expect(host.locator("#result h2")).to_contain_text("Mia wins")
    expect(host.locator("#players")).to_contain_text("Zoe")


@pytest.mark.slow
def test_the_fast_pace_has_no_slow_dice_and_no_chatter(party):
    host, tv = party.host(*FOUR), party.tv(motion="no-preference", show=True)
    set_up(host, chips="1", pace="automatic")
    overhear(tv)
    press(tv, "Spoken commentary")
    tv.evaluate("""() => {
        const animate = Element.prototype.animate
        window.longest = 0
        Element.prototype.animate = function (frames, timing) {
            if (this.matches('.cube')) longest = Math.max(longest, timing.duration)
            return animate.call(this, frames, timing)
        }
    }""")
    party.server.dice.load("C C . . C")
    start(host, "Ana")
    expect(tv.locator("#show b")).to_have_text("Zoe wins!")
    expect(tv.locator("#show")).to_be_hidden(timeout=3500)
    assert 0 < tv.evaluate("longest") < 300
    (only,) = [each["text"] for each in tv.evaluate("spoken") if "rolls" in each["text"]]
    assert "Zoe wins" in only


@pytest.mark.slow
def test_a_double_tap_skips_nothing_and_an_undo_takes_the_show_away(party):
    host = party.host("Ana", "Mia", show=True, clock=True)
    ben = party.guest("Ben", show=True)
    set_up(host, chips="1", real_dice=True)
    start(host, "Ana")
    press(host, "C")
    expect(host.locator("#keypad legend")).to_contain_text("Mia")
    host.get_by_role("button", name="C", exact=True).dblclick(delay=150)
    expect(host.locator("#show b")).to_have_text("Ben wins!")
    skip_time(host, 2 * DOUBLE_TAP_MS)
    expect(host.locator("#show")).to_be_visible(timeout=1)
    deal = host.locator("#deal").bounding_box()
    host.mouse.dblclick(deal["x"] + 20, deal["y"] + 20, delay=100)
    expect(host.locator("#show")).to_be_hidden()
    host.locator(".undo:visible").click()
    expect(ben.locator("#said")).to_have_text("Mia's roll is taken back.")
    expect(ben.locator("#show")).to_be_hidden(timeout=1)
    check_access(ben)
