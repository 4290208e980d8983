"""Files that a release wrote open whole. Never write format_1/ or format_2/ again."""

import csv
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from copy import deepcopy
from pathlib import Path
from random import Random

import msgspec
import pytest
from guests import Guest
from hosting import serve_command, server_process
from terminals import run
from write_format_1 import token, told
from write_format_2 import FILES

import lcr
from lcr.catalogue import ENGLISH
from lcr.journal import format_1, history, migrations
from lcr.journal.database import Journal
from lcr.journal.errors import CannotOpen, Damaged
from lcr.journal.folder import only_server
from lcr.money.amounts import size_of, total, unit_of

FORMAT_1 = Path(__file__).with_name("format_1")
AS_TOLD = json.loads((FORMAT_1 / "party.json").read_text())
CODES = sorted(map(int, AS_TOLD))
FORMAT_2 = Path(__file__).with_name("format_2")
AS_TOLD_BY_2 = json.loads((FORMAT_2 / "party.json").read_text())


def lay_out(name, folder, format=FORMAT_1):
    (file := folder / "tables.sqlite3").write_bytes((format / f"{name}.sqlite3").read_bytes())
    return file


def contents(file):
    with closing(sqlite3.connect(file)) as db:
        return migrations.version_of(db)[0], list(db.iterdump())


def parsed(name, text):
    is_csv = name.endswith(".csv")
    return [*csv.DictReader(text.lstrip("\ufeff").splitlines())] if is_csv else json.loads(text)


def only(new, old):
    """As much of `new` as `old` has, since later releases may add fields."""
    if isinstance(old, dict):
        return {key: only(new[key], old[key]) for key in old}
    if isinstance(old, list):
        return [only(*pair) for pair in zip(new, old, strict=True)]
    return new


def without_removed_fields(told):
    """What a release told its screens, without the fields that the changelog lists as removed."""
    for each in told["update"]["table"]["seats"]:
        del each["due"]
    for you in told["you"].values():
        del you["number"]
        for device in you["devices"]:
            del device["id"], device["number"]
    whole = told["files"]["evening.json"]
    for evening in whole, *(entry["closed"] for entry in whole["log"] if "closed" in entry):
        for account in evening["ledger"]:
            del account["paid"]
    for entry in whole["log"]:
        without_stakes(entry["events"])
    return told


def follow_the_people(files):
    """Change what 2.0.0 told in the two ways that the changelog lists.

    ledger.csv has each person's present name, and the record has a purse's money under its holder.
    """
    people = {each["name"]: each for each in files["record"]["players"]}
    if "Anaïs" in people:
        for row in files["ledger.csv"]:
            row |= {key: re.sub(r"\bAna\b", "Anaïs", cell) for key, cell in row.items()}
        holder, child = people["Anaïs"], people["kind"]
        for money, hers in zip(holder["nets"][:2], child["nets"][:2], strict=True):
            money["cents"] += hers["cents"]
        holder["net"] = "-12 candy, +4,50 €, -3 chips"
        child |= {"nets": [-3], "net": "-3 chips"}


def without_stakes(events):
    for event in events:
        event.pop("stake", None)
    return events


def read_files(told):
    return told | {"files": {name: parsed(name, text) for name, text in told["files"].items()}}


@pytest.mark.parametrize("code", sorted(map(int, AS_TOLD_BY_2)))
async def test_a_format_2_table_is_told_as_it_was_and_plays_on(tmp_path, http, code):
    lay_out("party", tmp_path, FORMAT_2)
    with server_process(tmp_path) as (_, url):
        then = without_removed_fields(read_files(deepcopy(AS_TOLD_BY_2[str(code)])))
        now = read_files(await told(http, url, code, FILES))
        follow_the_people(then["files"])
        assert only(now, then) == then
        host = await Guest(http, url, token("host")).connect(code)
        await host.do("take", target=host.turn["targets"][0])
        for _ in range(2):
            await host.do("undo")
    with closing(Journal(tmp_path)) as journal:
        assert journal.rebuild(code) == journal.load(code)
        assert journal.load(code).step == host.step


def test_every_kind_of_format_2_action_and_event_opens_and_replays(tmp_path):
    lay_out("party", tmp_path, FORMAT_2)
    with closing(Journal(tmp_path)) as journal:
        codes = journal.codes()
        entries = [entry for code in codes for page in journal.pages(code) for entry in page]
        assert [journal.rebuild(code) for code in codes] == [journal.load(code) for code in codes]
    assert len({type(entry.action) for entry in entries}) == 28  # `Settle` becomes `PayAll`
    assert len({type(event) for entry in entries for event in entry.events}) == 18


def test_a_format_2_evening_is_resumed_in_the_terminal(tmp_path):
    lay_out("party", tmp_path, FORMAT_2)
    status, shown, _ = run(f"--resume --data '{tmp_path}'", b"ccc\nccc\nn\n")
    assert (status, shown.splitlines()[-2:]) == (0, ["Ben pays Ana $0.75.", "Ben pays Mia $0.75."])


