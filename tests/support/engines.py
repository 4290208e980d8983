"""A minimal WebDriver client, with just enough commands to play a round in Firefox and WebKit."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from machine import eventually, free_port, need, running

# Firefox may reach only lan.test. All its other traffic goes to a proxy on a closed loopback port.
FIREFOX = {
    "network.dns.localDomains": "lan.test",
    "network.proxy.type": 1,
    **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
    **{f"network.proxy.{scheme}_port": 9 for scheme in ("http", "ssl")},
    "network.proxy.no_proxies_on": "lan.test",
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
}


class Engine:
    def __init__(self, command):
        self._command = command

    def goto(self, url):
        self._command("url", url=str(url))

    def run(self, script):
        return self._command("execute", script=script, args=[])

    def text(self, selector):
        return self.run(f"return document.querySelector({selector!r})?.textContent ?? ''")

    def wait_for(self, selector, words, seconds=30):
        eventually(lambda: words in self.text(selector), seconds)

    def click(self, selector):
        self._command("click", id=self._usable(selector))

    def type(self, selector, text):
        self._command("value", id=self._usable(selector), text=text)

    def _usable(self, selector):
        script = f"""const found = document.querySelector({selector!r})
            const cover = document.querySelector('dialog[open], #show:not([hidden])')
            const covered = cover && !found?.closest('dialog')
            const held = found?.closest('[data-held]')
            return found?.offsetParent && !covered && !held ? found : null"""
        (reference,) = eventually(lambda: self.run(script)).values()
        return reference


@contextmanager
def screen():
    need("Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        yield f":{process.stdout.readline().strip()}"


@contextmanager
def _started(command, port, env):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | env, process_group=0, **quiet) as process:
        try:
            with eventually(lambda: _connect(port), 60) as line:
                yield line
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def _connect(port):
    with suppress(ConnectionError):
        return socket.create_connection(("127.0.0.1", port), timeout=60)


@contextmanager
def firefox(folder, env):
    """Drive Firefox by Marionette, which sends each WebDriver command as length-prefixed JSON."""
    need("firefox-esr")
    port, numbers = free_port(), count(1)
    settings = {**FIREFOX, "marionette.port": port}.items()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings)
    (folder / "user.js").write_text("\n".join(lines))
    names = {"url": "Navigate", "execute": "ExecuteScript", "click": "ElementClick"}
    names |= {"value": "ElementSendKeys", "session": "NewSession"}

    with _started(["firefox-esr", "--marionette", "--profile", folder], port, env) as line:
        answers = line.makefile("rb")

        def receive():
            return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1), b":")))))

        def command(name, **parameters):
            message = json.dumps([0, next(numbers), f"WebDriver:{names[name]}", parameters])
            line.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        command("session")
        yield Engine(command)


@contextmanager
def webkit(folder, env):
    need("WebKitWebDriver")
    port, session = free_port(), ""
    (browser, *_) = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")

    def command(name, id=None, **parameters):
        path = f"element/{id}/{name}" if id else {"execute": "execute/sync"}.get(name, name)
        request = Request(
            f"http://127.0.0.1:{port}/{session}{path}", json.dumps(parameters).encode()
        )
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return json.load(response)["value"]

    env = {**env, "WEBKIT_DISABLE_DMABUF_RENDERER": "1", "XDG_CACHE_HOME": str(folder)}
    with _started(["WebKitWebDriver", f"--port={port}"], port, env):
        wanted = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
        opened = command("session", capabilities={"alwaysMatch": wanted})
        session = f"session/{opened['sessionId']}/"
        yield Engine(command)
