"""Opening a saved table on a server."""

import asyncio
from io import BytesIO
from random import Random

import pytest
from guests import Guest
from saving import packed, unpacked
from scripts import THREE

from lcr.journal import table_file
from lcr.server import uploads


async def upload(guest, content, **query):
    options = {"params": {"name": "Lopez.lcr", **query}, "headers": {"LCR-Token": guest.token}}
    async with guest.http.post(guest.url / "tables/saved", data=BytesIO(content), **options) as r:
        return r.status, await r.json()


@pytest.fixture
async def saved(host):
    await host.seat("Ana", "Mia")
    host.ben = await host.another("Ben")
    await host.do("deal", first="Ben")
    return await host.get("table.lcr")


async def test_whoever_opens_it_holds_every_seat_and_guests_claim_theirs(host, saved):
    await host.socket.send_json({"type": "delete"})
    await host.until("goodbye")
    new = Guest(host.http, host.url)
    status, reply = await upload(new, saved)
    await new.connect(reply["code"])
    assert (status, new.you["owner"], new.you["seats"]) == (201, True, ["Ana", "Mia", "Ben"])
    for old in host, host.ben:
        await old.connect(new.code)
        assert (old.you["host"], old.you["seats"]) == (False, [])
    await host.ben.do("claim", name="Ben")
    await new.catch_up()
    await new.do("accept", name="Ben", device=new.you["claims"][0]["device"])
    await host.ben.do("roll")


async def test_a_second_copy_needs_a_choice_and_the_file_does_not_reveal_the_code(host, saved):
    await host.do("roll")
    for guest, code in (host.ben, host.code), (Guest(host.http, host.url), None):
        assert await upload(guest, saved) == (
            409,
            {
                "reason": "saved.already_here",
                "message": "The copy here has played more.",
                "code": code,
                "file_is_ahead": False,
            },
        )
    status, reply = await upload(host, saved, anyway="true")
    copy = await Guest(host.http, host.url).connect(reply["code"])
    assert (status, copy.step, (await host.connect(host.code)).step) == (201, 1, 2)


async def test_bad_uploads_are_refused_by_name(server, host, saved, monkeypatch):
    for module in uploads, table_file:
        monkeypatch.setattr(module, "MAX_FILE", 100_000)
    for content, cause in (
        (saved[:-9], "cut short"),
        (saved + bytes(3_000_000), "too large"),
        (Random(0).randbytes(3_000_000), "not a saved table"),
    ):
        status, reply = await upload(host, content)
        assert (status, reply["message"].startswith(f"“Lopez.lcr” is {cause}")) == (400, True)
    async with host.http.post(host.url / "tables/saved", data=saved) as response:
        assert (response.status, "token" in (await response.json())["message"]) == (400, True)


async def test_other_tables_play_on_while_a_long_history_is_opened(server, host, saved):
    first, (table, *entries) = unpacked(saved)
    entries += [entries[-2] | {"version": n} for n in range(len(entries), 30_000)]
    long = packed(first, [table | {"version": 29_999, "dealt": 29_999}, *entries])
    other = await (await Guest(host.http, host.url).open_table()).seat(*THREE)
    opening, moves = asyncio.create_task(upload(host, long, anyway="true")), 0
    await server.until(server.registry.importing.locked)
    while server.registry.importing.locked() and moves < 20:
        await other.play_on()
        moves += 1
    assert (moves, (await opening)[0]) == (20, 201)


async def test_an_address_can_open_only_so_much(server, host, saved):
    limit = server.registry.households["127.0.0.1"].imported_bytes
    limit.spend(int(limit.left))
    limit._rate = 0
    status, reply = await upload(host, saved, anyway="true")
    assert (status, reply["reason"]) == (429, "server.too_much_opened")
