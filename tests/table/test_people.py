"""Money and records belong to people: who may move them, and what a name from the past means."""

import csv
import json
from random import Random

import pytest
from tables import BEN, CODE, HOST, MIA, ZOE, Direct, changes, screen, write

from lcr.catalogue import ENGLISH, LANGUAGES
from lcr.journal import history
from lcr.journal.database import Journal
from lcr.journal.downloads import ledger_csv
from lcr.table.live import LiveTable
from lcr.table.requests import read_request


class Room:
    """A table at $1 a chip, with one chip each and real dice. Ana hosts."""

    def __init__(self, journal):
        self.journal = journal
        self.live = LiveTable(CODE, write(journal, changes()), Direct(journal), Random(0))
        self.screens = {device: screen(device) for device in (HOST, BEN, MIA, ZOE)}
        for each in self.screens.values():
            self.live.enter(each)

    @property
    def table(self):
        return next(r["table"] for r in reversed(self.screens[HOST].connection) if "table" in r)

    async def ask(self, device, /, type, **fields):
        """Send a request, and return its refusal or None."""
        inbox = self.screens[device].connection
        heard = len(inbox)
        await self.live.answer(
            self.screens[device], read_request(json.dumps({"type": type, **fields}))
        )
        return next((reply for reply in inbox[heard:] if reply["type"] == "refusal"), None)

    async def do(self, device, /, type, **fields):
        assert await self.ask(device, type, **fields) is None

    async def answer(self, device, refusal, label):
        (request,) = (each["request"] for each in refusal["answers"] if each["label"] == label)
        await self.do(device, **request)

    async def set_stake(self, stake, **more):
        await self.do(HOST, "setterms", stake=stake, rules={"chips": 1}, real_dice=True, **more)

    async def win(self, winner):
        ring = self.table["ring"]
        first = ring[(ring.index(winner) + 1) % len(ring)]
        await self.do(HOST, "deal", step=self.live.table.step, first=first)
        for _ in ring[1:]:
            await self.do(HOST, "roll", step=self.live.table.step, faces="C")

    async def rematch(self):
        await self.do(HOST, "end", dealt=self.table["dealt"])
        await self.do(HOST, "rematch", books=self.table["books"])

    async def settle(self, name=None):
        await self.do(HOST, "settle", books=self.table["books"], name=name)

    def record(self):
        summaries = self.journal.summaries(CODE, 10**9, 99)
        return history.all_time(self.live.table, summaries, True, ENGLISH)

    def totals(self):
        return {each.name: (each.rounds, each.wins, each.net) for each in self.record().players}

    def history(self):
        entries = self.journal.latest(CODE, 10**9, 999)
        return [line.said for line in history.history(entries, ENGLISH).lines]

    async def ledger(self):
        async def pages():
            for entries in self.journal.pages(CODE):
                yield entries

        text = b"".join([chunk async for chunk in ledger_csv(self.live.table, pages(), ENGLISH)])
        return [*csv.DictReader(text.decode("utf-8-sig").splitlines())]


@pytest.fixture
async def room(tmp_path):
    room = Room(Journal(tmp_path))
    await room.set_stake("$1")
    for device, name in (HOST, "Ana"), (BEN, "Ben"), (MIA, "Mia"), (ZOE, "Samuel"):
        await room.do(device, "sit", name=name)
    yield room
    room.live.close()
    assert room.journal.rebuild(CODE) == room.live.table
    room.journal.close()


async def samuel_left_last_week(room, *, paid=True):
    await room.win("Samuel")
    if paid:
        await room.settle()
    await room.do(ZOE, "leave", name="Samuel")
    await room.rematch()
    await room.rematch()


async def test_a_guest_cannot_take_the_winners_money(room):
    await room.win("Mia")
    owed = room.table["payments"]
    for leaves_first in False, True:
        if leaves_first:
            await room.do(BEN, "leave", name="Ben")
        refusal = await room.ask(BEN, "sharepurse", name="Mia", holder="Ben")
        assert (refusal["reason"], room.table["payments"]) == ("table.both_seats", owed)


