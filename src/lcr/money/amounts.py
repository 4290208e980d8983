"""Exact amounts of money or of things, and what a chip is worth."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr.errors import BadStake, check_type

MAX_CENTS = 1_000_000_00
MAX_SIGN = 24

WHOLE_CURRENCIES = {
    *("¥", "円", "yen", "jpy", "₩", "원", "won", "krw", "₫", "đ", "vnd", "₲", "ft", "huf"),
    *("rp", "idr", "clp", "isk"),
}
"""Those that have no cents, so that 1.000 of them is a thousand."""
CENTS = {
    *("cent", "centavo", "centime", "céntimo", "cêntimo", "centimo", "centesimi", "penny"),
    *("pfennig", "rappen", "öre", "øre", "gr", "grosz", "groszy", "kuruş", "paisa", "paise", "sen"),
    *("коп", "копеек", "λεπτά", "سنت", "אגורות", "分", "セント", "센트"),
}
"""Words for a hundredth. Any other counts as a thing, which is as safe: 25 of it stay 25."""
_SHORT_FOR = {"¢": "cent", "c": "cent", "ct": "cent", "cts": "cent", "p": "penny", "pence": "penny"}


@lru_cache
def stem(word: str) -> str:
    """A sign or word without letter case, an English plural, or a short form for cents."""
    word = word.casefold().rstrip(".")
    return _SHORT_FOR.get(word) or (
        re.sub("ie$", "y", word.removesuffix("s")) if len(word) > 3 else word
    )


class Money(Struct, frozen=True):
    """So many hundredths of a currency or a thing, and how the host wrote it."""

    cents: int
    sign: str = ""
    """Such as `$`, `kr` or `candy`."""
    after: bool = False
    spaced: bool = False
    comma: bool = False

    def __post_init__(self) -> None:
        check_type(BadStake, "cents", self.cents, int)
        check_type(BadStake, "sign", self.sign, str)

    @property
    def unit(self) -> str:
        """Amounts add up only if this is the same. It names what `decimal` counts."""
        return f"100 {stem(self.sign)}" if self.in_cents else stem(self.sign)

    @property
    def in_cents(self) -> bool:
        """It is counted in hundredths, as in `25c`. A P before the number is a peso."""
        return stem(self.sign) in CENTS and (self.after or self.sign == "¢")

    @property
    def decimal(self) -> str:
        """The plain number, such as `"-1.50"`. `150c` is that too, and `¥150` is `"150"`."""
        whole, cents = divmod(abs(self.cents), 100)
        is_word = not any(unicodedata.category(letter) == "Sc" for letter in self.sign)
        whole_only = self.sign and not self.in_cents and (is_word or self.unit in WHOLE_CURRENCIES)
        digits = str(whole) if whole_only and not cents else f"{whole}.{cents:02}"
        return "-" * (self.cents < 0) + digits

    def show(self) -> str:
        """For people to read, such as `"-$1.50"`, `"R$ 2,50"` or `"75 cents"`."""
        number = str(abs(self.cents)) if self.in_cents else self.decimal.lstrip("-")
        number = number.replace(".", ",") if self.comma else number
        parts = (number, self.sign) if self.after else (self.sign, number)
        return "-" * (self.cents < 0) + (" " * self.spaced).join(parts)

    def __neg__(self) -> Self:
        return replace(self, cents=-self.cents)


class Stake(Money, frozen=True):
    """The worth of one chip. `read_stake` makes one."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= self.cents <= MAX_CENTS:
            raise BadStake("stake.out_of_range", most=MAX_CENTS // 100)
        if len(self.sign) > MAX_SIGN or not all(map(_may_be_in_a_sign, self.sign)):
            raise BadStake("stake.unknown_sign", sign=self.sign[: 2 * MAX_SIGN])

    def worth(self, chips: int) -> Money:
        check_type(BadStake, "chips", chips, int)
        return Money(chips * self.cents, self.sign, self.after, self.spaced, self.comma)

    def amount(self, chips: int) -> str:
        """The worth of some chips as a plain decimal, such as `"1.50"`."""
        return self.worth(chips).decimal

    def show(self, chips: int = 1) -> str:
        """The worth of some chips for people to read, such as `"-$1.50"`."""
        return self.worth(chips).show()


Amount = Money | int
"""Money or, at a table without a stake, chips."""


def unit_of(amount: Amount) -> str | None:
    """None for chips."""
    return amount.unit if isinstance(amount, Money) else None


def size_of(amount: Amount) -> int:
    return amount.cents if isinstance(amount, Money) else amount


def resized(amount: Amount, size: int) -> Amount:
    """Another amount in the same unit, written the same way."""
    return replace(amount, cents=size) if isinstance(amount, Money) else size


class Balance(Struct, frozen=True):
    """What somebody is up or, if negative, down in one unit."""

    name: str
    amount: Amount


Balances = tuple[Balance, ...]


def add_up(balances: Iterable[Balance]) -> Balances:
    """One balance for each name and unit, unless it comes to nothing."""
    written: dict[str | None, Amount] = {}
    sums: dict[tuple[str, str | None], int] = {}
    for balance in balances:
        key = balance.name, (unit := unit_of(balance.amount))
        written.setdefault(unit, balance.amount)
        sums[key] = sums.get(key, 0) + size_of(balance.amount)
    return tuple(
        Balance(name, resized(written[unit], size)) for (name, unit), size in sums.items() if size
    )


def by_name(balances: Iterable[Balance]) -> dict[str, list[Amount]]:
    amounts: dict[str, list[Amount]] = {}
    for balance in balances:
        amounts.setdefault(balance.name, []).append(balance.amount)
    return amounts


def _may_be_in_a_sign(letter: str) -> bool:
    """Letters, currency signs and emoji, and what joins them. A Chinese numeral is a letter too."""
    category = unicodedata.category(letter)
    is_word = category[0] in "LM" or category in ("Sc", "So", "Sk")
    return (is_word and not letter.isnumeric()) or letter in " ./&'’-\u200c\u200d"
