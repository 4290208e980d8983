"""One phone that is passed round a family, with a child who cannot read."""

import math
import re

import pytest
from party import (
    SMALL_PHONE,
    check_access,
    overhear,
    press,
    roll,
    seat,
    set_up,
    start,
    toast,
    wait_for_answers,
    wait_for_tap_guard,
)
from playwright.sync_api import expect
from scripts import THREE

pytestmark = pytest.mark.slow

NAMES = [f"Kid{letter}" for letter in "ABCDEFGHIJKL"]
# Records each chip's flight as it begins, and then each arrow's heading and each seat's centre.
WATCH_FLIGHTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)]
    const point = ({transform}) => transform.match(/-?[\\d.]+/g).slice(0, 2).map(Number)
    const measure = () => {
        window.arrows = all('#dice .way').map((way) => {
            const {a, b} = new DOMMatrix(getComputedStyle(way).transform)
            return Math.atan2(b, a)
        })
        window.centres = Object.fromEntries(all('.seats .seat').map((seat) => {
            const {x, y, width, height} = seat.getBoundingClientRect()
            return [seat.dataset.key, [x + width / 2, y + height / 2]]
        }))
    }
    window.flights = []
    const animate = Element.prototype.animate
    Element.prototype.animate = function (frames, timing) {
        if (this.matches('.flying')) {
            flights.push({from: point(frames[0]), to: point(frames[2])})
            queueMicrotask(measure)
        }
        return animate.call(this, frames, timing)
    }
}"""
HAS_TURNED = """() => document.querySelector('.seats').getAnimations({subtree: true})
    .every((each) => !(each instanceof CSSTransition))"""
COUNT_TAPS = """addEventListener('pointerdown', () => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1
}, true)"""


def family(party, *names, **options):
    page = party.device(**options)
    page.get_by_label("Who is playing?").fill(", ".join(names))
    press(page, "Open a table")
    expect(page.locator("#players li")).to_have_count(len(names))
    party.code = page.url.rpartition("/")[2]
    return page


def let_pass_own(page, name):
    press(page, f"Options for {name}")
    page.get_by_label("I pass my own chips").check()
    wait_for_answers(page)
    press(page, "Close")


def counts(page):
    return page.locator(".seats .count")


def said_aloud(page, words):
    page.wait_for_function("words => spoken.some(({text}) => text.includes(words))", arg=words)


@pytest.mark.parametrize("players", range(3, 13))
def test_at_every_seat_an_l_flies_left_and_each_arrow_points_where_its_chip_goes(party, players):
    names = NAMES[:players]
    page = family(party, *names, motion="no-preference")
    tv = party.tv(motion="no-preference") if players in (3, 12) else None
    set_up(page, chips="5", pace="quick")
    party.server.dice.load("LR. " * players)
    start(page, names[0])
    for number, name in enumerate(names):
        screens = [each for each in (page, tv) if each]
        expect(page.locator("#roll")).to_contain_text(name)
        page.wait_for_function(HAS_TURNED)
        for screen in screens:
            screen.evaluate(WATCH_FLIGHTS if not number else "flights.length = 0")
        page.evaluate("document.querySelector('#roll').click()")
        for screen in screens:
            screen.wait_for_function("() => flights.length == 2")
            flights, arrows, centres = screen.evaluate("[flights, arrows, centres]")
            takers = names[(number + 1) % players], names[number - 1]
            for flight, arrow, taker in zip(flights, arrows, takers, strict=False):
                assert math.dist(flight["from"], centres[name]) < 2
                assert math.dist(flight["to"], centres[taker]) < 2
                across, down = (
                    to - at for at, to in zip(flight["from"], flight["to"], strict=True)
                )
                assert math.cos(arrow - math.atan2(down, across)) > 0.999
            if screen is page:
                assert centres[name][1] >= max(y for _, y in centres.values()) - 1
                assert flights[0]["to"][0] < flights[0]["from"][0] < flights[1]["to"][0]


def test_a_tablet_in_the_middle_keeps_its_seats_still(party):
    page = family(party, *THREE)
    party.server.dice.load("... ...")
    press(page, "Menu")
    page.get_by_label("Keep the seats still").check()
    page.reload()
    start(page, "Ana")
    before = seat(page, "Ana").bounding_box()
    roll(page, "Ana")
    expect(page.locator("#banner")).to_contain_text("Ben to roll")
    assert seat(page, "Ana").bounding_box() == before


def test_a_child_passes_her_own_chips_while_the_other_screens_wait(party):
    page = family(party, "Lily", "Ben", "Mia", size=SMALL_PHONE)
    tv = party.tv()
    overhear(page)
    let_pass_own(page, "Lily")
    party.server.dice.load("LCR")
    start(page, "Lily")
    said_aloud(page, "Lily to roll.")
    roll(page, "Lily")
    said_aloud(page, "Left! Pass a chip to your left.")
    check_access(page)
    expect(tv.locator("#said")).to_have_text("Lily is passing chips.")
    places = page.locator("#passing .places button")

    places.nth(2).click()
    said_aloud(page, "That's your right.")
    expect(page.locator("#passing .glowing")).to_have_accessible_name("Ben")
    expect(counts(page)).to_have_text(["3", "3", "3"])
    seat(page, "Ben").click()
    said_aloud(page, "Well done! Center!")
    expect(counts(page)).to_have_text(["2", "4", "3"])
    party.guest("Latecomer")  # another change at the table undoes none of her work
    seat(page, "Lily").drag_to(page.locator("#pot"), force=True)
    expect(counts(page)).to_have_text(["1", "4", "3"])
    expect(counts(tv)).to_have_text(["3", "3", "3"])
    assert not re.search(r"%|[-−]\$?\d", page.locator("main").inner_text())

    page.locator("#passing .chip").drag_to(places.nth(2))
    for screen in page, tv:
        expect(counts(screen)).to_have_text(["0", "4", "4"])
    said_aloud(page, "Lily is out of chips.")
    said_aloud(page, "Ben to roll.")


def test_a_reload_keeps_her_dice_and_the_host_can_move_on(party):
    host = party.host("Ana", "Mia")
    lily = party.guest("Lily")
    let_pass_own(lily, "Lily")
    party.server.dice.load("LL.")
    start(host, "Lily")
    roll(lily, "Lily")
    lily.reload()
    expect(lily.locator("#passing")).to_contain_text("Pass a chip to your left")
    lily.locator("#passing").get_by_role("button", name="Ana").dblclick()
    expect(counts(lily)).to_have_text(["4", "3", "2"])  # a double tap passes one chip
    press(host, "Pass for Lily")
    expect(lily.locator("#passing")).to_be_hidden()
    expect(counts(lily)).to_have_text(["5", "3", "1"])


def test_her_last_chip_is_played_after_an_outage_and_her_wild_is_explained(party):
    page = family(party, "Lily", "Ben", "Mia", motion="no-preference")
    overhear(page)
    set_up(page, wild=True)
    let_pass_own(page, "Lily")
    party.server.dice.load("LW.")
    start(page, "Lily")
    roll(page, "Lily")
    expect(page.locator("#passing")).to_be_visible()
    party.server.stop()
    page.locator("#passing").get_by_role("button", name="Ben").click()
    party.server.start()
    said_aloud(page, "Wild! Tap an animal")
    seat(page, "Mia").click()
    expect(counts(page)).to_have_text(["3", "4", "2"])


def test_a_child_who_keeps_tapping_roll_plays_only_her_own_turn(party):
    page = family(party, *THREE, clock=True)
    party.server.dice.load("... ...")
    start(page, "Ana")
    wait_for_tap_guard(page)
    box = page.locator("#roll").bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    for _ in range(8):
        page.mouse.click(box["x"] + 50, box["y"] + 30)
        wait_for_answers(page)
        page.clock.run_for(700)
    expect(page.locator("#banner")).to_contain_text("Ben to roll")
    page.clock.resume()
    roll(page, "Ben")
    expect(page.locator("#banner")).to_contain_text("Mia to roll")


def test_five_taps_to_the_first_roll_and_three_the_next_evening(party):
    page = party.device()
    page.add_init_script(COUNT_TAPS)
    page.reload()

    def taps_until_a_roll():
        page.locator("#deal").click()
        page.locator("#roll").click()
        expect(page.locator("#said")).to_contain_text("Center")
        return int(page.evaluate("sessionStorage.taps"))

    party.server.dice.load("CCC CCC CCC")
    page.get_by_label("Who is playing?").click()
    page.keyboard.type("Ana, Ben and Mia")
    press(page, "candy", "Open a table")
    assert taps_until_a_roll() == 5
    page.locator("#roll").click()
    press(page, "Stop and pay up", "End it")
    expect(page.locator("#payments li")).to_have_count(2)
    owed = page.locator("#payments li").all_inner_texts()
    assert all(line.endswith("3 candy.") for line in owed)

    for label in "Open a table", "🤖 Play two bots":  # these are not what the family comes back for
        page.goto(str(party.url))
        press(page, label, *["Start"] * ("bots" in label))
        expect(page.locator("#controls" if "bots" in label else "#players")).to_be_visible()
    party.server.dice.coming.clear()
    page.goto(str(party.url))
    expect(page.locator("#family li")).to_have_text(owed)
    expect(page.locator("#recent li:visible")).to_have_count(2)  # the family's, and the latest
    check_access(page)
    party.server.dice.load("CCC")
    page.evaluate("sessionStorage.taps = 0")
    press(page, "Play again")
    assert taps_until_a_roll() == 3


def test_a_shared_phone_speaks_of_no_devices_or_ledgers(party):
    def check():
        unwanted = (
            "Your name|on this device|Waiting for \\d|Add nobody|[Vv]oid|[Ll]edger|CSV|Alt\\+S"
        )
        assert not re.findall(unwanted, page.locator("body").inner_text())

    page = party.host(has_touch=True)
    check()
    page.locator("#name").fill("Ana, Ben, Mia")
    wait_for_tap_guard(page)
    page.locator("#deal").click(force=True)  # Start seats whoever is typed, and then starts
    expect(counts(page)).to_have_text(["3", "3", "3"])
    for button in "Menu", "How to play":
        press(page, button)
        check()
        page.keyboard.press("Escape")
    press(page, "Add a player")
    page.get_by_label("Who joins for the next round?").fill("Zoe")
    check()
    press(page, "Sit down")
    expect(toast(page)).to_have_text("New players join in from the next round.")
    press(page, "Close", "Menu", "End the evening and settle up", "End it", "Add a player")
    page.locator("#name").fill("Max")
    press(page, "Sit down")
    expect(page.locator("#players")).to_contain_text("Max")
    check()


def test_tapping_a_player_changes_them_and_closing_saves_no_half_typed_name(party):
    page = family(party, *THREE)
    seat(page, "Ben").click()
    page.locator("#rename input").fill("Benj")
    press(page, "Close")
    page.locator("#players").get_by_text("Ben", exact=True).click()
    page.locator("#animals button").filter(has_text="🦄").click()
    expect(seat(page, "Ben")).to_contain_text("🦄")


def test_an_unclear_list_is_shown_before_anyone_sits(party):
    page = party.device()
    page.get_by_label("Who is playing?").fill("Rose Tom Ann")
    press(page, "Open a table")
    expect(page.locator("#confirm .go")).to_contain_text("Rose, Tom, Ann")
    expect(page.locator("#players li")).to_have_count(0)
    page.locator("#confirm .go").click()
    expect(page.locator("#players li")).to_have_count(3)


def test_two_people_are_offered_a_bot_or_two_seats_each(party):
    page = family(party, "Ana", "Ben")
    expect(page.get_by_role("button", name="Play with a bot")).to_be_visible()
    set_up(page, stake="$1")
    expect(page.locator("#no-bot")).to_contain_text("stake")
    expect(page.locator("#add-bot")).to_have_attribute("aria-disabled", "true")
    press(page, "Two seats each")
    expect(page.locator("#players bdi")).to_have_text(["Ana", "Ben", "Ana 2", "Ben 2"])


def test_no_typed_name_is_dropped_by_start_or_by_a_win(slow_party):
    page = family(slow_party, *THREE)
    slow_party.lag()
    page.locator("#name").fill("Zoe, Ana")
    page.keyboard.press("Enter")
    page.locator("#name").fill("Max")
    page.evaluate("document.querySelector('#deal').click()")
    expect(page.locator("#join .reason")).to_contain_text("already a player called Ana")
    expect(page.locator("#players li")).to_have_count(4)
    wait_for_answers(page)
    expect(page.locator("#deal")).to_be_visible()

    set_up(page, score_only=True)
    page.locator("#name").fill("Zoe")
    page.locator("#who-won").get_by_role("button", name="Ben").click()
    expect(page.locator("#result")).to_contain_text("a pot of 15")


def test_playing_bots_asks_for_a_name_and_wild(party):
    page = party.device()
    press(page, "🤖 Play two bots")
    page.get_by_label("Name", exact=True).fill("Lily")
    page.get_by_role("checkbox").check()
    press(page, "Start")
    expect(page.locator("#roll")).to_contain_text("Lily")
    expect(page.locator("#subtitle")).to_contain_text("Wild")
