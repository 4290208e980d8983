"""Mistyped names, lost phones, and who the table says the host is."""

import json

import pytest
from guests import Guest
from scripts import THREE


async def approve(host):
    await host.catch_up()
    (claim,) = host.you["claims"]
    await host.do("accept", name=claim["name"], device=claim["device"])
    assert host.you["claims"] == []


@pytest.mark.parametrize("moment", ["mid-round", "locked", "left", "over"])
async def test_thats_me(host, moment):
    await host.seat("Ana", "Mia")
    old = await host.another("Ben")
    await host.do("deal", first="Ben")
    kind, fields = {
        "mid-round": ("autoplay", {"name": "Ben", "on": True}),
        "locked": ("setoptions", {"options": {"locked": True, "odds": False}}),
        "left": ("leave", {"name": "Ben"}),
        "over": ("end", {}),
    }[moment]
    await host.do(kind, **fields)
    new = await host.another()
    await new.do("claim", name=" BEN")
    assert (new.you["claim"], new.you["acts_for"], new.you["claims"]) == ("Ben", [], [])
    await approve(host)
    for guest, theirs in (new, ["Ben"]), (old, []):
        await guest.catch_up()
        assert (guest.you["left" if moment == "left" else "seats"], guest.you["claim"]) == (
            theirs,
            None,
        )
    assert new.table["seats"][2]["auto"] == (moment == "left")
    if moment in ("mid-round", "locked"):
        assert await old.ask("roll", step=old.step)
        await new.do("roll")


async def test_a_leaver_asks_to_sit_down_again_at_a_locked_table(host):
    await host.seat("Ana", "Mia")
    ben = await host.another("Ben")
    await host.do("deal")
    await ben.do("leave", name="Ben")
    await host.do("setoptions", options={"locked": True, "odds": False})
    assert "locked" in await ben.ask("sit", name="Ben")
    for phone in (ben, await host.another(), host):
        await phone.do("claim", name="Ben", sit=True)
        if phone is not host:
            await approve(host)
        await phone.catch_up()
        assert "Ben" in phone.you["seats"]
        await phone.do("leave", name="Ben")


async def test_a_claim_that_has_been_overtaken_is_not_granted(host):
    await host.seat(*THREE)
    new = await host.another()
    await new.do("claim", name="Ben")
    await host.catch_up()
    (seen,) = host.you["claims"]
    await new.do("claim", name="Mia")
    assert "no longer asking" in await host.ask("accept", device=seen["device"], name="Ben")
    await host.do("rename", name="Mia", new="Maria")
    lapsed = await new.until("refusal")
    assert (lapsed["reason"], lapsed["late"], host.you["claims"]) == (
        "table.claim_lapsed",
        True,
        [],
    )


async def test_the_host_is_never_left_to_guess_whose_claim_it_is(host):
    await host.seat("Ana")
    await host.another("Ben")
    eve, new = await host.another("Eve"), await host.another()
    await eve.do("claim", name="Ben")
    assert "Another device is asking" in await new.ask("claim", name="Ben")
    await host.catch_up()
    await host.do("decline", device=host.you["claims"][0]["device"])
    assert (await eve.until("refusal"))["message"] == "The host has said no."

    await eve.do("claim", name="Ben")
    await host.do("remove", name="Eve")
    assert host.you["claims"] == []
    assert "removed" in await eve.ask("claim", name="Ben")
    await new.do("claim", name="Ben")
    await new.socket.close()
    while len(host.you["devices"]) > 3 or host.you["claims"]:
        await host.until("you")
    await host.do("addbot")
    assert "bot" in await (await host.another()).ask("claim", name="Beep Bot")


async def test_a_device_that_keeps_asking_can_be_blocked_from_its_claim(host):
    await host.seat("Ben")
    pest, real = await host.another(), await host.another()
    await pest.do("claim", name="Ben")
    await host.catch_up()
    (claim,) = host.you["claims"]
    await pest.do("claim", name=None)  # it cannot dodge the block by withdrawing in time
    await host.do("block", device=claim["device"])
    assert await host.ask("block", device=claim["device"])
    assert "removed" in await pest.ask("claim", name="Ben")
    await real.do("claim", name="Ben")
    await approve(host)


async def test_typing_your_own_name_on_a_new_phone_leads_to_a_claim(host):
    await host.seat("Ben")
    await host.do("addbot")
    new = await host.another()
    assert await new.ask("sit", name=" ben") == "There is already a player called Ben."
    ((label, request),) = (each.values() for each in new.latest["refusal"]["answers"])
    assert label == "That's me"
    await new.do(request.pop("type"), **request)
    await approve(host)
    for name in "Ben", "Beep Bot":  # there is nothing to claim about its own seat, or a bot's
        assert await new.ask("sit", name=name)
        assert new.latest["refusal"]["answers"] == []


