"""Getting a browser for the tests, with scripts standing in for the installers."""

import os
import subprocess
import sys

import pytest
from machine import posix_only
from party import launch_options
from playwright.sync_api import Error, sync_playwright

from bootstrap import programs

pytestmark = posix_only

INSTALLS = 'case "$*" in *install*) : > "$PATH/chromium"; /bin/chmod +x "$PATH/chromium"; esac'
PASSWORD, NO_PASSWORD = "exit 1", 'shift 2; [ "$1" = true ] || "$@"'


@pytest.mark.parametrize(
    ("user", "present", "asked"),
    [
        (0, {"apt-get": INSTALLS, "chromium": ""}, []),
        (0, {"apt-get": INSTALLS}, ["apt-get"]),
        (0, {"apt-get": "exit 100"}, ["apt-get", "python"]),
        (1000, {"apt-get": INSTALLS, "sudo": NO_PASSWORD}, ["sudo", "apt-get"]),
        (1000, {"apt-get": INSTALLS, "sudo": PASSWORD}, ["sudo", "python"]),
        (1000, {}, ["python"]),
    ],
)
def test_the_systems_packages_where_it_may_and_else_playwright(
    tmp_path, monkeypatch, user, present, asked
):
    (log := tmp_path / "log").touch()
    (tmp_path / "env").symlink_to("/usr/bin/env")
    for name, line in {"python": "", **present}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {name} >> '{log}'\n{line}\n")
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(programs, "PYTHON", "python")
    programs.get_a_browser()
    assert list(dict.fromkeys(log.read_text().split())) == asked


def test_the_tests_launch_the_full_chromium_that_playwright_downloads(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    install = [sys.executable, "-m", "playwright", "install", "--dry-run", *programs.FULL_CHROMIUM]
    full = f"{tmp_path}/chromium-"  # the shell's folder is chromium_headless_shell-
    assert full in subprocess.check_output(install, text=True)
    with sync_playwright() as playwright, pytest.raises(Error) as missing:
        playwright.chromium.launch(**launch_options())
    assert full in missing.value.message