async def test_a_guest_cannot_move_money_through_a_purse_on_another_device(room):
    await room.do(BEN, "sit", name="Lily")
    await room.do(BEN, "sharepurse", name="Lily", holder="Ben")
    await room.win("Mia")
    await room.do(BEN, "stoppaying", name="Lily")
    await room.do(HOST, "sharepurse", name="Ben", holder="Samuel")
    refusal = await room.ask(BEN, "sharepurse", name="Lily", holder=None)
    assert refusal["message"].startswith("That would change what Samuel owes")


async def test_a_guest_cannot_move_an_open_pot_to_or_from_another_device(room):
    await room.do(BEN, "sit", name="Lily")
    await room.do(BEN, "sharepurse", name="Lily", holder="Ben")
    await room.do(HOST, "deal", step=room.live.table.step)
    await room.do(BEN, "stoppaying", name="Lily")
    await room.do(HOST, "sharepurse", name="Ben", holder="Samuel")
    refusal = await room.ask(BEN, "sharepurse", name="Lily", holder=None)
    assert refusal["reason"] == "table.moves_others_money"

    await room.do(HOST, "void", dealt=room.table["dealt"])
    await room.do(HOST, "sharepurse", name="Lily", holder="Samuel")
    await room.do(BEN, "leave", name="Lily")
    await room.do(BEN, "sit", name="Tom")
    await room.do(HOST, "deal", step=room.live.table.step)
    refusal = await room.ask(BEN, "rename", name="Tom", new="Lily", returning=True)
    assert refusal["reason"] == "table.moves_others_money"


async def test_bots_and_people_never_get_each_others_records(room):
    await room.set_stake("")
    await room.do(HOST, "addbot")
    await room.do(HOST, "rename", name="Samuel", new="Boop Bot")
    await room.win("Ana")
    for name in "Beep Bot", "Boop Bot":
        await room.do(HOST, "leave", name=name)
    await room.rematch()
    assert (await room.ask(HOST, "sit", name="beep bot", returning=True))["reason"] == "name.taken"
    await room.do(HOST, "sit", name="Eve")
    assert (await room.ask(HOST, "merge", name="Beep Bot", into="Eve"))["reason"] == "merge.bot"
    for _ in range(2):
        await room.do(HOST, "addbot")
    assert room.table["ring"][-2:] == ["Beep Bot", "Chip Bot"]
    refusal = await room.ask(HOST, "merge", name="Boop Bot", into="Chip Bot")
    assert refusal["reason"] == "merge.bot"


@pytest.mark.parametrize(
    ("device", "label", "payer"),
    [
        (BEN, "Mia pays their own way", "Mia"),
        (BEN, "Ben still pays, for this evening", "Ben"),
        (HOST, "Samuel pays", "Samuel"),
    ],
)
async def test_a_holder_who_leaves_is_asked_who_pays_next(room, device, label, payer):
    await room.do(HOST, "sharepurse", name="Mia", holder="Ben")
    await room.win("Ana")
    await room.settle()
    question = await room.ask(device, "leave", name="Ben")
    assert question["question"] == "Who pays for Mia from now on?"
    assert len(question["answers"]) == (4 if device == HOST else 2)
    await room.answer(device, question, label)
    await room.win("Ana")
    owing = {each["name"]: each["dues"][0]["cents"] for each in room.table["seats"] if each["dues"]}
    assert owing == {"Ana": 200, "Samuel": -100} | {payer: -200 if payer == "Samuel" else -100}

    await room.settle()
    await room.rematch()
    await room.win("Ana")
    assert "Ben" not in " ".join(room.table["payments"])


async def test_a_guest_who_leaves_cannot_bill_someone_else_for_the_child(room):
    await room.do(HOST, "sharepurse", name="Mia", holder="Ben")
    refusal = await room.ask(BEN, "leave", name="Ben", holder="Samuel")
    assert refusal["reason"] == "table.cannot_pay_for"


