"""Browsers that lack features, control by a TV's remote, and keeping the screen awake."""

import pytest
from party import PHONE, TV, press, roll, set_up, sit, start
from playwright.sync_api import expect
from scripts import THREE

pytestmark = pytest.mark.slow

NO_STORAGE_OR_SPEECH = """
    Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('Denied') }})
    delete window.speechSynthesis"""
NO_DIALOGS = (
    "for (const name of ['showModal', 'close', 'open']) delete HTMLDialogElement.prototype[name]"
)


def lacking(party, script, path, size):
    page = party.device("healthz", size=size)
    page.add_init_script(script)
    page.goto(f"{party.url}/{path}")
    return page


def test_a_bare_tv_is_worked_with_its_remote(party):
    host, tv = party.host(*THREE), lacking(party, NO_STORAGE_OR_SPEECH, "", TV)

    def remote(*keys):
        for key in keys:
            tv.keyboard.press(key)

    press(tv, "Open a table")
    expect(tv.locator(".reason")).to_contain_text("This browser keeps nothing")
    tv.reload()
    remote("ArrowDown", *party.code, "ArrowRight", "ArrowDown", "Enter")
    tv.wait_for_url("**/tv")
    expect(tv.get_by_role("button")).to_have_count(1)  # Only the sound button.
    remote("ArrowRight", "Enter")
    expect(tv.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    start(host, "Ana")
    roll(host, "Ana")
    expect(tv.locator("#said")).to_contain_text("Ana rolls")


def test_a_remote_passes_through_the_settings_and_changes_only_what_it_presses(party):
    host = party.host(*THREE, size=TV)
    press(host, "Rules")
    for key in ("ArrowDown", "ArrowDown", "Enter", *["ArrowDown"] * 30):
        host.keyboard.press(key)
    expect(host.get_by_label("Lock the table")).to_be_focused()
    press(host, "Done")
    expect(host.locator("#summary")).to_have_text("Wild, 3 chips")


def test_a_tv_says_that_sound_awaits_a_press(party):
    party.host(*THREE)
    tv = party.device("healthz", size=TV)
    # The browser counts any query by Playwright as a user's gesture, which would allow sound. So
    # the page reports the notice through the console, and the test queries nothing until then.
    tv.add_init_script("""setInterval(() => {
        if (document.querySelector('#press-for-sound')?.offsetParent) console.log('asks')
    }, 100)""")
    with tv.expect_console_message(lambda message: message.text == "asks"):
        tv.goto(f"{party.url}/{party.code}/tv")
    tv.keyboard.press("Enter")
    expect(tv.locator("#press-for-sound")).to_be_hidden()


def test_a_phone_without_storage_can_play(party):
    host = party.host("Ana", "Mia")
    ben = sit(lacking(party, NO_STORAGE_OR_SPEECH, party.code, PHONE), "Ben")
    start(host, "Ben")
    roll(ben, "Ben")
    expect(host.locator("#said")).to_contain_text("Ben rolls")


def test_dialogs_without_the_browsers_help(party):
    host = party.host(*THREE)
    host.add_init_script(NO_DIALOGS)
    host.reload()
    set_up(host, stake="$1")
    start(host, "Ana")
    press(host, "Menu")
    # A tap outside the dialog must not reach the page behind it.
    assert host.evaluate("document.elementFromPoint(195, 755).id") == "menu"
    press(host, "Call off this round", "Call it off")
    expect(host.locator("#summary")).to_contain_text("$1.00")
    expect(host.locator("dialog[open]")).to_have_count(0)


def test_on_plain_http_a_video_fills_the_screen_and_never_ends(party):
    video = party.host("Ana").locator("#awake")
    expect(video).to_have_js_property("paused", False)
    expect(video).to_be_in_viewport(ratio=1)
    assert video.bounding_box() == {"x": 0, "y": 0, **PHONE}
    video.evaluate("video => { video.currentTime = video.duration - 1 }")
    # The page rewinds the video to 0 before it ends, and the video then plays on from there.
    video.page.wait_for_function(
        "video => video.currentTime > 0.3 && video.currentTime < 3", arg=video.element_handle()
    )
    assert video.evaluate("video => !video.paused && video.currentTime < 3")
