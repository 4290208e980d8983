"""The facts that spare a page from knowing the rules."""

import pytest
from msgspec import to_builtins
from scripts import FOUR, THREE, moves
from tables import changes, seated

import lcr
from lcr.catalogue import ENGLISH
from lcr.table import actions, views

QUARTERS = lcr.Terms(stake=lcr.read_stake("$0.25"))


def update_after(*done):
    change = changes(*done)[-1]
    return views.update(change.table, change.entry.events, None, True, ENGLISH)


def dealt(**rules):
    return [*seated(*FOUR), lcr.Agree(lcr.Terms(rules=lcr.Rules(**rules))), lcr.Deal("Ana")]


@pytest.mark.parametrize(
    ("script", "passes"),
    [
        ("RCL", [("R", "Ana", "Zoe", 1), ("C", "Ana", None, 1), ("L", "Ana", "Ben", 1)]),
        ("...", []),
        ("W.. >Mia", [("W", "Mia", "Ana", 1)]),
        ("CC. WWW", [("W", None, "Ben", 2)]),
    ],
)
def test_where_chips_go(script, passes):
    update = update_after(*dealt(wild=True, three_wilds="pot"), *moves(script))
    assert to_builtins(update.passes) == [
        dict(zip(("face", "from", "to", "chips"), each, strict=True)) for each in passes
    ]


def test_neighbours_are_those_in_this_round():
    seats = update_after(*seated(*THREE), lcr.Deal("Ana"), *seated("Zoe")).table.seats
    assert [(seat.left, seat.right) for seat in seats] == [
        ("Ben", "Mia"),
        ("Mia", "Ana"),
        ("Ana", "Ben"),
        (None, None),
    ]


@pytest.mark.parametrize(
    ("script", "task"), [("...", "roll"), ("W..", "choose"), ("CCC CCC CCC", "keep")]
)
def test_what_the_player_must_do(script, task):
    assert update_after(*dealt(wild=True, dot_to_win=True), *moves(script)).turn.task == task


@pytest.mark.parametrize(
    ("done", "missing", "no_bot", "may_set_terms"),
    [
        (seated("Ana"), 2, None, True),
        (
            [*seated(*FOUR), lcr.Agree(QUARTERS)],
            0,
            "Bots have no wallets, so a table with bots cannot have a stake.",
            True,
        ),
        (dealt(), 0, "A bot can join when this round is over.", False),
        ([*dealt(), lcr.End()], 0, None, False),
        (
            [actions.SitAll(tuple(map(str, range(100))), "host")],
            0,
            "A table seats at most 100 players.",
            True,
        ),
    ],
)
def test_what_the_host_may_do(done, missing, no_bot, may_set_terms):
    table = update_after(*done).table
    assert table.players_missing == missing
    assert (table.may_add_bot, table.may_set_terms) == (no_bot is None, may_set_terms)
    assert table.no_bot == no_bot


def test_money_comes_as_facts_beside_its_words():
    table = update_after(
        *seated(*THREE), lcr.Agree(QUARTERS), lcr.Deal("Ana"), *moves("CCC CCC")
    ).table
    assert [(seat.net_chips, seat.net, seat.payments) for seat in table.seats] == [
        (-3, "-$0.75", [0]),
        (-3, "-$0.75", [1]),
        (6, "+$1.50", [0, 1]),
    ]
    assert (table.owed[1], table.payments[1]) == (
        lcr.Payment("Ben", "Mia", 3, lcr.Money(75, "$")),
        "Ben pays Mia $0.75.",
    )
    assert table.last_roll == "Ben rolls. Center: three to the pot."
    assert table.prize == "$1.50"