def test_an_older_program_that_has_the_file_open_cannot_write_after_an_upgrade(tmp_path):
    as_2_0_0_writes = "INSERT INTO entries SELECT * FROM (VALUES (?, ?, NULL, '{}'))"
    with closing(sqlite3.connect(lay_out("party", tmp_path, FORMAT_2))) as older:
        with older:
            older.execute(as_2_0_0_writes, [1, 0])
        Journal(tmp_path).close()
        with pytest.raises(sqlite3.OperationalError, match="columns"):
            older.execute(as_2_0_0_writes, [1, 1])


A_MISSPELT_FIELD = """replace(CAST(snapshot AS TEXT), '"net":', '"nft":')"""


@pytest.mark.parametrize("snapshot", ["'{}'", "'{\"owner\":'", "x'ff00'", A_MISSPELT_FIELD])
def test_a_damaged_format_2_snapshot_is_rebuilt(tmp_path, snapshot):
    tables = []
    for damage in "snapshot", snapshot:
        with closing(sqlite3.connect(lay_out("party", tmp_path, FORMAT_2))) as db, db:
            db.execute(f"UPDATE snapshots SET snapshot = {damage}")
        with closing(Journal(tmp_path)) as journal:
            tables.append([books_of(journal, code) for code in sorted(journal.codes())])
    assert tables[0] == tables[1]


def books_of(journal, code):
    """A table's round, dues and all-time record, whichever way its payments are listed."""
    table = journal.load(code)
    dues = {
        (due.name, unit_of(due.amount), size_of(due.amount)) for due in table.evening.ledger.dues
    }
    record = history.all_time(table, journal.summaries(code, 10**9, 10**9), True, ENGLISH)
    players = {(p.name, p.rounds, p.wins, frozenset(map(size_of, p.nets))) for p in record.players}
    return table.evening.round, dues, players, record.evenings


def test_random_format_2_books_keep_every_due_and_follow_each_person(tmp_path):
    lay_out("books", tmp_path, FORMAT_2)
    as_told = json.loads((FORMAT_2 / "books.json").read_text())
    with closing(Journal(tmp_path)) as journal:
        for code, then in enumerate(as_told):
            _, dues, players, evenings = books_of(journal, code)
            assert dues == {*map(tuple, then["dues"])}
            assert {each[:3] for each in players if each[1]} == {*map(tuple, then["careers"])}
            assert [each.champion for each in evenings] == then["champions"]
            table = journal.load(code)
            everyone = table.all_time.after(table.evening, table.numbers).people.values()
            assert total(net for person in everyone for net in person.nets) == ()
            assert journal.rebuild(code) == table


@pytest.mark.parametrize("code", CODES)
async def test_a_party_is_told_as_it_was_by_the_release_that_stored_it(tmp_path, http, code):
    lay_out("party", tmp_path)
    with server_process(tmp_path) as (_, url):
        then = without_removed_fields(read_files(deepcopy(AS_TOLD[str(code)])))
        now = read_files(await told(http, url, code))
        # What an old rematch recorded as paid now shows as paid in that evening's own ledger.
        rematch = next(each for each in then["files"]["evening.json"]["log"] if "closed" in each)
        rematch["closed"]["payments"] = []
        for row in then["files"]["ledger.csv"][:5]:
            row |= {"due": "0.00" if "." in row["due"] else "0", "to_pay": ""}
        stories = [
            " ".join(row["story"] for row in each["files"].pop("rolls.csv")) for each in (then, now)
        ]
        assert stories[0] == stories[1]
        assert only(now, then) == then

        table, turn = now["update"]["table"], now["update"]["turn"]
        seats = {seat["name"]: seat for seat in table["seats"]}
        assert (seats["Raj"]["gone"], seats["Raj"]["dues"], len(table["owed"])) == (True, [], 3)
        assert (seats["Ben"]["auto"], now["you"]["troll"]["barred"]) == (True, True)
        assert ("Beep Bot" in seats) != bool(table["stake"])
        assert (table["carried"], turn["task"]) == (10, "choose")
        assert [row["evening"] for row in now["files"]["ledger.csv"]] == [
            *"1111122222"
        ]  # a rematch

        host = await Guest(http, url, token("host")).connect(code)
        record = json.loads(await host.get("record"))
        assert [(each["number"], each["rounds"]) for each in record["evenings"]] == [(2, 2), (1, 1)]
        assert all(each["began"] for each in record["evenings"])
        assert [(each["over"], each["champion"]) for each in record["evenings"]] == [
            (False, None),
            (True, None),
        ]
        best = record["players"][0]
        assert (best["name"], best["rounds"], best["wins"]) == ("Zoë", 3, 2)
        assert best["net"] == ("+$4.00" if table["stake"] else "+16 chips")
        assert table["receipts"][0]["said"].startswith("Raj paid Zoë")
        await host.do("take", target="Ben")
        for _ in range(2):
            await host.do("undo")
        assert host.turn["chips"] == [2, 2, 2, 2]
    with closing(Journal(tmp_path)) as journal:
        assert journal.rebuild(code) == journal.load(code)
        assert (journal.load(code).step, journal.load(code).kept) == (host.step, True)


