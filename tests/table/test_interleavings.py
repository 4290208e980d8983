"""Anything that can happen at a table, in any order, with the real live table and journal."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from tables import CODE, DEVICES, HOST, Direct, changes, screen, write

import lcr
from lcr.journal.database import Journal
from lcr.money.amounts import size_of
from lcr.table import actions
from lcr.table import requests as ask
from lcr.table.applying import apply
from lcr.table.changes import THE_TABLE
from lcr.table.live import HOST_AWAY_SECONDS, LiveTable
from lcr.table.options import Options
from lcr.table.permissions import Presence, decide

devices = st.sampled_from(DEVICES)
names = st.sampled_from(["Ana", "Ben", "Mia", "Zoe", "Eve", "Beep Bot"])
rules = st.builds(
    lambda chips, ending, dots: lcr.Rules(
        chips=chips, wild=bool(ending), three_wilds=ending or "steal", dot_to_win=dots
    ),
    st.integers(1, 3),
    st.sampled_from([None, "steal", "pot", "win"]),
    st.booleans(),
)
terms = st.builds(
    ask.SetTerms, rules, st.sampled_from(["", "0.25"]), st.sampled_from([None, 2]),
    real_dice=st.booleans(),
)  # fmt: skip
requests = st.one_of(
    *(st.builds(kind, names) for kind in (ask.Sit, lcr.Leave, ask.Remove, ask.Appoint)),
    *(st.builds(kind) for kind in (ask.AddBot, ask.DoubleUp, ask.TakeOver)),
    st.builds(actions.Autoplay, names, st.booleans()),
    st.builds(lcr.Rename, names, names),
    st.builds(lcr.SharePurse, names, st.none() | names),
    st.builds(actions.SetName, names),
    st.builds(ask.SitAll, st.lists(names, max_size=3).map(", ".join)),
    st.builds(actions.SetLook, names, st.integers(0, 7)),
    st.builds(actions.SetFirst, st.none() | names),
    st.builds(
        actions.SetOptions, st.builds(Options, locked=st.booleans(), timer=st.integers(0, 1))
    ),
    terms,
)


def may_succeed(table, device):
    return device == table.owner or table.seats_of(device)


class Evening(RuleBasedStateMachine):
    """The event loop's clock stands still, except when one of these rules moves it."""

    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.run, self.luck, self.last, self.now = self.runner.run, Random(0), None, 0
        self.runner.get_loop().time = lambda: self.now
        self.journal = Journal(Path(self.folder.name))

    @initialize(terms=terms, seed=st.integers())
    def open(self, terms, seed):
        self.luck.seed(seed)
        write(self.journal, changes())
        self.run(self.load(DEVICES))
        for device, name in zip(DEVICES, ["Ana", "Ben", "Mia", "Zoe"], strict=True):
            self.ask(device, ask.Sit(name))
        self.ask(HOST, terms)

    async def load(self, present):
        self.live = LiveTable(CODE, self.journal.load(CODE), Direct(self.journal), self.luck)
        for device in present:
            self.live.enter(screen(device))

    def teardown(self):
        self.journal.close()
        self.runner.close()
        self.folder.cleanup()

    @property
    def table(self):
        return self.live.table

    @property
    def present(self):
        return [each.device for each in self.live.screens]

    def ask(self, device, request):
        before, asker = self.table, screen(device or self.table.host)
        self.run(self.live.answer(asker, request))
        refused = bool(asker.connection)
        assert (self.table is before) == refused
        assert refused or self.latest_entry().by == asker.device
        return not refused

    def latest_entry(self):
        return self.journal.latest(CODE, self.table.version + 1, 1)[0]

    def next_move(self, table):
        round, evening = table.evening.playing, table.evening
        if evening.over:
            return ask.Rematch(table.books)
        if not round:
            enough = len(evening.players) >= 3
            return ask.Deal(table.step) if enough else ask.Sit(f"Guest {table.version}")
        if round.wilds:
            return ask.Take(table.step, self.luck.choice(round.targets))
        faces = lcr.throw(round, self.luck).faces if evening.terms.real_dice else None
        return ask.Roll(table.step, faces)

    async def wait(self, seconds):
        self.now += seconds
        for _ in range(10):
            await asyncio.sleep(0)

    @rule(device=st.none() | devices, request=requests)
    def anything(self, device, request):
        self.ask(device, request)

    @rule(moves=st.integers(1, 25))
    def play(self, moves):
        for _ in range(moves):
            self.last = self.next_move(self.table)
            assert self.ask(None, self.last)

    @rule(device=st.none() | devices)
    def repeat_an_old_move(self, device):
        if self.last and not isinstance(self.last, ask.Sit):
            assert not self.ask(device, self.last)

    @rule(which=st.integers(0, 4), name=st.none() | names)
    def put_things_right(self, which, name):
        table, players = self.table, self.table.evening.players
        order = tuple(self.luck.sample(players, len(players)))
        fixes = [ask.Undo(table.step), ask.Void(table.dealt), ask.Settle(table.books, name)]
        self.ask(None, [*fixes, lcr.Reseat(order), ask.End(table.dealt)][which])

    @rule(device=devices, name=st.none() | names, sit=st.booleans())
    def claim(self, device, name, sit):
        before = self.table
        self.run(self.live.answer(screen(device), ask.Claim(name, sit)))
        assert self.table is before or device == before.host

    @rule(approve=st.booleans())
    def answer_a_claim(self, approve):
        for each in self.live.screens:
            for claim in each.you.claims[:1]:
                yes, no = ask.Accept(claim.device, claim.name), ask.Decline(claim.device)
                self.run(self.live.answer(each, yes if approve else no))
                assert claim not in each.you.claims
                assert not approve or self.table.places[claim.name].device == claim.device

    @rule(device=devices)
    def come_or_go(self, device):
        async def do():
            here = next((each for each in self.live.screens if each.device == device), None)
            self.live.leave(here) if here else self.live.enter(screen(device))

        self.run(do())

    @rule()
    def time_passes(self):
        step, due = self.table.step, bool(self.table.wait and self.present)
        self.run(self.wait(HOST_AWAY_SECONDS + 1))
        assert self.table.step == step + due
        assert not due or self.latest_entry().by == THE_TABLE
        for each in self.live.screens:
            if self.table.host not in self.present and may_succeed(self.table, each.device):
                assert each.connection.latest("you")["may_take_over"]

    @rule()
    def move_just_as_the_timer_rings(self):
        async def both():
            self.now += self.table.wait + 0.001
            await self.live.answer(screen(self.table.host), self.next_move(self.table))
            await self.wait(0)

        if self.table.wait and self.present:
            step = self.table.step
            self.run(both())
            assert self.table.step == step + 1

    @rule()
    def restart(self):
        self.live.close()
        self.journal.close()
        self.journal = Journal(Path(self.folder.name))
        self.run(self.load(self.present))

    @invariant()
    def the_stored_table_is_the_live_one(self):
        assert self.journal.load(CODE) == self.table

    @invariant()
    def the_entries_alone_rebuild_it(self):
        assert self.journal.rebuild(CODE) == self.table

    @invariant()
    def no_two_seats_look_the_same(self):
        assert len({place.look for place in self.table.places.values()}) == len(self.table.places)

    @invariant()
    def chips_and_money_are_conserved(self):
        ledger, round = self.table.evening.ledger, self.table.evening.playing
        assert sum(each.net for each in ledger.accounts) == 0
        assert sum(size_of(each.amount) for each in ledger.dues) == 0
        assert (
            ledger.names <= {*self.table.places} == {seat.name for seat in self.table.evening.seats}
        )
        if round:
            assert sum(round.chips) + round.pot == round.rules.chips * len(round.players)
            assert round.carried == ledger.carried

    @invariant()
    def someone_present_can_move_the_game_on(self):
        table, presence = self.table, Presence(self.present, host_is_gone=True)
        if table.host not in self.present:
            for device in filter(partial(may_succeed, table), self.present):
                taken = decide(self.table, device, ask.TakeOver(), presence, self.luck)
                table, _ = apply(self.table, taken, 0)
        if table.host in self.present:
            action = decide(table, table.host, self.next_move(table), presence, self.luck)
            after, events = apply(table, action, 0)
            assert events or after.evening != table.evening


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=80, stateful_step_count=60)
