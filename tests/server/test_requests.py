"""Tests a table through its real protocol: who may do what, and that nobody can stall it."""

import asyncio
import codecs
import csv
import json

import pytest
from guests import Guest
from scripts import THREE

from lcr.table import live, options, requests


def set_pace(monkeypatch, seconds):
    monkeypatch.setattr(options, "PACE_SECONDS", dict.fromkeys(options.PACE_SECONDS, seconds))


async def everyone(server, host):
    """Set up a table between rounds, with debts, and return a device for each role."""
    await host.seat("Ana")
    roles = {"owner": host, "successor": await host.another("Eve")}
    roles["player"], roles["other"] = await host.another("Ben"), await host.another("Mia")
    roles["removed"] = await host.another("Troll")
    roles["stranger"], roles["watcher"] = await host.another(), await host.another(watching=True)
    await host.do("remove", name="Troll")
    await host.do("setterms", rules={"wild": True}, real_dice=True)
    await host.do("deal", first="Ben")
    for faces in ("CCC", "CCC", "CCC"):
        await host.do("roll", faces=faces)
    await host.do("appoint", name="Eve")
    roles["host"] = roles.pop("successor")
    return roles


HOST, BENS = {"host"}, {"host", "player"}
DEALT = [("deal", {"first": "Ben"})]
SCORING = [("setterms", {"score_only": True})]
SHARING = [("sharepurse", {"name": "Mia", "holder": "Ben"})]
A_PAYMENT = {"recorded": 0, "payments": [{"from": "Ben", "to": "Ana", "amount": 1}]}
A_DEBT = {"recorded": 0, "payments": [{"from": "Ben", "to": "Eve", "amount": 1}]}
# Each row has a request's type, its fields, the requests that prepare the table, and the roles that
# may make it. A field of `...` is filled in by the test. The owner, who opened the table, has made
# another device the host.
PERMISSIONS = [
    ("sit", {"name": "New"}, [], {"owner", "host", "player", "other", "stranger"}),
    ("sit", {"name": "New"}, [("setoptions", {"options": {"locked": True}})], HOST),
    ("sit", {"name": "Ben", "returning": True}, [("leave", {"name": "Ben"})], BENS),
    ("roll", {"step": ..., "faces": "..."}, DEALT, BENS),
    ("take", {"step": ..., "target": "Ana"}, [*DEALT, ("roll", {"faces": "W.."})], BENS),
    ("undo", {"step": ...}, [*DEALT, ("roll", {"faces": "..."})], BENS),
    ("leave", {"name": "Ben"}, [], BENS),
    ("autoplay", {"name": "Ben", "on": True}, [], BENS),
    ("passown", {"name": "Ben", "on": True}, [], BENS),
    ("rename", {"name": "Ben", "new": "Benny"}, [], BENS),
    ("sharepurse", {"name": "Mia", "holder": "Ben"}, [], HOST),
    ("sharepurse", {"name": "Mia", "holder": None}, SHARING, HOST),
    ("stoppaying", {"name": "Mia"}, SHARING, {*BENS, "other"}),
    ("leave", {"name": "Ben", "holder": "Ana"}, SHARING, HOST),
    ("merge", {"name": "New", "into": "Ben"}, [("sit", {"name": "New"})], HOST),
    ("forgive", A_DEBT, [], HOST),
    ("sharepurse", {"name": "Mia", "holder": "Ana"}, SHARING, HOST),
    ("sitall", {"names": "New, Newer"}, [], HOST),
    ("setlook", {"name": "Ben", "look": 20}, [], BENS),
    ("setlook", {"name": "Ben", "look": 0}, [], set()),
    ("setfirst", {"name": "Ben"}, [], HOST),
    ("claim", {"name": "Ben"}, [], {"owner", "host", "other", "stranger"}),
    ("accept", {"device": ..., "name": "Ben"}, [], set()),
    ("decline", {"device": ...}, [], HOST),
    ("block", {"device": "f" * 32}, [], HOST),
    ("block", {"device": ...}, [], set()),
    ("setaddress", {"address": "lan.test"}, [], HOST),
    ("reclaim", {"key": "a guess of the right length, no more"}, [], set()),
    ("setname", {"name": "The Lopez family"}, [], HOST),
    ("pay", A_PAYMENT, [], HOST),
    ("reverse", {"number": 1}, [("pay", A_PAYMENT)], HOST),
    ("takeover", {}, [], {"owner"}),
    ("delete", {}, [], {"owner"}),
    ("addbot", {}, [], HOST),
    ("doubleup", {}, [("leave", {"name": "Ben"}), ("leave", {"name": "Mia"})], HOST),
    ("remove", {"name": "Ben"}, [], HOST),
    ("remove", {"name": "Ana"}, [], set()),
    ("appoint", {"name": "Ben"}, [], HOST),
    ("reseat", {"order": ["Mia", "Ben", "Eve", "Ana"]}, [], HOST),
    ("setterms", {"first_to": 5}, [], HOST),
    ("setoptions", {"options": {"timer": 30}}, [], HOST),
    ("deal", {"step": ...}, [], HOST),
    ("win", {"step": ..., "player": "Ben"}, SCORING, HOST),
    ("undo", {"step": ...}, [*SCORING, ("win", {"player": "Ben"})], HOST),
    ("void", {"dealt": ...}, DEALT, HOST),
    ("end", {"dealt": ...}, [], HOST),
    ("settle", {"books": ..., "name": "Ben"}, [], HOST),
    ("rematch", {"books": ...}, [("end", {})], HOST),
]
ROLES = ["owner", "host", "player", "other", "removed", "stranger", "watcher"]


