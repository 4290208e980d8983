"""Tables that a release stored open whole in the pocket edition, in a real browser."""

import csv
import json
import re
from pathlib import Path

import pytest
from party import press
from playwright.sync_api import expect
from pockets import download, entered, tap_in

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "journal"
# This lays the database out as docs/architecture.md describes it, without any of the game's code.
WRITE_INDEXED_DB = """([head, file]) => new Promise((done) => {
    const opening = indexedDB.open('lcr /games/my%20lcr/', 1)
    opening.onsuccess = () => done(opening.result.close())
    opening.onupgradeneeded = ({target: {result}}) => {
        result.createObjectStore('heads', {keyPath: 'code', autoIncrement: true}).put(head)
        const blocks = result.createObjectStore('blocks')
        for (let offset = 0; offset < file.length; offset += 4096)
            blocks.put(new Uint8Array(file.slice(offset, offset + 4096)), [head.code, offset])
    }
})"""


def open_stored(phone, head, file):
    content = file.read_bytes()
    phone.open("manifest.json").evaluate(
        WRITE_INDEXED_DB, [head | {"size": len(content)}, [*content]]
    )
    page = phone.open()
    page.get_by_role("link", name=head["name"]).click()
    return entered(page)


def check_download(page, label, as_released):
    """Each row must begin with the cells that the release gave. Later columns may follow."""
    now, then = (
        [*csv.reader(text.splitlines())]
        for text in (download(page, label)[1].decode(), as_released)
    )
    assert [row[: len(then[0])] for row in now] == then


def test_a_table_of_the_released_pocket_edition_plays_on_with_its_tab(phone):
    then = json.loads((RELEASED / "format_2/pocket.json").read_text())
    page = open_stored(phone, then["head"], RELEASED / "format_2/pocket.sqlite3")
    for label, text in then["files"].items():
        check_download(page, label, text)
    tap_in(page, "Mia:CCC")
    expect(page.locator("#keypad legend")).to_contain_text("Ana's")
    page.reload()  # the upgraded file was stored with that roll
    tap_in(entered(page), "Ana:CCC")
    press(page, "Menu", "End the evening and settle up", "End it")
    expect(page.locator("#payments li")).to_have_text(
        ["Ana pays Mia $1.50.", "Ben pays Mia $1.50."]
    )


@pytest.mark.parametrize("format", ["format_1", "format_2"])
def test_a_file_that_a_released_server_wrote_gives_the_same_ledger(phone, format):
    told = json.loads((RELEASED / "format_2/party.json").read_text())
    code = list(told)[0 if format == "format_1" else -1]
    head = {"code": int(code), "saves": 1, "at": 1, "expires": None, "name": "Party", "players": []}
    page = open_stored(phone, head, RELEASED / format / "party.sqlite3")
    for label, file in ("Ledger CSV", "ledger.csv"), ("Rolls CSV", "rolls.csv"):
        text = told[code]["files"][file]
        if (format, file) == ("format_2", "ledger.csv"):  # it now has Ana's present name throughout
            text = re.sub(r"\bAna\b", "Anaïs", text)
        check_download(page, label, text)
