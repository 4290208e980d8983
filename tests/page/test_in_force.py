"""The page shows only settings that the server has accepted, even on a slow or broken network."""

import pytest
from party import press, roll, set_up, start
from playwright.sync_api import expect
from scripts import THREE

from lcr.journal.database import Journal
from lcr.journal.errors import DiskFailed

pytestmark = pytest.mark.slow

SHORT_PHONE = {"width": 390, "height": 664}
EVERYTHING = {
    **{"chips": "5", "wild": True, "three_wilds": "win", "dot_to_win": True, "stake": "$0.50"},
    **{"cash": True, "until": "rounds", "goal": "7", "real_dice": True, "name": "Ours"},
    **{"numbering": "456", "pace": "quick", "timer": "30", "odds": False, "locked": True},
    **{"score_only": False, "number_L": "4", "number_C": "5", "number_R": "6"},
}
OTHERWISE = {
    **{"chips": "4", "three_wilds": "pot", "stake": "$2", "until": "first_to", "goal": "9"},
    **{"name": "Theirs", "numbering": "123", "pace": "relaxed", "timer": "5"},
    **{"number_L": "1", "number_C": "2", "number_R": "3"},
}


def field(page, name):
    return page.locator(f"#settings [name={name}]")


def shown(page):
    return page.locator("#settings [name]").evaluate_all(
        """all => Object.fromEntries(
            all.map(each => [each.name, each.type == 'checkbox' ? each.checked : each.value]))"""
    )


def reason(page, control):
    expect(control).to_have_attribute("aria-invalid", "true")
    return page.locator(f"#{control.get_attribute('aria-describedby')}")


def test_quick_changes_all_arrive(slow_party):
    host = slow_party.host(*THREE)
    slow_party.lag()
    set_up(host, **EVERYTHING)
    slow_party.line.delay = 0
    host.reload()
    press(host, "Rules")
    assert shown(host) == EVERYTHING


def test_every_setting_refused_and_offline(slow_party, monkeypatch):
    def fail(*_):
        raise DiskFailed("The disk is full.")

    host = slow_party.host(*THREE, size=SHORT_PHONE)
    set_up(host, **EVERYTHING)
    slow_party.lag()
    monkeypatch.setattr(Journal, "write", fail)
    for why in ("The disk is full.", "Not connected"):
        press(host, "Rules")
        assert shown(host) == EVERYTHING
        for name, value in EVERYTHING.items():
            control, typed = field(host, name), name in ("chips", "stake", "goal", "name")
            if typed:
                control.fill(OTHERWISE[name])
                control.press("Enter")
            elif isinstance(value, bool):
                control.click()
            else:
                control.select_option(OTHERWISE[name])
            expect(reason(host, control)).to_contain_text(why)
            expect(reason(host, control)).to_be_in_viewport(ratio=0.95)
            assert shown(host)[name] == (OTHERWISE[name] if typed else value)
        press(host, "Done", "Never mind")
        host.get_by_label("Who starts").select_option("Ben")
        expect(reason(host, host.get_by_label("Who starts"))).to_contain_text(why)
        expect(host.get_by_label("Who starts")).to_have_value("")
        slow_party.line.cut()
        expect(host.locator("#offline")).to_contain_text("Reconnecting")
    slow_party.line.mend()
    expect(host.locator("#lobby .reason")).to_have_count(0)


def test_done_waits_for_a_refusal_and_other_changes_stand(slow_party):
    host = slow_party.host(*THREE, size=SHORT_PHONE)
    set_up(host, until="first_to")
    slow_party.lag()
    press(host, "Rules")
    field(host, "goal").fill("0")
    field(host, "wild").check()
    expect(reason(host, field(host, "goal"))).to_have_text("Type a whole number from 1 to 1000.")
    field(host, "until").select_option("")
    expect(field(host, "goal")).to_be_hidden()
    field(host, "stake").fill("1,500")
    host.keyboard.press("Escape")
    expect(reason(host, field(host, "stake"))).to_be_in_viewport(ratio=0.95)
    press(host, "Done")
    expect(field(host, "stake")).to_be_focused()
    expect(field(host, "stake")).to_have_value("1,500")
    field(host, "stake").fill("1,50")
    press(host, "Done")
    expect(host.locator("#settings")).to_be_hidden()
    expect(host.locator("#summary")).to_have_text("Wild, 3 chips at 1.50")