def test_the_permissions_cover_every_request_that_changes_anything():
    assert requests.TYPES.keys() - {kind for kind, *_ in PERMISSIONS} == {
        "ping",
        "hint",
        "quote",
        "readstake",
    }


@pytest.mark.parametrize(("kind", "fields", "before", "allowed"), PERMISSIONS)
async def test_every_request_from_every_role(server, host, kind, fields, before, allowed):
    for role in ROLES:
        roles = await everyone(server, await Guest(host.http, host.url).open_table())
        for earlier, its_fields in before:
            await roles["host"].do(earlier, **its_fields)
        asker, witness = roles[role], roles["watcher"]
        await witness.catch_up()
        log = await witness.get("evening.json")
        device = requests.device_of(asker.token, asker.code)
        known = {**witness.table, "step": witness.step, "device": device}
        request = {name: known[name] if value is ... else value for name, value in fields.items()}
        refusal = await asker.ask(kind, **request)
        assert (refusal is None) == (role in allowed), (role, refusal)
        assert refusal is None or await witness.get("evening.json") == log


async def test_tokens_are_in_no_message_download_or_file(server, host):
    roles = await everyone(server, host)
    for guest in roles.values():
        await guest.catch_up()
    told = json.dumps([guest.heard for guest in roles.values()]).encode()
    told += await host.get("evening.json") + await host.get("history")
    stored = b"".join(file.read_bytes() for file in server.folder.iterdir())
    assert b"Troll" in stored
    assert not [guest for guest in roles.values() if guest.token.encode() in told + stored]
    # A device's id is the hash of its token, and the host can see it. It must not work as a token.
    thief = Guest(host.http, host.url, requests.device_of(roles["player"].token, host.code))
    assert (await thief.connect(host.code)).you["seats"] == []


async def test_a_double_tap_and_a_second_tab_make_one_roll(host):
    await host.seat(*THREE)
    await host.do("deal")
    tab, step = await Guest(host.http, host.url, host.token).connect(host.code), host.step
    refusals = await asyncio.gather(host.ask("roll", step=step), tab.ask("roll", step=step))
    assert refusals.count(None) == 1
    assert "moved on" in await host.ask("roll", step=step)
    assert host.step == step + 1


async def test_a_late_end_leaves_the_rematch_alone(host):
    await (await host.seat(*THREE)).do("deal")
    dealt = host.table["dealt"]
    await host.do("end")
    await host.do("rematch", books=host.table["books"])
    assert "moved on" in await host.ask("end", dealt=dealt)


