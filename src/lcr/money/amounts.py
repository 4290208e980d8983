"""Exact amounts of money or of things, and what a chip is worth."""

import re
import unicodedata
from collections import Counter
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
"""Currencies that have no cents. They show no decimals, and "1.000" is read as a thousand."""
CENTS = {
    *("cent", "centavo", "centime", "céntimo", "cêntimo", "centimo", "centesimi", "penny"),
    *("pfennig", "rappen", "öre", "øre", "gr", "grosz", "groszy", "kuruş", "paisa", "paise", "sen"),
    *("коп", "копеек", "λεπτά", "سنت", "אגורות", "分", "セント", "센트"),
}
"""Words for a hundredth of a currency.

A word that is missing here is treated as a thing, like "candy". That does no harm, because "25" of
it is still shown and added up as 25.
"""
_SHORT_FOR = {"¢": "cent", "c": "cent", "ct": "cent", "cts": "cent", "p": "penny", "pence": "penny"}


@lru_cache
def stem(word: str) -> str:
    """Normalise a currency sign or word, so that different spellings of a unit compare equal.

    This ignores letter case and a final "s", and expands abbreviations such as "ct". It knows no
    other plurals, so "peach" and "peaches" stay different.
    """
    word = word.casefold().rstrip(".")
    return _SHORT_FOR.get(word) or (
        re.sub("ie$", "y", word.removesuffix("s")) if len(word) > 3 else word
    )


class Money(Struct, frozen=True):
    """An exact amount of a currency or a thing, and the notation that the host used for it.

    `cents` is always in hundredths, so one candy is 100. `after` puts the sign after the number,
    `spaced` puts a space between the two, and `comma` makes the decimal mark a comma.
    """

    cents: int
    sign: str = ""
    """The currency sign or the name of the thing, such as `$`, `kr` or `candy`."""
    after: bool = False
    spaced: bool = False
    comma: bool = False

    def __post_init__(self) -> None:
        check_type(BadStake, "cents", self.cents, int)
        check_type(BadStake, "sign", self.sign, str)

    @property
    def unit(self) -> str:
        """The normalised name of the unit. Only amounts with the same unit can be added.

        For an amount written in cents the unit is "100 cent", so that `decimal` is always a number
        of units.
        """
        return f"100 {stem(self.sign)}" if self.in_cents else stem(self.sign)

    @property
    def in_cents(self) -> bool:
        """Whether the amount is written in hundredths, as in `25c` or `5p`.

        Apart from `¢`, a sign counts as hundredths only after the number: `P5` is five pesos.
        """
        return stem(self.sign) in CENTS and (self.after or self.sign == "¢")

    @property
    def has_currency_sign(self) -> bool:
        """Whether the unit has a sign such as `$` or `€`, and is not just a word."""
        return any(unicodedata.category(letter) == "Sc" for letter in self.sign)

    @property
    def decimal(self) -> str:
        """The amount without its unit, such as `"-1.50"`.

        `150c` gives `"1.50"`. Whole amounts have no decimals if the sign is a word or a currency
        without cents, so `¥150` gives `"150"`.
        """
        whole, cents = divmod(abs(self.cents), 100)
        is_word = not self.has_currency_sign
        whole_only = self.sign and not self.in_cents and (is_word or self.unit in WHOLE_CURRENCIES)
        digits = str(whole) if whole_only and not cents else f"{whole}.{cents:02}"
        return "-" * (self.cents < 0) + digits

    def show(self) -> str:
        """Format the amount for display, such as `"-$1.50"`, `"R$ 2,50"` or `"75 cents"`."""
        number = str(abs(self.cents)) if self.in_cents else self.decimal.lstrip("-")
        number = number.replace(".", ",") if self.comma else number
        parts = (number, self.sign) if self.after else (self.sign, number)
        return "-" * (self.cents < 0) + (" " * self.spaced).join(parts)

    def __neg__(self) -> Self:
        return replace(self, cents=-self.cents)


class Stake(Money, frozen=True):
    """The value of one chip. `read_stake` makes a `Stake` from typed text."""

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
        """Return the value of this many chips as a plain decimal, such as `"1.50"`."""
        return self.worth(chips).decimal

    def show(self, chips: int = 1) -> str:
        """Format the value of this many chips for display, such as `"-$1.50"`."""
        return self.worth(chips).show()


Amount = Money | int
"""An amount of `Money`, or a plain number of chips at a table without a stake."""


def unit_of(amount: Amount) -> str | None:
    """Return the unit of an amount of money, or None if the amount is a number of chips."""
    return amount.unit if isinstance(amount, Money) else None


def size_of(amount: Amount) -> int:
    """Return the amount as an integer: hundredths for money, or else the number of chips."""
    return amount.cents if isinstance(amount, Money) else amount


def resized(amount: Amount, size: int) -> Amount:
    """Return an amount of `size` hundredths or chips, in the unit and notation of `amount`."""
    return replace(amount, cents=size) if isinstance(amount, Money) else size


class Balance(Struct, frozen=True):
    """A player's balance in one unit. It is positive for a gain and negative for a loss."""

    name: str
    amount: Amount


Balances = tuple[Balance, ...]


def add_up(balances: Iterable[Balance]) -> Balances:
    """Sum the balances for each name and unit, and leave out the sums that are zero."""
    written: dict[str | None, Amount] = {}
    sums: dict[tuple[str, str | None], int] = {}
    for balance in balances:
        key = balance.name, (unit := unit_of(balance.amount))
        written.setdefault(unit, balance.amount)
        sums[key] = sums.get(key, 0) + size_of(balance.amount)
    return tuple(
        Balance(name, resized(written[unit], size)) for (name, unit), size in sums.items() if size
    )


def sizes_of(balances: Iterable[Balance]) -> Counter[tuple[str, str | None]]:
    """Sum the balances as plain integers, under keys that are a name and a unit."""
    sizes = Counter[tuple[str, str | None]]()
    for balance in balances:
        sizes[balance.name, unit_of(balance.amount)] += size_of(balance.amount)
    return sizes


def total(amounts: Iterable[Amount]) -> tuple[Amount, ...]:
    """Sum the amounts in each unit, and leave out the sums that are zero."""
    return tuple(each.amount for each in add_up(Balance("", amount) for amount in amounts))


def by_name(balances: Iterable[Balance]) -> dict[str, list[Amount]]:
    amounts: dict[str, list[Amount]] = {}
    for balance in balances:
        amounts.setdefault(balance.name, []).append(balance.amount)
    return amounts


def _may_be_in_a_sign(letter: str) -> bool:
    """Return whether a character is allowed in the name of a currency or a thing.

    Letters, currency signs, emoji and some punctuation are allowed. Chinese numerals are not,
    although Unicode classes them as letters, because they would change the amount.
    """
    category = unicodedata.category(letter)
    is_word = category[0] in "LM" or category in ("Sc", "So", "Sk")
    return (is_word and not letter.isnumeric()) or letter in " ./&'’-\u200c\u200d"
