"""The guards and limits, tried on a server of our own."""

import asyncio
import json
import socket
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from ipaddress import ip_network
from random import Random
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request
from guests import Guest
from hosting import server_process
from scripts import THREE

from lcr.server import limits, registry
from lcr.server.addresses import Addresses
from lcr.table import live, permissions, requests


@pytest.mark.parametrize("path", ["", "odds", "healthz", "123456789", "123456789/tv", "missing"])
async def test_every_response_is_locked_down(host, path):
    async with host.http.get(host.url / path) as response:
        assert response.status == (404 if path == "missing" else 200)
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert response.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://foreign.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "foreign.example"},
        {"Host": "foreign.example", "Origin": "http://foreign.example"},
        {"Host": "[bad"},
    ],
)
async def test_foreign_origins_and_hosts_are_refused(host, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError, match=r"40[03]"):
        await host.another(headers=headers)
    body = {"token": host.token}
    async with host.http.post(host.url / "tables", json=body, headers=headers) as response:
        assert response.status in (400, 403)


@pytest.mark.parametrize(
    ("peer", "forwarded", "caller"),
    [
        ("192.0.2.9", "198.51.100.1", "192.0.2.9"),
        ("127.0.0.1", "198.51.100.1, 198.51.100.2", "198.51.100.2"),
        ("127.0.0.1", "2001:db8::1:2", "2001:db8::/64"),
        ("127.0.0.1", "", "127.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_is_believed(peer, forwarded, caller):
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": forwarded}).clone(remote=peer)
    assert Addresses(trusted_proxies=(ip_network("127.0.0.1"),)).caller(request) == caller


async def test_a_hundred_guests_with_typos_get_in_but_a_guesser_does_not(host):
    await host.seat()
    guests = []
    for number in range(100):
        await Guest(host.http, host.url).connect(host.code ^ 1)
        await host.get("qr.svg")
        guests.append(await host.another(f"Guest {number}"))
    assert len(guests[-1].table["seats"]) == 100
    assert "at most 100" in await host.ask("sit", name="One more")

    for guess in range(110):
        wrong = await Guest(host.http, host.url).connect(100_000_000 + guess)
    right = await host.another()
    assert right.heard == wrong.heard
    assert "Too many wrong codes" in right.latest["goodbye"]["message"]
    assert (await guests[0].connect(host.code)).you["seats"] == ["Guest 0"]


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (limits, "MAX_SOCKETS_AN_ADDRESS", "from this address"),
        (limits, "MAX_SOCKETS", "as many screens"),
        (live, "MAX_SCREENS", "screens already"),
    ],
)
async def test_socket_limits(host, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 2)
    ben = await host.another("Ben")
    assert cause in (await host.another()).latest["goodbye"]["message"]
    await ben.do("sit", name="Mia")


@pytest.fixture
def time_stands_still(monkeypatch):
    """Freeze the rate limits' clock, so that they never refill during the test."""
    now = time.monotonic()
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now))


@pytest.mark.parametrize(
    ("path", "granted", "reason"),
    [
        # Opening the table and its socket has already used two requests.
        ("healthz", 5000 - 2, "server.too_many_requests"),
        ("{code}/qr.svg", 200, "server.too_much_asking"),
        ("{code}/ledger.csv", 200, "server.too_much_asking"),
    ],
)
async def test_so_many_requests_at_once(time_stands_still, host, path, granted, reason):
    statuses = Counter()
    for _ in range(granted + 5):
        async with host.http.get(f"{host.url}/{path.format(code=host.code)}") as response:
            statuses[response.status] += 1
            last = await response.read()
    assert statuses == {200: granted, 429: 5}
    assert json.loads(last)["reason"] == reason


@pytest.fixture
async def browser_at(host):
    """Yield a function that connects a guest with their own cookies, from the same IP address."""
    async with AsyncExitStack() as sessions:

        async def seat(*names, token=None):
            session = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
            guest = Guest(await sessions.enter_async_context(session), host.url, token)
            await guest.connect(host.code)
            for name in names:
                await guest.do("sit", name=name)
            return guest

        yield seat


