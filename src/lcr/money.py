"""What a chip is worth, in whole cents."""

import re
import unicodedata

from msgspec import Struct

from lcr.errors import BadStake, check_type

MAX_CENTS = 1_000_000_00

_CENTS = ("¢", "c", "C", "p")
_AMOUNT = re.compile(r"(?P<before>[^\d.,]?)(?P<whole>\d*)(?:[.,](?P<part>\d*))?(?P<after>[^\d.,]?)")


class Stake(Struct, frozen=True):
    """The worth of one chip. The currency sign is only for display."""

    cents: int
    sign: str = ""

    def __post_init__(self) -> None:
        check_type(BadStake, "cents", self.cents, int)
        check_type(BadStake, "sign", self.sign, str)
        if not 1 <= self.cents <= MAX_CENTS:
            raise BadStake("stake.out_of_range", most=MAX_CENTS // 100)
        if self.sign and (len(self.sign) > 1 or unicodedata.category(self.sign) != "Sc"):
            raise BadStake("stake.unknown_sign", sign=self.sign)

    def amount(self, chips: int) -> str:
        """The worth of some chips as a plain decimal, such as `"1.50"`."""
        check_type(BadStake, "chips", chips, int)
        whole, cents = divmod(abs(chips) * self.cents, 100)
        return f"{'-' if chips < 0 else ''}{whole}.{cents:02}"

    def show(self, chips: int = 1) -> str:
        """The worth of some chips for people to read, such as `"-$1.50"`."""
        _, minus, digits = self.amount(chips).rpartition("-")
        return f"{minus}{self.sign}{digits}"


def read_stake(typed: str) -> Stake | None:
    """Read `0.25`, `.25`, `0,25`, `$1`, `1 €` or `25c`. Nothing, or zero, is no stake.

    Raises `BadStake` for anything that is not clearly whole cents.
    """
    check_type(BadStake, "typed", typed, str)
    text = "".join(typed.split())
    if not text:
        return None
    if "-" in text or "−" in text:
        raise BadStake("stake.negative")
    if re.search(r"\d\s+\d", typed):
        raise BadStake("stake.two_numbers", typed=typed[:20])
    match = _AMOUNT.fullmatch(text) if len(text) < 20 else None
    if not match or not (match["whole"] or match["part"]) or (match["before"] and match["after"]):
        raise BadStake("stake.not_an_amount", typed=typed[:20])
    whole, part, sign = match["whole"], match["part"] or "", match["before"] or match["after"]
    # Three decimals could as well be thousands, so even "1.500" is refused.
    if len(part) > 2 or (sign in _CENTS and part):
        raise BadStake("stake.not_whole_cents", typed=text)
    if sign in _CENTS:
        cents, sign = int(whole), ""
    else:
        cents = int(whole + part.ljust(2, "0"))
    return Stake(cents, sign) if cents else None
