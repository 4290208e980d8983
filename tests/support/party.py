"""Helpers that drive several browsers at one table, through what their users can see."""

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
# Dismisses the full-screen cards after a round by pressing a key, as an impatient player would.
SKIP_THE_SHOW = """setInterval(() => {
    if (document.querySelector('#show:not([hidden])'))
        dispatchEvent(new KeyboardEvent('keydown', {key: 'Shift'}))
}, 30)"""
# Keeps a list of the server's replies, and a count of the pings and fetches that are unanswered.
WATCH_TRAFFIC = """
window.traffic = {replies: [], pings: 0, fetches: 0, socket: null, onChange() {}}
{
    const send = WebSocket.prototype.send
    WebSocket.prototype.send = function (text) {
        if (this !== traffic.socket) {
            Object.assign(traffic, {socket: this, pings: 0})
            this.addEventListener('message', ({data}) => {
                traffic.replies.push(JSON.parse(data))
                if (traffic.replies.at(-1).type == 'pong') traffic.pings--
                traffic.onChange()
            })
        }
        if (JSON.parse(text).type == 'ping') traffic.pings++
        send.call(this, text)
    }
    for (const [owner, name] of [[window, 'fetch'], [Response.prototype, 'json']]) {
        const original = owner[name]
        owner[name] = function (...given) {
            traffic.fetches++
            return original.apply(this, given).finally(() => traffic.onChange(traffic.fetches--))
        }
    }
}"""
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def launch_options():
    flags = [
        "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-background-networking",
        "--disable-quic",
    ]
    # With no Chromium on PATH, the channel picks Playwright's full one over its headless shell.
    return {"executable_path": shutil.which("chromium"), "channel": "chromium", "args": flags}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        options = launch_options()
        try:
            browser = playwright.chromium.launch(**options)
        except Error:
            if options["executable_path"]:
                raise
            do_without("chromium")  # Playwright's build is missing, or lacks its libraries.
        yield browser


class Party:
    """The devices at one table, each in a browser context of its own.

    `errors` collects their uncaught script errors and Content-Security-Policy violations.
    """

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.contexts, self.errors = [], []

    def device(self, path="", size=PHONE, motion="reduce", show=False, clock=False, **options):
        """Open a page. `show` keeps the cards after a round, and `clock` allows `skip_time`."""
        options = {"viewport": size, "reduced_motion": motion, "locale": "en-US", **options}
        context = self.browser.new_context(**options)
        if not show:
            context.add_init_script(SKIP_THE_SHOW)
        if clock:
            context.clock.install()
        context.add_init_script(WATCH_TRAFFIC)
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
            press(page, "Add a player")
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
    """Press Roll once it is `name`'s turn. Playwright waits while the tap guard holds it."""
    expect(page.locator("#roll[aria-disabled=false]")).to_contain_text(name)
    page.locator("#roll").click()


def wait_for_answers(page):
    """Wait until the server has answered everything that this page has asked so far.

    The server handles messages in order. So once a new ping has its pong, every earlier request
    has taken effect, and a test can check that some tap did not cause one.
    """
    page.evaluate("""async () => {
        dispatchEvent(new Event('online'))  // The page sends a ping when it hears this.
        while (traffic.pings || traffic.fetches) {
            await new Promise((resolve) => { traffic.onChange = resolve })
            // Let the page handle the answer, which may make it send another request. A timer
            // would not do here, because a test may have paused the page's clock.
            const {port1, port2} = new MessageChannel()
            await new Promise((resolve) => { port1.onmessage = resolve; port2.postMessage('') })
        }
    }""")


def wait_for_tap_guard(page):
    """Wait until the tap guard holds no control, so that the next tap or key press counts."""
    page.wait_for_function("() => !document.querySelector('[data-held]')")


def skip_time(page, milliseconds):
    """Move the clock of a page that was opened with `clock=True`, and run its timers."""
    page.clock.run_for(milliseconds)


def toast(page):
    """The toast that is showing. The page has one, and so has each dialog."""
    return page.locator(".toast:not(:empty)")


def seat(page, name):
    return page.locator(".seats .seat").filter(has=page.get_by_text(name, exact=True))


def claim(page, name):
    page.get_by_label("Already have a seat here?").select_option(name)
    press(page, "That's me")
    expect(page.locator("#claiming")).to_contain_text(f"let you in as {name}")


def save_table(page, folder):
    """Press the visible "Save this table", and return the file that the browser downloads."""
    with page.expect_download() as started:
        press(page, "Save this table")
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def open_saved(page, file):
    with page.expect_file_chooser() as asked:
        press(page, "Open a saved table")
    asked.value.set_files(file)
    return page


def read_qr(page, selector="#invite img"):
    picture = page.locator(selector)
    picture.evaluate("picture => picture.decode?.()")
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture.screenshot())))
    return found.text


def check_access(page):
    found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def overhear(page):
    """Record what the page says aloud from now on, in the page's global list `spoken`."""
    page.evaluate("""() => {
        window.spoken = []
        speechSynthesis.speak = ({lang, text}) => spoken.push({lang, text})
    }""")
