"""What a chip is worth, in whole cents."""

import re
import unicodedata

from msgspec import Struct

from lcr.errors import BadStake

MAX_CENTS = 1_000_000_00

_CENTS = ("¢", "c", "C", "p")
_AMOUNT = re.compile(r"(?P<before>[^\d.,]?)(?P<whole>\d*)(?:[.,](?P<part>\d*))?(?P<after>[^\d.,]?)")


class Stake(Struct, frozen=True):
    """The worth of one chip. The currency sign is only for display."""

    cents: int
    sign: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.cents, int) or not 1 <= self.cents <= MAX_CENTS:
            raise BadStake(f"A stake is whole cents, from 0.01 to {MAX_CENTS // 100}.")
        if self.sign and (len(self.sign) > 1 or unicodedata.category(self.sign) != "Sc"):
            raise BadStake(f"{self.sign!r} is not a currency sign. Write a stake like $0.25.")

    def amount(self, chips: int) -> str:
        """The worth of some chips as a plain decimal, such as `"1.50"`."""
        whole, cents = divmod(abs(chips) * self.cents, 100)
        return f"{'-' if chips < 0 else ''}{whole}.{cents:02}"

    def show(self, chips: int = 1) -> str:
        """The worth of some chips for people to read, such as `"-$1.50"`."""
        return f"{'-' if chips < 0 else ''}{self.sign}{self.amount(abs(chips))}"


def read_stake(typed: str) -> Stake | None:
    """Read `0.25`, `.25`, `0,25`, `$1`, `1 €` or `25c`. Nothing, or zero, is no stake."""
    text = "".join(typed.split())
    if not text:
        return None
    if "-" in text or "−" in text:
        raise BadStake("A stake cannot be negative.")
    if re.search(r"\d\s+\d", typed):
        raise BadStake(f"{typed[:20]!r} is two numbers. Write a stake like 1.50.")
    match = _AMOUNT.fullmatch(text) if len(text) < 20 else None
    if not match or not (match["whole"] or match["part"]) or (match["before"] and match["after"]):
        raise BadStake(f"{typed[:20]!r} is not an amount. Write a stake like 0.25 or $1.")
    whole, part, sign = match["whole"], match["part"] or "", match["before"] or match["after"]
    # Three decimals could as well be thousands, so even "1.500" is refused.
    if len(part) > 2 or (sign in _CENTS and part):
        raise BadStake(f"{text!r} is not clearly whole cents. Write a stake like 0.25 or 1500.")
    if sign in _CENTS:
        cents, sign = int(whole), ""
    else:
        cents = int(whole + part.ljust(2, "0"))
    return Stake(cents, sign) if cents else None
