import pytest
from bundle import require_current_bundle
from lines import Line
from party import Party

from lcr.table.options import SLOW_DIE_SECONDS


@pytest.fixture(scope="session", autouse=True)
def the_bundle_is_current():
    require_current_bundle()


@pytest.fixture
def party(browser, server):
    party = Party(browser, server.url)
    party.server = server
    yield party
    party.close()
    assert party.errors == []


@pytest.fixture
def slow_party(party):
    """A party behind a proxy. After `lag()` is called, it delays traffic by 300 ms each way."""
    with Line(party.server.port) as party.line:
        party.url, party.lag = party.line.url, lambda: setattr(party.line, "delay", 0.3)
        yield party


@pytest.fixture(autouse=True)
def slow_dice_are_brief(request, monkeypatch):
    """Speed up the slow dice that can end a round, unless the test has "slow_dice" in its name."""
    if "slow_dice" not in request.node.name:
        for pace, seconds in SLOW_DIE_SECONDS.items():
            monkeypatch.setitem(SLOW_DIE_SECONDS, pace, seconds / 20)
