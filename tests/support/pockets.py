"""Helpers for testing the pocket edition: a static file server, and a browser with a profile."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from machine import eventually
from party import PHONE, SKIP_THE_SHOW, launch_options, press, sit
from playwright.sync_api import expect

PATH = "games/my%20lcr/"
START_MS = 90_000


class _Files(SimpleHTTPRequestHandler):
    @property
    def host(self):
        return self.server.host

    def guess_type(self, path):
        if path.endswith(".js"):
            return self.host.script_type
        known = self.host.knows_wasm or not path.endswith((".wasm", ".mjs"))
        return super().guess_type(path) if known else "application/octet-stream"

    def send_head(self):
        self._wait_until_allowed(0)
        if any(part in self.path for part in self.host.missing):
            return self.send_error(404)
        path, mark, query = self.path.partition("?")
        bare = f"/{PATH}".rstrip("/")
        if self.host.slash == "stripped" and path in (f"{bare}/", f"{bare}/index.html"):
            self.send_response(308)
            self.send_header("Location", bare + mark + query)
            return self.end_headers()
        if self.host.slash != "needed" and path == bare:
            self.path = f"{bare}/"
        return super().send_head()

    def end_headers(self):
        for header in self.host.headers.items():
            self.send_header(*header)
        super().end_headers()

    def copyfile(self, source, output):
        content = source.read()
        for tenth in range(10):
            self._wait_until_allowed(tenth + 1)
            output.write(content[len(content) * tenth // 10 : len(content) * (tenth + 1) // 10])

    def _wait_until_allowed(self, tenths):
        def is_allowed():
            held = self.host.held.copy().items()
            return all(tenths <= allowed for part, allowed in held if part in self.path)

        eventually(is_allowed, 120)

    def translate_path(self, path):
        inside = path.startswith(f"/{PATH}")
        return super().translate_path(path[len(PATH) :] if inside else "/nowhere")

    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """Print nothing, because it is normal for a browser to abandon a download."""


class FileHost:
    """Serves a folder under a sub-path, as a static web host would.

    By default it sends the wrong MIME type for .wasm and .mjs files, as some real hosts do. A path
    that contains any string in `missing` gets status 404. `slash` says whether the slash that ends
    the folder's address is "needed", "optional", or "stripped" by a redirect.
    """

    def __init__(self, folder, knows_wasm=False):
        self.folder, self.knows_wasm = folder, knows_wasm
        self.port, self.missing, self.held = 0, [], {}
        self.slash, self.script_type, self.headers = "needed", "text/javascript", {}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/{PATH}"

    def __enter__(self):
        def handler(*request):
            return _Files(*request, directory=self.folder)

        self._server = _Host(("127.0.0.1", self.port), handler)
        self._server.host, self.port = self, self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    @contextmanager
    def holding(self, part, tenths=-1):
        """Until the block ends, delay every response whose path contains this string.

        With `tenths`, the headers and that much of the body are sent first.
        """
        self.held[part] = tenths
        try:
            yield
        finally:
            self.held.clear()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class Phone:
    """A Chromium whose profile is on disk, so its storage survives being closed and reopened."""

    def __init__(self, browser, site, profile):
        self._engine, self._site, self._profile = browser.browser_type, site, profile
        self.locale = "en-US"
        self._context, self.errors, self.elsewhere = None, [], []

    @property
    def context(self):
        if not self._context:
            self._context = context = self._engine.launch_persistent_context(
                self._profile, viewport=PHONE, reduced_motion="reduce", has_touch=True,
                locale=self.locale, **launch_options()
            )  # fmt: skip
            context.add_init_script(SKIP_THE_SHOW)
            context.set_default_timeout(START_MS)
            context.on("weberror", lambda error: self.errors.append(error.error))
            context.on("console", self._hear)
            context.on("request", self._watch)
        return self._context

    def open(self, address=""):
        page = self.context.new_page()
        page.goto(self._site.url + address)
        return page

    def host(self, *names):
        """Wait until the game is cached for offline use, then open a table and seat players."""
        page = ready(self.open())
        press(page, "Open a table")
        return sit(page, *names)

    def close(self):
        if self._context:
            self._context.close()
        self._context = None

    def _hear(self, message):
        if "Security Policy" in message.text or "Traceback" in message.text:
            self.errors.append(message.text)

    def _watch(self, request):
        if not request.url.startswith((self._site.url.rstrip("/"), "blob:", "data:")):
            self.elsewhere.append(request.url)


def ready(page):
    expect(page.locator("#starting")).to_contain_text("without a network", timeout=START_MS)
    return page


def entered(page):
    expect(page.locator("#players")).to_be_visible(timeout=START_MS)
    return page


def tap_in(page, script):
    """Enter rolls of real dice on the keypad, from a script such as `"Ana:LC. Ben:W >Mia"`.

    `Ana:LC.` is a player and the faces rolled. `>Mia` picks whom a wild takes a chip from.
    """
    for word in script.split():
        if word[0] == ">":
            page.locator("#wild").get_by_role("button", name=word[1:]).click()
            continue
        name, faces = word.split(":")
        expect(page.locator("#keypad legend")).to_contain_text(f"{name}'s")
        for face in faces:
            page.locator(f".keys button[data-face='{face}']").click()


def download(page, label):
    press(page, "Menu", "History and downloads")
    with page.expect_download() as started:
        page.get_by_role("link", name=label).click()
    page.keyboard.press("Escape")
    return started.value.suggested_filename, started.value.path().read_bytes()
