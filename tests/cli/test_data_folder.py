"""The default data folder, with Windows' folders imitated."""

import os
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from lcr.cli import data_folder as module
from lcr.cli.options import data_folder
from lcr.journal.folder import TABLES, connect

USUAL = "AppData/Local/left-center-right"
STORE = (
    "AppData/Local/Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0"
    "/LocalCache/Local/left-center-right"
)
VISIBLE = "Left Center Right tables"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("LCR_DATA")
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(module, "user_data_path", lambda *_, **__: tmp_path / USUAL)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return tmp_path


def played_in(folder, when=1_700_000_000):
    """Leave tables in a folder, and return their file's identity."""
    with closing(connect(folder)):
        pass
    os.utime(folder / TABLES, (when, when))
    return identity(folder)


def identity(folder):
    return (folder / TABLES).stat().st_ino


def test_the_option_comes_before_the_variable(monkeypatch):
    monkeypatch.setenv("LCR_DATA", "variable")
    assert (data_folder(Path("option")), data_folder(None)) == (Path("option"), Path("variable"))


def test_other_systems_keep_their_usual_folder(home):
    module.sys.platform = "darwin"
    assert data_folder(None) == home / USUAL


def test_on_windows_it_is_outside_appdata(home):
    assert data_folder(None) == home / VISIBLE


@pytest.mark.parametrize("old", [USUAL, STORE.format("3.11"), STORE.format("3.13")])
def test_tables_in_an_old_place_move_there(home, old):
    tables = played_in(home / old)
    assert data_folder(None) == data_folder(None) == home / VISIBLE
    assert identity(home / VISIBLE) == tables


def test_of_several_the_last_used_is_opened_and_none_is_lost(home):
    oldest = played_in(home / STORE.format("3.13"), 1_700_000_000)
    newest = played_in(home / STORE.format("3.12"), 1_700_000_200)
    between = played_in(home / USUAL, 1_700_000_100)
    folder = data_folder(None)
    found = [identity(folder / name) for name in ("", "Other tables 1", "Other tables 2")]
    assert found == [newest, between, oldest]


def test_tables_that_cannot_move_yet_are_used_where_they_are(home, monkeypatch):
    def in_use(*_):
        raise PermissionError

    played_in(home / USUAL)
    monkeypatch.setattr(Path, "rename", in_use)
    assert data_folder(None) == home / USUAL
