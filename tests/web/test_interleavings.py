"""Anything that can happen at a table, in any order, with the real room and store."""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from types import SimpleNamespace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import lcr
from lcr.web import protocol as ask
from lcr.web import referee
from lcr.web.room import Room
from lcr.web.store import Store
from lcr.web.table import Change, Options, Table

DEVICES = [f"{n:032x}" for n in range(4)]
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
    *(st.builds(kind, names) for kind in (ask.Sit, ask.Leave, ask.Remove, ask.Appoint)),
    *(st.builds(kind) for kind in (ask.AddBot, ask.TakeOver)),
    st.builds(ask.Autoplay, names, st.booleans()),
    st.builds(ask.Hand, names, devices),
    st.builds(ask.SetOptions, st.builds(Options, locked=st.booleans(), timer=st.integers(0, 1))),
    terms,
)


class Screen:
    def __init__(self, device):
        self.device, self.you = device, None

    async def send(self, reply):
        pass

    send_bytes = send

    def hang_up(self):
        pass


class Evening(RuleBasedStateMachine):
    """Time passes only when a rule says so: the alarms are rung by hand."""

    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.run, self.luck, self.last = self.runner.run, Random(0), None
        self.runner.get_loop().time = lambda: 0

    @initialize(terms=terms, seed=st.integers())
    def open(self, terms, seed):
        async def save():
            await self.store.save(1, Change(Table(DEVICES[0], DEVICES[0])))

        self.luck.seed(seed)
        self.store = Store(Path(self.folder.name))
        self.run(save())
        self.run(self.load(DEVICES))
        for device, name in zip(DEVICES, ["Ana", "Ben", "Mia", "Zoe"], strict=True):
            self.ask(device, ask.Sit(name))
        self.ask(DEVICES[0], terms)

    async def load(self, present):
        no_odds = SimpleNamespace(takes_work=lambda: False)
        self.room = Room(1, await self.store.load(1), self.store, no_odds, self.luck)
        for device in present:
            await self.room.enter(Screen(device))

    def teardown(self):
        if hasattr(self, "room"):
            self.room.close()
            self.run(self.store.close())
        self.runner.close()
        self.folder.cleanup()

    @property
    def table(self):
        return self.room.table

    @property
    def present(self):
        return [screen.device for screen in self.room.screens]

    def ask(self, device, request):
        before = self.table
        try:
            self.run(self.room.ask(device or before.host, request))
        except lcr.GameError:
            assert self.table is before
            return False
        return True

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
        self.ask(None, [*fixes, ask.Reseat(order), ask.End(table.dealt)][which])

    @rule(device=devices)
    def come_or_go(self, device):
        screen = next((each for each in self.room.screens if each.device == device), None)
        self.run(self.room.leave(screen) if screen else self.room.enter(Screen(device)))

    @rule()
    def time_passes(self):
        step, due = self.table.step, self.table.wait and self.present
        assert bool(self.room._turn_alarm._timer) == bool(due)
        if due:
            self.run(self.ring())
            assert self.table.step == step + 1

    @rule()
    def move_just_as_the_timer_rings(self):
        if self.table.wait and self.present:
            step, self.room._turn_alarm.due = self.table.step, True
            self.play(1)
            self.run(self.room._move_by_itself())
            assert self.table.step == step + 1

    async def ring(self):
        self.room._turn_alarm._start()
        await asyncio.gather(*self.room._turn_alarm._ringing)

    @rule()
    def restart(self):
        self.room.close()
        self.run(self.store.close())
        self.store = Store(Path(self.folder.name))
        self.run(self.load(self.present))

    @invariant()
    def the_stored_table_is_the_live_one(self):
        assert self.run(self.store.load(1)) == self.table

    @invariant()
    def chips_and_money_are_conserved(self):
        ledger, round = self.table.evening.ledger, self.table.evening.playing
        assert sum(each.net for each in ledger.accounts) == 0
        assert sum(each.due for each in ledger.accounts) == 0
        if round:
            assert sum(round.chips) + round.pot == round.rules.chips * len(round.players)
            assert round.carried == ledger.carried

    @invariant()
    def someone_present_can_move_the_game_on(self):
        table, presence = self.table, referee.Presence(self.present, host_is_gone=True)
        if table.host not in self.present:
            assert self.room._host_alarm._timer, "the two minutes are not being counted"
            for device in filter(table.knows, self.present):
                table = referee.decide(
                    self.table, device, ask.TakeOver(), presence, self.luck
                ).table
        if table.host in self.present:
            move = self.next_move(table)
            assert referee.decide(table, table.host, move, presence, self.luck).table != table


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=80, stateful_step_count=60)
