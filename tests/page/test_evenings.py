"""Evenings in real Chromium, on an origin that is not secure."""

import re

import pytest
from party import TABLET, press, read_qr, roll, seat, set_up, sit, start, toast, wait_for_tap_guard
from playwright.sync_api import expect
from scripts import THREE

from lcr.table import live


def nets(page):
    return page.locator("#players .score b").all_inner_texts()


def test_first_to_three_for_quarters(party):
    host = party.host("Ana", "Leo", size=TABLET)
    assert not host.evaluate("isSecureContext")
    ben, grandma, tv = party.guest("Ben"), party.guest("Grandma"), party.tv()
    set_up(host, chips="1", stake="$.25", until="first_to", pace="quick")
    press(host, "Options for Grandma", "Let this seat play itself")
    for _ in range(3):
        party.server.dice.load("C . C . C")
        start(host, "Ana")
        expect(ben.locator("#roll")).to_contain_text("Waiting for")
        roll(host, "Ana")
        expect(ben.locator("#roll")).to_contain_text("You're next!")
        roll(host, "Leo")
        roll(ben, "Ben")
        roll(host, "Leo")
        expect(tv.locator("#result h2")).to_contain_text("Grandma wins the round and a pot of 3!")
    for page in (host, ben, grandma, tv):
        expect(page.locator("#result h2")).to_contain_text("Grandma is the champion!")
        expect(page.locator(".payments:visible")).to_contain_text("Ben pays Grandma $0.75.")
    expect(ben.locator("#payments li").first).to_have_text("Ben pays Grandma $0.75.")
    expect(ben.locator("#announcer")).to_contain_text("champion! Ben pays Grandma $0.75.")
    expect(tv.get_by_role("button")).to_have_count(2)  # Only the sound and commentary buttons.

    press(host, "Rematch")
    host.locator("#confirm .go").click()
    expect(ben.locator("#players h2")).to_have_text("4 players, clockwise")
    press(ben, "Menu", "History and downloads")
    expect(ben.locator("#history li").first).to_contain_text("Ben still owes Grandma $0.75.")
    with ben.expect_download() as download:
        ben.get_by_role("link", name="Rolls CSV").click()
    assert download.value.path().read_text().count(",roll,") == 15


def test_two_bots_are_one_tap_away(party):
    page = party.device()
    party.server.dice.load("CCL CCC CCC C")
    press(page, "🤖 Play two bots", "Start")
    roll(page, "Player 1")
    expect(page.locator("#result h2")).to_contain_text("Beep Bot wins")
    expect(page.locator(".story:visible figcaption")).to_contain_text(
        "Beep Bot won from", timeout=90_000
    )


def test_a_wild_round_with_bots_and_a_restart_mid_wild(party):
    host = party.host("Ana")
    press(host, "🤖 Add a bot", "🤖 Add a bot")
    set_up(host, wild=True, pace="quick")
    party.server.dice.load("WW. W. CC CCC")
    start(host, "Ana")
    roll(host, "Ana")
    expect(host.locator("#wild")).to_be_visible()
    party.server.stop()
    expect(host.locator("#offline")).to_contain_text("Reconnecting")
    press(host, "💡 Hint")
    expect(toast(host)).to_contain_text("Not connected")
    party.server.start()
    expect(host.locator("#offline")).to_be_empty()
    wait_for_tap_guard(host)
    seat(host, "Beep Bot").click()
    expect(seat(host, "Ana").locator(".count")).to_have_text("4")
    wait_for_tap_guard(host)
    host.locator("#wild").get_by_role("button", name="Boop Bot").click()
    expect(host.locator("#said")).to_have_text("Beep Bot takes one from Ana.")
    roll(host, "Ana")
    set_up(host, pace="automatic")
    expect(host.locator("#result h2")).to_contain_text("wins the round", timeout=90_000)


def test_dot_to_win_carries_the_pot_over(party):
    host = party.host(*THREE)
    set_up(host, chips="1", dot_to_win=True, pace="automatic")
    party.server.dice.load("C C C C C .")
    start(host, "Ana")
    expect(host.locator("#result h2")).to_have_text("Nobody wins. The pot of 3 carries over.")
    start(host)
    expect(host.locator("#result h2")).to_have_text("Ana wins the round and a pot of 5!")
    assert nets(host) == ["+4 chips", "-2 chips", "-2 chips"]


def test_real_dice_with_undo(party):
    host = party.host(*THREE)
    set_up(host, real_dice=True, numbering="456")
    start(host, "Ana")
    for name, faces in [("Ana", "555"), ("Ben", "555")]:
        expect(host.locator("#keypad legend")).to_have_text(f"Tap in {name}'s 3 dice")
        press(host, *faces)
    expect(host.locator("#result h2")).to_contain_text("Mia wins")
    host.get_by_role("button", name="Undo Ben's roll").dblclick(delay=100)
    expect(host.get_by_role("button", name="Undo Ana's roll")).to_be_in_viewport(ratio=1)
    press(host, "5", "Clear", "4", "6", "1")
    expect(host.locator(".seats .count")).to_have_text(["1", "1", "4"])


def test_the_qr_code_and_the_typed_code_lead_to_the_table(party):
    host = party.host("Ana")
    assert read_qr(party.tv()) == f"{party.server.url}/{party.code}"
    guest = party.device()
    guest.get_by_label("Type its code").fill(f" {host.locator('#code').inner_text()} ")
    press(guest, "Join")
    sit(guest, "Ben")