async def test_the_record_counts_money_for_whoever_paid_it(room):
    await room.win("Ana")
    await room.settle()
    await room.do(HOST, "sharepurse", name="Mia", holder="Ben")
    await room.win("Ana")
    for _ in range(2):
        nets = {name: net for name, (_, _, net) in room.totals().items()}
        assert nets == {"Ana": "+$6.00", "Ben": "-$3.00", "Mia": "-$1.00", "Samuel": "-$2.00"}
        await room.rematch()


async def test_another_samuel_does_not_get_the_old_record(room):
    await samuel_left_last_week(room)
    question = await room.ask(MIA, "sit", name="samuel")
    assert question["question"] == "Is this the same Samuel?"
    assert (await room.ask(HOST, "sitall", names="Eve, Samuel"))["answers"]
    await room.do(MIA, "sit", name="Sam")
    await room.do(MIA, "rename", name="Sam", new="Sam Miller")
    assert room.totals()["Samuel"] == (1, 1, "+$3.00")
    assert "Sam Miller" not in room.totals()


async def test_the_real_samuel_says_so_and_keeps_his_record_under_any_name(room):
    await samuel_left_last_week(room)
    await room.answer(MIA, await room.ask(MIA, "sit", name="samuel"), "Yes, the same person")
    await room.do(MIA, "rename", name="Samuel", new="Sam Miller")
    await room.win("Sam Miller")
    assert room.totals()["Sam Miller"] == (2, 2, "+$6.00")


@pytest.mark.parametrize("paid", [True, False])
async def test_samuel_sits_down_as_sammy_and_corrects_it(room, paid):
    await samuel_left_last_week(room, paid=paid)
    await room.do(MIA, "sit", name="Sammy")
    await room.win("Sammy")
    question = await room.ask(MIA, "rename", name="Sammy", new="Samuel")
    await room.answer(MIA, question, "Yes, the same person")
    if not paid:  # money that is owed to another device needs the host's approval
        assert (await room.ask(MIA, "rename", name="Sammy", new="Samuel", returning=True))[
            "answers"
        ]
        assert "Sammy" in room.totals()
        await room.do(HOST, "accept", device=MIA, name="Samuel")
    assert room.screens[MIA].connection.latest("you")["seats"] == ["Mia", "Samuel"]
    assert (room.totals()["Samuel"], "Sammy" in room.totals()) == ((2, 2, "+$6.00"), False)
    assert f"Ben pays Samuel ${1 if paid else 2}.00." in room.table["payments"]


async def test_a_name_is_refused_to_someone_who_has_played_against_it(room):
    await samuel_left_last_week(room)
    refusal = await room.ask(BEN, "rename", name="Ben", new="Samuel", returning=True)
    assert (refusal["reason"], refusal["answers"]) == ("table.name_has_played", [])


async def test_the_host_can_say_that_two_people_are_one(room):
    await samuel_left_last_week(room, paid=False)
    await room.do(HOST, "sit", name="Sammy")
    await room.win("Ana")
    await room.rematch()
    assert (await room.ask(HOST, "merge", name="Ben", into="Samuel"))["reason"] == "merge.have_met"
    await room.do(HOST, "merge", name="samuel", into="Sammy")
    assert room.totals()["Sammy"] == (2, 1, "+$2.00")
    assert "Samuel" not in json.dumps([room.table, await room.ledger()])
    assert [evening.champion for evening in room.record().evenings] == ["Ana", "Sammy"]
    assert room.history()[0] == "Samuel and Sammy are one person, called Sammy. Recorded by Ana."


async def test_the_record_and_the_ledger_follow_two_people_who_swap_names(room):
    await room.win("Ben")
    await room.settle("Mia")
    await room.rematch()
    for name, new in ("Ben", "X"), ("Mia", "Ben"), ("X", "Mia"):
        await room.do(HOST, "rename", name=name, new=new)
    assert [evening.champion for evening in room.record().evenings] == ["Mia"]
    assert (room.totals()["Mia"], room.totals()["Ben"]) == ((1, 1, "+$3.00"), (1, 0, "-$1.00"))
    first = {row["name"]: row for row in await room.ledger() if row["evening"] == "1"}
    assert (first["Mia"]["net"], first["Ben"]["payments"]) == ("3.00", "Ben paid Mia $1.00.")


