"""The page in real Chromium: opening it, and how soon a roll and its odds are on screen.

Motion is reduced, so no time goes on tumbling dice. The baseline is a request for /healthz.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("", "tests/support")]

from hosting import server_process
from party import Party, chromium, press, start

TIME_A_ROLL = """async () => {
    const shown = (test) => new Promise((done) => {
        const look = () => test() ? done(performance.now() - pressed) : requestAnimationFrame(look)
        requestAnimationFrame(look)
    })
    const text = (selector) => document.querySelector(selector).textContent
    const before = text('#said'), pressed = performance.now()
    document.querySelector('#roll').click()
    return [await shown(() => text('#said') != before), await shown(() => text('.seats .chance'))]
}"""
TIME_HEALTH = """async () => {
    const asked = performance.now()
    await fetch('/healthz')
    return performance.now() - asked
}"""


def milliseconds(work):
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def measure(party, players):
    host = party.host()
    host.evaluate(
        """async (players) => {
            while (!document.body.classList.contains('host')) await new Promise(setTimeout)
            const names = Array.from({length: players}, (_, n) => `Player ${n}`)
            document.querySelector('#name').value = names.join()
            document.querySelector('#sit').requestSubmit()
        }""",
        players,
    )
    host.get_by_text(f"{players} players, clockwise").wait_for()
    host.get_by_text("A round takes").wait_for()
    opening = milliseconds(lambda: (host.reload(), host.get_by_text("A round takes").wait_for()))
    health = statistics.median(host.evaluate(TIME_HEALTH) for _ in range(9))
    start(host)
    times = []
    while len(times) < 20 and host.locator("#roll").is_visible():
        host.wait_for_timeout(1000)  # until Roll is no longer held off, and has been redrawn
        if host.locator("#hangs").is_visible():
            break  # those dice are slow on purpose
        times.append(host.evaluate(TIME_A_ROLL))
    press(host, "Menu", "End the evening and settle up", "End it")
    odds = party.device("odds")
    odds.locator("#bars li").first.wait_for()
    field, answered = odds.get_by_label("Players"), f"() => bars.children.length == {players}"
    answer = milliseconds(lambda: (field.fill(str(players)), odds.wait_for_function(answered)))
    roll, chances = zip(*times, strict=True)
    print(
        f"{players:3} players: open {opening:.0f} ms, roll {statistics.median(roll):.0f} ms, "
        f"chances {statistics.median(chances):.0f} ms (worst {max(chances):.0f}), "
        f"odds page {answer:.0f} ms; baseline {health:.1f} ms"
    )


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        server_process(Path(folder)) as (_, url),
        chromium() as browser,
    ):
        for players in (10, 100):
            measure(Party(browser, url), players)


if __name__ == "__main__":
    main()