@pytest.mark.slow
def test_l_flies_to_the_neighbour_on_the_players_left_hand(party):
    host = party.host("Ana", "Leo")
    ben, _ = party.guest("Ben", motion="no-preference"), party.guest("Mia")
    press(host, "Move Mia one seat earlier", "Move Ben one seat earlier")  # Now Ana, Leo, Ben, Mia.
    party.server.dice.load("L..")
    start(host, "Ben")
    ben.evaluate("""() => new MutationObserver(() => {
        const flight = document.querySelector('.flying')?.getAnimations()[0]
        if (flight) window.landing = flight.effect.getKeyframes().at(-1).transform
    }).observe(document.body, {childList: true, subtree: true})""")
    roll(ben, "Ben")
    expect(seat(ben, "Mia").locator(".count")).to_have_text("4")
    mine, left, right = (seat(ben, name).bounding_box() for name in ("Ben", "Mia", "Leo"))
    assert left["x"] < mine["x"] < right["x"]
    assert mine["y"] > left["y"]
    x = float(re.match(r"translate\(([\d.]+)px", ben.evaluate("landing"))[1])
    assert left["x"] < x < left["x"] + left["width"]
    expect(ben.locator("#neighbours .name")).to_have_text(["Mia", "Ben", "Leo"])


def test_nothing_shows_before_the_dice_land_and_a_double_tap_is_one_roll(party):
    host = party.host(*THREE, motion="no-preference")
    party.server.dice.load("CCC ...")
    start(host, "Ana")
    expect(seat(host, "Ana").locator(".chance")).to_have_text("31%", timeout=90_000)
    host.clock.install()
    host.clock.pause_at(host.evaluate("Date.now() / 1000 + 1"))
    host.locator("#roll").dblclick(delay=60)
    expect(host.locator(".cube")).to_have_count(3)
    host.wait_for_function("""() => {
        const {step} = traffic.replies.find(({faces}) => faces == 'CCC')
        return traffic.replies.some((reply) => reply.type == 'chances' && reply.step == step)
    }""")
    expect(seat(host, "Ana").locator(".count")).to_have_text("3")
    expect(seat(host, "Ana").locator(".chance")).to_have_text("31%")
    assert "rolls" not in host.locator("#announcer").inner_text()
    host.clock.resume()
    expect(seat(host, "Ana").locator(".count")).to_have_text("0")
    expect(seat(host, "Ana").locator(".chance")).not_to_have_text("31%")
    expect(host.locator("#roll")).to_contain_text("Ben")


@pytest.mark.slow
def test_a_phone_that_sleeps_in_the_lobby_wakes_mid_round(party):
    host, ben = party.host("Ana", "Mia"), party.guest("Ben")
    # As on a locked iPhone, the first socket goes silent without ever closing.
    lines = []

    def relay(socket):
        lines.append(line := {"asleep": False})
        server = socket.connect_to_server()
        server.on_message(lambda message: line["asleep"] or socket.send(message))

    ben.route_web_socket("**/socket", relay)
    ben.reload()
    expect(seat(ben, "Ben")).to_be_visible()
    lines[0]["asleep"] = True
    party.server.dice.load("L.. ...")
    start(host, "Mia")
    roll(host, "Mia")
    expect(ben.locator("#controls")).to_be_hidden()
    ben.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(seat(ben, "Ben").locator(".count")).to_have_text("4")
    roll(ben, "Ben")
    expect(host.locator("#said")).to_contain_text("Ben rolls.")


def test_a_successor_starts_round_two(party, monkeypatch):
    monkeypatch.setattr(live, "HOST_AWAY_SECONDS", 1)
    host, ben = party.host("Ana"), party.guest("Ben", "Mia")
    set_up(host, chips="1")
    party.server.dice.load("C C ")
    start(host, "Ana")
    host.goto("about:blank")
    press(ben, "The host is away. Take over", "Roll for Ana")
    roll(ben, "Ben")
    start(ben)
    expect(ben.locator("#title")).to_have_text("Round 2")
    host.go_back()
    press(host, "Menu", "Be the host again")
    expect(host.get_by_role("button", name="Roll for Ben")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_latecomer_and_a_leaver(party):
    host, ben = party.host("Ana", "Mia"), party.guest("Ben")
    set_up(host, chips="1", stake="$1", pace="quick")
    party.server.dice.load("C C C C")
    start(host, "Ben")
    zoe = party.guest("Zoe")
    expect(zoe.locator("#players")).to_contain_text("sits in for a later round")
    press(ben, "Options for Ben", "Leave the table", "Leave")
    expect(host.locator("#players")).to_contain_text("$1.00 still in the pot")
    roll(host, "Ana")
    expect(ben.locator("#balance")).to_have_text("Ben pays Mia $1.00.")
    press(host, "Options for Ben", "Settle up now")
    expect(host.locator("#confirm p")).to_have_text("Ben pays Mia $1.00.")
    press(host, "It's paid")
    start(host)
    roll(zoe, "Zoe")
    roll(host, "Ana")
    expect(host.locator("#result")).to_be_visible()
    press(host, "Menu", "End the evening and settle up", "End it")
    expect(zoe.locator("#payments li")).to_have_text(["Zoe pays Mia $1.00.", "Ana pays Mia $2.00."])
    assert nets(zoe) == ["+$4.00", "-$1.00", "-$1.00", "-$2.00"]


def test_a_name_is_shown_as_typed(party):
    name = "<img src=x/onerror=f()>"
    host = party.host(name, "Ben", "Mia")
    start(host, name)
    roll(host, name)
    expect(host.locator("#said")).to_contain_text(f"{name} rolls.")
    press(host, "Menu", "End the evening and settle up", "End it")
    press(host, "Menu", "History and downloads")
    expect(host.locator("#history")).to_contain_text(f"{name} joins.")
    expect(host.locator("img")).to_have_count(1)  # the QR code
