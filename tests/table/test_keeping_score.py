"""A table that only keeps the score, from its requests to its downloads and its saved file."""

import csv
from contextlib import closing
from random import Random

import pytest
from saving import check_a_saved_copy, downloaded, opened
from scripts import THREE, moves
from tables import BEN, CODE, HOST, changes, seated, write

import lcr
from lcr.catalogue import ENGLISH
from lcr.journal import history
from lcr.journal.database import Journal
from lcr.table import actions, requests, views
from lcr.table.applying import apply
from lcr.table.errors import Stale
from lcr.table.permissions import decide
from lcr.table.rights import Presence

DOLLAR = lcr.read_stake("$1")
SCORE = lcr.Agree(lcr.Terms(stake=DOLLAR, score_only=True))
SCORING = [*seated(*THREE), SCORE]


def test_a_repeated_request_never_counts_twice_even_if_one_player_keeps_winning():
    table = changes(*SCORING)[-1].table
    for kind, *rest in [(requests.Win, "Ana")] * 3 + [(requests.Undo,)] * 3:
        request = kind(table.step, *rest)
        table, _ = apply(table, decide(table, HOST, request, Presence(), Random(0)), at=0)
        with pytest.raises(Stale):
            decide(table, HOST, request, Presence(), Random(0))


@pytest.mark.parametrize("request_", [requests.Leave("Ben"), lcr.StopPaying("Ben")])
def test_with_a_stake_only_the_host_changes_who_pays(request_):
    table = changes(*SCORING, lcr.SharePurse("Ben", "Mia"), lcr.Win("Ben"))[-1].table
    with pytest.raises(lcr.GameError, match="Only the host"):
        decide(table, BEN, request_, Presence(), Random(0))
    assert decide(table, HOST, request_, Presence(), Random(0))


async def test_wins_reach_the_history_the_downloads_and_the_record(tmp_path):
    wins = lcr.Win("Ana"), lcr.Win("Ben"), lcr.Undo(), lcr.Win("Ana")
    with closing(Journal(tmp_path)) as journal:
        table = write(journal, made := changes(*SCORING, *wins))
        text = (await downloaded(journal, CODE, "rolls.csv")).decode("utf-8-sig")
        await check_a_saved_copy(journal, CODE)
    assert table.kept
    assert table.began
    assert [history.told(each.entry, ENGLISH) for each in made[-3:-1]] == [
        "Round 2. Ben wins the round and a pot of 9!",
        "Ben's win is taken back.",
    ]
    rounds = [row for row in csv.DictReader(text.splitlines()) if row["event"] == "round"]
    assert [row["round"] + row["player"] for row in rounds] == ["1Ana", "2Ben", "2Ana"]
    best = history.all_time(table, [], True, ENGLISH).players[0]
    assert (best.name, best.rounds, best.wins, best.net) == ("Ana", 2, 2, "+$12.00")


async def test_the_largest_table_can_be_saved_with_every_win_that_can_be_undone(tmp_path):
    names = tuple(f"{n:03}" + "𠀀" * 21 for n in range(100))
    with closing(Journal(tmp_path)) as journal:
        table = write(journal, changes(actions.SitAll(names, HOST), SCORE, *map(lcr.Win, names)))
        content = await downloaded(journal, CODE)
    with closing(Journal(tmp_path / "other")) as other:
        assert (await opened(other, content)).evening == table.evening


def test_a_win_clears_the_dice_and_the_returned_cash_of_a_rolled_round():
    def terms(**more):
        return lcr.Agree(lcr.Terms(stake=DOLLAR, cash=True, **more))

    rolled = [terms(), lcr.Deal("Ana"), *moves("CCC CCC")]
    for earlier in rolled, [*rolled, lcr.Deal(), lcr.Void()]:
        made = changes(*seated(*THREE), *earlier, terms(score_only=True), lcr.Win("Ben"))
        shown = views.update(made[-1].table, (), None, True, ENGLISH)
        assert (shown.faces, shown.table.last_roll, shown.table.cash_back) == ("", "", "")
        assert (shown.table.winner, shown.table.settled) == ("Ben", True)
        assert shown.table.cannot_deal is None


def test_a_numbering_is_read_as_typed_or_refused_with_the_cause():
    message = '{"type": "setoptions", "options": {"numbering": "%s"}}'
    assert requests.read_request(message % "4, 6, 5").options.numbering == "465"
    with pytest.raises(lcr.BadDice, match="more than once"):
        requests.read_request(message % "445")
