"""How much one visitor and the whole server may ask for.

Each is set well above what a party of a hundred behind one home address brings.
"""

import time
from dataclasses import dataclass, field

from lcr.table.errors import TooMany

MAX_MESSAGE = 32 * 1024
MAX_OUTBOX = 1024 * 1024
MAX_TABLES = 100_000
MAX_SOCKETS = 16_000
MAX_SOCKETS_AN_ADDRESS = 400
HELLO_SECONDS = 10.0


class Allowance:
    """So many at once, refilled at a steady rate."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._rate = burst, per_second
        self._left, self._at = burst, time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left

    @property
    def full(self) -> bool:
        return self.left == self._burst

    def take(self) -> bool:
        """Use one, if there is one."""
        if self.left < 1:
            return False
        self._left -= 1
        return True

    def spend(self, reason: str) -> None:
        """Use one, or refuse for this reason."""
        if not self.take():
            raise TooMany(reason)


def message_allowance() -> Allowance:
    return Allowance(burst=300, per_second=30)


@dataclass(slots=True)
class Visitor:
    """What one address has used."""

    sockets: int = 0
    requests: Allowance = field(default_factory=lambda: Allowance(5000, per_second=100))
    wrong_codes: Allowance = field(default_factory=lambda: Allowance(200, per_second=1 / 30))
    tables: Allowance = field(default_factory=lambda: Allowance(30, per_second=1 / 300))
    heavy_work: Allowance = field(default_factory=lambda: Allowance(200, per_second=1 / 2))
    """Odds and downloads, which cost far more than a move."""

    @property
    def idle(self) -> bool:
        allowances = (self.requests, self.wrong_codes, self.tables, self.heavy_work)
        return not self.sockets and all(allowance.full for allowance in allowances)

    def spend_heavy_work(self) -> None:
        self.heavy_work.spend("server.too_much_asking")
