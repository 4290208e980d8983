"""One-time keys, which make a device a table's first host or the owner of the whole computer.

Only a process that can write to the data folder makes a key, and only the key's hash is stored.
"""

import secrets
import time
from hashlib import sha256

from lcr.journal.database import Journal

KEY_SECONDS = 86400
THE_COMPUTER = 0
"""Used in place of a table's code for the key of the computer's owner."""


def new_key(journal: Journal, code: int) -> str:
    """Make a key. It expires after a day, or as soon as another is made for the same code."""
    key, until = secrets.token_urlsafe(24), int(time.time()) + KEY_SECONDS
    with journal.transaction() as db:
        db.execute("REPLACE INTO host_keys VALUES (?, ?, ?)", [code, _hash(key), until])
    return key


def redeem(journal: Journal, code: int, key: str) -> bool:
    """Use up a key, and return whether it was valid."""
    query = "DELETE FROM host_keys WHERE code = ? AND hash = ? AND until > ?"
    with journal.transaction() as db:
        return bool(db.execute(query, [code, _hash(key), time.time()]).rowcount)


def become_owner(journal: Journal, token: str, key: str) -> None:
    """If the key is valid, let the device with this token manage every table from now on."""
    if redeem(journal, THE_COMPUTER, key):
        with journal.transaction() as db:
            db.execute("REPLACE INTO owners VALUES (?)", [_hash(token)])


def is_owner(journal: Journal, token: str) -> bool:
    return bool(journal.select("SELECT 1 FROM owners WHERE device = ?", _hash(token)))


def _hash(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
