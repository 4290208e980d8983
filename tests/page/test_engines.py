"""A round with a reconnect in real Firefox and WebKit, whose host plays in Chromium."""

import os
import time

import pytest
from engines import firefox, screen, webkit
from lines import Line
from machine import desktop, eventually
from party import roll, set_up, start
from playwright.sync_api import expect

# Firefox waits longer to open a socket after each failure, so a long outage is the hard case.
OUTAGE_SECONDS = float(os.environ.get("LCR_OUTAGE", "20"))


@pytest.mark.slow
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_round_with_an_outage(party, engine, tmp_path_factory):
    host, folder = party.host("Ana", "Mia"), tmp_path_factory.mktemp("browser")
    set_up(host, chips="1", wild=True, stake="$1", odds=False)
    with (
        screen() as display,
        desktop() as (bus, awake),
        Line(party.server.port) as line,
        engine(
            folder, {"DISPLAY": display, "DBUS_SESSION_BUS_ADDRESS": bus, "HOME": str(folder)}
        ) as ben,
    ):
        # WebKit cannot map lan.test to loopback, so it uses 127.0.0.1, which is a secure context.
        # WebKit therefore tests the wake lock, and Firefox tests the video that replaces it.
        ben.goto((line.url if engine is firefox else line.url.with_host("127.0.0.1")) / party.code)
        ben.type("#name", "Ben")
        ben.click("#sit button")
        start(host, "Ben")
        eventually(lambda: awake)

        line.cut()
        ben.wait_for("#offline", "Reconnecting")
        time.sleep(OUTAGE_SECONDS)
        line.mend()
        mended = time.monotonic()
        eventually(lambda: not ben.text("#offline"), 8)
        print(f"{engine.__name__} came back in {time.monotonic() - mended:.1f} s")

        party.server.dice.load("W C")
        ben.click("#roll")
        ben.click(".targets button")
        roll(host, "Mia")
        ben.wait_for("#result h2", "Ben wins the round")
        ben.click("#open-menu")
        ben.click("#open-books")
        ben.wait_for("#owed", "Ana pays Ben $1.00.")
        expect(host.locator("#result h2")).to_contain_text("Ben wins")
