import pytest
from party import Party, chromium
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


# Playwright runs an event loop of its own, which must be gone before any async test starts.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def party(browser, server):
    party = Party(browser, server.url)
    party.server = server
    yield party
    party.close()
    assert party.errors == []