async def test_someone_who_leaves_a_carried_pot_is_told_what_is_open(host):
    await host.seat(*THREE)
    await host.do("setterms", rules={"chips": 1, "dot_to_win": True}, stake="$1", real_dice=True)
    await host.do("deal")
    for _ in THREE:
        await host.do("roll", faces="C")
    await host.do("leave", name="Mia")
    await host.do("quote", name="Mia")
    assert host.table["seats"][2]["at_stake"] == "$1.00"
    assert host.latest["quote"]["payments"][1].startswith("Mia also has $1.00 in a pot")


async def test_thrown_dice_cannot_be_chosen_or_undone(host):
    await host.seat(*THREE)
    await host.do("deal")
    assert "only of real dice" in await host.ask("roll", step=host.step, faces="...")
    await host.do("roll")
    assert "real dice" in await host.ask("undo", step=host.step)


async def test_a_payment_is_recorded_once_and_only_as_it_was_shown(server, host):
    await (await host.seat(*THREE)).do("setterms", stake="$0.25")
    server.dice.load("CCC CCC CCC CCC")
    for _ in range(3):
        await host.play_on()
    loser = host.table["standings"][-1]
    await host.do("quote", name=loser)
    quote = host.latest["quote"]
    assert quote["payments"] == [f"{loser} pays {host.table['winner']} $0.75."]
    for _ in range(3):
        await host.play_on()
    assert "moved on" in await host.ask("settle", name=loser, books=quote["books"])

    shown = [{"from": p["from"], "to": p["to"], "amount": p["money"]} for p in quote["owed"]]
    await host.do("pay", recorded=quote["recorded"], payments=shown)
    assert host.latest["update"]["said"] == quote["payments"][0].replace("pays", "paid")
    assert "moved on" in await host.ask("pay", recorded=quote["recorded"], payments=shown)


async def test_bots_and_leavers_play_themselves_but_only_while_someone_watches(
    server, host, monkeypatch
):
    table, storage = server.registry.loaded[host.code].live, server.registry.storage
    save, saving, may_save = storage.save, asyncio.Event(), asyncio.Event()

    async def slow_save(code, change):
        saving.set()
        await may_save.wait()
        await save(code, change)

    async def a_move_is_scheduled():
        return await server.inspect(lambda: table._turn_timer.left is not None)

    set_pace(monkeypatch, 3600)
    await host.seat("Ana")
    await host.do("setterms", rules={"chips": 20, "wild": True})
    for kind in ("addbot", "addbot", "deal"):
        await host.do(kind)
    await host.do("leave", name="Ana")
    step = host.step

    # The last screen closes while the table is waiting to move.
    assert await a_move_is_scheduled()
    await host.socket.close()
    await server.until(lambda: not table.screens)
    assert not await a_move_is_scheduled()

    # The last screen closes while a move is being saved. That move is the last.
    set_pace(monkeypatch, 0.01)
    monkeypatch.setattr(storage, "save", slow_save)
    await host.connect(host.code)
    await server.until(saving.is_set)
    await host.socket.close()
    await server.until(lambda: not table.screens)
    server.call(may_save.set)
    await server.until(lambda: table.table.step > step)
    assert not await a_move_is_scheduled()

    assert (await host.connect(host.code)).step == step + 1
    while host.turn:
        await host.until("update")
    assert host.table["played"] == 1


async def test_the_timer_moves_for_a_dawdler_but_only_reminds_with_real_dice(server, host):
    await host.seat(*THREE)
    await host.do("setoptions", options={"timer": 1, "odds": False})
    await host.do("deal", first="Ana")
    assert (await host.until("update"))["said"].startswith("Ana rolls.")
    await host.do("void", dealt=host.table["dealt"])
    await host.do("setterms", real_dice=True)
    await host.do("deal")
    assert host.turn["wait"] is None


