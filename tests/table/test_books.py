"""Over random evenings, in which every device sends every request, the money stays right.

Every way of looking at the money must agree with a plain count of it from the events. A
saved copy of the table must look the same as the table.
"""

import asyncio
import csv
import json
import re
import tempfile
from collections import Counter, defaultdict
from copy import deepcopy
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict
from saving import check_a_saved_copy
from tables import CODE, DEVICES, ZOE, Direct, changes, screen, write

import lcr
from lcr.catalogue import ENGLISH
from lcr.journal import history
from lcr.journal.database import Journal
from lcr.journal.downloads import DOWNLOADS
from lcr.table import actions
from lcr.table import requests as ask
from lcr.table.consistency import check_table
from lcr.table.live import LiveTable
from lcr.table.options import Options

STAKES = ["", "$0.25", "$0.25", "$0.10", "2 kr", "candy"]
CHIPS = "chips"
NAMES = [f"Guest {n}" for n in range(9)]
"""There are few names, so they are often reused, swapped and taken from the past."""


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


def balances(pairs):
    counts = ((name, *counted(amount)) for name, amount in pairs)
    return cleaned({(name, unit): size for name, unit, size in counts})


def dues_on(table):
    return balances((seat["name"], due) for seat in table["seats"] for due in seat["dues"])


class Count:
    """The money by the rules' own words, counted from the events. Keys are a name and a unit."""

    def __init__(self):
        self.dues, self.record, self.nets = Counter(), Counter(), Counter()
        self.taken = defaultdict(list)
        """By player and holder: each amount that the purse took over, and the books it is in."""
        self.purses, self.last_pots = {}, {}
        self.antes, self.carried, self.players = Counter(), Counter(), []

    def note(self, event, before):
        """Count one event. `before` is the overview from before it."""
        terms, player = before["terms"], event.get("player")
        match event["event"]:
            case "deal":
                self.players = event["players"]
                self.antes = Counter(dict.fromkeys(self.players, terms["rules"]["chips"]))
            case "round":
                self.carried, self.antes = self.carried + self.antes, Counter()
                if event["winner"]:
                    self.share_out(event, terms)
            case "void":
                self.antes = Counter()
            case "pot_returned":
                self.carried = Counter()
            case "rename" | "merge":
                self.rename(event["was"], player)
            case "purse":
                if player in self.purses or not event["holder"]:
                    seat = next(each for each in before["seats"] if each["name"] == player)
                    self.take_back(player, self.purses.pop(player, seat["last_purse"]))
                self.purses |= {player: event["holder"]} if event["holder"] else {}
            case "purse_stopped":
                self.last_pots.setdefault(player, self.purses.pop(player))
            case "settle" | "forgive" | "reverse":
                way = -1 if event["event"] == "reverse" else 1
                for each in event.get("payments") or [event["payment"]]:
                    unit, size = counted(each["money"] or each["chips"])
                    self.dues[each["from"], unit] += way * size
                    self.dues[each["to"], unit] -= way * size
        at_stake = self.antes + self.carried
        self.last_pots = {name: payer for name, payer in self.last_pots.items() if at_stake[name]}
        for (name, unit), size in cleaned(self.dues).items():
            if name in self.purses:
                self.take_over(name, self.purses[name], unit, size, ["dues", "record"])

    def share_out(self, end, terms):
        unit, worth = counted(terms["stake"] or 1)
        nets = Counter(dict(zip(self.players, end["chips"], strict=True)))
        nets[end["winner"]] += end["pot"] + end["carried"]
        nets.subtract(self.carried)
        self.carried, books = Counter(), ["record"] if terms["cash"] else ["dues", "record"]
        for name, chips in nets.items():
            for book in "nets", *books:
                getattr(self, book)[name, unit] += chips * worth
            if holder := self.last_pots.get(name) or self.purses.get(name):
                self.take_over(name, holder, unit, chips * worth, books)

    def take_over(self, player, holder, unit, size, books):
        self.taken[player, holder].append((unit, size, books))
        for book in books:
            if (book, unit) != ("record", CHIPS):  # a score stays each player's own
                getattr(self, book)[player, unit] -= size
                getattr(self, book)[holder, unit] += size

    def take_back(self, player, holder):
        for unit, size, books in list(self.taken[player, holder]):
            self.take_over(player, holder, unit, -size, books)
        del self.taken[player, holder]
        if self.last_pots.get(player) == holder:
            del self.last_pots[player]

    def rename(self, old, new):
        def now(name):
            return new if name == old else name

        for book in self.dues, self.record, self.nets:
            for unit in [unit for name, unit in book if name == old]:
                book[new, unit] += book.pop((old, unit))
        for chips in self.antes, self.carried:
            chips[new] += chips.pop(old, 0)
        for player, holder in [pair for pair in self.taken if old in pair]:
            self.taken[now(player), now(holder)] += self.taken.pop((player, holder))
        self.players = [*map(now, self.players)]
        self.purses, self.last_pots = (
            {now(p): now(h) for p, h in pairs.items() if now(p) != now(h)}
            for pairs in (self.purses, self.last_pots)
        )

    def open_pots(self):
        """The chips in open pots, by who will pay or be paid for them."""
        pots = Counter()
        for name, chips in (self.antes + self.carried).items():
            payer = self.last_pots.get(name, name)
            pots[self.purses.get(payer, payer), "pot"] += chips
        return pots

    def rematch(self):
        self.dues = Counter({key: size for key, size in self.dues.items() if key[1] != CHIPS})
        self.taken.clear()


