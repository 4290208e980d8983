"""The odds as the table and the odds page give them."""

import asyncio
from random import Random

import psutil
import pytest
from guests import Guest
from msgspec.structs import replace
from scripts import THREE
from typer.testing import CliRunner

import lcr
from lcr.catalogue import ENGLISH
from lcr.cli import app
from lcr.odds import hint, odds
from lcr.server import odds_jobs
from lcr.server.odds_worker import OddsWorker
from lcr.table.state import Place, Table
from lcr.words.odds import foretell


async def current_odds(guest, kind):
    """Wait for a message of this type about the table's current step, and return it."""
    while guest.latest.get(kind, {}).get("step") != guest.step:
        await guest.until(kind)
    return guest.latest[kind]


async def all_odds_sent(server, guest):
    """Wait until the server has stopped working on this table's odds, and read what it sent."""
    await server.until(lambda: not server.registry.loaded[guest.code].odds._following)
    await guest.catch_up()


async def test_a_scored_round_has_no_story_and_spoils_no_other(server, host, caplog):
    await (await host.seat(*THREE, odds=True)).do("setterms", real_dice=True)
    await host.do("deal", first="Ana")
    for faces in ("CCC", "CCC"):
        await host.do("roll", faces=faces)
    await host.do("setterms", score_only=True)
    await all_odds_sent(server, host)
    for kind in "story", "forecast":
        host.latest.pop(kind, None)
    await host.do("win", player="Ben")
    await all_odds_sent(server, host)
    assert not {"story", "forecast"} & host.latest.keys()
    await host.do("undo")
    await host.do("setterms", real_dice=True)
    assert (await current_odds(host, "story"))["winner"] == "Mia"
    await host.do("setterms", score_only=True)
    await host.do("win", player="Ben")
    await host.do("setterms", score_only=False)
    await all_odds_sent(server, host)
    assert host.latest["story"]["step"] != host.step
    assert not caplog.records


async def test_chances_follow_the_round_and_the_story_retells_it(server, host):
    await (await host.seat(*THREE, odds=True)).do("setterms", real_dice=True)
    await host.do("deal", first="Ana")
    first = await current_odds(host, "chances")
    assert (first["shown"], first["nobody"]) == (["31%", "33%", "37%"], "")
    latecomer = await host.another()
    await latecomer.catch_up()
    assert latecomer.latest["chances"] == host.latest["chances"]
    await host.do("roll", faces="LLL")
    await host.do("undo")
    await host.do("roll", faces="CCL")
    after = await current_odds(host, "chances")
    assert after["win"] == pytest.approx([odds([4, 3, 0]).win[seat] for seat in (2, 0, 1)])

    server.stop()  # restart, to prove that the story is rebuilt from the journal
    server.start()
    await host.connect(host.code)
    for faces in ("CCC", "CCL", "C"):
        await host.do("roll", faces=faces)
    told = await current_odds(host, "story")
    assert (told["rolls"], told["chances"][-1]) == ([0, 1, 2, 3, 4], [0, 1, 0])
    assert told["chances"][1] == pytest.approx(after["win"], abs=0.001)
    lowest = min(chances[1] for chances in told["chances"])
    assert told["lines"][0].startswith(f"Ben won from {lowest:.0%}")
    # after roll 3, Ben and Ana have one chip each, and Ana rolls first
    assert told["turning_point"] == 3
    assert told["lines"][1].startswith("The turning point was roll 3, by Mia: Ben went from")


async def test_the_hint_and_switching_the_odds_off(server, host):
    await (await host.seat(*THREE, odds=True)).do("setterms", rules={"wild": True})
    server.dice.load("LLW")
    await host.do("deal", first="Ana")
    await host.do("roll")
    await host.do("hint")
    advice = await current_odds(host, "advice")
    round, _ = lcr.Round.deal(THREE, lcr.Rules(wild=True)).play(lcr.Roll("LLW"))
    assert (advice["win"], advice["best"]) == (hint(round).chances, list(hint(round).best))

    await host.do("setoptions", options={"odds": False})
    host.heard.clear()
    await host.socket.send_json({"type": "hint"})
    assert "switched on" in (await host.until("refusal"))["message"]
    await host.do("take", target="Ben")
    await all_odds_sent(server, host)
    assert "chances" not in {reply["type"] for reply in host.heard}