async def test_a_host_who_comes_back_in_time_keeps_the_table(server, host, monkeypatch):
    ben, stranger = await host.another("Ben"), await host.another()
    absence = server.registry.loaded[host.code].live._host_timer
    await host.socket.close()
    await server.until(lambda: absence.left)
    await host.connect(host.code)
    assert await server.inspect(lambda: absence.left) is None
    assert await ben.ask("takeover")

    monkeypatch.setattr(live, "HOST_AWAY_SECONDS", 0.01)
    await host.socket.close()
    while not ben.you["may_take_over"]:
        await ben.until("you")
    assert await stranger.ask("takeover")
    await ben.do("takeover")
    await (await host.connect(host.code)).do("takeover")
    assert await ben.ask("addbot") == "Only the host can do that."


async def test_downloads_hold_the_evening_and_keep_names_as_text(server, host):
    await (await host.seat("=1+1", "007", "Zoë;@x", "May 5")).do("setterms", stake="$0.25")
    server.dice.load("CCC CCC CCC")
    await host.do("deal", first="=1+1")
    for _ in range(3):
        await host.play_on()

    async def rows(file):
        data = await host.get(file)
        assert data.startswith(codecs.BOM_UTF8)
        return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))

    ledger = {row["name"]: row["net"] for row in await rows("ledger.csv")}
    assert ledger == {"'May 5": "2.25", "'=1+1": "-0.75", "'007": "-0.75", "Zoë;'@x": "-0.75"}
    rolls = [row for row in await rows("rolls.csv") if row["event"] == "roll"]
    assert [(row["round"], row["faces"], row["pot"]) for row in rolls] == [
        ("1", "CCC", pot) for pot in "369"
    ]
    assert rolls[0]["story"].startswith("'=1+1 rolls.")
    evening = json.loads(await host.get("evening.json"))
    assert evening["payments"][0].items() >= {"from": "=1+1", "to": "May 5", "chips": 3}.items()
    assert evening["log"][-1]["events"][-1]["winner"] == "May 5"

    await host.do("end")
    await host.do("rematch", books=host.table["books"])
    nets = [(row["evening"], row["net"]) for row in await rows("ledger.csv")]
    assert nets == [("1", "2.25"), *[("1", "-0.75")] * 3, *[("2", "0.00")] * 4]


async def test_the_history_comes_a_hundred_changes_at_a_time(host):
    await (await host.seat(*THREE)).do("setterms", real_dice=True)
    await host.do("deal", first="Ana")
    for _ in range(110):
        await host.ask("roll", step=host.step, faces="...")
    latest = json.loads(await host.get("history"))
    rest = json.loads(await host.get("history", params={"before": latest["before"]}))
    assert (len(latest["lines"]), len(rest["lines"]), rest["before"]) == (100, 10 + 1 + 3, 0)
    assert rest["lines"][-1]["said"] == "Ana joins."


async def test_the_record_comes_twenty_evenings_at_a_time(host):
    await (await host.seat(*THREE)).do("setterms", real_dice=True, rounds=1, stake="5 kr")
    for number in range(22):
        await host.ask("deal", step=host.step, first=THREE[number % 2])
        for _ in range(2):
            await host.ask("roll", step=host.step, faces="CCC")
        await host.ask("rematch", books=host.table["books"])
    await host.do("rename", name="Mia", new="Maria")
    latest = json.loads(await host.get("record"))
    rest = json.loads(await host.get("record", params={"before": latest["before"]}))
    evenings = [
        (each["number"], each["champion"]) for each in latest["evenings"] + rest["evenings"]
    ]
    assert evenings == [(n, "Maria" if n % 2 else "Ana") for n in range(22, 0, -1)]
    assert (len(rest["evenings"]), rest["before"]) == (2, 0)
    assert [
        (each["name"], each["rounds"], each["wins"], each["net"]) for each in rest["players"]
    ] == [
        ("Ana", 22, 11, "+165 kr"),
        ("Maria", 22, 11, "+165 kr"),
        ("Ben", 22, 0, "-330 kr"),
    ]


async def test_deleting_a_table_tells_everyone_and_leaves_nothing(server, host):
    guest = await host.another("Ben")
    await host.socket.send_json({"type": "delete"})
    assert "deleted" in (await guest.until("goodbye"))["message"]
    assert "no table" in (await guest.connect(host.code)).latest["goodbye"]["message"]
    server.stop()
    server.start()
    assert "no table" in (await guest.connect(host.code)).latest["goodbye"]["message"]
