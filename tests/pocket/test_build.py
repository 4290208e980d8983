"""`lcr pocket`, and the folder that it writes."""

import gzip
import re
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from lcr.cli import app
from lcr.pocket import parts
from lcr.pocket.build import build


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def refusal(folder):
    result = CliRunner().invoke(app, ["pocket", str(folder)])
    assert result.exit_code == 2
    return result.stderr


def test_all_of_it_is_under_8_megabytes_compressed(built):
    assert sum(len(gzip.compress(file, 6)) for file in files_in(built).values()) < 8_000_000


@pytest.mark.slow
def test_the_same_source_gives_the_same_files_so_no_phone_updates_for_nothing(built, tmp_path):
    build(tmp_path / "new folder")
    assert files_in(tmp_path / "new folder") == files_in(built)


def test_it_carries_the_licences(built):
    (file,) = built.glob("game-*/licences.txt")
    text = file.read_text("utf-8")
    for words in ("Mozilla Public License", "PYTHON SOFTWARE", "Crist-Harif", "Jean Louis"):
        assert words in text
    assert "<year>" not in text


@pytest.mark.parametrize(
    ("sign", "credit"),
    [
        (b"MiniLZ4", "Copyright (c) 2012 Pierre Curto"),
        (b"hiwire_new", "hiwire\nLicence: MPL-2.0"),
        (b"ffi_call", "Copyright (c) 1996-2022 Anthony Green"),
        (b"mimalloc: ", "Microsoft Research, Daan Leijen"),
        (b"expat_2.7.3", "Copyright (c) 2001-2025 Expat maintainers"),
        (b"deflate 1.3.1", "Copyright 1995-2024 Jean-loup Gailly and Mark Adler"),
        (b"\x005.2.2\x00", "XZ Utils 5.2.2\nPublic domain"),
        (b"logging/__init__.pyc", "by Vinay Sajip. All Rights Reserved."),
    ],
)
def test_what_pyodide_contains_is_credited(built, sign, credit):
    assert any(sign in file for name, file in files_in(built).items() if ".txt" not in name)
    (file,) = built.glob("game-*/licences.txt")
    assert credit in file.read_text("utf-8")


def test_its_libraries_are_the_versions_that_the_tests_run_on():
    assert [part.version for part in parts.WHEELS] == [version(part.name) for part in parts.WHEELS]


def test_somebody_elses_site_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    assert "would be overwritten" in refusal(tmp_path)
    assert "is a file" in refusal(tmp_path / "index.html")
    assert files_in(tmp_path) == {"index.html": b"Mine"}


def test_pyodide_is_kept_from_what_crashes_iphones(built):
    (script,) = built.glob("pyodide-*/pyodide.asm.js")
    assert re.search(
        r"function getPyEMTrampolinePtr\(\)\{if\(.{40,50}return 0", script.read_text("utf-8")
    )


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "user_cache_path", lambda *_, **__: tmp_path / "cache")


def test_without_node_it_says_where_to_get_it(tmp_path, monkeypatch, empty_cache):
    monkeypatch.setenv("PATH", "")
    assert "needs npm, which comes with Node.js" in refusal(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_part_that_is_not_as_pinned_is_refused(tmp_path, monkeypatch, empty_cache):
    monkeypatch.setattr(parts, "run", lambda *_, folder: Path(folder, "it.tgz").write_text("No"))
    assert re.search(r"pyodide \S+ is not the file", refusal(tmp_path / "site"))
    assert files_in(tmp_path) == {}