async def use_up(guest, path, most):
    for _ in range(most + 1):
        async with guest.http.get(f"{guest.url}/{path}") as response:
            if response.status == 429:
                return
    pytest.fail(f"{path} was never refused")


async def test_hints_and_the_odds_page_share_the_limit_on_downloads(
    time_stands_still, host, browser_at
):
    ana = await browser_at(token=host.token)
    await (await ana.seat(*THREE, odds=True)).do("setterms", rules={"wild": True}, real_dice=True)
    for _ in range(115):
        assert "needs a wild" in await ana.ask("hint")  # a refused hint uses none of the limit
    for _ in range(200):
        await ana.get("qr.svg")
    await ana.do("deal")
    await ana.do("roll", faces="W..")
    assert "a lot of asking" in await ana.ask("hint")
    async with ana.http.get(host.url / "odds.json", params={"players": 3}) as response:
        assert response.status == 429


@pytest.mark.parametrize("seated", [True, False], ids=["a guest", "a stranger"])
@pytest.mark.parametrize(
    ("path", "most"), [("healthz", 5000), ("{code}/ledger.csv", 200), ("100000000/history", 200)]
)
async def test_one_guest_cannot_use_up_anothers_limits(
    time_stands_still, host, browser_at, seated, path, most
):
    ana = await browser_at("Ana", token=host.token)
    await use_up(await browser_at("Ben") if seated else host, path.format(code=host.code), most)
    for wanted in ("ledger.csv", "history", "record", "qr.svg", "tv"):
        await ana.get(wanted)
    assert (await ana.connect(host.code)).you["seats"] == ["Ana"]


async def test_nobody_who_is_connected_makes_room_for_new_cookies(host, browser_at, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SOCKETS_AN_ADDRESS", 4)
    ana = await browser_at("Ana")
    for _ in range(10):
        await (await host.another()).socket.close()
    await use_up(host, "100000000/history", 210)
    await ana.get("ledger.csv")


async def test_new_cookies_bring_only_five_guests_worth(time_stands_still, host, browser_at):
    for _ in range(5):
        await use_up(await browser_at(), f"{host.code}/ledger.csv", 200)
    await use_up(await browser_at(), f"{host.code}/ledger.csv", 0)


async def test_a_guest_comes_back_though_another_holds_every_socket(host, browser_at, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SOCKETS_AN_ADDRESS", 8)
    ana, hog = await browser_at("Ana"), await browser_at("Ben")
    await ana.socket.close()
    tabs = [await hog.another() for _ in range(9)]
    assert "from this address" in tabs[-1].latest["goodbye"]["message"]
    assert (await ana.connect(host.code)).heard[-1]["type"] == "update"


@pytest.mark.parametrize(
    "begun",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n",
        b"POST /tables HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\n{",
        b"POST /tables HTTP/1.1\r\nHost: 127.0.0.1\r\nTransfer-Encoding: chunked\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\n",
    ],
    ids=["nothing", "headers", "body", "chunks", "unread body"],
)
async def test_a_request_that_never_ends_is_hung_up_on(server, monkeypatch, begun):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.2)
    server.stop()
    server.start()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(begun)
    answer = await asyncio.wait_for(reader.read(), 5)
    assert (b"server.request_cut_off" in answer) == begun.startswith(b"POST")
    writer.close()


async def test_table_limits(host, monkeypatch):
    async def refusal():
        async with host.http.post(host.url / "tables", json={"token": host.token}) as response:
            return response.status == 429 and (await response.json())["message"]

    assert [await refusal() for _ in range(29)] == [False] * 29
    assert "Too many new tables" in await refusal()
    monkeypatch.setattr(registry, "MAX_TABLES", 30)
    assert "as many tables as it can" in await refusal()


async def test_a_full_history_can_still_be_closed(host, monkeypatch):
    monkeypatch.setattr(permissions, "MAX_CHANGES", 0)
    assert "history is full" in await host.ask("addbot")
    await host.do("end")
    await host.socket.send_json({"type": "delete"})
    assert (await host.until("goodbye", "refusal"))["reason"] == "table.deleted"