class Party:
    """Four devices that send random requests."""

    def __init__(self, folder, luck):
        self.folder, self.luck, self.journal = folder, luck, Journal(folder)
        write(self.journal, changes())
        self.start()
        self.count, self.before_rolls, self.paid, self.granted = Count(), [], [], Counter()
        self.routes = []
        """The present names of the two people in each recorded payment."""

    def start(self):
        self.live = LiveTable(CODE, self.journal.load(CODE), Direct(self.journal), self.luck)
        self.screens = {device: screen(device) for device in DEVICES}
        self.tv = screen(None)
        for each in *self.screens.values(), self.tv:
            self.live.enter(each)
        self.seen = self.tv.connection.latest("update")["table"]

    def restart(self):
        self.live.close()
        self.journal.close()
        self.journal = Journal(self.folder)
        self.start()

    def next_in_the_game(self):
        """The request that moves the game on."""
        table, luck = self.live.table, self.luck
        evening = table.evening
        if evening.over:
            return ask.Rematch(table.books)
        if not (round := evening.playing):
            if not evening.begun and luck.random() < 0.6:
                rules, stake = (
                    lcr.Rules(chips=1, dot_to_win=luck.random() < 0.3),
                    luck.choice(STAKES),
                )
                cash = bool(stake) and luck.random() < 0.2
                return ask.SetTerms(rules, stake, None, 3, True, cash, luck.random() < 0.3)
            if luck.random() < 0.1:
                terms = asdict(evening.terms) | {"score_only": not evening.terms.score_only}
                return ask.SetTerms(**terms | {"stake": self.seen["stake"]})
            if evening.terms.score_only:
                win = ask.Win(table.step, luck.choice(table.ring or NAMES))
                return win if luck.random() < 0.8 else ask.Undo(table.step)
            return ask.Deal(table.step)
        faces = "".join(luck.choices("LCCCR.", k=round.dice))
        return ask.Roll(table.step, faces if evening.terms.real_dice else None)

    def every_request(self, device):
        """One request of each kind, which is often about this device's own players."""
        table, luck = self.live.table, self.luck
        ledger, new, yes = table.evening.ledger, luck.choice(NAMES), luck.random() < 0.5
        own = [name for name, place in table.places.items() if place.device == device]
        one, other = (luck.choice(luck.choice([own, [*table.places]]) or NAMES) for _ in "12")
        typed = ask.Paid(one, other, luck.choice([1, "$0.35", "$1", "35c", "1 kr", "2 candy"]))
        listed = [ask.Paid(p.payer, p.payee, p.amount) for p in ledger.payments] or [typed]
        paid_for = luck.choice([purse.player for purse in ledger.purses] or NAMES)
        claims = self.screens[table.host].connection.latest("you")["claims"]
        claim = luck.choice(claims or [{"device": device, "name": one}])
        return [
            *(ask.Sit(new), ask.Sit(one, yes), ask.SitAll(new, yes), ask.AddBot()),
            ask.DoubleUp(),
            *(ask.Leave(one), ask.Leave(one, yes), ask.Leave(one, holder=other)),
            *(ask.Rename(one, new), ask.Rename(one, new, True), lcr.Merge(new, one)),
            *(ask.Claim(one, yes), ask.Claim(other, was=one), ask.Claim(None)),
            *(ask.Accept(claim["device"], claim["name"]), ask.Decline(claim["device"])),
            *[lcr.SharePurse(one, other)] * 3,
            *(lcr.SharePurse(paid_for, None), lcr.StopPaying(paid_for)),
            *(ask.Pay(ledger.recorded, (each,)) for each in (typed, luck.choice(listed))),
            *(ask.Forgive(ledger.recorded, (luck.choice(listed),)), ask.Settle(table.books, one)),
            lcr.Reverse(ledger.recorded - luck.randint(0, 3)),
            *(ask.Undo(table.step), ask.Take(table.step, one), ask.Roll(table.step, "C")),
            *(ask.Deal(table.step), ask.SetTerms(), ask.Rematch(table.books)),
            ask.Win(table.step, one),
            luck.choice([ask.End(table.dealt), ask.Void(table.dealt)]),
            luck.choice([ask.Appoint(one), ask.TakeOver(), ask.Remove(new), ask.Block(ZOE)]),
            luck.choice(
                [actions.SetLook(one, 9), actions.Autoplay(one, False), actions.PassOwn(one, yes)]
            ),
            luck.choice([actions.SetFirst(one), actions.SetName(new)]),
            luck.choice(
                [
                    actions.SetOptions(Options(locked=luck.random() < 0.1)),
                    lcr.Reseat(table.ring[::-1]),
                ]
            ),
        ]

    async def act(self):
        table, luck = self.live.table, self.luck
        device = luck.choice([table.host, luck.choice(DEVICES)])
        if len(table.evening.players) < 5 and luck.random() < 0.7:
            device, request = luck.choice(DEVICES[:3]), ask.Sit(luck.choice(NAMES))
        elif luck.random() < 0.6:
            device = luck.choice([device, *DEVICES])
            request = luck.choice(self.every_request(device))
        else:
            request = self.next_in_the_game()
        await self.send(device, request)

    async def send(self, device, request):
        table, before, totals = self.live.table, self.seen, self.totals()
        money = dues_on(before) | self.count.open_pots()
        (inbox := self.screens[device].connection).append({"type": "asked"})
        await self.live.answer(self.screens[device], request)
        if answers := inbox[-1].get("answers"):
            answer = json.dumps(self.luck.choice(answers)["request"])
            return await self.send(device, ask.read_request(answer))
        if self.live.table is table:
            return None
        self.granted[type(request), device == table.host] += 1
        update = self.tv.connection.latest("update")
        self.seen = update.get("table", before)
        self.count_up(request, update["events"], before)
        if device != table.host:
            self.check_the_guest(table, device, request, money)
        if [event["event"] for event in update["events"]] == ["rename"]:
            self.check_the_rename(update["events"][0], totals)
        if any(event["event"] == "round" for event in update["events"]):
            self.check_the_absent(table.evening, before, request)
        if self.live.table.evening.terms.score_only:
            check_table(self.live.table)
        return None

    def count_up(self, request, events, before):
        if isinstance(request, ask.Rematch):
            self.count.rematch()
        if isinstance(request, ask.Roll | ask.Win):
            self.before_rolls = [*self.before_rolls[-20:], deepcopy(self.count)]
        for event in events:
            if event["event"] == "undo":
                self.count = self.before_rolls.pop()
            for count in self.before_rolls if event["event"] in ("rename", "merge") else ():
                count.note(event, before)
            self.count.note(event, before)
            if event["event"] in ("rename", "merge"):
                now = {event["was"]: event["player"]}
                self.routes = [{now.get(name, name) for name in each} for each in self.routes]
            if event["event"] in ("settle", "forgive", "reverse"):
                for each in event.get("payments") or [event["payment"]]:
                    amount = counted(each["money"] or each["chips"])
                    self.routes.append({each["from"], each["to"]})
                    self.paid.append((event["event"], each["from"], each["to"], *amount))

    def totals(self):
        record = history.all_time(self.live.table, [], True, ENGLISH)
        return {each.pop("name"): each for each in msgspec.to_builtins(record.players)}

    def check_the_guest(self, table, device, request, then):
        """Only a guest's own turn changes what someone on another device pays or gets."""
        evening = table.evening
        if isinstance(request, ask.Roll | ask.Take | ask.Undo):
            round = evening.undoable[-1].round if isinstance(request, ask.Undo) else evening.playing
            assert round.player in table.seats_of(device)
            return
        others = {name for name, place in table.places.items() if place.device != device}
        now = dues_on(self.seen) | self.count.open_pots()
        assert not [key for key in then | now if key[0] in others and then.get(key) != now.get(key)]

    def check_the_rename(self, event, before):
        now = {event["was"]: event["player"]}
        assert [
            (now.get(name, name), each["rounds"], each["wins"], each["nets"])
            for name, each in before.items()
        ] == [
            (name, each["rounds"], each["wins"], each["nets"])
            for name, each in self.totals().items()
        ]

    def check_the_absent(self, evening, before, request):
        """Someone who was told of one payment, and missed the round, still has just that."""
        for seat in before["seats"]:
            name, pays_for = seat["name"], (purse.holder for purse in evening.ledger.purses)
            antes = isinstance(request, ask.Win) and name in before["ring"]
            took_part = antes or evening.at_stake(name) or name in pays_for
            if len(seat["payments"]) == 1 and not took_part:
                told = before["payments"][seat["payments"][0]]
                assert [line for line in self.seen["payments"] if name in line] == [told]

    def check_the_screen(self):
        table, dues = self.seen, cleaned(self.count.dues)
        assert dues_on(table) == dues
        left, listed = Counter(dues), Counter()
        for payment, words in zip(table["owed"], table["payments"], strict=False):
            unit, size = counted(payment["money"] or payment["chips"])
            said = words.removeprefix("{from} pays {to} ".format(**payment))[:-1]
            assert from_words(said) == (unit, size)
            assert not {payment["from"], payment["to"]} & self.count.purses.keys()
            left[payment["from"], unit] += size
            left[payment["to"], unit] -= size
            listed[unit] += 1
        assert not cleaned(left)  # so each unit sums to zero, too
        assert max(listed.values(), default=0) < sum(not seat["purse"] for seat in table["seats"])

        record = balances((name, net) for name, it in self.totals().items() for net in it["nets"])
        assert record == cleaned(self.count.record)
        for unit in {unit for _, unit in record}:
            assert sum(size for key, size in record.items() if key[1] == unit) == 0

    async def download(self, name):
        async def pages():
            for entries in self.journal.pages(CODE):
                yield entries

        chunks = [chunk async for chunk in DOWNLOADS[name][1](self.live.table, pages(), ENGLISH)]
        text = b"".join(chunks).decode("utf-8-sig")
        return json.loads(text) if name.endswith("json") else [*csv.DictReader(text.splitlines())]

    async def check_the_ledger_csv(self):
        rows, nets, dues = await self.download("ledger.csv"), Counter(), Counter()
        for row in rows:
            nets[row["name"], row["unit"]] += from_csv(row, "net")
            dues[row["name"], row["unit"]] += from_csv(row, "due")
        assert len({(row["evening"], row["name"], row["unit"]) for row in rows}) == len(rows)
        assert (cleaned(nets), cleaned(dues)) == (
            cleaned(self.count.nets),
            cleaned(self.count.dues),
        )
        to_pay = re.findall(r"\S.*?\.(?!\d)", " ".join(row["to_pay"] for row in rows))
        assert sorted(to_pay) == sorted(self.seen["payments"] * (not self.seen["settled"]))
        recorded = " ".join(row["payments"] for row in rows)
        assert len(re.findall(" paid | reversed| forgiven", recorded)) == sum(
            len(each) == 2 for each in self.routes
        )

    async def check_the_rest(self):
        await self.check_the_ledger_csv()
        assert self.paid == [
            (row["event"], row["player"], row["to"], row["unit"], from_csv(row, "amount"))
            for row in await self.download("rolls.csv")
            if row["to"]
        ]

        whole = await self.download("evening.json")
        assert balances((due["name"], due["amount"]) for due in whole["dues"]) == dues_on(self.seen)
        assert whole["payments"] == self.seen["owed"]
        seats = {seat["name"]: seat["net_chips"] for seat in self.seen["seats"]}
        assert all(seats[account["name"]] == account["net"] for account in whole["ledger"])

        lines = history.history(self.journal.latest(CODE, 10**9, 10**9), ENGLISH).lines
        said, name = " ".join(line.said for line in reversed(lines)), r"(Guest \d(?: \d+)*|\w+ Bot)"
        payments = re.findall(rf"{name} paid {name} (\S*\d\S*?(?: [a-z]+)?)\.(?!\d)", said)
        assert [
            ("settle", payer, payee, *from_words(words)) for payer, payee, words in payments
        ] == [each for each in self.paid if each[0] == "settle"]
        assert self.journal.rebuild(CODE) == self.live.table


