"""People make mistakes and lose phones."""

import pytest
from party import claim, press, read_qr, roll, seat, set_up, sit, start, toast
from playwright.sync_api import expect
from scripts import THREE

pytestmark = pytest.mark.slow


def paste(page, text):
    """Paste text into the name box through the real clipboard."""
    page.evaluate(
        """text => { const box = document.body.appendChild(document.createElement('textarea'))
            box.value = text; box.select(); document.execCommand('copy'); box.remove() }""",
        text,
    )
    page.locator("#name").press("ControlOrMeta+v")


def test_jhon_mends_his_name_and_picks_the_unicorn(party):
    host, guest = party.host("Ana", "O'Brien"), party.guest("Jhon")
    start(host, "Jhon")
    press(guest, "Options for Jhon")
    guest.get_by_label("Name", exact=True).fill("o’brien")
    press(guest, "Change name")
    expect(guest.locator("#seat-options .reason")).to_contain_text(
        "already a player called O'Brien"
    )
    guest.get_by_label("Name", exact=True).fill("John")
    press(host, "Options for Jhon")
    guest.get_by_text("Choose another animal").click()
    expect(guest.locator("#animals")).not_to_contain_text("🦊")  # Ana has the fox.
    press(guest, "🦄")
    expect(seat(host, "John").locator(".avatar")).to_have_text("🦄")
    expect(host.locator("#seat-options h2")).to_have_text("John")
    expect(toast(guest)).to_have_count(0)
    roll(guest, "John")


def test_the_host_pastes_a_list(party):
    host = party.host("Ana")
    paste(host, "1. \u202aBen\u202c\r\n2. Mia Lee\r\n\r\n3. ana\r\n")
    press(host, "Sit down")
    expect(host.locator("#sit .reason")).to_have_text("There is already a player called Ana.")
    host.locator("#name").press("End")
    host.keyboard.type("stasia\n")
    expect(host.locator("#players bdi")).to_have_text(["Ana", "Ben", "Mia Lee", "anastasia"])
    expect(host.locator("#sit .reason")).to_have_count(0)


def test_thats_me_at_a_locked_table_and_after_the_end(party):
    host, old, eve = party.host("Ana", "Mia"), party.guest("Ben"), party.guest("Eve")
    press(host, "Options for Eve", "Remove and block their device", "Remove")
    set_up(host, locked=True, chips="1", stake="$1", odds=False)
    start(host, "Ben")
    expect(eve.locator("#claim")).to_be_hidden()
    claim(new := party.guest(), "Ben")
    expect(host.locator("#approve")).to_contain_text("Ben's present device is still connected")
    press(host, "No")
    expect(toast(new)).to_have_text("The host has said no.")
    claim(new, "Ben")
    press(host, "Let Ben in")
    expect(toast(old)).to_have_text("Ben now plays on another device.")
    party.server.dice.load("C C")
    roll(new, "Ben")
    roll(host, "Ana")
    press(new, "Options for Ben", "Leave the table", "Leave", "Sit down again as Ben")
    expect(host.locator("#approve")).to_contain_text("would like to sit down again as Ben")
    press(new, "Cancel")
    press(host, "Menu", "End the evening and settle up", "End it")
    claim(third := party.guest(), "Ben")
    press(host, "Let Ben in")
    expect(third.locator("#payments .mine")).to_have_text("Ben pays Mia $1.00.")


def test_a_claim_outlasts_a_blip_and_a_leaver_is_dealt_in_with_one_tap(slow_party):
    party = slow_party
    host, old = party.host(*THREE), party.guest("Zoe")
    set_up(host, locked=True)
    start(host, "Ana")
    press(old, "Options for Zoe", "Leave the table", "Leave")
    new = party.guest()
    new.get_by_label("Already have a seat here?").select_option("Zoe")
    press(new, "That's me, and deal me in again")
    expect(host.locator("#approve")).to_be_visible()
    party.line.cut()
    for page in (host, new):
        expect(page.locator("#offline")).to_contain_text("Reconnecting")
    party.line.mend()
    for page in (host, new):
        expect(page.locator("#offline")).to_be_empty()
    press(host, "Let Zoe in")
    expect(new.locator("#neighbours")).to_contain_text("Zoe")


def test_everyone_knows_who_the_host_is(party):
    host, ben = party.host("Ana"), party.guest("Tot", "Ben")
    press(host, "Move Tot one seat earlier")
    expect(ben.locator("#players bdi")).to_have_text(["Tot", "Ana", "Ben"])
    expect(ben.locator("#waiting")).to_have_text("Waiting for Ana to start the round.")
    press(host, "Options for Tot", "Make host", "Make host")
    host.reload()
    expect(host.locator("#new-host")).to_contain_text("Tot is the host now.")
    press(host, "Take it back")
    expect(toast(ben)).to_have_text("You are no longer the host.")


def test_a_wrong_code_is_corrected_and_the_copied_link_is_pasted(party):
    host, guest = party.host(*THREE), party.device()
    box = guest.get_by_label("Type its code")
    box.fill(party.code[:-1])
    press(guest, "Join")
    expect(guest.get_by_role("alert")).to_contain_text("nine digits")
    for last in (int(party.code[-1]) ^ 1, party.code[-1]):
        if last == party.code[-1]:
            expect(guest.locator("#gone")).to_contain_text("no table with that code")
            box.press("End")
            box.press("Backspace")
        box.press("End")
        guest.keyboard.type(f"{last}\n")
    sit(guest, "Zoe")

    press(host, "Copy")
    host.goto(str(party.url))
    host.get_by_label("Type its code").press("ControlOrMeta+v")
    press(host, "Join")
    host.wait_for_url(f"**/{party.code}")


def test_the_host_tries_another_address(party):
    party.url = party.url.with_host("127.0.0.1")
    party.server.call(party.server.addresses.move, ["vpn.test", "lan.test"])
    host, tv = party.host("Ana"), party.tv()
    assert read_qr(tv).startswith("http://vpn.test:")
    host.get_by_text("Phones cannot connect?").click()
    host.get_by_label("Try another address").select_option("lan.test")
    expect(tv.locator("#invite")).to_contain_text("lan.test")
    assert read_qr(tv) == f"{party.server.url}/{party.code}"
