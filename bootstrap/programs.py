"""Finds and installs the external programs that the tests use.

When run as a script, this module prints the Debian packages of the programs that are missing.
"""

import os
import shutil
import subprocess
from collections.abc import Iterable

from bootstrap.environment import tell
from bootstrap.installers import PYTHON, run_quietly

DEBIAN_PACKAGES = {
    "chromium": ["chromium", "fonts-noto-color-emoji"],
    "dbus-daemon": ["dbus"],
    "firefox-esr": ["firefox-esr"],
    "git": ["git"],
    "ip": ["iproute2"],
    "nginx": ["nginx-light"],
    "node": ["nodejs"],
    "npm": ["npm"],
    "WebKitWebDriver": ["webkit2gtk-driver"],
    "Xvfb": ["xvfb"],
}
FULL_CHROMIUM = ("--no-shell", "chromium")
"""The browser that Playwright downloads. Some pocket tests fail in its smaller headless shell."""


def find(program: str) -> str | None:
    """Return a program's path. Debian puts nginx in /usr/sbin, which only root has on its PATH."""
    return shutil.which(program) or shutil.which(program, path="/usr/sbin")


def packages_of(programs: Iterable[str]) -> list[str]:
    return [package for program in programs for package in DEBIAN_PACKAGES[program]]


def get_a_browser() -> None:
    """Install Chromium if it is missing: with apt-get if no password is needed, else Playwright."""
    if not find("chromium") and (apt := _apt()):
        tell("Installing Chromium for the browser tests, with apt-get.")
        _attempt(*apt, "update")
        _attempt(*apt, "install", "--yes", *packages_of(["chromium"]))
    if not find("chromium"):
        tell("Downloading Chromium for the browser tests, with Playwright.")
        # Hide Playwright's errors, because it prints a stack trace for each failed attempt.
        try:
            run_quietly(PYTHON, "-m", "playwright", "install", *FULL_CHROMIUM)
        except subprocess.CalledProcessError:
            tell("That download failed, so the browser tests cannot run.")


def _attempt(*command: str) -> None:
    try:
        run_quietly(*command)
    except subprocess.CalledProcessError as error:
        tell(error.output)


def _apt() -> list[str] | None:
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # --reset-timestamp ignores a cached password, so sudo works only if it never needs one.
    sudo = ["sudo", "--non-interactive", "--reset-timestamp"]
    if not find("apt-get"):
        return None
    if os.geteuid() == 0:
        return apt
    if find("sudo") and subprocess.call([*sudo, "true"], stderr=subprocess.DEVNULL) == 0:
        return [*sudo, *apt]
    return None


if __name__ == "__main__":
    print(*packages_of(program for program in DEBIAN_PACKAGES if not find(program)))
