"""Chooses the language of the commands' messages from the system's locale."""

import locale
import os
import sys

from lcr.catalogue import ENGLISH, first_known


def _preferred_languages() -> list[str]:
    """Return the user's preferred languages from the environment, in gettext's order.

    As in gettext, the C or POSIX locale turns translation off, even if LANGUAGE is set.
    """
    system = os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG") or ""
    if sys.platform == "win32" and not system:
        from ctypes import windll

        system = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return [] if system in ("C", "POSIX") else [*os.getenv("LANGUAGE", "").split(":"), system]


say = first_known(_preferred_languages())


def means(typed: str, key: str) -> bool:
    """Return whether `typed` is one of the words that the catalogue lists under `key`.

    The English words are always accepted too, so that scripts work in every locale.
    """
    return typed.casefold() in say(key).split() or typed.casefold() in ENGLISH(key).split()
