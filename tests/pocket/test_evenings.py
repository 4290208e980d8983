"""Evenings in the pocket edition, in real Chromium and from a plain file host."""

import json
import re

import pytest
from party import SMALL_PHONE, Party, check_access, press, set_up, sit, start
from playwright.sync_api import expect
from pockets import START_MS, download, entered, ready, tap_in
from scripts import THREE

from lcr.catalogue import LANGUAGES


def test_an_evening_outlasts_the_host_and_the_browser(phone, site):
    page = phone.host(*THREE)
    set_up(page, chips="2", stake="$0.25", real_dice=True, name="Sunday")
    start(page, "Ana")
    tap_in(page, "Ana:CC Ben:CC")
    start(page)
    tap_in(page, "Ben:LC")
    expect(page.locator(".seats .count")).to_have_text(["2", "0", "3"])
    site.stop()
    phone.close()

    page = ready(phone.open())
    page.get_by_role("link", name=re.compile("Sunday.*Ana, Ben, Mia")).click()
    expect(page.locator(".seats .count")).to_have_text(["2", "0", "3"])
    tap_in(page, "Mia:CC. Ana:CC")
    press(page, "Menu", "End the evening and settle up", "End it")
    owed = ["Ana pays Mia $1.00.", "Ben pays Mia $1.00."]  # Each lost two chips of $0.25, twice.
    expect(page.locator("#payments li")).to_have_text(owed)
    page.reload()
    expect(entered(page).locator("#payments li")).to_have_text(owed)


def test_just_keeping_the_score(phone):
    page = phone.host(*THREE)
    set_up(page, stake="candy", score_only=True)
    for name in "Ben", "Mia":
        page.locator("#who-won").get_by_role("button", name=name, exact=True).click()
        expect(page.locator("#result h2")).to_contain_text(f"{name} wins")
    page.reload()
    press(entered(page), "↶ Undo Mia's win", "Menu", "End the evening and settle up", "End it")
    owed = ["Ana pays Ben 3 candy.", "Mia pays Ben 3 candy."]
    expect(page.locator("#payments li")).to_have_text(owed)


def play_two_evenings(page):
    """Play two evenings, and return the payments, all-time record, history and downloads."""
    sit(page, "Ana", "Ben", "Mia", "José 李")
    press(page, "Options for Ana")
    page.get_by_label("Also pays for").select_option("José 李")
    press(page, "Add")
    set_up(page, chips="1", stake="0,50 €", real_dice=True, wild=True, dot_to_win=True)
    start(page, "Ana")
    tap_in(page, "Ana:L")
    page.get_by_role("button", name="Undo Ana's roll").click()
    tap_in(page, "Ana:C Ben:C Mia:C 李:C")  # Nobody wins, so the pot carries over.
    start(page)
    tap_in(page, "Ben:W >José Mia:C Ana:C Ben:..")
    press(page, "Menu", "End the evening and settle up", "End it", "Payments…")
    page.get_by_role("button", name="Paid: Mia pays Ben").click()
    press(page, "It's paid")
    expect(page.locator("#receipts li")).to_have_count(1)
    page.keyboard.press("Escape")
    press(page, "Rematch")
    page.locator("#confirm .go").click()
    start(page, "Ana")
    tap_in(page, "Ana:C Ben:C Mia:C 李:.")
    press(page, "Menu", "End the evening and settle up", "End it", "Menu", "All-time record")
    expect(page.locator("#record li")).to_have_count(2)
    record = page.locator("#record").inner_text()
    page.keyboard.press("Escape")
    files = [download(page, label) for label in ("Ledger CSV", "Rolls CSV", "JSON")]
    timeless = [(name, re.sub(rb"20\d\d-\d\d-\d\d[ T][\d:+Z]+", b"", text)) for name, text in files]
    history = page.locator("#history li").evaluate_all("all => all.map(li => li.lastChild.data)")
    return page.locator("#payments li").all_inner_texts(), record, history, timeless


@pytest.mark.slow
def test_the_same_evenings_give_the_same_ledger_as_on_the_server(phone, browser, server):
    party = Party(browser, server.url)
    on_the_server = play_two_evenings(party.host())
    party.close()
    payments, _, history, files = in_the_pocket = play_two_evenings(phone.host())
    assert in_the_pocket == on_the_server
    assert payments == ["Ana pays Ben 1,00 €.", "Mia pays Ben 0,50 €."]
    assert len(history) > 15
    assert json.loads(files[-1][1])


