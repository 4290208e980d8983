"""Double and repeated taps make only the intended move, even with 300 ms of lag each way.

The only sleeps here are part of the input: they are the gaps between a user's taps.
"""

import json
from urllib.request import urlopen

import pytest
from party import (
    claim,
    press,
    set_up,
    sit,
    start,
    toast,
    wait_for_answers,
    wait_for_tap_guard,
)
from playwright.sync_api import expect
from scripts import THREE

pytestmark = pytest.mark.slow

# The gaps between taps, in seconds. TWICE is a slow double tap. DRUMMING goes on until after the
# server's answer has changed the page.
TWICE, DRUMMING = [0.3], [0.3] * 4


def tap(page, control, gaps):
    """Tap a control repeatedly, and wait until everything that the taps caused has happened."""
    tap_without_waiting(page, control, gaps)
    wait_for_answers(page)
    wait_for_tap_guard(page)


def tap_without_waiting(page, control, gaps):
    """Tap like a real finger: a little off each time, and on whatever has appeared there since."""
    if isinstance(control, str):
        control = page.get_by_role("button", name=control, exact=True)
    control.hover()  # Hovering waits until the control can be tapped.
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(x, y)
    for number, gap in enumerate(gaps):
        page.wait_for_timeout(1000 * gap - 50)
        page.touchscreen.tap(x + 6 * (-1) ** number, y + 4)


def as_soon_as(page, selector, words):
    """Return as soon as the words appear. `expect` polls, and can notice them a second late."""
    page.locator(selector).evaluate(
        """async (found, words) => {
            while (!found.textContent.includes(words)) await new Promise(requestAnimationFrame)
        }""",
        words,
    )


def told(party):
    """The table's history, oldest first."""
    with urlopen(f"http://127.0.0.1:{party.server.port}/{party.code}/history") as response:
        return [line["said"] for line in reversed(json.load(response)["lines"])]


def put_yes_under(page, control):
    """Move the confirmation's yes button over a control, which is the worst place for it."""
    control.hover()
    page.evaluate(
        """({x, y, width, height}) => Object.assign(document.querySelector('#confirm .go').style,
            {position: 'fixed', left: `${x}px`, top: `${y}px`},
            {width: `${width}px`, height: `${height}px`})""",
        control.bounding_box(),
    )


def test_no_question_is_answered_by_the_tap_that_asked_it(slow_party):
    party = slow_party
    host, _ = party.host("Ana", "Ben", has_touch=True), party.guest("Mia")
    set_up(host, chips="1", stake="$1", real_dice=True, odds=False)
    start(host, "Ana")
    press(host, "C", "C")

    def ask_each(*paths):
        party.lag()
        before = told(party)
        for *opening, asking in paths:
            press(host, *opening)
            put_yes_under(host, control := host.get_by_role("button", name=asking, exact=True))
            tap(host, control, DRUMMING)
            expect(host.locator("#confirm")).to_be_visible()
            for _ in range(2):
                host.keyboard.press("Escape")
        assert told(party) == before
        party.line.delay = 0

    start(host)
    ask_each(
        *[
            ("Menu", each)
            for each in (
                "Delete this table",
                "Call off this round",
                "End the evening and settle up",
            )
        ],
        *[
            ("Options for Mia", each)
            for each in (
                "Make host",
                "Leave the table",
                "Remove and block their device",
                "Settle up now",
            )
        ],
    )
    press(
        host,
        "Menu",
        "End the evening and settle up",
        "End it",
        "Payments…",
        "Paid: Ben pays Mia $1.00.",
        "It's paid",
        "Close",
    )
    ask_each(
        ["Rematch"],
        ["All paid"],
        ["Payments…", "Paid: Ana pays Mia $1.00."],
        ["Payments…", "Reverse: Ben paid Mia $1.00."],
    )


@pytest.mark.parametrize("gaps", [TWICE, [0.55], DRUMMING], ids=["twice", "impatient", "drumming"])
def test_each_control_of_a_turn_makes_one_move(slow_party, gaps):
    party = slow_party
    host, ben = party.host("Ana", "Leo", has_touch=True), party.guest("Ben", "Mia", has_touch=True)
    set_up(host, wild=True, odds=False)
    host.get_by_label("Who starts").select_option("Ana")
    party.server.dice.load("... ... ... WW. " + "... " * 9)
    party.lag()
    for page, control, said in [
        (host, "#deal", "Ana starts"),
        (host, "#roll", "Ana rolls"),  # Leo's Roll then comes under the finger.
        (host, "#roll span", "Leo rolls"),  # "Roll for Ben" then appears beside it.
        (host, "#roll-for", "Ben rolls"),
        (ben, "#roll", "Mia rolls"),  # The wild's targets then appear.
        (ben, ".targets button >> nth=0", "Mia takes"),
    ]:
        before = told(party)
        tap(page, page.locator(control), gaps)
        (move,) = told(party)[len(before) :]
        assert said in move


