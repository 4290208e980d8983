"""The journal on its own, with no server and no event loop."""

from contextlib import closing

import pytest
from msgspec.structs import replace
from scripts import THREE, moves
from tables import CODE, HOST, changes, seated, write

import lcr
from lcr.journal import database
from lcr.journal.database import SNAPSHOT_EVERY, Journal
from lcr.journal.errors import Damaged, DiskFailed
from lcr.journal.keys import new_key, redeem
from lcr.table import actions
from lcr.table.applying import apply

A_ROUND = [*seated(*THREE), lcr.Deal("Ana"), *moves("CCC CCC")]


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        yield journal


def tamper(journal, statement):
    with journal._db:
        assert journal._db.execute(statement).rowcount


def test_an_entry_says_who_did_what_and_what_came_of_it(journal):
    made = changes(*A_ROUND, actions.Autoplay("Ben", True))
    write(journal, made)
    assert journal.entries(CODE) == [change.entry for change in made]
    autoplay, roll = journal.latest(CODE, before=99, count=2)
    assert journal.latest(CODE, before=autoplay.version, count=1) == [roll]
    assert (autoplay.by, autoplay.action) == (HOST, actions.Autoplay("Ben", True))
    assert (roll.action, roll.events[-1].winner) == (lcr.Roll("CCC"), "Mia")


def test_loading_repeats_only_the_moves_since_the_last_snapshot(journal, monkeypatch):
    table = write(journal, changes(*seated(*THREE), lcr.Deal("Ana"), *moves("... " * 1200)))
    repeated = []
    monkeypatch.setattr(database, "apply", lambda *given: repeated.append(given) or apply(*given))
    assert journal.load(CODE) == table
    assert 0 < len(repeated) < SNAPSHOT_EVERY == 200
    assert journal.rebuild(CODE) == table


def test_a_finished_round_is_never_played_again_to_load_it(journal, monkeypatch):
    table = write(journal, changes(*A_ROUND))
    monkeypatch.delattr(lcr.Round, "play")
    assert journal.load(CODE) == table


@pytest.mark.parametrize(
    "snapshot", ["'{\"owner\":'", "replace(CAST(snapshot AS TEXT), ',\"wins\":1', '')"]
)
def test_a_damaged_snapshot_is_rebuilt_and_never_read_with_a_default(journal, snapshot):
    table = write(journal, changes(*A_ROUND, lcr.Settle("Ana")))
    tamper(journal, f"UPDATE snapshots SET snapshot = {snapshot}")
    assert journal.load(CODE) == table
    tamper(journal, "DELETE FROM entries")
    assert journal.load(CODE) == table  # the snapshot has been mended


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM entries",
        "DELETE FROM entries WHERE version = 2",
        "UPDATE entries SET entry = replace(CAST(entry AS TEXT), '\"at\":1', '\"at\":2')",
    ],
)
def test_entries_that_do_not_add_up_are_refused(journal, damage):
    write(journal, changes(*A_ROUND))
    tamper(journal, damage)
    with pytest.raises(Damaged):
        journal.rebuild(CODE)


def test_entries_that_the_rules_now_play_differently_are_refused(journal):
    *made, last = changes(*A_ROUND)
    write(journal, [*made, replace(last, entry=replace(last.entry, events=last.entry.events[:1]))])
    with pytest.raises(Damaged):
        journal.rebuild(CODE)


def test_a_commit_is_all_or_nothing(journal):
    (opening,) = changes()
    with pytest.raises(DiskFailed, match="did not happen"):
        journal.write([(2, opening), *[(3, opening)] * 150])
    journal.write([(4, opening)])
    assert (journal.codes(), journal.entries(2)) == ({4}, [])


def test_a_commit_waits_for_the_disk(journal):
    """A killed process leaves its writes with the system, so only this covers a power cut."""
    assert journal._db.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_only_empty_and_solo_tables_expire_after_thirty_days(journal):
    solo = [actions.Sit("Ana", HOST), actions.Sit("Beep", None), actions.Sit("Boop", None)]
    tables = {
        "recent": [],
        "in use": [],
        "empty": [],
        "solo": [*solo, *A_ROUND[3:]],
        "never finished": A_ROUND[:-1],
        "settled": [*A_ROUND, lcr.Settle(), lcr.End(), lcr.Rematch()],
        "paid": [*seated(*THREE), actions.PayAll((lcr.Pay("Ana", "Ben", 1),))],
    }
    for code, done in enumerate(tables.values()):
        write(journal, changes(*done), code)
    tamper(journal, "UPDATE snapshots SET at = at - 86400 * (CASE code WHEN 0 THEN 29 ELSE 31 END)")
    expired = [[*tables][code] for code in journal.expire(in_use={1})]
    assert expired == ["empty", "solo", "never finished"]
    assert journal.codes() == {0, 1, 5, 6}


def test_a_table_that_another_process_has_deleted_is_not_brought_back(journal, tmp_path):
    first, *later = changes(*A_ROUND)
    journal.write([(CODE, first), (2, first)])
    assert not journal.changed_elsewhere()
    with closing(Journal(tmp_path)) as other:
        other.delete(CODE)
    assert journal.write([(code, change) for change in later for code in (CODE, 2)]) == {CODE}
    assert (journal.codes(), journal.entries(CODE, after=0)) == ({2}, [])
    assert (journal.load(2), journal.changed_elsewhere()) == (later[-1].table, True)


def test_a_host_key_is_good_once_at_one_table_for_a_day(journal):
    replaced, key = new_key(journal, CODE), new_key(journal, CODE)
    tries = [(CODE, replaced), (2, key), (CODE, key), (CODE, key)]
    assert [redeem(journal, *each) for each in tries] == [False, False, True, False]
    key = new_key(journal, CODE)
    tamper(journal, "UPDATE host_keys SET until = until - 86401")
    assert not redeem(journal, CODE, key)
