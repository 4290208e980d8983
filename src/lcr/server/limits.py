"""Rate limits and other limits for one browser, one IP address and the whole server.

Each limit is well above what a party of a hundred people behind one home address needs.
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
UPLOAD_SECONDS = 300.0


class RateLimit:
    """A token-bucket rate limit, which holds up to `burst` tokens and gains `per_second`.

    `reason` is the catalogue's key for the refusal. `within` is an optional parent limit that
    several clients share, and each use takes a token from that limit too.
    """

    __slots__ = ("_at", "_burst", "_left", "_rate", "_reason", "_within")

    def __init__(
        self, burst: float, per_second: float, reason: str, within: "RateLimit | None" = None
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

    def take(self, tokens: int = 1) -> bool:
        """Take these tokens if they are available, and return whether they were."""
        if self.left < tokens or (self._within and not self._within.take(tokens)):
            return False
        self._left -= tokens
        return True

    def spend(self, tokens: int = 1) -> None:
        """Take these tokens, or raise `TooMany` if they are not available."""
        if not self.take(tokens):
            raise TooMany(self._reason)


def message_rate_limit() -> RateLimit:
    return RateLimit(300, 30, "server.too_many_messages")


class Visitor:
    """The rate limits and the socket count of one client.

    A browser gets its own `Visitor` once it has connected to a table. Until then it shares one with
    all the other unknown browsers at its IP address.
    """

    __slots__ = ("codes", "heavy_work", "requests", "sockets")

    def __init__(self, shares: int = 1, within: "Visitor | None" = None) -> None:
        self.codes: set[int] = set()
        """The codes of the tables that this browser has joined, which never count as guesses."""
        self.sockets = 0
        requests, heavy_work = (within.requests, within.heavy_work) if within else (None, None)
        self.requests: RateLimit = RateLimit(
            5000 * shares, 100 * shares, "server.too_many_requests", requests
        )
        self.heavy_work: RateLimit = RateLimit(
            200 * shares, shares / 2, "server.too_much_asking", heavy_work
        )
        """A stricter limit for costly requests: hints, the odds page, QR codes and downloads."""


class Household:
    """The limits for everyone at one IP address. Browsers are told apart by their cookies."""

    def __init__(self) -> None:
        self.sockets = 0
        self.wrong_codes = RateLimit(200, 1 / 30, "server.too_many_wrong_codes")
        self.tables = RateLimit(30, 1 / 300, "server.too_many_new_tables")
        self.imported_bytes = RateLimit(500e6, 500e6 / 86400, "server.too_much_opened")
        self._strangers = Visitor()
        # A client can invent any number of cookies, so all the known browsers at this address
        # together get only five times the limits of one browser.
        self._all_guests = Visitor(shares=5)
        self._guests: dict[str, Visitor] = {}

    @property
    def idle(self) -> bool:
        rate_limits = [self.wrong_codes, self.tables, self.imported_bytes]
        for each in (self._strangers, self._all_guests):
            rate_limits += [each.requests, each.heavy_work]
        return not self.sockets and all(rate_limit.full for rate_limit in rate_limits)

    def visitor(self, cookie: str) -> Visitor:
        return self._guests.get(cookie, self._strangers)

    def admit(self, cookie: str, code: int) -> Visitor:
        """Record that a browser has joined this table, and give it rate limits of its own."""
        guest = self._guests.pop(cookie, None) or Visitor(within=self._all_guests)
        guest.codes.add(code)
        self._guests[cookie] = guest
        # To bound memory, forget the disconnected browser whose last visit began longest ago.
        if len(self._guests) > 2 * MAX_SOCKETS_AN_ADDRESS:
            del self._guests[next(old for old, each in self._guests.items() if not each.sockets)]
        return guest

    def check_sockets(self, cookie: str) -> None:
        """Raise `TooMany` if this address has too many open sockets.

        A known browser with few sockets of its own is allowed in up to twice the limit, so that one
        guest who opens hundreds of tabs cannot keep the others from reconnecting.
        """
        visitor = self.visitor(cookie)
        returning = visitor.codes and visitor.sockets < SPARE_SOCKETS
        if self.sockets > MAX_SOCKETS_AN_ADDRESS * (2 if returning else 1):
            raise TooMany("server.too_many_sockets_here")
