"""The commands with Windows' code pages and its classic console, imitated."""

import io
import subprocess
import sys
from types import SimpleNamespace

import pytest
from colorama import ansitowin32, initialise
from hosting import serve_command
from machine import running
from terminals import run

from lcr import cli


@pytest.fixture
def western_code_page(monkeypatch):
    """Use the encoding that Python gives files and pipes on Western installations of Windows."""
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")


def test_redirected_names_survive_both_ways(western_code_page):
    typed = "ccw\n小美\nccc\nc\ncc\n".encode()
    _, shown, told = run("小明 小红 小美 --first 小明 --dice 123 --wild --stake 1", typed)
    assert "takes one from 小美" in shown
    assert "小明 rolls 3" in told
    assert "?" not in shown


def test_a_redirected_qr_code_survives(western_code_page, tmp_path):
    command = serve_command(tmp_path, "--public-url", "https://lan.test")
    with running(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        *_, first_row = (server.stdout.readline() for _ in range(3))
    assert set(first_row) == {"█", "\n"}


class ClassicConsole(io.StringIO):
    """Imitates Windows' classic console, which shows escape codes as text until ANSI mode is on."""

    obeys = False

    def isatty(self):
        return True

    def write(self, text):
        return super().write(text if self.obeys else text.replace("\x1b", "←"))

    def set_mode(self, _):
        self.obeys = True
        return True


def test_the_classic_console_shows_no_escape_codes(monkeypatch):
    console = ClassicConsole()
    windows = SimpleNamespace(platform="win32", stdout=console, stderr=console)
    monkeypatch.setattr(initialise, "sys", windows)
    for name in ("fixed_windows_console", "wrapped_stdout", "wrapped_stderr"):
        # Reset colorama, which importing Numba may already have initialised.
        monkeypatch.setattr(initialise, name, None)
    monkeypatch.setattr(ansitowin32, "enable_vt_processing", console.set_mode)
    monkeypatch.setattr(ansitowin32, "os", SimpleNamespace(name="nt", environ={}))
    for name, value in ("TERM", "xterm"), ("COLUMNS", "80"), ("NO_COLOR", ""):
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "argv", ["lcr", "play", "Ana", "Ben", "Mia"])
    for name, stream in ("stdin", io.StringIO("quit\n")), ("stdout", console), ("stderr", console):
        monkeypatch.setattr(sys, name, stream)
    with pytest.raises(SystemExit):
        cli.main()
    assert "\x1b[" in console.getvalue()
    assert "←[" not in console.getvalue()
