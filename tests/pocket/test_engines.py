"""A round in real Firefox and WebKit. Midway, the file host stops and the page is reloaded."""

import pytest
from engines import firefox, screen, webkit
from machine import desktop, eventually


@pytest.mark.slow
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_round(site, engine, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    with (
        screen() as display,
        desktop() as (bus, awake),
        engine(
            folder, {"DISPLAY": display, "DBUS_SESSION_BUS_ADDRESS": bus, "HOME": str(folder)}
        ) as phone,
    ):
        phone.goto(site.url)
        phone.wait_for("#starting", "without a network", 120)
        phone.click("#open")
        phone.type("#name", "Ana, Ben, Mia")
        phone.click("#sit button")
        # WebDriver can click where a control used to be, so the test waits for each redraw.
        phone.wait_for("#players h2", "3 players")
        phone.click("#change-rules")
        phone.type("[name=stake]", "$0.25")  # the stakes to tap depend on the computer's region
        phone.wait_for("#reading", "$0.75")
        phone.click("#done")
        phone.wait_for("#summary", "$0.25")
        phone.click("#deal")
        phone.wait_for("#title", "Round 1")
        phone.click("#roll")
        phone.wait_for("#said", "rolls")
        eventually(lambda: awake)

        site.stop()
        phone.goto(f"{site.url}index.html?table=1")
        phone.wait_for("#title", "Round 1", 120)
        phone.click("#open-menu")
        phone.click("#open-settings")
        phone.run("""const pace = document.querySelector('[name=pace]')
            pace.value = 'automatic'
            pace.dispatchEvent(new Event('change', {bubbles: true}))""")
        phone.click("#done")
        phone.wait_for("#result h2", "wins the round", 120)
        phone.click("#open-menu")
        phone.click("#open-books")
        phone.wait_for("#owed", " pays ")
