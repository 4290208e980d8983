"""The host's computer stays awake while a table is in play, and no longer."""

import time

from guests import Guest
from machine import desktop, eventually

from lcr.server import awake, startup


async def test_from_a_change_until_the_table_falls_quiet(server, http, monkeypatch):
    with desktop() as (bus, requests):
        monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus)
        monkeypatch.setattr(awake, "LOOK_SECONDS", 0.02)
        server.stop()
        server.start()
        time.sleep(0.3)
        assert not requests
        await Guest(http, server.url.with_host("127.0.0.1")).open_table()
        eventually(lambda: requests)
        monkeypatch.setattr(startup, "IN_PLAY_SECONDS", 0)
        eventually(lambda: not requests)
