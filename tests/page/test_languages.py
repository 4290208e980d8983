"""Each device in its own language, and a pseudo-language on every screen."""

import calendar

import pytest
from layout import cut_off
from party import (
    SMALL_PHONE,
    overhear,
    press,
    roll,
    set_up,
    start,
    wait_for_tap_guard,
)
from playwright.sync_api import expect
from pseudo import plain_words, pseudo_language
from scripts import THREE

from lcr.catalogue import LANGUAGES

pytestmark = pytest.mark.slow

ES, DE, FR = (LANGUAGES[tag] for tag in ("es", "de", "fr"))
# The browser formats dates itself, so these words do not come from the catalogue.
DATES = (*calendar.month_abbr, "AM", "PM")
ALL_TEXT = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = []
    while (walker.nextNode()) found.push(walker.currentNode)
    const labels = ['aria-label', 'alt', 'placeholder', 'title'].flatMap((name) =>
        [...document.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name)))
    const own = found.filter((text) => !text.parentElement.closest('option[lang]'))
    return [document.title, ...labels, ...own.map((text) => text.data)].join(' ')
}"""


def test_a_grandmother_who_reads_only_spanish(party):
    host, tv = party.host("Ana", "Mia"), party.tv(locale="de-AT")
    abuela = party.guest(locale="es-MX")
    abuela.get_by_label(ES("page.your_name"), exact=True).fill("Abuela")
    press(abuela, ES("page.sit_down"))
    overhear(tv)
    press(tv, DE("page.commentary"))
    party.server.dice.load("...")
    start(host, "Abuela")
    roll(abuela, "Abuela")
    expect(host.locator("#said")).to_have_text("Abuela rolls. All dots: safe.")
    expect(abuela.locator("#said")).to_contain_text(ES("roll.rolls", player="Abuela"))
    expect(tv.locator("#said")).to_contain_text(DE("roll.safe", count=3))
    assert tv.evaluate("spoken.at(-1)") == {
        "lang": "de-AT",
        "text": f"{tv.locator('#said').inner_text()} {DE('turn.roll', player='Ana')}",
    }

    press(abuela, ES("page.menu"))
    abuela.locator("#menu select").select_option(label="Français")
    # The language and the seat both survive a reload, and the address stays as it was.
    for _ in range(2):
        expect(abuela.locator("#roll b")).to_have_text(FR("page.roll"))
        expect(abuela.locator("#neighbours .name").nth(1)).to_have_text("Abuela")
        assert abuela.url == host.url
        abuela.reload()


def test_a_hebrew_payee_keeps_their_place(party):
    host = party.host("Ana", "Ben")
    host.locator("#name").fill("שרה")
    host.keyboard.press("Enter")
    set_up(host, stake="5 kr", chips="1", until="rounds", goal="1")
    party.server.dice.load("C C")
    start(host, "Ana")
    roll(host, "Ana")
    roll(host, "Ben")
    expect(host.locator("#payments")).to_contain_text("5 kr")
    name, amount = host.locator("#payments li").first.evaluate("""({firstChild: text}) =>
        ['ש', '5'].map((letter) => {
            const range = new Range(), at = text.data.indexOf(letter)
            range.setStart(text, at), range.setEnd(text, at + 1)
            return range.getBoundingClientRect().x
        })""")
    assert name < amount
    expect(host.locator("#show b")).to_contain_text("\u2068שרה\u2069")


@pytest.mark.parametrize("tag", LANGUAGES)
def test_a_device_loads_only_its_own_language(party, tag):
    page, responses = party.device("healthz", locale=tag), []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"{party.url}/123456789")
    expect(page.locator("#gone p")).to_have_text(LANGUAGES[tag]("server.no_such_table"))
    bodies = b"".join(each.body() for each in responses if not each.url.endswith(("mp4", "svg")))
    lessons = {each.tag: each("page.how_center").encode() for each in LANGUAGES.values()}
    assert [each for each, words in lessons.items() if words in bodies] == [tag]


def test_no_words_are_outside_the_catalogue_and_longer_ones_fit(party, tmp_path, monkeypatch):
    monkeypatch.setitem(LANGUAGES, "eo", say := pseudo_language(tmp_path))
    small = {"size": SMALL_PHONE, "locale": "eo"}

    def look(*pages):
        for page in pages:
            assert plain_words(page.evaluate(ALL_TEXT), *THREE, "lan", "test", *DATES) == []
            assert cut_off(page) == []

    def visit(*ids, wait="h2"):
        for each in ids:
            host.locator(each).first.click()
        expect(host.locator(f"dialog[open] {wait}").last).to_be_visible()
        look(host)
        host.keyboard.press("Escape")

    odds = party.device("odds?players=3&dot_to_win=1", **small)
    expect(odds.locator("#chances li")).to_have_count(4, timeout=90_000)
    host = party.host(*THREE, size=SMALL_PHONE)
    set_up(host, wild=True, stake="$1", dot_to_win=True)
    host.goto(f"{party.url}/?language=eo")
    look(odds, party.device("nowhere", **small), host)
    host.locator("#recent a").click()
    guest, tv = party.guest(**small), party.tv(locale="eo")
    guest.locator("#name").fill("Ana")
    guest.keyboard.press("Enter")
    expect(guest.locator("#confirm")).to_be_visible()
    look(guest)
    guest.keyboard.press("Escape")
    expect(guest.locator(".reason")).to_be_visible()
    expect(host.locator("#forecast")).to_be_visible()
    look(host, guest, tv)
    for dialog in ("#how", "#open-menu", "#change-rules", "#players .more"):
        visit(dialog)

    party.server.dice.load("CCW CCC CC ..")
    host.locator("#first").select_option("Ana")
    host.locator("#deal").click()
    roll(host, "Ana")
    host.locator("#hint").click()
    expect(host.locator("#advice")).not_to_be_empty()
    look(host, guest, tv)
    host.locator(".targets button").last.click()
    roll(host, "Ben")
    roll(host, "Mia")
    expect(tv.locator("#hangs")).to_be_visible()
    look(host, guest, tv)
    roll(host, "Ana")
    expect(tv.locator(".story:visible")).to_be_visible()
    look(host, guest, tv)
    wait_for_tap_guard(host)
    visit("#open-menu", "#end")
    press(host, say("page.menu"), say("page.end"), say("page.end_yes"))
    expect(tv.locator(".awards:visible li").first).to_be_visible()
    look(host, guest, tv)
    for dialog in ("#open-books", "#open-record", "#open-history"):
        visit("#open-menu", dialog, wait="li")