def test_a_game_with_bots_is_set_up_while_python_is_still_loading(phone, site):
    with site.holding(".wasm"):
        page = phone.open()
        expect(page.locator("#starting")).to_contain_text("Getting the game ready")
        page.wait_for_function("() => document.querySelector('progress').value > 0")
        check_access(page)
        press(page, "🤖 Play two bots")
        page.get_by_role("button", name="Start").dblclick(delay=150)
        expect(page.locator("#offline progress")).to_be_visible()
    expect(entered(page).locator("#announcer")).to_contain_text("Your turn")
    assert page.url == f"{site.url}?table=1"
    set_up(page, pace="automatic")
    expect(page.locator("#result h2")).to_contain_text("wins the round", timeout=90_000)
    press(page, "Menu", "History and downloads")
    expect(page.locator("#history li").first).to_contain_text("wins the round")

    page.go_back()
    expect(page.locator("#recent li")).to_have_text([re.compile("Table 1.*Player 1, Beep Bot")])
    page.go_forward()
    press(entered(page), "Menu", "Delete this table")
    press(page, "Delete")
    expect(page.locator("#gone")).to_contain_text("deleted")
    page.get_by_role("link", name="Front page").click()
    expect(ready(page).locator("#recent")).to_be_hidden()
    page.goto(f"{site.url}?table=1")
    expect(page.locator("#gone")).to_contain_text("no such table", timeout=90_000)


@pytest.mark.slow
def test_it_installs_stays_awake_and_offers_nothing_that_needs_a_server(phone):
    phone.context.add_init_script("""
        window.asked = []
        if (isSecureContext) {
            navigator.wakeLock.request = async (what) => asked.push(what) && {released: false}
            navigator.storage.persist = async () => !asked.push('persist')
        }""")
    page = ready(phone.open())
    page.set_viewport_size(SMALL_PHONE)
    tools = phone.context.new_cdp_session(page)
    assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    expect(page.get_by_text("run the full game on a computer")).to_be_visible()
    expect(page.get_by_role("button").and_(page.locator(":not([aria-pressed])"))).to_have_text(
        [
            "Open a table",
            "🤖 Play two bots",
            "Open a saved table",
            "How to play",
            "Add to home screen",
        ]
    )
    expect(page.get_by_role("link")).to_have_text(["Licences"])
    check_access(page)

    press(page, "Open a table")
    expect(page.locator("h1")).to_be_focused()
    sit(page, *THREE)
    assert {*page.evaluate("asked")} == {"screen", "persist"}
    set_up(page, stake="$1", wild=True, real_dice=True)
    expect(page.locator("#storage")).to_be_hidden()
    check_access(page)
    start(page, "Ana")
    tap_in(page, "Ana:W..")
    expect(page.locator("#announcer")).to_contain_text("Ana rolls")
    for dialog in ([], ["Menu"], ["Rules and settings"]):
        press(page, *dialog)
        assert not re.search(
            "(?i)scan|hint|TV|odds|chance|host|lock\\b", page.locator("body").inner_text()
        )


@pytest.mark.slow
def test_it_follows_the_browser_and_can_change_language_offline(phone, site):
    german, french, phone.locale = LANGUAGES["de"], LANGUAGES["fr"], "de-CH"
    page = phone.open()
    expect(page.locator("#starting")).to_contain_text(
        german("pocket.ready_offline"), timeout=START_MS
    )
    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [name[-5:] for name in loaded if "/languages/" in name] == ["de.js"]
    site.stop()
    press(page, german("page.open_table"))
    page.locator("#name").fill("Ana, Ben, Mia")
    page.keyboard.press("Enter")
    press(page, german("page.start"))
    for _ in range(2):
        page.locator("#roll").click()
    press(page, german("page.menu"))
    page.locator("#menu select").select_option("fr")
    for _ in range(2):
        expect(page.locator("#subtitle")).to_contain_text("3 jetons", timeout=START_MS)
        expect(page.locator("#open-menu")).to_have_attribute("aria-label", french("page.menu"))
        assert page.url.endswith("?table=1")
        page.reload()