async def test_play_goes_on_while_the_odds_are_stuck_or_dead(host):
    await host.seat(*THREE, odds=True)
    await host.until("forecast")
    (worker,) = workers()
    worker.suspend()
    for _ in range(10):
        assert (await host.play_on())["type"] == "update"
    host.heard.clear()
    worker.resume()
    await current_odds(host, "chances" if host.turn else "story")
    assert {reply["step"] for reply in host.heard if "step" in reply} == {
        host.step
    }  # no odds for earlier steps were sent
    worker.kill()
    for _ in range(10):
        assert (await host.play_on())["type"] == "update"


def workers():
    return [each for each in psutil.Process().children() if "spawn_main" in str(each.cmdline())]


async def test_a_story_and_a_forecast_are_tried_again_when_their_worker_dies(host, caplog):
    await (await host.seat(*THREE, odds=True)).do("setterms", real_dice=True)
    await host.do("deal", first="Ana")
    await host.do("roll", faces="CCC")
    await current_odds(host, "chances")
    (worker,) = workers()
    worker.suspend()
    await host.do("roll", faces="CCC")
    worker.kill()
    assert (await current_odds(host, "story"))["winner"] == "Mia"
    await host.until("forecast")
    assert "A subprocess for the odds has died" in caplog.text


async def test_a_round_that_cannot_be_dealt_gets_no_forecast(server, host, monkeypatch):
    await host.seat(*(f"Player {number}" for number in range(16)))
    await host.do("setterms", rules={"chips": 20, "wild": True, "three_wilds": "pot"})
    jobs, work = [], OddsWorker.work
    monkeypatch.setattr(OddsWorker, "work", lambda *call: jobs.append(call[1]) or work(*call))
    await host.do("setoptions", options={"odds": True})
    await all_odds_sent(server, host)
    assert "hardly ever ends" in host.table["cannot_deal"]
    assert jobs == []
    await host.do("leave", name="Player 15")  # which leaves 300 chips, the most allowed
    await all_odds_sent(server, host)
    assert jobs == [odds_jobs.forecast]
    assert host.latest["forecast"]["lines"][0].startswith("A round takes")


@pytest.mark.parametrize("moves_meanwhile", [False, True])
async def test_a_failed_job_is_logged_and_the_next_move_gets_its_chances(
    server, host, monkeypatch, caplog, moves_meanwhile
):
    jobs, may_fail = [], asyncio.Event()

    async def work(worker, job, round):
        jobs.append(round.rolls)
        if not round.rolls:
            await may_fail.wait()
            raise ZeroDivisionError
        return lcr.odds.Odds.exact((0.5, 0.25, 0.25), 0, 1, 1, 0)

    await (await host.seat(*THREE)).do("deal")
    monkeypatch.setattr(OddsWorker, "work", work)
    await host.do("setoptions", options={"odds": True})
    await server.until(lambda: jobs)
    if not moves_meanwhile:
        server.call(may_fail.set)
        await all_odds_sent(server, host)
    await host.do("roll")
    server.call(may_fail.set)
    await all_odds_sent(server, host)
    assert jobs == [0, 1]  # so the failed job was not repeated
    assert host.latest["chances"]["step"] == host.step
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    caplog.clear()


async def test_a_failed_hint_is_logged_and_refused(server, host, monkeypatch, caplog):
    async def work(worker, job, round):
        if job is odds_jobs.hint:
            raise ZeroDivisionError
        raise lcr.NoOdds("odds.missing")

    monkeypatch.setattr(OddsWorker, "work", work)
    await (await host.seat(*THREE)).do("setterms", rules={"wild": True}, real_dice=True)
    await host.do("deal")
    await host.do("roll", faces="W..")
    await host.do("setoptions", options={"odds": True})
    await host.socket.send_json({"type": "hint"})
    assert (await host.until("refusal"))["reason"] == "server.odds_busy"
    await server.until(lambda: caplog.records)
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    caplog.clear()


