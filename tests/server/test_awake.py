"""The host's computer stays awake while a table is in play, and no longer."""

import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest
from guests import Guest
from machine import desktop, eventually
from wakepy import current_mode
from wakepy.core.mode import NoCurrentModeError

from lcr.server import awake, startup


async def test_from_a_change_until_the_table_falls_quiet(server, http, monkeypatch):
    checks = []

    def counting_checks(in_play):
        return awake.awake_while(lambda: checks.append(1) or in_play())

    with desktop() as (bus, requests):
        monkeypatch.setattr(startup, "awake_while", counting_checks)
        monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus)
        monkeypatch.setattr(awake, "LOOK_SECONDS", 0.02)
        server.stop()
        server.start()
        eventually(lambda: len(checks) >= 2)  # by the second check, the first has been acted on
        assert not requests
        await Guest(http, server.url.with_host("127.0.0.1")).open_table()
        eventually(lambda: requests)
        monkeypatch.setattr(startup, "IN_PLAY_SECONDS", 0)
        eventually(lambda: not requests)


@pytest.mark.parametrize(("system", "mode"), [("win32", "presenting"), ("darwin", "running")])
def test_only_windows_keeps_its_display_on(monkeypatch, system, mode):
    modes = set()

    def in_play():
        with suppress(NoCurrentModeError):
            modes.add(current_mode().name)
        return True

    monkeypatch.setattr(awake, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(awake, "sys", SimpleNamespace(platform=system))
    with awake.awake_while(in_play):
        assert eventually(lambda: modes) == {f"keep.{mode}"}


def test_a_failed_request_is_logged_once_and_tried_again(monkeypatch, caplog):
    failures, granted = [OSError("no bus"), OSError("no bus")], threading.Event()

    @contextmanager
    def running(on_fail):
        if failures:
            raise failures.pop()
        granted.set()
        yield

    monkeypatch.setattr(awake, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(awake, "keep", SimpleNamespace(running=running, presenting=running))
    with awake.awake_while(lambda: True):
        assert granted.wait(30)
    assert [record.exc_info[0] for record in caplog.records] == [OSError]
    caplog.clear()
