"""The pocket edition on web hosts with odd habits, and on lines that stall."""

import re

import pytest
from engines import firefox, screen, webkit
from party import check_access, press, sit
from playwright.sync_api import expect
from pockets import START_MS, entered, ready

pytestmark = pytest.mark.slow

STUCK = "stuck or very slow"


def notice(page):
    return page.get_by_role("alert").filter(has_text=re.compile("."))


def says(page, words):
    """Wait for the notice to be drawn, which a stylesheet that is on its way can prevent."""
    expect(notice(page)).to_contain_text(words, timeout=START_MS)
    notice(page).hover()


def visit(phone, address):
    """Open a page without waiting for it to load, because it may never do so."""
    page = phone.context.new_page()
    page.goto(address, wait_until="commit")
    return page


@pytest.fixture
def impatient(site):
    """The site, changed to warn after two seconds of silence."""
    front = site.folder / "index.html"
    html, changes = re.subn(r"(?<=PATIENCE_MS = )\d+", "2000", front.read_text("utf-8"))
    assert changes == 1
    front.write_text(html, "utf-8")
    return site


@pytest.mark.parametrize("slash", ["optional", "stripped"])
def test_an_address_without_its_slash_has_the_same_tables_even_offline(phone, site, slash):
    site.slash = slash
    bare = site.url.rstrip("/")
    page = ready(visit(phone, bare))
    press(page, "Open a table")
    sit(page, "Ana").close()
    page = entered(visit(phone, f"{bare}?table=1&language=de"))
    expect(page.locator("html")).to_have_attribute("lang", "de")
    site.stop()
    page.reload()
    expect(entered(page).locator("#players")).to_contain_text("Ana")
    expect(phone.open().locator("#recent li")).to_contain_text("Ana")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_other_engines_do_not_loop_on_a_host_that_strips_the_slash(site, engine, tmp_path):
    site.slash = "stripped"
    with (
        screen() as display,
        engine(tmp_path, {"DISPLAY": display, "HOME": str(tmp_path)}) as phone,
    ):
        phone.goto(site.url)
        phone.wait_for("#starting", "without a network", 120)


@pytest.mark.parametrize("headers", [{}, {"X-Content-Type-Options": "nosniff"}])
def test_scripts_that_are_sent_as_plain_text_are_named_as_the_reason(phone, site, headers):
    site.script_type, site.headers = "text/plain", headers
    page = phone.open()
    says(page, "must be sent as text/javascript")
    expect(page.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize("missing", ["languages/", "front.css", "lib/dom.js"])
def test_a_part_of_the_page_that_is_missing_can_be_tried_again(phone, site, missing):
    phone.locale = "de-DE"
    site.missing.append(missing)
    page = phone.open()
    says(page, "ließ sich nicht laden")
    expect(page.get_by_role("button")).to_have_count(1)
    site.missing.clear()
    page.get_by_role("button").click()
    expect(page.locator("#starting")).to_contain_text("ohne Netz", timeout=START_MS)


@pytest.mark.parametrize(
    ("file", "tenths"),
    [
        ("languages/", -1),
        ("languages/", 5),
        ("front.css", 5),
        ("lib/dom.js", 5),
        ("/worker.js", -1),
        ("pyodide.asm.js", 5),
        (".wasm", 5),
        ("game.zip", -1),
    ],
)
def test_a_download_that_stalls_can_be_tried_again(phone, impatient, file, tenths):
    with impatient.holding(file, tenths):
        page = visit(phone, impatient.url)
        says(page, STUCK)
        with page.expect_event("framenavigated"):
            press(page, "Try again")
    expect(notice(ready(page))).to_have_count(0)


@pytest.mark.parametrize("file", ["languages/", "front.css", "table.css", "table.js", "stdlib.zip"])
def test_a_download_that_resumes_needs_no_second_try(phone, impatient, file):
    impatient.missing.append("service-worker.js")  # It would fetch the table's files early.
    page = phone.open()
    press(page, "Open a table")
    entered(page)
    phone.context.new_cdp_session(page).send("Network.clearBrowserCache")
    with impatient.holding(file, 5):
        page.reload(wait_until="commit")
        says(page, STUCK)
    expect(notice(entered(page))).to_have_count(0)
    expect(page.locator(".server-only").first).to_be_hidden()
    sit(page, "Ana")


@pytest.mark.parametrize("file", [".wasm", "pyodide.asm.js"])
def test_a_slow_download_is_left_in_peace(phone, site, file):
    phone.context.clock.install()
    with site.holding(file, 0):
        page = phone.open()
        for tenths in range(1, 6):
            before = page.locator("progress").get_attribute("value")
            site.held[file] = tenths
            expect(page.locator("progress")).not_to_have_attribute(
                "value", before, timeout=START_MS
            )
            page.clock.fast_forward(10_000)
            assert not notice(page).count()
    ready(page)
    page.clock.fast_forward(60_000)
    assert not notice(page).count()


def test_a_browser_without_reference_types_is_told_before_python_is_fetched(phone):
    # Chrome 95 rejects the type externref, whose code is 0x6f.
    phone.context.add_init_script("""const validate = WebAssembly.validate
        WebAssembly.validate = (bytes) => !bytes.includes(0x6f) && validate(bytes)""")
    page = phone.open()
    expect(page.locator("#too-old")).to_be_visible()
    assert not page.workers


def test_the_game_is_ready_while_its_offline_copy_stalls(phone, site):
    with site.holding("licences.txt"):
        page = phone.open()
        expect(page.locator("#starting")).to_contain_text("will need the network", timeout=START_MS)
        check_access(page)
    ready(page)