async def test_every_table_of_a_crowd_gets_its_chances(host):
    await host.seat(*THREE, odds=True)
    await host.until("forecast")
    (worker,) = workers()
    worker.suspend()  # so that every table's job waits in the queue
    tables = [
        await (await Guest(host.http, host.url).open_table()).seat(*THREE, odds=True)
        for _ in range(25)
    ]
    for table in tables:
        await table.do("deal")
        await table.do("roll")
    worker.resume()
    for table in tables:
        assert len((await current_odds(table, "chances"))["win"]) == 3


async def test_the_odds_page_cannot_hold_up_a_table(host):
    await (await host.seat(*THREE, odds=True)).do("deal")
    await current_odds(host, "chances")
    (tables_worker,) = workers()
    async with host.http.get(host.url / "odds.json", params={"players": 3}):
        (pages_worker,) = set(workers()) - {tables_worker}
    pages_worker.suspend()  # imitates a question that takes very long
    heavy = {"players": 15, "chips": 20, "wild": "true", "three_wilds": "pot"}
    asked = [
        asyncio.ensure_future(host.http.get(host.url / "odds.json", params=heavy))
        for _ in range(20)
    ]
    await host.do("roll")
    await current_odds(host, "chances")
    assert not any(each.done() for each in asked)
    pages_worker.resume()
    for response in await asyncio.gather(*asked):
        assert len((await response.json())["win"]) == 15


async def test_dot_to_win_shows_the_chance_that_nobody_wins(host):
    await (await host.seat(*THREE, odds=True)).do("setterms", rules={"dot_to_win": True})
    await host.do("deal", first="Ana")
    told = await current_odds(host, "chances")
    assert (told["shown"], told["nobody"]) == (["26%", "27%", "27%"], "20%")
    assert sum(told["win"]) + told["no_winner"] == pytest.approx(1)


@pytest.mark.parametrize("rules", [lcr.Rules(), lcr.Rules(wild=True, dot_to_win=True)])
def test_chances_at_ten_players_are_good_to_a_tenth_of_a_point(rules):
    round, luck = lcr.Round.deal([f"P{n}" for n in range(10)], rules), Random(1)
    while not round.over:
        assert odds_jobs.chances(round).error <= 0.001
        round, _ = round.play(lcr.auto_move(round, luck))


async def test_the_odds_page_answers_or_says_why_not(host):
    async with host.http.get(host.url / "odds.json", params={"players": 3}) as response:
        report = await response.json()
    assert report["shown"] == ["30.68%", "32.80%", "36.51%"]
    assert report["lines"][0].startswith("Seat 3 is the best, with 36.51%.")
    assert (report["question"], report["best"]) == (
        "3 players, 3 chips each, classic rules. Seat 1 rolls first.",
        [2],
    )
    assert sum(bar["share"] for bar in report["histogram"]) == pytest.approx(1)
    terminal = CliRunner().invoke(app, ["odds", "--players", "3"], env={"COLUMNS": "200"})
    assert report["lines"][1:] == terminal.stdout.splitlines()[-3:]
    endless = {"players": 100, "chips": 20, "wild": "true", "three_wilds": "pot"}
    async with host.http.get(host.url / "odds.json", params=endless) as response:
        assert response.status == 400
        assert "hardly ever ends" in (await response.json())["message"]


def test_the_forecast_warns_of_a_three_hour_evening():
    names = [f"P{n}" for n in range(20)]
    evening = lcr.Evening.of(names, lcr.Terms(first_to=5))
    table = Table("a", "a", evening=evening, places=dict.fromkeys(names, Place("a", 0)))
    round, whole, _ = foretell(odds_jobs.forecast(table), ENGLISH)
    assert round.endswith("minutes.")
    assert whole.endswith("hours.")
    real_dice = replace(table, evening=lcr.Evening.of(names, lcr.Terms(real_dice=True)))
    tapped = odds_jobs.forecast(table).round
    assert odds_jobs.forecast(real_dice).round == (2 * tapped[0], 2 * tapped[1])
