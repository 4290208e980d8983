"""Installed outside the checkout, the package is whole and plays a game."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from machine import need

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def test_the_source_knows_its_version_without_being_installed(tmp_path):
    source = tmp_path / "src"
    shutil.copytree(ROOT / "src", source, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "pyproject.toml").write_text('project = {version = "7.8.9"}')
    assert run(sys.executable, "-m", "lcr", "--version", cwd=source) == "lcr 7.8.9\n"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays(tmp_path, source):
    copy, site = tmp_path / "copy", tmp_path / "site"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    if source == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        need("git")
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for step in (["init", "--quiet"], ["add", "."], ["commit", "--message", "Copy"]):
            run(*git, *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(*pip, "install", *offline, "--target", site, package)

    there = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    assert str(site) in run(sys.executable, "-c", "import lcr; print(lcr.__file__)", **there)
    assert (site / "lcr/py.typed").exists()
    assert (site / "lcr/page/pages/table.html").exists()
    command = shutil.which("lcr", path=site / "bin")
    assert run(command, "--version", **there).startswith("lcr 1.")
    lines = run(command, "play", "--bots", "3", "--auto", "--json", **there).splitlines()
    assert json.loads(lines[-1])["champion"].endswith("Bot")
