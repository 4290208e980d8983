"""How long the pocket edition takes to start, and to show a roll, in real Chromium.

The baseline is starting the same Pyodide with nothing else, from the same file server. Each first
visit has a new browser profile. "Open a table" is pressed as soon as the page loads, and the game
counts as ready when the field for a player's name shows. Reduced motion turns off the dice's
animation, so that it is not timed.
"""

import gzip
import statistics
import sys
import tarfile
import tempfile
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("", "tests/support")]

from party import chromium, press, set_up, start
from pockets import FileHost, Phone

from lcr.pocket import parts
from lcr.pocket.build import build

RUNS = 7
BARE = {
    "index.html": """<script>
        new Worker('start.js', {type: 'module'}).onmessage = () => window.took = performance.now()
    </script>""",
    "start.js": """import {loadPyodide} from './pyodide.mjs'
        postMessage((await loadPyodide()).runPython('1'))""",
}
TIME_THE_START = """
    const look = setInterval(() => {
        const form = document.querySelector('#new-table')
        if (form?.onsubmit) form.requestSubmit()
        if (!document.querySelector('#name')?.offsetParent) return
        window.took = performance.now()
        clearInterval(look)
    }, 10)"""
TIME_A_ROLL = """() => new Promise((done) => {
    const before = document.querySelector('#announcer span'), pressed = performance.now()
    const shown = () => document.querySelector('#announcer span') != before
    const look = () => shown() ? done(performance.now() - pressed) : requestAnimationFrame(look)
    document.querySelector('#roll').click()
    requestAnimationFrame(look)
})"""


def time_a_start(phone, address):
    page = phone.open(address)
    page.wait_for_function("() => window.took", polling=200)
    return page, page.evaluate("took") / 1000


def starts(browser, site):
    """For each run, yield the seconds for bare Pyodide, a first visit and a later visit.

    The three are interleaved so that changes in the machine's load affect them equally.
    """
    for _ in range(RUNS):
        times = []
        for address in ("bare/", ""):
            with tempfile.TemporaryDirectory() as profile:
                phone = Phone(browser, site, profile)
                phone.context.add_init_script(TIME_THE_START)
                page, took = time_a_start(phone, address)
                times.append(took)
                if not address:
                    page.wait_for_function("() => navigator.serviceWorker.controller")
                    phone.close()
                    phone.context.add_init_script(TIME_THE_START)
                    times.append(time_a_start(phone, address)[1])
                phone.close()
        yield times


def rolls(phone, players):
    page = phone.host()
    page.locator("#name").fill(", ".join(f"Player {n}" for n in range(players)))
    press(page, "Sit down")
    set_up(page, chips="10", stake="$0.25")
    start(page)
    for _ in range(30):
        page.wait_for_timeout(600)  # The double-tap guard briefly disables Roll.
        yield page.evaluate(TIME_A_ROLL)
    page.close()


def main():
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        build(folder := Path(name, "site"))
        files = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
        packed = sum(len(gzip.compress(file, 6)) for file in files)
        print(f"{sum(map(len, files)) / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")
        with tarfile.open(parts.fetch(parts.PYODIDE)) as package:
            package.extractall(name, filter="data")
        bare = Path(name, "package").rename(folder / "bare")
        for file, text in BARE.items():
            (bare / file).write_text(text)

        with FileHost(folder, knows_wasm=True) as site:
            base, first, later = map(statistics.median, zip(*starts(browser, site), strict=True))
            print(f"bare Pyodide {base:.2f} s")
            print(f"first visit {first:.2f} s ({first / base:.2f}×)")
            print(f"later visit {later:.2f} s ({later / base:.2f}×)")
            phone = Phone(browser, site, Path(name, "profile"))
            for players in (3, 10, 100):
                times = list(rolls(phone, players))
                print(
                    f"{players:3} players: a roll in {statistics.median(times):.0f} ms "
                    f"(worst {max(times):.0f})"
                )
            phone.close()


if __name__ == "__main__":
    main()
