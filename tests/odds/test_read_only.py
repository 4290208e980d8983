"""The odds still work when Numba has no writable folder for its cache."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hosting import server_process

import lcr

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def nowhere_to_write(tmp_path, monkeypatch):
    """Put a file where each cache folder would be, because permissions do not stop root."""
    package = tmp_path / "site/lcr"
    shutil.copytree(Path(lcr.__file__).parent, package, ignore=shutil.ignore_patterns("__pyc*"))
    (blocked := package / "odds/__pycache__").touch()
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    for name in ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.setenv(name, str(blocked))


def test_the_command():
    command = [sys.executable, "-m", "lcr", "odds", "--players", "3", "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "Compiling" in done.stderr
    assert json.loads(done.stdout)["win"][2] == pytest.approx(0.36514, abs=1e-5)


async def test_the_server(tmp_path, http):
    with server_process(tmp_path) as (_, url):
        async with http.get(url / "odds.json", params={"players": 3}) as response:
            assert (await response.json()).get("shown") == ["30.68%", "32.80%", "36.51%"]
