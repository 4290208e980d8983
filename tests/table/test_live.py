"""A live table, with its two interfaces and no server."""

import asyncio
import subprocess
import sys
from random import Random

import pytest
from scripts import THREE, moves
from tables import BEN, CODE, HOST, MIA, ZOE, Direct, changes, screen, seated, write

import lcr
from lcr.catalogue import ENGLISH, FOLDER, Language
from lcr.journal.database import Journal
from lcr.journal.errors import DiskFailed
from lcr.journal.keys import new_key
from lcr.table import actions, people, requests, views
from lcr.table import live as live_module
from lcr.table.errors import Refused, TooMany
from lcr.table.live import LiveTable
from lcr.table.options import Options


@pytest.fixture
def storage(tmp_path):
    journal = Journal(tmp_path)
    yield Direct(journal)
    journal.close()


@pytest.fixture
async def live(storage):
    table = write(storage.journal, changes(*seated(*THREE)))
    live = LiveTable(CODE, table, storage, Random(0))
    yield live
    live.close()


def enter(live, *given):
    live.enter(entered := screen(*given))
    return entered


async def grant(live, screen, *asked):
    for request in asked:
        await live.answer(screen, request)
        assert screen.connection[-1]["type"] != "refusal", screen.connection[-1]


def test_a_table_imports_no_server_and_no_odds():
    script = (
        "import sys, lcr.table.live, lcr.journal.downloads, lcr.journal.database, lcr.page;"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "lcr.table.live" in loaded
    assert not {"aiohttp", "numba", "numpy", "lcr.server", "lcr.odds"} & {*loaded}


async def test_nobody_hears_of_a_change_before_it_is_saved(live, storage):
    host, heard_when_saved, save = enter(live, HOST), [], storage.save

    async def watched(code, change):
        await save(code, change)
        heard_when_saved.append((len(host.connection), live.table.version))

    storage.save, before = watched, (len(host.connection), live.table.version)
    await grant(live, host, requests.Deal(0))
    assert heard_when_saved == [before]
    assert host.connection.latest("update")["step"] == 1


async def test_a_broadcast_is_worded_once_for_each_language(live, tmp_path, monkeypatch):
    english = (FOLDER / "en.po").read_text("utf-8")
    (file := tmp_path / "xx.po").write_text(english.replace("starts.", "begins!"), "utf-8")
    other, worded, update = Language(file), [], views.update
    screens = [enter(live, HOST, language) for language in (ENGLISH, other) * 3]
    monkeypatch.setattr(views, "update", lambda *given: worded.append(given[-1]) or update(*given))
    await grant(live, screens[0], requests.Deal(0, "Ana"))
    assert worded == [ENGLISH, other]
    heard = [each.connection.latest("update") for each in screens]
    assert [each["said"] for each in heard] == ["Round 1. Ana starts.", "Round 1. Ana begins!"] * 3
    assert heard[0]["events"] == heard[1]["events"]


async def test_a_full_table_still_lets_in_those_with_a_seat(live, monkeypatch):
    monkeypatch.setattr(live_module, "MAX_SCREENS", 2)
    enter(live, None), enter(live, None)
    for stranger in (None, ZOE):
        with pytest.raises(TooMany):
            enter(live, stranger)
    assert enter(live, BEN).connection.latest("you")["seats"] == ["Ben"]
    assert enter(live, HOST).connection.latest("you")["host"]


async def test_a_barred_device_that_reclaims_the_table_can_play_again(live, storage):
    host, ben = enter(live, HOST), enter(live, BEN)
    await grant(live, host, requests.Remove("Ben"))
    assert ben.connection.latest("you").items() >= {"may_sit": False, "acts_for": []}.items()
    await grant(live, ben, requests.Reclaim(new_key(storage.journal, CODE)))
    assert ben.connection.latest("you").items() >= {"barred": False, "seats": ["Ana"]}.items()
    await grant(live, ben, requests.Sit("Eve"))


async def test_a_rematch_is_refused_if_the_payments_have_changed_since_they_were_shown(storage):
    ended = [*seated(*THREE), lcr.Deal("Ana"), *moves("CCC CCC"), lcr.End()]
    table = write(storage.journal, changes(*ended))
    host = enter(live := LiveTable(CODE, table, storage, Random(0)), HOST)
    await grant(live, host, requests.Settle(table.books, "Ben"))
    await live.answer(host, requests.Rematch(table.books))
    assert (host.connection[-1]["reason"], live.table.evening.over) == ("table.stale", True)
    await grant(live, host, requests.Rematch(live.table.books))
    live.close()


async def test_each_device_is_told_whom_it_acts_for_and_whether_it_may_sit(live):
    screens = [enter(live, device) for device in (HOST, MIA, ZOE, None)]

    def told(field):
        return [each.connection.latest("you")[field] for each in screens]

    assert told("acts_for") == [list(THREE), ["Mia"], [], []]
    assert told("may_sit") == [True, True, True, False]
    await grant(live, screens[0], actions.SetOptions(Options(locked=True)))
    assert told("may_sit") == [True, False, False, False]
    await grant(live, screens[0], requests.Deal(0), requests.Leave("Mia"))
    assert told("acts_for") == [list(THREE), [], [], []]
    assert [len(devices) for devices in told("devices")] == [3, 0, 0, 0]


async def test_a_table_remembers_only_so_many_names(live, monkeypatch):
    monkeypatch.setattr(people, "MAX_NAMES", 4)
    host = enter(live, HOST)
    await grant(live, host, requests.Remove("Ben"), requests.Sit("Zoe"))
    await live.answer(host, requests.Sit("Eve"))
    assert host.connection[-1]["reason"] == "table.too_many_names"


async def test_a_bot_whose_move_cannot_be_saved_says_so_and_tries_again(clock, live, storage):
    host, save = enter(live, HOST), storage.save
    await grant(live, host, actions.Autoplay("Ana", True), requests.Deal(0, "Ana"))

    async def fail_once(code, change):
        storage.save = save
        raise DiskFailed("journal.not_saved")

    storage.save = fail_once
    await clock(live.table.wait + 0.1)
    assert (host.connection[-1]["type"], live.table.step) == ("refusal", 1)
    await clock(live_module.RETRY_SECONDS + 0.1)
    assert (host.connection[-1]["type"], live.table.step) == ("update", 2)


@pytest.fixture
async def clock():
    """`await clock(seconds)` moves the event loop's clock on. Otherwise that clock stands still."""
    loop, now = asyncio.get_running_loop(), asyncio.get_running_loop().time()

    async def let_pass(seconds):
        nonlocal now
        now += seconds
        for _ in range(20):
            await asyncio.sleep(0)

    loop.time = lambda: now
    return let_pass


@pytest.mark.parametrize(
    ("request_", "step"), [(requests.Roll(1), 2), (actions.Autoplay("Ana", False), 1)]
)
async def test_a_timer_that_rings_during_a_save_yields_to_it(clock, live, storage, request_, step):
    host, save = enter(live, HOST), storage.save
    timer = actions.SetOptions(Options(timer=30))
    await grant(live, host, timer, actions.Autoplay("Ana", True), requests.Deal(0, "Ana"))

    async def slowly(code, change):
        storage.save = save
        await clock(3)
        await save(code, change)

    storage.save = slowly
    await grant(live, host, request_)
    await clock(0)
    assert live.table.step == step
    await clock(31)
    assert live.table.step == step + 1


async def test_other_news_does_not_wind_the_turn_timer_back(clock, live):
    host = enter(live, HOST)
    await grant(live, host, actions.SetOptions(Options(timer=30)), requests.Deal(0))
    await clock(20)
    await grant(live, host, requests.Sit("Zoe"))
    assert host.connection.latest("update")["turn"]["wait"] == 10
    await clock(11)
    assert live.table.step == 2


async def test_a_host_who_goes_while_being_appointed_is_missed_in_time(clock, live, storage):
    host, ben, mia, save = enter(live, HOST), enter(live, BEN), enter(live, MIA), storage.save

    async def meanwhile(code, change):
        live.leave(ben)
        await save(code, change)

    storage.save = meanwhile
    await grant(live, host, requests.Appoint("Ben"))
    for seconds, may in (119, False), (2, True):
        await clock(seconds)
        assert mia.connection.latest("you")["may_take_over"] == may


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (requests.Void(0), "table.stale"),
        (requests.Appoint("Ben"), "table.player_away"),
        (requests.Hint(), "table.no_hint"),
    ],
)
async def test_what_even_the_host_is_refused(live, request_, reason):
    host = enter(live, HOST)
    await grant(live, host, requests.Deal(0))
    await live.answer(host, request_)
    assert host.connection[-1]["reason"] == reason