async def test_a_table_with_every_kind_of_event_opens_whole(tmp_path, http):
    with closing(sqlite3.connect(lay_out("every_event", tmp_path))) as db:
        ((code,),) = db.execute("SELECT code FROM tables")
        logged = [json.loads(entry)["events"] for (entry,) in db.execute("SELECT entry FROM log")]
    with server_process(tmp_path) as (_, url):
        host = await Guest(http, url, "the host of the format 1 test table").connect(code)
        assert (host.you["host"], host.you["seats"]) == (True, ["Ana", "Zoë"])
        assert host.table["summary"] == (
            "Wild (three take the pot), dot to win, 3 chips at $0.25, first to 3, real dice"
        )
        assert (host.table["played"], host.table["carried"]) == (2, 9)
        assert host.table["payments"] == ["Zoë pays Mia $0.75."]
        assert (host.turn["chips"], host.turn["targets"]) == ([3, 4, 2], ["Ana", "Zoë"])
        log = [entry["events"] for entry in json.loads(await host.get("evening.json"))["log"]]
        logged = [*map(without_stakes, logged)]
        assert only(log, logged) == logged
        assert len({event["event"] for events in log for event in events}) == 14
        await host.do("undo")


def test_why_an_old_round_ended_is_worked_out_from_its_events():
    luck, endings = Random(0), set()
    for _ in range(3000):
        ending, dots = luck.choice(["steal", "pot", "win"]), luck.random() < 0.5
        rules = lcr.Rules(wild=True, three_wilds=ending, dot_to_win=dots)
        round = lcr.Round.deal(["Ana", "Ben", "Mia"], rules)
        while not round.over:
            round, events = round.play(lcr.auto_move(round, luck))
        logged = msgspec.to_builtins(events)
        endings.add(why := logged[-1].pop("ending"))
        assert format_1._event(logged[-1], logged)["ending"] == why
    assert len(endings) == 4


@pytest.mark.parametrize(("format", "copy"), [(FORMAT_1, "format-1"), (FORMAT_2, "format-2")])
def test_the_old_file_is_copied_first(tmp_path, format, copy):
    before = contents(lay_out("party", tmp_path, format))
    Journal(tmp_path).close()
    assert contents(tmp_path / f"tables-{copy}.sqlite3") == before
    assert contents(tmp_path / "tables.sqlite3")[0] == migrations.present_format()
    (tmp_path / f"tables-{copy}.sqlite3").unlink()
    Journal(tmp_path).close()
    assert [file.name for file in tmp_path.glob("tables*")] == ["tables.sqlite3"]


def test_nothing_is_upgraded_under_a_running_server(tmp_path):
    before = contents(file := lay_out("party", tmp_path, FORMAT_2))
    with (
        only_server(tmp_path),
        pytest.raises(CannotOpen, match="Another copy of the game is using"),
    ):
        Journal(tmp_path)
    assert contents(file) == before


def test_nothing_is_upgraded_without_that_copy(tmp_path):
    before = contents(file := lay_out("party", tmp_path))
    (tmp_path / "tables-format-1.sqlite3").mkdir()
    with pytest.raises(CannotOpen, match="They are unchanged"):
        Journal(tmp_path)
    assert contents(file) == before


@pytest.mark.skipif(sys.platform == "win32", reason="fills the disk with setrlimit")
def test_a_full_disk_leaves_no_copy_that_is_not_whole(tmp_path):
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    before = contents(file := lay_out("party", tmp_path))
    done = subprocess.run(serve_command(tmp_path), preexec_fn=fill_the_disk, capture_output=True)
    assert (done.returncode, b"Is the disk full?" in done.stderr) == (2, True)
    assert (contents(file), list(tmp_path.glob("*format*"))) == (before, [])


def test_migrations_run_in_order_and_all_or_not_at_all(tmp_path, monkeypatch):
    def add_a_table(db):
        db.execute("CREATE TABLE later AS SELECT code FROM snapshots")

    def fail(db):
        db.execute("SELECT code FROM later")
        db.execute("SELECT nothing_like_it")

    before = contents(file := lay_out("party", tmp_path))
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, add_a_table, fail])
    with pytest.raises(CannotOpen, match="nothing_like_it"):
        Journal(tmp_path)
    assert contents(file) == before

    migrations.MIGRATIONS.pop()
    Journal(tmp_path).close()
    migrations.MIGRATIONS.append(lambda db: db.execute("DROP TABLE later"))
    Journal(tmp_path).close()  # only the new one runs
    assert contents(file)[0] == migrations.present_format()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{\"owner\":' WHERE code = ?",
        "UPDATE tables SET state = '[]' WHERE code = ?",
        "UPDATE log SET entry = x'ff00' WHERE code = ?",
        "UPDATE log SET entry = '{}' WHERE code = ?",
    ],
)
def test_a_damaged_table_holds_up_no_other(tmp_path, damage):
    with closing(sqlite3.connect(lay_out("party", tmp_path))) as db, db:
        db.execute(damage, CODES[:1])
    with closing(Journal(tmp_path)) as journal:
        with pytest.raises(Damaged):
            journal.load(CODES[0])
        assert journal.load(CODES[1]).evening.playing.wilds == 1
