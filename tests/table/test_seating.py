"""Filling a table: lists, bots' names, two seats each, and coming or going after the end."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import BEN, HOST, MIA, changes, seated

import lcr
from lcr.catalogue import ENGLISH, LANGUAGES
from lcr.game import names
from lcr.journal import history
from lcr.table import actions, views
from lcr.table import requests as ask
from lcr.table.applying import apply
from lcr.table.consistency import check_table
from lcr.table.errors import Question, Refused, Stale
from lcr.table.permissions import Presence, decide

TWO, FOUR = seated("Ana", "Ben"), seated("Ana", "Ben", "Mia", "Zoe")
DOLLARS = lcr.Agree(lcr.Terms(stake=lcr.read_stake("$1")))


def table_after(*done):
    return changes(*done)[-1].table


def granted(table, *requests, say=ENGLISH):
    for request in requests:
        table, _ = apply(table, decide(table, HOST, request, Presence(), Random(0), say), at=0)
        check_table(table)
    return table


def after_a_round(table, luck):
    table, _ = apply(table, lcr.auto_move(table.evening, luck), at=0)
    while table.evening.playing:
        table, _ = apply(table, lcr.auto_move(table.evening, luck), at=0)
    return table


def overview(table):
    return views.update(table, (), None, True, ENGLISH).table


def test_an_unclear_list_is_a_question_whose_answers_name_exactly_who_sits():
    with pytest.raises(Question) as question:
        granted(table_after(), ask.SitAll("Mum and Dad"))
    asked = views.refusal(question.value, ENGLISH)
    assert (asked.reason, asked.question) == ("name.unclear", "Who is sitting down?")
    sent = {each.label: ask.read_request(json.dumps(each.request)) for each in asked.answers}
    assert [(label, granted(table_after(), each).ring) for label, each in sent.items()] == [
        ("2 players: Mum, Dad", ("Mum", "Dad")),
        ("1 player: Mum and Dad", ("Mum and Dad",)),
    ]


def test_exact_names_stay_exact_through_the_question_about_the_past():
    table = table_after(*seated("Lee, Jr."), lcr.End(), lcr.Rematch(), lcr.Leave("Lee, Jr."))
    with pytest.raises(Question) as question:
        granted(table, ask.SitAll(("Lee, Jr.", "1. Ana & Ben")))
    assert granted(table, question.value.answers[0].request).ring == ("Lee, Jr.", "1. Ana & Ben")


def test_a_list_is_read_in_the_hosts_language():
    table = granted(table_after(), ask.SitAll("Ana, Ben y Mia"), say=LANGUAGES["es"])
    assert table.ring == ("Ana", "Ben", "Mia")


def test_a_bot_is_named_in_the_language_of_the_host_who_adds_it():
    table = granted(table_after(), ask.AddBot(), say=LANGUAGES["fr"])
    assert granted(table, *[ask.AddBot()] * 9).evening.players == (
        *("Robot Bip", "Beep Bot", "Boop Bot", "Chip Bot", "Dot Bot", "Gizmo Bot"),
        *("Sprocket Bot", "Widget Bot", "Zap Bot", "Bot 9"),
    )


@pytest.mark.parametrize("tag", LANGUAGES)
def test_every_language_has_names_for_a_table_of_bots(tag):
    table = granted(table_after(), *[ask.AddBot()] * 12, say=LANGUAGES[tag])
    assert (table.evening.players[0] == "Beep Bot") == (tag == "en")


@given(st.sampled_from([[], [DOLLARS]]), st.integers())
def test_two_people_take_two_seats_each_and_only_they_pay(terms, seed):
    table = table_after(*TWO, *terms)
    assert overview(table).may_double_up
    table = granted(table, ask.DoubleUp())
    assert table.ring == ("Ana", "Ben", "Ana 2", "Ben 2")
    assert (table.seats_of(HOST), table.seats_of(BEN)) == (["Ana", "Ana 2"], ["Ben", "Ben 2"])
    assert table.evening.ledger.holders == {"Ana 2": "Ana", "Ben 2": "Ben"}
    for _ in "12":
        table = after_a_round(table, Random(seed))
        assert all({p.payer, p.payee} == {"Ana", "Ben"} for p in table.evening.ledger.payments)
        table = granted(table, ask.End(table.dealt))
        table = granted(table, ask.Rematch(table.books))


def test_whoever_pays_for_a_child_pays_for_her_second_seat():
    table = granted(table_after(*TWO, lcr.SharePurse("Ben", "Ana")), ask.DoubleUp())
    assert table.evening.ledger.holders == {"Ben": "Ana", "Ana 2": "Ana", "Ben 2": "Ana"}


def test_a_second_seat_is_never_somebody_from_the_past():
    past = [actions.Sit("ana 2", MIA), lcr.End(), lcr.Rematch(), lcr.Leave("ana 2")]
    assert granted(table_after(*TWO, *past), ask.DoubleUp()).ring[2:] == ("Ana 3", "Ben 2")


@given(
    st.lists(st.from_regex(r"\A(W{20,21}|A)[aé ]?[ b]?[23x]\Z"), min_size=2, unique_by=names.key)
)
def test_second_names_fit_and_differ_from_all_others(taken):
    seconds = [*names.second_names(taken[:2], taken).values()]
    assert [*map(names.tidy, seconds)] == seconds
    assert len({*map(names.key, taken + seconds)}) == len(taken) + 2


@pytest.mark.parametrize(
    ("done", "stale"),
    [
        ([*TWO, actions.DoubleUp({"Ana": "Ana 2", "Ben": "Ben 2"})], True),
        ([*TWO, actions.Sit("Bot", None)], True),
        (seated("Ana"), False),
        ([*seated("Ana"), actions.Sit("Bot", None)], False),
        ([*FOUR, lcr.Deal("Ana"), lcr.Leave("Mia"), lcr.Leave("Zoe")], False),
        ([*TWO, lcr.End()], False),
    ],
)
def test_two_seats_each_is_for_two_people_between_rounds(done, stale):
    with pytest.raises(Refused) as refusal:
        granted(table := table_after(*done), ask.DoubleUp())
    assert isinstance(refusal.value, Stale) == stale
    assert not overview(table).may_double_up


@given(st.integers(), st.lists(st.sampled_from(["Ana", "Ben", "Mia", "Zoe", "Late", "Eve", "Tom"])))
def test_coming_and_going_after_the_end_changes_only_the_rematch(seed, movers):
    def result(table):
        shown, record = overview(table), history.all_time(table, [], True, ENGLISH)
        return shown.standings, shown.owed, shown.verdict, table.evening.ledger, record

    table = after_a_round(table_after(*FOUR, DOLLARS), Random(seed))
    table = granted(table, ask.Sit("Late"), ask.End(table.dealt))
    before, staying = result(table), {*table.ring}
    for name in movers:
        table = granted(table, ask.Leave(name) if name in staying else ask.SitAll(name, True))
        staying ^= {name}
        assert result(table) == before
    assert {*granted(table, ask.Rematch(table.books)).ring} == staying
