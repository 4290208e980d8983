"""The real command on a laptop that changes network, with a guest's phone on the far end."""

import os
import shlex
import shutil
import subprocess
import sys
import time

import pytest
from machine import NAMESPACES, Computer, eventually, need, running
from party import Party, claim, press, read_qr, roll, sit, start
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SQUATTER = (
    "import socket, time; held = socket.create_server(('192.168.9.9', 5270)); print(flush=True);"
    "time.sleep(120)"
)


@pytest.fixture(scope="module", autouse=True)
def a_machine_that_can():
    need("ip", "chromium", NAMESPACES)


def browser_on(computer, browser, folder):
    (script := folder / computer.name).write_text(
        f'#!/bin/sh\nexec {shlex.join([*computer.prefix, shutil.which("chromium")])} "$@"\n'
    )
    script.chmod(0o700)
    ours = "".join(f", EXCLUDE {each}" for each in ("127.0.0.1", "172.20.10.2", "192.168.2.20"))
    flags = [f"--host-resolver-rules=MAP * ~NOTFOUND{ours}", "--no-proxy-server"]
    return browser.browser_type.launch(executable_path=script, args=flags)


def test_the_invite_follows_the_laptop(browser, tmp_path):
    serve = [sys.executable, "-m", "lcr", "serve", "--no-browser", "--data", tmp_path]
    with Computer("laptop") as laptop, Computer("phone") as phone, Computer("office") as office:
        laptop.wire("eth0", "172.20.10.2", phone, "172.20.10.3")
        laptop.wire("wg0", "10.6.0.2", office, "10.6.0.3")
        laptop.wire("wlan1", "192.168.9.9", office, "192.168.9.3")
        laptop.ip("route add default via 10.6.0.3")
        with (
            running(
                [*laptop.prefix, sys.executable, "-c", SQUATTER], stdout=subprocess.PIPE
            ) as other,
            other.stdout.readline()
            and running([*laptop.prefix, *serve], stdout=subprocess.PIPE) as server,
            browser_on(laptop, browser, tmp_path) as at_home,
            browser_on(phone, browser, tmp_path) as in_hand,
        ):
            assert "http://127.0.0.1:5270" in server.stdout.readline()
            assert "http://172.20.10.2:5270" in server.stdout.readline()
            host = Party(at_home, "http://127.0.0.1:5270").host("Ana", "Mia")
            ben = in_hand.new_page(reduced_motion="reduce")
            ben.goto(read_qr(host))
            sit(ben, "Ben")
            start(host, "Ben")

            laptop.ip("link delete eth0")
            laptop.wire("eth1", "192.168.2.20", phone, "192.168.2.21")
            moved = time.monotonic()
            expect(host.locator("#invite")).to_contain_text("192.168.2.20:5270", timeout=10_000)
            print(f"invited anew in {time.monotonic() - moved:.1f} s")
            assert any("http://192.168.2.20:5270" in line for line in server.stdout)
            ben.goto(read_qr(host))
            claim(ben, "Ben")
            press(host, "Let Ben in")
            roll(ben, "Ben")
            expect(host.locator("#said")).to_contain_text("Ben rolls")


def test_the_owner_makes_a_phone_the_host_and_nobody_else_gets_the_list(browser, tmp_path):
    (opened := tmp_path / "opened").touch()
    browser_command = shlex.join(["sh", "-c", f'echo "$0" >{shlex.quote(str(opened))}', "%s"])
    serve = [sys.executable, "-m", "lcr", "serve", "--data", tmp_path / "data"]
    with Computer("laptop") as laptop, Computer("phone") as phone:
        laptop.wire("eth0", "172.20.10.2", phone, "172.20.10.3")
        with (
            running([*laptop.prefix, *serve], env=os.environ | {"BROWSER": browser_command}),
            browser_on(laptop, browser, tmp_path) as at_home,
            browser_on(phone, browser, tmp_path) as in_hand,
        ):
            link = eventually(opened.read_text).strip()
            Party(in_hand, "http://172.20.10.2:5270").host("Ana", "Ben").context.close()
            owner = at_home.new_page()
            owner.goto(link)
            expect(owner.locator("#recent")).to_contain_text("Ana, Ben")
            assert owner.url == "http://127.0.0.1:5270/"
            owner.locator("#recent button").click()
            new_phone = in_hand.new_page()
            new_phone.goto(read_qr(owner, "#host-link canvas"))
            expect(new_phone.locator("#deal")).to_be_visible()
            expect(new_phone.get_by_role("button", name="Options for Ana")).to_be_visible()

            for device, address in (at_home, "127.0.0.1"), (in_hand, "172.20.10.2"):
                (other := device.new_page()).goto(link.replace("127.0.0.1", address))
                expect(other.locator("#recent")).to_contain_text("start the game there again")
                expect(other.locator("#recent li")).to_have_count(0)
