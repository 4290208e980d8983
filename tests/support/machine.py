"""What some tests need of the machine: programs, network namespaces and a desktop."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from bootstrap.programs import find

BUS = Path(__file__).with_name("bus.conf")
NAMESPACES = "network namespaces"
POCKET_PARTS = "Pyodide"
NEEDS = "needs "
PORTABLE = {"chromium", "git", "node", "npm"}

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows has no signals, pseudo-terminals or sh"
)


def need(*wanted):
    """Skip the test unless the machine has these programs, or `NAMESPACES`."""
    if sys.platform != "linux" and not PORTABLE.issuperset(wanted):
        pytest.skip(f"only on Linux, with {', '.join(wanted)}")
    if missing := [each for each in wanted if not _has(each)]:
        do_without(*missing)


def do_without(*missing):
    """Skip the test for lack of these programs. In CI, which installs them all, fail it instead."""
    (pytest.fail if in_ci() else pytest.skip)(NEEDS + ", ".join(missing))


def in_ci():
    return os.getenv("CI", "").lower() not in ("", "0", "false")


def _has(wanted):
    if wanted != NAMESPACES:
        return find(wanted)
    # Root in a container may still be refused.
    trial = ["unshare", "--net", "--mount", "true"]
    return find("unshare") and subprocess.run(trial, capture_output=True).returncode == 0


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Computer:
    """A network namespace, which reaches nothing but what it is wired to."""

    def __init__(self, name):
        self.name = f"lcr-{name}-{os.getpid()}"
        self.prefix = ["ip", "netns", "exec", self.name]

    def __enter__(self):
        subprocess.run(["ip", "netns", "add", self.name], check=True)
        self.ip("link set lo up")
        return self

    def __exit__(self, *_):
        subprocess.run(["ip", "netns", "delete", self.name], check=True)

    def ip(self, *commands):
        for command in commands:
            subprocess.run(["ip", "-n", self.name, *command.split()], check=True)

    def wire(self, adapter, address, other, its_address):
        self.ip(f"link add {adapter} type veth peer name {adapter} netns {other.name}")
        for computer, own in (self, address), (other, its_address):
            # Turn off automatic IPv6 addresses. They appear after a delay, and Chromium aborts its
            # requests whenever the computer's addresses change.
            computer.ip(f"link set {adapter} addrgenmode none")
            computer.ip(f"address add {own}/24 dev {adapter}", f"link set {adapter} up")


@contextmanager
def desktop():
    """Run a private D-Bus session that imitates the desktop's services for preventing sleep.

    Yields the bus's address, and the set of requests to stay awake that are currently active.
    """
    need("dbus-daemon")
    from jeepney import HeaderFields, MessageType, new_method_return
    from jeepney.bus_messages import message_bus
    from jeepney.io.blocking import open_dbus_connection

    def serve(bus):
        for number in range(1, 10_000):
            try:
                call = bus.receive()
            except OSError:
                return
            if call.header.message_type == MessageType.method_call:
                method = call.header.fields[HeaderFields.member].lower()
                if method == "inhibit":
                    awake.add(number)
                elif method == "uninhibit":
                    awake.discard(call.body[0])
                bus.send(
                    new_method_return(call, *(("u", (number,)) if method == "inhibit" else ()))
                )

    awake, daemon = set(), ["dbus-daemon", f"--config-file={BUS}", "--print-address"]
    with running(daemon, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        bus = open_dbus_connection(address := process.stdout.readline().strip())
        for service in ("org.gnome.SessionManager", "org.freedesktop.ScreenSaver"):
            bus.send_and_get_reply(message_bus.RequestName(service))
        threading.Thread(target=serve, args=[bus], daemon=True).start()
        yield address, awake
