"""The language that every command speaks, which is the system's."""

import locale
import os
import sys

from lcr.catalogue import ENGLISH, first_known


def _wishes() -> list[str]:
    """In the order that gettext looks, for which the C locale always means no translation."""
    system = os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG") or ""
    if sys.platform == "win32" and not system:
        from ctypes import windll

        system = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return [] if system in ("C", "POSIX") else [*os.getenv("LANGUAGE", "").split(":"), system]


say = first_known(_wishes())


def means(typed: str, key: str) -> bool:
    """Whether this is one of a message's words. So that scripts work anywhere, English counts."""
    return typed.casefold() in say(key).split() or typed.casefold() in ENGLISH(key).split()