@pytest.mark.parametrize("rival", [False, True])
async def test_a_claim_waits_out_a_reload_but_gives_way_to_a_device_that_is_there(host, rival):
    await host.seat("Ben")
    new, other = await host.another(), await host.another()
    await new.do("claim", name="Ben")
    await host.catch_up()
    await new.socket.close()
    while host.you["claims"]:
        await host.until("you")
    if rival:
        await other.do("claim", name="Ben")
    assert (await new.connect(host.code)).you["claim"] == (None if rival else "Ben")
    await approve(host)
    await new.catch_up()
    assert new.you["seats"] == ([] if rival else ["Ben"])


async def test_the_host_is_the_first_to_sit_on_their_device_wherever_they_sit(server, host):
    await host.seat("Ana", "Leo")
    await host.another("Tot")
    await host.do("claim", name="Tot")
    await host.do("reseat", order=["Leo", "Tot", "Ana"])
    await host.do("rename", name="Ana", new="Anna")
    await host.do("leave", name="Leo")
    server.stop()
    server.start()
    assert (await host.connect(host.code)).table["host"] == "Anna"
    await host.do("sharepurse", name="Anna", holder="Tot")
    assert host.table["host"] == "Tot"


@pytest.mark.parametrize("typed", [["Grandma, Ana"], ["Grandma", "Ana"]])
async def test_a_host_who_types_in_several_names_is_not_taken_for_the_first(host, typed):
    for names in typed:
        await host.do("sitall", names=names)
    assert host.table["host"] is None
    await host.do("leave", name="Ana")
    ben = await host.another("Ben")
    await host.do("appoint", name="Ben")
    await host.do("takeover")
    assert host.table["host"] is None
    assert json.loads(await ben.get("history"))["lines"][0]["said"] == (
        "Another device took over as the host."
    )


async def test_a_host_who_types_in_one_name_is_that_player(host):
    await host.do("sitall", names="Ana")
    await host.do("addbot")
    assert host.table["host"] == "Ana"


async def test_a_child_does_not_inherit_the_hosts_name(host):
    await host.seat("Ana", "Tot")
    await host.do("leave", name="Ana")
    assert host.table["host"] is None
    await host.do("sit", name="Ana")
    assert host.table["host"] == "Ana"
    phone = await host.another()
    await phone.do("claim", name="Ana")
    await approve(host)
    assert host.table["host"] is None


async def test_a_list_is_seated_whole_or_not_at_all(host):
    await host.seat("Ana")
    for listed, cause in (
        ("Ben, Mia, ben", "called Ben"),
        (f"Ben, {'x' * 30}", "“xxx"),
        (" ,", "empty"),
    ):
        assert cause in await host.ask("sitall", names=listed)
    assert "at most 100" in await host.ask("sitall", names=",".join(map(str, range(100))))
    await host.do("sitall", names="\n".join(f"{n}. Guest {n}" for n in range(1, 100)))
    assert host.you["seats"] == ["Ana", *(f"Guest {n}" for n in range(1, 100))]


async def test_a_new_name_keeps_the_turn_and_is_in_the_story(server, host):
    await host.seat("Jhon", "Ben", "Mia", odds=True)
    server.dice.load("CCC CCC")
    await host.do("deal", first="Jhon")
    step = host.step
    await host.do("rename", name="Jhon", new="John")
    assert await host.ask("roll", step=step) is None
    await host.do("roll")
    assert (await host.until("story"))["players"] == ["John", "Ben", "Mia"]
    await host.do("rename", name="Mia", new="Maria")
    while host.latest["story"]["winner"] != "Maria":
        await host.until("story")


async def test_who_starts_is_kept_until_that_deal(server, host):
    await host.seat(*THREE, "Zoe")
    await host.do("setfirst", name="zoe")
    await host.do("leave", name="Zoe")
    await host.do("sit", name="Zoe")
    assert host.table["first"] is None
    await host.do("setfirst", name="Mia")
    await host.do("rename", name="Mia", new="Maria")
    server.stop()
    server.start()
    assert (await Guest(host.http, host.url).connect(host.code)).table["first"] == "Maria"
    await (await host.connect(host.code)).do("deal")
    assert (host.turn["player"], host.table["first"]) == ("Maria", None)
    assert await host.ask("setfirst", name="Ana")