async def test_a_socket_that_never_says_hello_is_closed(host, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.1)
    silent = await host.http.ws_connect(host.url / f"{host.code}/socket")
    assert (await silent.receive_json())["type"] == "goodbye"


async def test_a_screen_that_stops_reading_slows_nobody_and_is_dropped(host, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OUTBOX", 50_000)
    monkeypatch.setattr(limits, "message_rate_limit", lambda: limits.RateLimit(1e6, 1, ""))
    await (await host.connect(host.code)).seat(*(f"Player number {n}" for n in range(100)))
    asleep = await host.another()
    asleep.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    await host.catch_up()
    # Each change sends over 10 KB. Many are needed, because the operating system's socket buffers
    # fill up before the server's own does.
    for _ in range(3000):
        await host.do("setoptions", options={"odds": False})
        if len(host.you["devices"]) == 1:
            return
    pytest.fail("the screen that stopped reading was never dropped")


def mangled(luck):
    """Return a request with random values in its fields, sometimes truncated or corrupted too."""
    values = [None, True, -1, 10**30, 0.5, "", "Eve", "\x00", "\ud800", "x" * 999, [], {}, [[]]]
    kind = luck.choice([kind for kind in requests.Request.__args__ if kind.__struct_fields__])
    fields = {name: luck.choice(values) for name in kind.__struct_fields__}
    data = json.dumps({"type": kind.__struct_config__.tag, **fields}).encode()
    cut = luck.randrange(len(data))
    return luck.choice([data, data, data[:cut], data[:cut] + luck.randbytes(3) + data[cut:]])


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with prlimit")
async def test_nonsense_changes_nothing_even_with_little_memory(tmp_path, http):
    import resource

    with server_process(tmp_path) as (process, url):
        resource.prlimit(process.pid, resource.RLIMIT_DATA, (200 << 20, 200 << 20))
        host = await (await Guest(http, url).open_table()).seat(*THREE)
        await host.do("setterms", real_dice=True)
        await host.do("deal", first="Ana")
        await host.do("setoptions", options={"locked": True, "odds": False})
        await host.do("roll", faces="...")
        before, luck = await host.get("evening.json"), Random(5)

        for _ in range(20):
            stranger = await host.another()
            await host.connect(host.code)
            for _ in range(50):
                await stranger.socket.send_bytes(mangled(luck))
                await stranger.catch_up()
                faces = "".join(luck.choices("LCR.W17 ,x\x1b٣", k=luck.choice([0, 1, 2, 300])))
                assert await host.ask("roll", step=host.step, faces=faces)

        await host.socket.send_str('{"x":' + "[" * 30_000)
        assert "nested too deeply" in (await host.until("refusal"))["message"]
        await host.socket.send_str("x" * (limits.MAX_MESSAGE + 1))
        assert (await host.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        for body, status in [(b"\xff", 400), (b'{"token":"short"}', 400), (b"x" * 100_000, 413)]:
            async with http.post(url / "tables", data=body) as response:
                assert response.status == status
        for path in ["odds.json?players=101", "odds.json?players=5&chips=0", "odds.json"]:
            async with http.get(f"{url}/{path}") as response:
                assert response.status == 400

        post = b"POST /tables HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n"
        with socket.create_connection((url.host, url.port), timeout=60) as line:
            line.sendall(post + b"Expect: 100-continue\r\n\r\nhalf")
            assert b" 100 " in line.recv(100)  # so the request is being handled when we hang up
        for garbled in [
            post + b"Content-Encoding: gzip\r\n\r\nnot a zip",
            post + b"Cookie: " + b"x" * 9000 + b"\r\n\r\n",
            b"GET /123456789/qr.svg HTTP/1.1\r\nHost: 127.0.0.1:80/x\r\n\r\n",
            b"GET / nonsense\r\n\r\n",
        ]:
            with socket.create_connection((url.host, url.port), timeout=60) as line:
                line.sendall(garbled)
                assert line.recv(100).split()[1] in (b"400", b"403")

        flooder = await host.another()
        await asyncio.gather(*(flooder.socket.ping() for _ in range(400)))
        assert "Slow down" in (await flooder.until("goodbye"))["message"]
        assert await host.get("evening.json") == before
