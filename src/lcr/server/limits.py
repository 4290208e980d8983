"""How much one browser, one address and the whole server may ask for.

Each is set well above what a party of a hundred behind one home address brings.
"""

import time

from lcr.table.errors import TooMany

MAX_MESSAGE = 32 * 1024
MAX_OUTBOX = 1024 * 1024
MAX_TABLES = 100_000
MAX_SOCKETS = 16_000
MAX_SOCKETS_AN_ADDRESS = 400
SPARE_SOCKETS = 3
HELLO_SECONDS = 10.0


class Allowance:
    """So many at once, refilled at a steady rate. `within` is a larger one that others share."""

    __slots__ = ("_at", "_burst", "_left", "_rate", "_reason", "_within")

    def __init__(
        self, burst: float, per_second: float, reason: str, within: "Allowance | None" = None
    ) -> None:
        self._burst, self._rate, self._reason, self._within = burst, per_second, reason, within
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
        if self.left < 1 or (self._within and not self._within.take()):
            return False
        self._left -= 1
        return True

    def spend(self) -> None:
        """Use one, or refuse."""
        if not self.take():
            raise TooMany(self._reason)


def message_allowance() -> Allowance:
    return Allowance(300, 30, "server.too_many_messages")


class Visitor:
    """One browser that has been let into a table, or else all the strangers at one address."""

    __slots__ = ("codes", "heavy_work", "requests", "sockets")

    def __init__(self, shares: int = 1, within: "Visitor | None" = None) -> None:
        self.codes: set[int] = set()
        """Its tables, which it has no need to guess."""
        self.sockets = 0
        requests, heavy_work = (within.requests, within.heavy_work) if within else (None, None)
        self.requests: Allowance = Allowance(
            5000 * shares, 100 * shares, "server.too_many_requests", requests
        )
        self.heavy_work: Allowance = Allowance(
            200 * shares, shares / 2, "server.too_much_asking", heavy_work
        )
        """Odds and downloads, which cost far more than a move."""


class Household:
    """Everyone behind one address. A browser that has got in is told apart by its cookie."""

    def __init__(self) -> None:
        self.sockets = 0
        self.wrong_codes = Allowance(200, 1 / 30, "server.too_many_wrong_codes")
        self.tables = Allowance(30, 1 / 300, "server.too_many_new_tables")
        self._strangers = Visitor()
        # Cookies cost nothing, so all their bearers together get only so many shares.
        self._all_guests = Visitor(shares=5)
        self._guests: dict[str, Visitor] = {}

    @property
    def idle(self) -> bool:
        allowances = [self.wrong_codes, self.tables]
        for each in (self._strangers, self._all_guests):
            allowances += [each.requests, each.heavy_work]
        return not self.sockets and all(allowance.full for allowance in allowances)

    def visitor(self, cookie: str) -> Visitor:
        return self._guests.get(cookie, self._strangers)

    def admit(self, cookie: str, code: int) -> Visitor:
        """Give a browser allowances of its own, now that it is at this table."""
        guest = self._guests.pop(cookie, None) or Visitor(within=self._all_guests)
        guest.codes.add(code)
        self._guests[cookie] = guest
        # Of those who are not connected, the one who came longest ago makes room.
        if len(self._guests) > 2 * MAX_SOCKETS_AN_ADDRESS:
            del self._guests[next(old for old, each in self._guests.items() if not each.sockets)]
        return guest

    def check_sockets(self, cookie: str) -> None:
        """Past the limit, a guest who is not the cause of it can still come back."""
        visitor = self.visitor(cookie)
        returning = visitor.codes and visitor.sockets < SPARE_SOCKETS
        if self.sockets > MAX_SOCKETS_AN_ADDRESS * (2 if returning else 1):
            raise TooMany("server.too_many_sockets_here")
