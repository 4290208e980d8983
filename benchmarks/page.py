"""How long the page takes to load, and to show a roll and its odds, in real Chromium.

Loading is timed on a slow line, from the start of navigation to the first animation frame in which
a player's name is visible. The line is the proxy in tests/support/lines.py, which delays every
byte, including the WebSocket's. It does not imitate DNS, TLS, packet loss or TCP's slow start. Each
figure is given with and without a round trip for each new connection's TCP handshake. The baseline
is a bare page that only opens a WebSocket and shows the answer to one message.

Rolls are timed on loopback, against a request for /healthz. Reduced motion turns off the dice's
animation, so that it is not timed.
"""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("", "tests/support")]

from aiohttp import web
from bundle import require_current_bundle
from hosting import server_process
from lines import Line
from party import PHONE, Party, chromium, press, start

RUNS = 7
SLOW_LINE = {"delay": 0.150 / 2, "bits_per_second": 1_600_000}
NAMES = ("Ana", "Ben", "Mia", "Zoe", "Raj", "Kim")
VISITS = {"first visit": "", "later visit": "", "change of language": "?language=de"}
BARE_PAGE = """<body><script>
    const socket = new WebSocket(`ws://${location.host}/socket`)
    socket.onopen = () => socket.send('hello')
    socket.onmessage = ({data}) => document.body.append(data)
</script>"""
# innerText leaves out whatever is hidden.
TIME_THE_TABLE = """requestAnimationFrame(function look() {
    if (document.body?.innerText.includes('Ana')) window.took = performance.now()
    else requestAnimationFrame(look)
})"""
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


@contextmanager
def bare_server():
    """Serve the baseline's page and WebSocket from a thread, and yield the port."""

    async def page(_):
        return web.Response(text=BARE_PAGE, content_type="text/html")

    async def socket(request):
        await (response := web.WebSocketResponse()).prepare(request)
        async for _ in response:
            await response.send_str(NAMES[0])
        return response

    app = web.Application()
    app.add_routes([web.get("/", page), web.get("/socket", socket)])
    runner, loop = web.AppRunner(app), asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def run(coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, loop).result()

    run(runner.setup())
    run(web.TCPSite(runner, "127.0.0.1", 0).start())
    yield runner.addresses[0][1]
    run(runner.cleanup())


def time_visits(browser, port, path, handshakes):
    """For each of `VISITS`, yield the seconds, requests and kilobytes until the table shows."""
    with (
        Line(port, **SLOW_LINE, handshakes=handshakes) as line,
        browser.new_context(viewport=PHONE, locale="en-US") as context,
    ):
        context.add_init_script(TIME_THE_TABLE)
        page = context.new_page()
        for query in VISITS.values():
            # The server closes idle connections after ten seconds, so a real visit starts without
            # any. Here the line closes them. The tab leaves the table first, so that the old page
            # does not try to reconnect.
            page.goto("about:blank")
            line.cut()
            page.wait_for_timeout(50)
            line.mend()
            line.requests.clear()
            line.received = 0
            page.goto(f"{line.url.with_host('127.0.0.1')}/{path}{query}", wait_until="commit")
            took = page.wait_for_function("() => window.took", polling=100).json_value()
            yield took / 1000, len(line.requests), line.received / 1000


def measure_loading(browser, title, port, path):
    print(title)
    medians = {}
    for handshakes in (False, True):
        runs = [list(time_visits(browser, port, path, handshakes)) for _ in range(RUNS)]
        for visit, results in zip(VISITS, zip(*runs, strict=True), strict=True):
            medians[visit, handshakes] = map(statistics.median, zip(*results, strict=True))
    for visit in VISITS:
        (took, requests, size), (with_handshakes, *_) = medians[visit, False], medians[visit, True]
        print(
            f"  {visit:18} {took:.2f} s, or {with_handshakes:.2f} s with TCP handshakes; "
            f"{requests} requests, {size:.0f} KB"
        )


def measure_loading_a_table(browser, title):
    """Time a guest's visits to a lobby with six players."""
    with tempfile.TemporaryDirectory() as folder, server_process(Path(folder)) as (_, url):
        party = Party(browser, url)
        party.host(*NAMES).get_by_text("A round takes").wait_for(timeout=120_000)
        party.close()
        measure_loading(browser, title, url.port, party.code)


def milliseconds(work):
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def measure_playing(party, players):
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
        host.wait_for_timeout(1000)  # The double-tap guard briefly disables Roll.
        if host.locator("#hangs").is_visible():
            break  # A roll that could end the round is shown slowly on purpose.
        times.append(host.evaluate(TIME_A_ROLL))
    press(host, "Menu", "End the evening and settle up", "End it")
    odds = party.device("odds")
    odds.locator(".bars li").first.wait_for()
    field = odds.get_by_label("Players")
    answered = f"() => document.querySelector('.bars').children.length == {players}"
    answer = milliseconds(lambda: (field.fill(str(players)), odds.wait_for_function(answered)))
    roll, chances = zip(*times, strict=True)
    print(
        f"{players:3} players: open {opening:.0f} ms, roll {statistics.median(roll):.0f} ms, "
        f"chances {statistics.median(chances):.0f} ms (worst {max(chances):.0f}), "
        f"odds page {answer:.0f} ms; baseline {health:.1f} ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="another checkout whose loading to time too")
    other = parser.parse_args().against
    require_current_bundle()
    with chromium() as browser:
        with bare_server() as port:
            measure_loading(browser, "Baseline: a bare page with a WebSocket", port, "")
        measure_loading_a_table(browser, "The table's page")
        with tempfile.TemporaryDirectory() as folder, server_process(Path(folder)) as (_, url):
            for players in (10, 100):
                measure_playing(party := Party(browser, url), players)
                party.close()
        if other:
            os.environ["PYTHONPATH"] = str(other.resolve() / "src")
            measure_loading_a_table(browser, f"The table's page in {other}")


if __name__ == "__main__":
    main()