async def test_what_waits_behind_a_deletion_is_refused(live, storage):
    host, ben = enter(live, HOST), enter(live, BEN)
    await asyncio.gather(live.answer(host, actions.Delete()), live.answer(ben, requests.Sit("Al")))
    assert ben.connection.closed
    assert ben.connection.latest("goodbye")["retry"] is False
    assert (storage.journal.codes(), storage.journal.entries(CODE)) == (set(), [])
    with pytest.raises(Refused, match="deleted"):
        enter(live, MIA)


@pytest.mark.parametrize(("pace", "slow"), [("steady", 3), ("quick", 2), ("automatic", 0)])
async def test_the_next_turn_waits_for_slow_dice(live, monkeypatch, pace, slow):
    rolls = iter(moves("CCC ..."))
    monkeypatch.setattr(Random, "choice", lambda *_: next(rolls))
    host = enter(live, HOST)
    await grant(
        live, host, actions.SetOptions(Options(pace=pace, timer=5)), requests.Deal(0, "Ana")
    )
    turns = []
    for step in (1, 2):
        await grant(live, host, requests.Roll(step))
        turns.append(host.connection.latest("update")["turn"])
    assert turns[0]["suspense"] == slow
    assert turns[1]["wait"] - turns[0]["wait"] == pytest.approx(slow, abs=0.25)