async def test_a_payment_of_far_more_than_is_owed_is_asked_about(room):
    await room.set_stake("$0.75")
    await room.win("Ana")

    async def pay(payer, typed):
        paid = {"from": payer, "to": "Ana", "amount": typed}
        return await room.ask(HOST, "pay", recorded=room.table["recorded"], payments=[paid])

    assert await pay("Ben", "75c") is None
    question = await pay("Mia", "75")
    assert (question["question"], question["message"]) == (
        *("Did Mia really pay $75.00?", "Mia owes only $0.75."),
    )
    await room.answer(HOST, question, "Record $0.75")
    assert room.table["payments"] == ["Samuel pays Ana $0.75."]
    await room.answer(HOST, await pay("Samuel", "75"), "Record $75.00")
    assert room.table["payments"] == ["Ana pays Samuel $74.25."]


async def test_a_stake_is_read_aloud_beside_the_tables_earlier_ones(room):
    async def reading(typed):
        await room.do(HOST, "readstake", stake=typed)
        return room.screens[HOST].connection.latest("reading")["said"]

    for stake in "1 peach", "$2", "3 peach":
        await room.set_stake(stake)
        await room.win("Ana")
        await room.rematch()
    assert room.table["earlier_stakes"] == ["3 peach", "$2.00"]
    assert await reading("2 peaches") == (
        "Everyone puts in 2 peaches a round. "
        "Debts at this stake are kept apart from those in 3 peach, $2.00."
    )
    assert "apart" not in await reading("2 Peach")
    assert (await reading("none"), await reading("1,000")) == (ENGLISH("stake.read_as_none"), "")
    assert room.table["stake"] == "3 peach"


async def test_a_german_host_gets_a_decimal_comma_which_any_later_host_keeps(room):
    for language, typed in ("de", "1 €"), ("de", "1"), ("en", "1,00"):
        room.screens[HOST].language = LANGUAGES[language]
        await room.set_stake(typed)
        assert room.table["stake"] == typed.replace("1,00", "1").replace("1", "1,00")


async def test_a_carried_pot_and_returned_cash_are_told_in_money(room):
    rules = {"chips": 1, "dot_to_win": True}
    await room.do(HOST, "setterms", stake="$0.25", rules=rules, real_dice=True, cash=True)
    await room.win("Ana")
    await room.do(HOST, "roll", step=room.live.table.step, faces="C")
    assert room.table["result"] == "Nobody wins. The pot of $1.00 carries over."
    assert room.history()[0].endswith(room.table["result"])
    await room.do(HOST, "deal", step=room.live.table.step)
    await room.do(HOST, "end", dealt=room.table["dealt"])
    assert room.table["payments"] == [
        "Put this round's money back in the middle. Everyone who put in takes back $0.25. "
        "Share out the carried pot. Everyone who put in takes back $0.25."
    ]
    await room.do(HOST, "rematch", books=room.table["books"])
    assert room.table["cash_back"] == ""


async def test_the_history_says_what_hosts_did(room):
    for locked in True, False:
        await room.do(HOST, "setoptions", options={"locked": locked})
    await room.do(HOST, "appoint", name="Ben")
    await room.do(BEN, "remove", name="Samuel")
    await room.do(HOST, "takeover")
    assert room.history()[4::-1] == [
        "Ana locked the table.",
        "Ana unlocked the table.",
        "Ana made Ben the host.",
        "Ben removed Samuel from the table. Samuel leaves.",
        "Ana took over as the host.",
    ]


async def test_someone_who_has_left_can_neither_undo_nor_roll(room):
    await room.do(HOST, "deal", step=room.live.table.step, first="Ben")
    await room.do(BEN, "roll", step=room.live.table.step, faces=".")
    for device, name in (BEN, "Ben"), (MIA, "Mia"):
        await room.do(device, "leave", name=name)
    step = room.live.table.step
    assert (await room.ask(BEN, "undo", step=step))["reason"] == "table.has_left"
    assert (await room.ask(MIA, "roll", step=step, faces="."))["reason"] == "table.has_left"