def played(seed):
    async def evenings(party):
        for step in range(1, 601):
            await party.act()
            if party.seen["seats"]:
                party.check_the_screen()
            if step in (250, 500):
                await check_a_saved_copy(party.journal, CODE)
            if step % 300 == 0:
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
        return party

    return asyncio.run(run())


@settings(max_examples=30)
@given(seed=st.integers())
@example(seed=4679)  # someone absent is paid by someone absent, who passes money on
def test_the_screens_the_history_and_the_downloads_agree(seed):
    played(seed)


def test_those_evenings_try_every_request_and_grant_those_about_money():
    parties = [played(seed) for seed in range(10)]
    sent = {type(each) for party in parties * 9 for each in party.every_request(DEVICES[0])}
    assert sent >= {*get_args(ask.GuestRequest), *get_args(ask.HostRequest)} - {actions.Delete}
    granted = sum((party.granted for party in parties), Counter())
    for_guests = lcr.SharePurse, lcr.StopPaying, ask.Rename, ask.Leave, ask.Roll
    assert all(granted[kind, False] for kind in for_guests)
    for_the_host = lcr.Merge, lcr.Reverse, ask.Forgive, ask.Pay, ask.Accept, ask.Undo, ask.Win
    assert all(granted[kind, True] for kind in for_the_host)
