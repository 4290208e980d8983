"""Over random evenings, every way of looking at the money agrees with a plain count of it."""

import asyncio
import csv
import json
import re
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import CODE, HOST, Direct, changes, screen, write

import lcr
from lcr.catalogue import ENGLISH
from lcr.journal import history
from lcr.journal.database import Journal
from lcr.journal.downloads import DOWNLOADS
from lcr.table import requests as ask
from lcr.table.live import LiveTable

STAKES = ["", "$0.25", "$0.10", "2 kr", "candy"]
CHIPS = "chips"


def counted(amount):
    """A unit and a size, from an amount as JSON."""
    return (amount["sign"], amount["cents"]) if isinstance(amount, dict) else (CHIPS, amount)


def from_csv(row, column):
    return int(Decimal(row[column]) * (1 if row["unit"] == CHIPS else 100))


def from_words(words):
    if words.endswith(("chip", "chips")):
        return CHIPS, int(words.split()[0])
    return lcr.read_stake(words).sign, lcr.read_stake(words).cents


def cleaned(counter):
    return {key: size for key, size in counter.items() if size}


class Party:
    """A host who sends random requests, and a separate count of the money from the events."""

    def __init__(self, folder, luck):
        self.folder, self.luck, self.journal, self.guests = folder, luck, Journal(folder), 0
        write(self.journal, changes())
        self.start()
        self.owed, self.all_time, self.purses = Counter(), Counter(), {}
        self.rounds, self.paid, self.names = [], [], {}

    def start(self):
        self.live = LiveTable(CODE, self.journal.load(CODE), Direct(self.journal), self.luck)
        self.live.enter(host := screen(HOST))
        self.host, self.seen = host, host.connection.latest("update")["table"]

    def restart(self):
        self.live.close()
        self.journal.close()
        self.journal = Journal(self.folder)
        self.start()

    def who(self, name):
        """A player's first name at the table. No name is used twice, so that identifies them."""
        return self.names.get(name, name)

    def new_name(self):
        self.guests += 1
        return f"Guest {self.guests}"

    def any_request(self):
        table, luck = self.live.table, self.luck
        evening, seats = table.evening, [seat.name for seat in table.evening.seats]
        if len(evening.players) < 3:
            return ask.Sit(self.new_name())
        if not evening.begun and not evening.playing and luck.random() < 0.6:
            rules = lcr.Rules(chips=1, dot_to_win=luck.random() < 0.3)
            return ask.SetTerms(rules, luck.choice(STAKES), None, 3, True, luck.random() < 0.15)
        if luck.random() < 0.3:
            one, other = luck.sample(seats, 2)
            amount = luck.choice([1, "$0.35", "$1", "1 kr", "2 candy"])
            listed = [ask.Paid(p.payer, p.payee, p.amount) for p in evening.ledger.payments[:1]]
            recorded = evening.ledger.recorded
            return luck.choice(
                [
                    *(ask.Sit(self.new_name()), ask.Sit(one), lcr.Leave(one)),
                    *(lcr.Rename(one, self.new_name()), ask.Undo(table.step)),
                    *(lcr.SharePurse(one, other), lcr.SharePurse(one, None)),
                    *(
                        ask.Pay(recorded, (each,))
                        for each in [ask.Paid(one, other, amount), *listed]
                    ),
                    *(lcr.Reverse(luck.randint(0, recorded)), ask.Settle(table.books, one)),
                    luck.choice([ask.End(table.dealt), ask.Void(table.dealt)]),
                ]
            )
        if evening.over:
            return ask.Rematch(table.books)
        if not (round := evening.playing):
            return ask.Deal(table.step)
        faces = "".join(luck.choices("LCCCR.", k=round.dice))
        return ask.Roll(table.step, faces if evening.terms.real_dice else None)

    async def act(self):
        request, before = self.any_request(), self.seen
        await self.live.answer(self.host, request)
        if (reply := self.host.connection[-1])["type"] != "update":
            return
        self.seen = reply.get("table", before)
        if isinstance(request, ask.Rematch):
            self.owed = self.dues(before["terms"], carried=True)
            self.all_time.update(self.nets(before["terms"]))
            self.rounds = []
        for event in reply["events"]:
            self.note(event, before)

    def note(self, event, before):
        match event["event"]:
            case "deal":
                players, ante = (
                    [*map(self.who, event["players"])],
                    before["terms"]["rules"]["chips"],
                )
                self.rounds.append(event | {"players": players, "ante": ante})
            case "round":
                self.rounds[-1]["end"] = event | {"winner": self.who(event["winner"])}
            case "undo":
                self.rounds[-1].pop("end", None)
            case "void":
                self.rounds.pop()
            case "rename":
                self.names[event["player"]] = self.who(event["was"])
            case "purse":
                self.purses[self.who(event["player"])] = self.who(event["holder"])
            case "settle" | "reverse":
                way = 1 if event["event"] == "settle" else -1
                for each in event.get("payments") or [event["payment"]]:
                    unit, size = counted(each["money"] or each["chips"])
                    self.paid.append(
                        (self.who(each["from"]), self.who(each["to"]), unit, way * size)
                    )
                    self.owed[self.who(each["from"]), unit] += way * size
                    self.owed[self.who(each["to"]), unit] -= way * size

    def nets(self, terms):
        unit, worth = counted(terms["stake"] or 1)
        nets, antes = Counter(), Counter()
        for round in filter(lambda each: "end" in each, self.rounds):
            if not round["carried"]:
                antes.clear()
            antes.update(dict.fromkeys(round["players"], round["ante"]))
            if winner := (end := round["end"])["winner"]:
                nets.update(dict(zip(round["players"], end["chips"], strict=True)))
                nets[winner] += end["pot"] + end["carried"]
                nets.subtract(antes)
        return cleaned({(name, unit): chips * worth for name, chips in nets.items()})

    def dues(self, terms, carried=False):
        dues = Counter()
        for (name, unit), size in [
            *self.owed.items(),
            *({} if terms["cash"] else self.nets(terms)).items(),
        ]:
            if not (carried and unit == CHIPS):
                dues[self.purses.get(name) or name, unit] += size
        return dues

    async def download(self, name):
        async def pages():
            after = -1
            while entries := self.journal.entries(CODE, after):
                yield entries
                after = entries[-1].version

        chunks = [chunk async for chunk in DOWNLOADS[name][1](self.live.table, pages(), ENGLISH)]
        text = b"".join(chunks).decode("utf-8-sig")
        return json.loads(text) if name.endswith("json") else [*csv.DictReader(text.splitlines())]

    def balances(self, pairs):
        counts = ((self.who(name), *counted(amount)) for name, amount in pairs)
        return cleaned({(name, unit): size for name, unit, size in counts})

    def check_the_screen(self):
        table, terms = self.seen, self.seen["terms"]
        dues, (unit, worth) = cleaned(self.dues(terms)), counted(terms["stake"] or 1)
        seats = table["seats"]
        nets = {(self.who(seat["name"]), unit): seat["net_chips"] * worth for seat in seats}
        assert cleaned(nets) == self.nets(terms)
        assert self.balances((seat["name"], due) for seat in seats for due in seat["dues"]) == dues
        left, listed = Counter(dues), Counter()
        for payment, words in zip(table["owed"], table["payments"], strict=False):
            unit, size = counted(payment["money"] or payment["chips"])
            assert from_words(words.removeprefix("{from} pays {to} ".format(**payment))[:-1]) == (
                unit,
                size,
            )
            left[self.who(payment["from"]), unit] += size
            left[self.who(payment["to"]), unit] -= size
            listed[unit] += 1
        assert not cleaned(left)  # so each unit sums to zero, too
        assert max(listed.values(), default=0) < sum(not seat["purse"] for seat in seats)

    async def check_the_rest(self):
        terms, table = self.seen["terms"], self.live.table
        dues, nets, all_time = cleaned(self.dues(terms)), self.nets(terms), Counter(self.all_time)
        all_time.update(nets)

        rows, totals, forward = await self.download("ledger.csv"), Counter(), Counter()
        for row in rows:
            key, number = (self.who(row["name"]), row["unit"]), int(row["evening"])
            totals[key] += from_csv(row, "net")
            forward[number, *key] += from_csv(row, "carried_forward")
            forward[number - 1, *key] -= from_csv(row, "brought_forward")
        assert cleaned(totals) == cleaned(all_time)
        assert not cleaned(forward)
        owing = [row for row in rows if from_csv(row, "due")]
        assert {(self.who(r["name"]), r["unit"]): from_csv(r, "due") for r in owing} == dues
        to_pay = re.findall(r"\S.*?\.(?!\d)", " ".join(row["to_pay"] for row in rows))
        assert sorted(to_pay) == sorted(self.seen["payments"] * (not self.seen["settled"]))
        assert sum(len(re.findall(" paid | reversed", row["payments"])) for row in rows) == len(
            self.paid
        )

        way = {"settle": 1, "reverse": -1}
        assert self.paid == [
            (
                self.who(r["player"]),
                self.who(r["to"]),
                r["unit"],
                way[r["event"]] * from_csv(r, "amount"),
            )
            for r in await self.download("rolls.csv")
            if r["event"] in way
        ]

        whole = await self.download("evening.json")
        assert self.balances((each["name"], each["amount"]) for each in whole["dues"]) == dues
        assert whole["payments"] == self.seen["owed"]
        seats = {seat["name"]: seat["net_chips"] for seat in self.seen["seats"]}
        assert all(seats[account["name"]] == account["net"] for account in whole["ledger"])

        lines = history.history(self.journal.latest(CODE, 10**9, 10**9), ENGLISH).lines
        told, guest, amount = [], r"(Guest \d+)", r"(.+?)\.(?!\d)"
        for line in reversed(lines):
            for payer, payee, words in re.findall(f"{guest} paid {guest} {amount}", line.said):
                told.append((self.who(payer), self.who(payee), *from_words(words)))
            for words, payer, payee in re.findall(f"of (.+) from {guest} to {guest} is", line.said):
                unit, size = from_words(words)
                told.append((self.who(payer), self.who(payee), unit, -size))
        assert told == self.paid

        record = history.all_time(table, [], True, ENGLISH)
        careers = json.loads(msgspec.json.encode(record))["players"]
        pairs = ((career["name"], net) for career in careers for net in career["nets"])
        assert self.balances(pairs) == cleaned(all_time)
        assert self.journal.rebuild(CODE) == table


@settings(max_examples=40)
@given(seed=st.integers())
def test_the_screens_the_history_and_the_downloads_agree(seed):
    async def evenings(party):
        for step in range(1, 301):
            await party.act()
            if party.seen["seats"]:
                party.check_the_screen()
            if step % 100 == 0:
                party.restart()
                await party.check_the_rest()
        party.live.close()

    async def run():
        with tempfile.TemporaryDirectory() as folder:
            party = Party(Path(folder), Random(seed))
            try:
                await evenings(party)
            finally:
                party.journal.close()

    asyncio.run(run())
