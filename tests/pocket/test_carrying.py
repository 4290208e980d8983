"""Carrying a table between pocket editions and a server, as an .lcr file."""

import pytest
from party import Party, check_access, open_saved, press, save_table, set_up, start
from playwright.sync_api import expect
from pockets import START_MS, Phone, entered, ready, tap_in
from scripts import THREE

pytestmark = pytest.mark.slow


def play_an_evening(page, losers):
    start(page, losers[0])
    tap_in(page, " ".join(f"{name}:C" for name in losers))
    expect(page.locator("#result h2")).to_contain_text("wins")
    press(page, "Menu", "End the evening and settle up")
    page.locator("#confirm .go").click()
    expect(page.locator("#rematch")).to_be_visible()


def rematch(page):
    entered(page).locator("#rematch").click()
    page.locator("#confirm .go").click()


def a_familys_evening(phone):
    page = phone.host(*THREE)
    set_up(page, name="Lopez", stake="$1", chips="1", real_dice=True)
    play_an_evening(page, ["Ana", "Ben"])
    return page


def test_from_a_phone_to_a_server_and_on_to_another_phone(phone, browser, site, server, tmp_path):
    page = a_familys_evening(phone)
    expect(page.locator("#keeping")).to_contain_text("only on this device")
    check_access(page)
    first = save_table(page, tmp_path / "first")

    party, new_phone = Party(browser, server.url), Phone(browser, site, tmp_path / "new profile")
    try:
        rematch(laptop := open_saved(party.device(), first))
        play_an_evening(laptop, ["Ana", "Ben"])
        expect(laptop.locator("#keeping")).to_be_hidden()
        press(laptop, "Menu")
        second = save_table(laptop, tmp_path / "second")

        rematch(page := open_saved(new_phone.open(), second))
        play_an_evening(page, ["Ben", "Mia"])
        page.reload()
        entered(page)
        expect(page.locator("#payments li")).to_have_text(["Ben pays Mia $3.00."])
        press(page, "Menu", "All-time record")
        expect(page.locator("#record")).to_contain_text("+$3.00")
        assert party.errors + new_phone.errors == []
    finally:
        party.close()
        new_phone.close()

    # The first phone still has its own copy, and the file from the server does not replace that.
    page = open_saved(ready(phone.open()), second)
    expect(page.locator("#confirm")).to_contain_text("Finished rounds: 1 here, 2 in the file")
    press(page, "Open the file as a second table")
    expect(entered(page).locator("#payments")).to_contain_text("Ana pays Mia $2.00.")
    page = open_saved(
        ready(phone.open()), {"name": "cut.lcr", "mimeType": "text/plain", "buffer": b"Left"}
    )
    expect(page.locator("#open-saved")).to_contain_text("“cut.lcr” is cut short", timeout=START_MS)
    expect(page.locator("#recent b")).to_have_text(["Lopez", "Lopez"])


def test_an_iphone_is_warned_of_safari_and_gets_its_share_sheet(phone, tmp_path):
    phone.context.add_init_script("""
        navigator.standalone = false
        navigator.canShare = () => true
        navigator.share = async ({files: [file]}) => {
            window.shared = [file.name, await file.slice(0, 23).text()]
            if (window.refusal) throw new DOMException('', refusal)
        }""")
    page = a_familys_evening(phone)
    expect(page.locator("#keeping")).to_contain_text("Safari may erase this table after a week")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    for refusal in "", "AbortError":  # the second is a person who closes the sheet
        page.evaluate("refusal => Object.assign(window, {refusal, shared: null}).name", refusal)
        press(page, "Save this table")
        name, begins = page.wait_for_function("() => window.shared").json_value()
        assert (name[:6], name[-4:], begins) == ("Lopez ", ".lcr", "Left Center Right table")
    page.evaluate("refusal = 'NotAllowedError'")
    save_table(page, tmp_path)
    assert len(downloads) == 1
