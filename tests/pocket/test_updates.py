"""Updating the pocket edition on a phone that has an older build and stored tables."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from machine import eventually
from party import press, set_up, start
from playwright.sync_api import expect
from pockets import START_MS, entered, ready, tap_in
from scripts import THREE

import lcr

pytestmark = pytest.mark.slow

A_NEW_FORMAT = """
MIGRATIONS.append(lambda db: db.execute("CREATE TABLE novelty AS SELECT zeroblob(50000)"))
"""
THEIRS = "pyodide-0.26.4"
STATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration()
    return [registration.installing, registration.waiting].map(Boolean)
}"""


@pytest.fixture(scope="module")
def newer(built, tmp_path_factory):
    """Build a version with different wording and a new stored format, over a copy of the old build.

    The folder also contains `THEIRS`, which no build wrote and which must therefore survive.
    """
    folder = tmp_path_factory.mktemp("newer")
    source = shutil.copytree(Path(lcr.__file__).parent, folder / "lcr")
    with (source / "journal/migrations.py").open("a") as migrations:
        migrations.write(A_NEW_FORMAT)
    words = source / "catalogue/en.po"
    text = words.read_text("utf-8").replace('"Menu"', '"New menu"').replace(" rolls.", " throws.")
    words.write_text(text, "utf-8")
    (shutil.copytree(built, folder / "site") / THEIRS).mkdir()
    command = [sys.executable, "-m", "lcr", "pocket", "site"]
    subprocess.run(command, cwd=folder, env={**os.environ, "PYTHONPATH": str(folder)}, check=True)
    return folder / "site"


def look_for_an_update(page):
    """Have the browser check for a new build, and return whether one is waiting to take over."""
    page.evaluate(
        "navigator.serviceWorker.getRegistration().then((it) => it.update()).then(() => {})"
    )
    eventually(lambda: not page.evaluate(STATE)[0], START_MS / 1000)
    return page.evaluate(STATE)[1]


def test_a_new_build_waits_for_the_round_and_keeps_the_tables(phone, site, built, newer):
    (old,), (new,) = built.glob("game-*"), newer.glob("game-*")
    assert old.name != new.name
    assert (newer / THEIRS).exists()
    page = phone.host(*THREE)
    set_up(page, stake="$0.25", real_dice=True)
    start(page, "Ana")
    tap_in(page, "Ana:CCC")

    site.folder = newer
    site.missing.append("game.zip")  # This imitates a half-finished upload.
    assert not look_for_an_update(page)
    site.missing.clear()
    assert look_for_an_update(page)
    # Neither opening the front page in another tab nor reloading the table may start the update.
    ready(phone.open()).close()
    page.reload()
    tap_in(entered(page), "Ben:CC.")
    expect(page.locator("#said")).to_contain_text("Ben rolls.")

    site.stop()
    press(page, "Menu")
    page.get_by_role("link", name="Front page").click()
    page.locator(f"script[src^='{new.name}']").first.wait_for(state="attached")
    page.get_by_role("link", name="Table 1").click()
    tap_in(entered(page), "Mia:CCC")
    expect(page.locator("#last-roll")).to_contain_text("Mia throws.")
    assert page.evaluate("caches.keys()") == [f"{site.url} {new.name}"]
    page.reload()
    press(entered(page), "New menu", "End the evening and settle up", "End it")
    owed = ["Ana pays Ben $0.75.", "Mia pays Ben $0.75."]
    expect(page.locator("#payments li")).to_have_text(owed)


def test_a_table_that_is_tapped_as_the_version_changes_opens_in_the_new(phone, site, newer):
    page = phone.host(*THREE)
    site.folder = newer
    assert look_for_an_update(page)
    page.add_init_script("""navigator.serviceWorker.addEventListener('controllerchange', () =>
        history.pushState(null, '', '?table=1'))""")
    page.goto(site.url, wait_until="commit")
    expect(page.get_by_role("button", name="New menu")).to_be_visible(timeout=START_MS)
    entered(page)


def test_files_that_have_gone_from_the_cache_are_fetched_again_or_missed(phone, site):
    page = ready(phone.open())
    for missing, words in ([], "without a network"), (["icon.png"], "will need the network"):
        page.evaluate("async () => caches.delete((await caches.keys())[0])")
        phone.context.new_cdp_session(page).send("Network.clearBrowserCache")
        site.missing[:] = missing
        page.reload()
        expect(page.locator("#starting")).to_contain_text(words, timeout=START_MS)
    site.missing.clear()
    page.reload()
    ready(page)
    site.stop()
    page.reload()
    ready(page)
