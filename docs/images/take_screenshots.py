"""Play a round in Chromium, and save the pictures that the README and the docs show."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
sys.path += [str(HERE.parents[1] / folder) for folder in ("", "tests/support")]

from hosting import ThreadedServer  # noqa: E402
from party import Party, chromium, press, roll, set_up, start  # noqa: E402
from pockets import FileHost, Phone, ready  # noqa: E402

from lcr.pocket.build import build  # noqa: E402

HEIGHT, GAP = 640, 16


def shoot(page):
    page.evaluate("scrollTo(0, 0)")  # Playwright may have scrolled while it waited to press.
    page.wait_for_timeout(1800)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return picture.resize((picture.width * HEIGHT // picture.height, HEIGHT), Image.LANCZOS)


def save(name, *pictures):
    sheet, left = Image.new("RGB", (sum(p.width + GAP for p in pictures) - GAP, HEIGHT), "white"), 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + GAP
    sheet.save(HERE / name, quality=88)


def shoot_the_pocket_edition(browser, folder):
    build(folder / "site")
    with FileHost(folder / "site") as site:
        phone = Phone(browser, site, folder / "profile")
        front = shoot(page := ready(phone.open()))
        page.get_by_label("Who is playing?").fill("Ana, Leo, Grandma, Raj and Mia")
        press(page, "$0.25", "Open a table")
        start(page, "Grandma")
        roll(page, "Grandma")
        playing = shoot(page)
        set_up(page, pace="automatic")
        page.locator("#result").wait_for()
        press(page, "Menu", "End the evening and settle up", "End it")
        save("pocket.jpg", front, playing, shoot(page))
        phone.close()


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        server = ThreadedServer(Path(folder))
        server.start()
        party = Party(browser, server.url)
        host = party.host("Ana", "Leo", "Zoe", "Raj", "Ben", "Mia")
        phone, tv = party.guest("Grandma"), party.tv()
        set_up(host, stake="$1", until="rounds")
        host.get_by_text("The evening takes").wait_for(timeout=60_000)
        tv.keyboard.press("Enter")  # This dismisses the notice that asks for a press, for sound.
        lobby = shoot(host)
        server.dice.load("CC. CCC CCC CC. CCC CCC CCC . .")
        start(host, "Grandma")
        roll(phone, "Grandma")
        for name in ("Ana", "Leo", "Zoe", "Raj", "Ben", "Mia"):
            roll(host, name)
        roll(phone, "Grandma")
        roll(host, "Zoe")
        phone.locator("#roll[aria-disabled=false]").wait_for()
        save("party.jpg", shoot(tv), shoot(phone))
        set_up(host, pace="automatic")
        tv.locator(".story:visible").wait_for(timeout=60_000)
        story = shoot(tv)
        watcher = party.guest(show=True, locale="es")
        watcher.locator("#result").wait_for()
        press(host, "Menu", "End the evening and settle up", "End it")
        save("evening.jpg", lobby, story, shoot(watcher))
        party.close()
        server.stop()
        shoot_the_pocket_edition(browser, Path(folder))


if __name__ == "__main__":
    main()