def test_the_hosts_second_tap_never_rolls_for_ben(slow_party):
    host, _ = slow_party.host("Ana", has_touch=True), slow_party.guest("Ben", "Mia")
    start(host, "Ana")
    slow_party.lag()
    host.locator("#roll").hover()
    box = host.locator("#roll").bounding_box()
    spot = box["x"] + box["width"] - 40, box["y"] + 40
    host.touchscreen.tap(*spot)
    as_soon_as(host, "#roll-for", "Roll for Ben")
    host.touchscreen.tap(*spot)
    wait_for_answers(host)
    assert "Ana rolls" in told(slow_party)[-1]
    wait_for_tap_guard(host)
    host.touchscreen.tap(*spot)  # A tap after a pause is deliberate, so it counts.
    expect(host.locator("#said")).to_contain_text("Ben rolls")


def test_a_claim_that_appears_in_the_fingers_way_takes_no_tap(party):
    host, _, new = party.host("Ana", has_touch=True), party.guest("Ben"), party.guest()
    host.clock.install()
    host.clock.pause_at(host.evaluate("Date.now() / 1000 + 1"))
    claim(new, "Ben")
    expect(host.locator("#accept")).to_be_visible()
    box = host.locator("#accept").bounding_box()
    host.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    host.clock.resume()
    press(host, "No")
    expect(toast(new)).to_have_text("The host has said no.")


def test_enter_twice_or_held_down_is_one_roll(party):
    host = party.host(*THREE)
    party.server.dice.load("... " * 9)
    start(host, "Ana")
    wait_for_tap_guard(host)
    for pause in (200, 600, 600):
        host.keyboard.down("Enter")
        if pause == 200:
            host.keyboard.up("Enter")
        host.wait_for_timeout(pause)
    wait_for_answers(host)
    assert [said[:9] for said in told(party) if "rolls" in said] == ["Ana rolls"]


@pytest.mark.parametrize("ahead", [0, 1, 2])
def test_leftover_taps_never_become_the_next_roll(slow_party, ahead):
    party = slow_party
    host, ben = party.host("Ana", has_touch=True), party.guest("Ben", "Mia")
    set_up(host, real_dice=True, odds=False)
    start(host, "Ben")
    party.lag()
    key = host.get_by_role("button", name="C", exact=True)
    press(host, *"C" * ahead)
    press(ben, "L", "Dot", "Dot")
    as_soon_as(host, "#said", "Ben rolls")
    box = key.bounding_box()
    for _ in range(3 - ahead):
        host.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        host.wait_for_timeout(1500)
    # The slow taps entered nothing, and the keypad is ready for the next roll.
    assert host.locator("#keypad output").text_content() == "___"
    press(host, "R", "Dot")
    tap(host, "Dot", TWICE)
    expect(host.locator("#keypad output")).to_have_text("___")
    assert [said[:9] for said in told(party)[-2:]] == ["Ben rolls", "Mia rolls"]
    tap(host, "↶ Undo Mia's roll", DRUMMING)
    expect(host.locator(".undo:visible")).to_contain_text("Ben")


def test_the_lobby_on_slow_wifi(slow_party):
    party = slow_party
    host = party.device(has_touch=True)
    party.lag()
    opened = []
    host.on("request", lambda request: request.method == "POST" and opened.append(request))
    tap_without_waiting(host, "Open a table", [0.5, 0.5])
    expect(host.locator("#name")).to_be_visible()
    host.locator("#name").press_sequentially("Tom\nUna\nVic\n", delay=30)
    expect(host.locator("#players bdi")).to_have_text(["Tom", "Una", "Vic"])
    assert len(opened) == 1
    host.keyboard.type("tom\n")
    expect(host.locator("#name")).to_have_value("tom")
    host.keyboard.type("Wes\n")
    expect(host.locator("#players bdi").last).to_have_text("Wes")
    expect(host.locator("#sit .reason")).to_have_count(0)
    tap(host, "Move Vic one seat earlier", DRUMMING)
    tap(host, "🤖 Add a bot", TWICE)
    expect(host.locator("#players bdi")).to_have_text(["Tom", "Vic", "Una", "Wes", "Beep Bot"])
    press(host, "Rules")
    tap(host, host.get_by_label("Lock the table"), TWICE)
    expect(host.get_by_label("Lock the table")).to_be_checked()


def test_earlier_twice_adds_one_page(slow_party, monkeypatch):
    monkeypatch.setattr("lcr.journal.history.LINES_A_PAGE", 2)
    host = sit(slow_party.host(has_touch=True), "Ana", "Ben", "Mia", "Zoe", "Eve", "Max")
    press(host, "Menu", "History and downloads")
    slow_party.lag()
    tap(host, "Earlier", [0.55])
    expect(host.locator("#history li")).to_contain_text(["Max", "Eve", "Zoe", "Mia"])
    expect(host.locator("#history li")).to_have_count(4)
