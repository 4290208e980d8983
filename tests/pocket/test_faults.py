"""The pocket edition with a second tab, full storage, failed downloads or an old browser."""

import time

import pytest
from party import check_access, press, set_up, sit, start
from playwright.sync_api import expect
from pockets import START_MS, download, entered, ready, tap_in
from scripts import THREE

pytestmark = pytest.mark.slow


def counts(page):
    return page.locator(".seats .count")


def test_two_tabs_cannot_both_play_a_table(phone):
    first = phone.host(*THREE)
    set_up(first, real_dice=True)
    start(first, "Ana")
    second = entered(phone.open("?table=1"))
    expect(first.locator("#gone")).to_contain_text("now open in another tab")
    expect(first.locator("#keypad")).to_be_hidden()
    tap_in(second, "Ana:LLC")
    expect(counts(second)).to_have_text(["0", "5", "3"])

    press(first, "Play it here")
    expect(counts(entered(first))).to_have_text(["0", "5", "3"])
    expect(second.locator("#gone")).to_contain_text("now open in another tab")


def test_a_tab_that_missed_the_news_still_cannot_move(phone, site):
    (script,) = site.folder.glob("game-*/pocket/browser/database.js")
    deaf = "BroadcastChannel.prototype.postMessage = () => {};"
    script.write_text(deaf + script.read_text("utf-8"), "utf-8")
    first = phone.open()
    press(first, "Open a table")
    set_up(sit(first, *THREE), real_dice=True)
    start(first, "Ana")
    second = entered(phone.open("?table=1"))
    tap_in(second, "Ana:LLC")
    tap_in(first, "Ana:RRR")
    expect(first.locator("#gone")).to_contain_text("now open in another tab")
    second.reload()
    expect(counts(entered(second))).to_have_text(["0", "5", "3"])


def test_a_move_that_cannot_be_stored_is_not_shown_and_the_host_is_warned(phone, site):
    page = phone.host(*THREE)
    set_up(page, stake="$1", real_dice=True)
    start(page, "Ana")
    phone.close()  # Chromium caches the free space, so a new quota needs a restart.
    tools = phone.context.new_cdp_session(phone.context.new_page())
    origin = {"origin": f"http://127.0.0.1:{site.port}"}
    tools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    page = phone.open()
    expect(page.locator("#storage")).to_contain_text("Free some space before you play for money")
    page.get_by_role("link", name="Table 1").click()
    entered(page)
    tap_in(page, "Ana:CCC")
    expect(page.get_by_text("could not be saved, so it did not happen")).to_be_visible()
    expect(counts(page)).to_have_text(["3", "3", "3"])
    assert b"Ana" in download(page, "JSON")[1]

    tools.send("Storage.overrideQuotaForOrigin", origin)
    tap_in(page, "Ana:LL.")
    expect(counts(page)).to_have_text(["1", "5", "3"])
    page.reload()
    expect(counts(entered(page))).to_have_text(["1", "5", "3"])


def test_a_browser_that_refuses_storage_is_told_so_at_once(phone, tmp_path):
    (profile := tmp_path / "profile/Default").mkdir(parents=True)
    blocked = '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    (profile / "Preferences").write_text(blocked)
    page = phone.open()
    expect(page.locator("#storage")).to_contain_text("lets the game store nothing")
    press(page, "Open a table")
    expect(page.locator("#open + .reason")).to_contain_text("lets the game store nothing")
    expect(page.locator("#starting")).to_contain_text("will need the network", timeout=START_MS)


@pytest.mark.parametrize("missing", ["/worker.js", ".wasm", "pyodide.asm.js"])
def test_a_download_that_fails_can_be_tried_again(phone, site, missing):
    site.missing.append(missing)
    page = phone.open()
    expect(page.locator("#starting")).to_contain_text("could not be fetched")
    expect(page.get_by_role("button")).to_have_text(["Try again", "How to play"])
    check_access(page)
    site.missing.clear()
    press(page, "Try again")
    ready(page)


def test_an_old_browser_gets_a_clear_message(phone, site):
    (wasm,) = site.folder.glob("pyodide-*/*.wasm")
    # No browser can compile a file that claims to be in version 2 of WebAssembly's binary format.
    wasm.write_bytes(b"\0asm\x02" + wasm.read_bytes()[5:])
    page = phone.open()
    expect(page.locator("#starting")).to_contain_text("This browser is too old")

    page.add_init_script("""
        delete window.WebAssembly
        window.workersStarted = 0
        window.Worker = class { constructor() { workersStarted++ } }""")
    # `goto` returns after the load event, by when every script has had its chance to start Python.
    page.goto(f"{site.url}?table=1")
    expect(page.locator("#too-old")).to_be_visible()
    expect(page.get_by_role("button")).to_have_text(["How to play"])
    assert page.evaluate("workersStarted") == 0


def test_opened_as_a_file_it_says_that_it_needs_a_host(browser, built):
    page = browser.new_page()
    page.goto((built / "index.html").as_uri())
    expect(page.get_by_text("Put its folder on a web host")).to_be_visible()
    expect(page.locator("#open")).to_be_hidden()
    page.close()


def test_on_plain_http_it_plays_but_promises_no_start_offline(browser, site):
    page = browser.new_page()
    page.goto(f"{site.url}index.html".replace("127.0.0.1", "lan.test"))
    expect(page.locator("#starting")).to_contain_text("will need the network", timeout=START_MS)
    press(page, "🤖 Play two bots", "Start")
    entered(page).wait_for_function("() => document.querySelector('#awake').currentTime > 0")
    page.close()


def test_only_tables_that_are_not_worth_keeping_expire(phone):
    page = phone.host(*THREE)
    set_up(page, chips="1", real_dice=True)
    start(page, "Ana")
    tap_in(page, "Ana:C Ben:C")
    expect(page.locator("#result h2")).to_contain_text("Mia wins")
    page = phone.host("Zoe")
    for days, tables in (29, ["Table 2", "Table 1"]), (31, ["Table 1"]):
        page.clock.set_system_time(time.time() + days * 86400)
        page.goto(page.url.partition("?")[0])
        expect(page.locator("#recent b")).to_have_text(tables)


def test_a_table_whose_scripts_do_not_come_says_so(phone, site):
    site.missing.append("pages/table.js")
    page = phone.open()
    press(page, "Open a table")
    expect(page.get_by_text("could not be fetched")).to_be_visible()


def test_on_an_iphones_home_screen_a_video_keeps_it_awake_even_offline(phone, site):
    phone.context.add_init_script("navigator.standalone = true")
    page = ready(phone.open())
    site.stop()
    with page.expect_response("**/awake.mp4") as video:
        press(page, "Open a table")
    assert video.value.status == 206
    page.wait_for_function("() => document.querySelector('#awake').currentTime > 0")
