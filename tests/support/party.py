"""Browsers at a party, driven by what their users can see."""

import io
import shutil
from contextlib import contextmanager

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from machine import do_without
from PIL import Image
from playwright.sync_api import Error, expect, sync_playwright

PHONE = {"width": 390, "height": 760}
SMALL_PHONE = {"width": 320, "height": 568}
TABLET = {"width": 1180, "height": 800}
TV = {"width": 1920, "height": 1080}
DOUBLE_TAP_MS = 460
# As an impatient player would, by pressing a key.
SKIP_THE_SHOW = """setInterval(() => {
    if (document.querySelector('#show:not([hidden])'))
        dispatchEvent(new KeyboardEvent('keydown', {key: 'Shift'}))
}, 30)"""
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def launch_options():
    flags = [
        "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-background-networking",
        "--disable-quic",
    ]
    return {"executable_path": shutil.which("chromium"), "args": flags}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        options = launch_options()
        try:
            browser = playwright.chromium.launch(**options)
        except Error:
            if options["executable_path"]:
                raise
            do_without("chromium")  # Playwright's own was not downloaded, or lacks its libraries
        yield browser


class Party:
    """Each device is a browser context of its own. Script and policy errors are collected."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.contexts, self.errors = [], []

    def device(self, path="", size=PHONE, motion="reduce", show=False, **options):
        options = {"viewport": size, "reduced_motion": motion, "locale": "en-US", **options}
        context = self.browser.new_context(**options)
        if not show:
            context.add_init_script(SKIP_THE_SHOW)
        context.set_default_timeout(20_000)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda m: "Security Policy" in m.text and self.errors.append(m.text))
        page.goto(f"{self.url}/{path}")
        return page

    def host(self, *names, **options):
        page = self.device(**options)
        press(page, "Open a table")
        page.wait_for_url(lambda url: url[-1].isdigit())
        self.code = page.url.rpartition("/")[2]
        return sit(page, *names)

    def guest(self, *names, **options):
        return sit(self.device(self.code, **options), *names)

    def tv(self, **options):
        return self.device(f"{self.code}/tv", size=TV, **options)

    def close(self):
        for context in self.contexts:
            context.close()


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()


def sit(page, *names):
    for name in names:
        if page.locator("#players").is_visible() and page.locator("#join").is_hidden():
            press(page, "Menu", "Add a player on this device")
        page.locator("#name").fill(name)
        press(page, "Sit down")
        expect(page.get_by_role("button", name=f"Options for {name}", exact=True)).to_be_visible()
    return page


def set_up(page, **settings):
    press(page, "Menu", "Rules and settings")
    for name, value in settings.items():
        control = page.locator(f"#settings [name={name}]")
        if isinstance(value, bool):
            control.set_checked(value)
        elif name in ("chips", "stake", "goal", "name"):
            control.fill(value)
            control.blur()
        else:
            control.select_option(value)
    press(page, "Done")
    expect(page.locator("#settings")).to_be_hidden()


def start(page, first=None):
    if first:
        page.get_by_label("Who starts").select_option(first)
    page.locator("#deal").click()
    expect(page.locator("#controls")).to_be_visible()


def roll(page, name):
    """Press Roll once it is `name`'s turn. Playwright waits while a control is held off."""
    expect(page.locator("#roll[aria-disabled=false]")).to_contain_text(name)
    page.locator("#roll").click()


def seat(page, name):
    return page.locator(".seats .seat").filter(has=page.get_by_text(name, exact=True))


def claim(page, name):
    page.get_by_label("Already have a seat here?").select_option(name)
    press(page, "That's me")
    expect(page.locator("#claiming")).to_contain_text(f"let you in as {name}")


def read_qr(page):
    picture = page.locator("#invite img")
    picture.evaluate("picture => picture.decode()")
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture.screenshot())))
    return found.text


def check_access(page):
    found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def overhear(page):
    """From now on, what the page says aloud goes into its list `spoken`."""
    page.evaluate("""() => {
        window.spoken = []
        speechSynthesis.speak = ({lang, text}) => spoken.push({lang, text})
    }""")
