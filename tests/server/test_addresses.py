"""Finding the table: the address in the invite, and the addresses that people type."""

import pytest
from guests import Guest
from ifaddr import IP, Adapter
from yarl import URL

from lcr.server.addresses import Addresses
from lcr.server.networks import rank

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"


def adapters(*listed):
    return [
        Adapter(name, name, [IP(ip, int(prefix or 24), name)])
        for name, address in listed
        for ip, _, prefix in [address.partition("/")]
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "default_route"),
    [
        (
            (WIFI, "192.168.2.20"),
            ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
            None,
        ),
        ((WIFI, "172.20.10.2"), ("WireGuard Tunnel", "10.6.0.2"), "10.6.0.2"),
        ((WIFI, "172.20.10.2"), ("Acme Secure Connect", "10.6.0.2"), "10.6.0.2"),
        (("Realtek PCIe GbE", "192.168.1.20"), ("Acme Virtual Adapter", "10.8.0.6"), "10.8.0.6"),
        (("en0", "172.20.10.2"), ("utun4", "10.6.0.2"), "10.6.0.2"),
        (("en0", "10.0.0.23"), ("office", "192.168.0.9/32"), "192.168.0.9"),
        (("en0", "10.0.0.23"), ("en7", "192.168.0.9"), "10.0.0.23"),
        (("eth0", "10.0.0.23"), ("virbr0", "192.168.122.1"), None),
        (("eth0", "10.0.0.23"), ("wlan0", "192.168.4.1"), "10.0.0.23"),
        (
            ("Hyper-V Virtual Ethernet Adapter #2", "10.0.0.23"),
            ("Hyper-V Virtual Ethernet Adapter", "192.168.16.1"),
            "10.0.0.23",
        ),
    ],
)
def test_the_network_that_phones_are_on_comes_first(right, wrong, default_route):
    for listed in (right, wrong), (wrong, right):
        assert rank(adapters(*listed), default_route) == [right[1], wrong[1].partition("/")[0]]


def test_only_private_addresses_are_listened_on():
    others = [("eth0", ip) for ip in ("127.0.0.1", "203.0.113.7", "100.64.0.9", "169.254.3.4")]
    six = Adapter("eth0", "eth0", [IP(("2001:db8::1", 0, 0), 64, "eth0")])
    assert rank([*adapters(*others), six], "203.0.113.7") == []


def test_a_phone_is_never_invited_to_localhost_nor_told_other_addresses():
    here, phone = URL("http://localhost:5270"), URL("http://10.0.0.23:5270")
    own = Addresses(reachable=["10.0.0.23", "10.6.0.2"])
    assert own.invite(here, 1, "foreign.example") == phone / "1"
    assert (own.choices(here)[:2], own.choices(phone)) == (own.reachable, [])
    assert Addresses().invite(here, 1, None) is None


async def test_the_invite_follows_the_hosts_pick_and_the_network(server, host):
    async def move(*reachable):
        server.call(server.addresses.move, list(reachable))
        return URL((await tv.until("welcome"))["invite"]).host

    tv, elsewhere = await host.another(watching=True), await Guest(host.http, host.url).open_table()
    assert await move("one.test", "two.test") == "one.test"
    assert "cannot be reached" in await host.ask("setaddress", address="foreign.example")
    await host.do("setaddress", address="two.test")
    assert "two.test" in (await tv.until("welcome"))["invite"]
    await elsewhere.catch_up()
    assert "one.test" in elsewhere.latest["welcome"]["invite"]
    assert await move("three.test") == "three.test"


async def visit(host, path, **query):
    url = host.url.with_path(path).with_query(query)
    async with host.http.get(
        url, headers={"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
    ) as response:
        return response.status, response.url.path, await response.text()


@pytest.mark.parametrize(
    ("path", "view"),
    [
        *[(each, "") for each in ("/123456789/", "/123 456 789", "/123-456-789.", "//123456789")],
        *[(each, "") for each in ("/" + "".join(map(chr, range(0xFF11, 0xFF1A))), "/١٢٣٤٥٦٧٨٩")],
        *[(each, "/tv") for each in ("/123456789/TV", "/123456789/tv/", "/123456789tv")],
    ],
)
async def test_a_code_however_it_is_written(host, path, view):
    link = f"Come and play! http://192.168.1.23:5270/123456789{view}?from=2"
    for found in (
        await visit(host, path),
        *[await visit(host, "/join", code=typed) for typed in (path[1:], link)],
    ):
        assert found[:2] == (200, f"/123456789{view}")


@pytest.mark.parametrize(
    ("path", "query", "status", "kept"),
    [
        ("/12345678", {}, 404, "12345678"),
        ("/123456789/ledger", {}, 404, "123456789"),
        ("/index.html", {}, 404, ""),
        ("/tables", {}, 405, ""),
        ("/123456789/history", {}, 404, ""),
        ("/join", {"code": "http://192.168.1.20/"}, 400, "http://192.168.1.20/"),
        ("/join", {"code": "10.0.0.5:8000"}, 400, "10.0.0.5:8000"),
        ("/join", {"code": "012 345 678"}, 400, "012 345 678"),
        ("/join", {"code": '"><b>{{page.name}}'}, 400, "&quot;&gt;&lt;b&gt;{{page.name}}"),
    ],
)
async def test_a_wrong_address_gets_a_way_on(host, path, query, status, kept):
    found, _, html = await visit(host, path, **query)
    assert found == status
    assert f'name="code" value="{kept}"' in html
    assert 'href="/"' in html
