"""Each screen's words are in its own language, and nothing else is."""

import json
import re

import pytest
from scripts import THREE

from lcr.catalogue import LANGUAGES
from lcr.game.awards import Judge

ES, DE = LANGUAGES["es"], LANGUAGES["de"]


@pytest.mark.parametrize(
    ("query", "headers", "tag"),
    [
        ({}, {}, "en"),
        ({}, {"Accept-Language": "ja,pt-BR;q=0.9,en;q=0.8"}, "pt"),
        ({}, {"Accept-Language": "pt", "Cookie": "language=fr"}, "fr"),
        ({"language": "DE"}, {"Accept-Language": "pt", "Cookie": "language=fr"}, "de"),
        ({"language": "<x>"}, {"Accept-Language": "es"}, "es"),
    ],
)
async def test_a_page_follows_the_address_then_the_choice_then_the_browser(
    host, query, headers, tag
):
    for path in ("", "odds", "123456789", "nowhere"):
        async with host.http.get(host.url / path, params=query, headers=headers) as response:
            assert re.search('<html lang="(.*)"', await response.text())[1] == tag
            assert "Accept-Language" in response.headers["Vary"]


async def test_two_languages_at_one_table_and_one_set_of_facts(server, host):
    await host.seat(*THREE)
    await host.do("setterms", stake="$0.25", rounds=1)
    abuela = await host.another(headers={"Accept-Language": "es-MX"})
    server.dice.load("CCC CCC")
    for request in ("deal", "roll", "roll"):
        await host.do(request, **({"first": "Ana"} if request == "deal" else {}))
    assert await abuela.ask("addbot") == ES("table.host_only")
    pays = ES("money.pays", payer="Ana", payee="Mia", amount="$0.75")
    assert abuela.table["payments"][0] == pays != host.table["payments"][0]
    assert abuela.table["owed"] == host.table["owed"]
    assert abuela.latest["update"]["events"] == host.latest["update"]["events"]

    async def both(path):
        return [await host.get(path, params={"language": tag}) for tag in ("en", "de")]

    english, german = await both("evening.json")
    assert english == german
    for file in ("ledger.csv", "rolls.csv"):
        english, german = await both(file)
        assert english != german
        assert english.splitlines()[0] == german.splitlines()[0]
    assert DE("event.champion", player="Mia") in (await both("history"))[1].decode()
    assert b"gewinnt" not in b"".join(file.read_bytes() for file in server.folder.glob("tables.*"))


async def test_every_screen_shares_one_reading_for_the_awards(server, host, monkeypatch):
    readings, awards = [], Judge.awards
    monkeypatch.setattr(Judge, "awards", lambda judge: readings.append(1) or awards(judge))
    await host.seat(*THREE)
    await host.do("setterms", rounds=1)
    for first, players in ("Ana", ["Ana", "Ben"]), ("Ben", ["Ben", "Mia"]):
        assert json.loads(await host.get("awards")) == {"awards": []}
        server.dice.load("CCC CCC")
        await host.do("deal", first=first)
        await host.do("roll")
        await host.do("roll")
        readings.clear()
        for tag, say in LANGUAGES.items():
            (award,) = json.loads(await host.get("awards", params={"language": tag}))["awards"]
            said = say(
                "award.pot", players=say("list.all", others=players[0], last=players[1]), count=3
            )
            assert award == {"kind": "pot", "players": players, "count": 3, "said": said}
        assert readings == [1]
        await host.do("rematch", books=host.table["books"])
