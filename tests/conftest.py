import os
import signal
import sys

import aiohttp
import pytest
from guests import Guest
from hosting import ThreadedServer
from hypothesis import settings
from party import chromium
from playwright.sync_api import expect
from skipping import pytest_collection_modifyitems, pytest_terminal_summary  # noqa: F401

# Set before `lcr.cli` is imported, which picks the language. Subprocesses inherit it too.
os.environ["LANGUAGE"] = "en"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session", autouse=True)
def subprocesses_receive_signals():
    """Give every subprocess the default reaction to signals, however the tests were started.

    `nohup` ignores SIGHUP, and a script's `&` ignores SIGINT and SIGQUIT. A subprocess inherits
    ignored and blocked signals, but not handlers. So a handler that does nothing leaves pytest
    immune to the signal, while the programs under test can still be interrupted and stopped.
    """
    if sys.platform != "win32":
        stopping = signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM
        for number in stopping:
            if signal.getsignal(number) == signal.SIG_IGN:
                signal.signal(number, lambda *_: None)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, stopping)


# Playwright runs an event loop of its own, which must be gone before any async test starts.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(tmp_path):
    server = ThreadedServer(tmp_path)
    server.start()
    yield server
    server.stop()


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
async def host(server, http):
    return await Guest(http, server.url.with_host("127.0.0.1")).open_table()


@pytest.fixture
def without_numba(tmp_path_factory, monkeypatch):
    """Make Numba, NumPy and uvloop unimportable in every Python subprocess that the test starts."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "sitecustomize.py").write_text(
        "import sys; sys.modules.update(dict.fromkeys(['llvmlite', 'numba', 'numpy', 'uvloop']))"
    )
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


@pytest.fixture(autouse=True)
def a_data_folder_of_its_own(tmp_path_factory, monkeypatch):
    """Redirect the default data folder, so that no test writes among the user's own tables."""
    monkeypatch.setenv("LCR_DATA", str(tmp_path_factory.mktemp("data") / "left-center-right"))


@pytest.fixture(autouse=True)
def the_users_desktop_is_left_alone(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")


@pytest.fixture(autouse=True)
def nothing_goes_wrong_unseen(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]