def test_a_change_lost_on_the_way_is_not_shown_as_saved(slow_party):
    host = slow_party.host(*THREE)
    press(host, "Rules")
    field(host, "wild").hover()
    slow_party.line.delay = 60
    field(host, "wild").click()
    press(host, "Done")
    expect(reason(host, field(host, "wild"))).to_contain_text("connection dropped")
    expect(field(host, "wild")).not_to_be_checked()


def test_a_locked_field_says_why(party):
    host = party.host("Ana", "Ben")

    def locked(name, why):
        press(host, "Menu", "Rules and settings")
        expect(field(host, name)).to_be_disabled()
        expect(host.locator("#settings").get_by_text(why)).to_be_visible()
        press(host, "Done")

    press(host, "🤖 Add a bot")
    locked("stake", "Bots have no wallets")
    start(host, "Ana")
    locked("chips", "between rounds")
    roll(host, "Ana")
    press(host, "Menu", "Call off this round", "Call it off")
    locked("stake", "The stake is fixed")
    press(host, "Menu", "End the evening and settle up", "End it")
    locked("wild", "after a rematch")


def test_who_starts_outlasts_a_reload_and_a_failed_start(party):
    host, ben = party.host("Ana"), party.guest("Ben")
    host.get_by_label("Who starts").select_option("Ben")
    expect(ben.locator("#waiting")).to_contain_text("Ben will roll first.")
    host.locator("#deal").click(force=True)
    host.reload()
    expect(host.get_by_label("Who starts")).to_have_value("Ben")
    press(host, "🤖 Add a bot")
    start(host)
    expect(ben.locator("#said")).to_contain_text("Ben starts")


def test_help_status_and_forecast_are_of_this_table(party, monkeypatch):
    host = party.host(*THREE)
    expect(host.locator("#forecast")).to_contain_text("round", timeout=90_000)
    monkeypatch.setattr("lcr.server.live_odds.LiveOdds._behind", False)
    set_up(host, chips="5", dot_to_win=True)
    expect(host.locator("#forecast")).to_be_hidden()
    press(host, "How to play")
    expect(host.locator("#how-start")).to_contain_text("starts with 5 chips")
    expect(host.locator("#how-wild")).to_be_hidden()
    press(host, "Got it")
    set_up(host, chips="1", pace="automatic")
    party.server.dice.load("C C C")
    start(host, "Ana")
    expect(host.locator("#result h2")).to_contain_text("Nobody wins")
    set_up(host, pace="steady")
    start(host)
    host.keyboard.press("Alt+s")
    expect(host.locator("#announcer")).to_contain_text("Pot 0. 3 chips are carried over")


def test_a_proxys_error_is_put_in_our_words(party):
    page = party.host("Ana")
    gateway = {"status": 502, "content_type": "text/html", "body": "<h1>Bad Gateway</h1>"}
    for path in ("**/history", "**/tables", "**/odds.json*"):
        page.route(path, lambda route: route.fulfill(**gateway))
    for path, presses in (
        (party.code, ["Menu", "History and downloads"]),
        ("", ["Open a table"]),
        ("odds", []),
    ):
        page.goto(f"{party.url}/{path}")
        press(page, *presses)
        expect(page.get_by_text("The table's server cannot be reached")).to_be_visible()


def test_the_keypad_looks_as_it_is_and_can_be_typed_on(party):
    host, mia = party.host("Ana", "Ben"), party.guest("Mia")
    set_up(host, real_dice=True, wild=True, odds=False)
    start(host, "Ana")
    keys = [page.locator(".keys button") for page in (host, mia)]
    expect(keys[1]).to_have_text(["L", "C", "R", "●", "W"])
    live, dead = (
        each.first.evaluate("key => getComputedStyle(key).backgroundColor") for each in keys
    )
    assert live != dead
    host.keyboard.type("w7")
    host.keyboard.press("Backspace")
    host.keyboard.type("R*.")
    expect(mia.locator("#said")).to_contain_text("Center: one to the pot")
    expect(mia.locator(".seats .count")).to_have_text(["1", "3", "4"])
