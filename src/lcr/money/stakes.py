"""Parses a stake, or an amount that was paid, from the text that people type."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec.structs import astuple, replace

from lcr.errors import BadStake, check_type
from lcr.money.amounts import CENTS, WHOLE_CURRENCIES, Amount, Money, Stake, resized, stem

MAX_TYPED = 60

_NO_STAKE = {
    *("", "no", "none", "nothing", "free", "fun", "off", "nein", "nichts", "kein", "keiner"),
    *("nada", "ninguna", "gratis", "non", "rien", "aucune", "gratuit", "não", "nenhuma", "grátis"),
}
_CHIPS = ("chip", "ficha", "jeton")
_NUMBER_WORDS = {
    *("zero", "half", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
    *("ten", "twenty", "fifty", "hundred"),
}
_ARABIC_MARKS = str.maketrans("٫٬", ".'")
# matches the ending that means "no cents" in "5,- kr" and "₹10/-"
_NO_CENTS = re.compile(r"(?<=\d)[.,:/][-–—]+(?!\d)")
_AMOUNT = re.compile(r"(?P<before>\D*?)(?P<number>[.,]?\d(?:[\d.,'’ ]*\d)?)[.,]?(?P<after>\D*)")
_NUMBER = re.compile(
    r"(?:(?P<grouped>[1-9]\d{0,2}(?P<mark>[.,'’ ])\d{3}(?:(?P=mark)\d{3})*)|(?P<whole>\d*))"
    r"(?:(?P<point>[.,])(?P<part>\d{1,2}))?"
)


def read_stake(typed: str, *, comma: bool = False) -> Stake | None:
    """Parse a stake such as `0.25`, `$1`, `R$ 2,50`, `¥100`, `5 kr`, `25 cents` or `candy`.

    Words without a number mean one of that thing. Empty text, zero and words such as `none`
    return None, for no stake. Raises `BadStake` for text that is invalid or ambiguous.

    `comma` says that the writer's language has a decimal comma. Amounts are then shown with one,
    unless the text has a decimal point.
    """
    check_type(BadStake, "comma", comma, bool)
    money = _read(typed, comma)
    return Stake(*astuple(money)) if money else None


def read_amount(typed: str, units: Sequence[Amount]) -> Amount:
    """Parse a paid amount, which must be in the same unit as one of the amounts in `units`.

    A number without a unit is accepted if `units` has only one entry. So are cents, such as `75c`,
    if only one entry is a currency. Raises `BadStake` if the text is not a positive amount in one
    of those units.
    """
    money = _read(typed)
    if money is None or not re.search(r"\d", typed):
        raise BadStake("payment.no_amount")
    meant = [each for each in units if _names(money, each)]
    meant = meant or [each for each in units if not money.sign or _is_same_currency(money, each)]
    if len(meant) != 1:
        raise BadStake("payment.which_unit" if meant else "payment.other_unit", typed=typed)
    (unit,) = meant
    if not isinstance(unit, Money):
        if money.cents % 100:
            raise BadStake("payment.part_of_a_chip")
        return money.cents // 100
    # If the table shows its debts in cents, as in "75c", a bare "75" also means 75 cents.
    bare_cents = unit.in_cents and not money.sign and not re.search(r"[.,٫]", typed)
    return resized(unit, money.cents // 100 if bare_cents else money.cents)


def _names(money: Money, unit: Amount) -> bool:
    return money.unit == unit.unit if isinstance(unit, Money) else money.unit in _CHIPS


def _is_same_currency(money: Money, unit: Amount) -> bool:
    """Return whether one is written in cents and the other with decimals, as `75c` and `$0.25`."""
    if not isinstance(unit, Money) or money.in_cents == unit.in_cents:
        return False
    return "." in unit.decimal if money.in_cents else money.has_currency_sign


def _read(typed: str, comma: bool = False) -> Money | None:
    check_type(BadStake, "typed", typed, str)
    if len(typed) > MAX_TYPED or any(unicodedata.category(each) == "No" for each in typed):
        # Superscripts and fractions are refused here, because normalising would turn 5² into 52.
        raise BadStake("stake.not_an_amount", typed=typed[:20])
    text = " ".join(unicodedata.normalize("NFKC", typed).translate(_ARABIC_MARKS).split())
    text = _NO_CENTS.sub("", text.strip("\ufeff\u200e\u200f"))
    if text.casefold() in _NO_STAKE:
        return None
    # Any dash counts as a minus sign, unless it joins two words, as in "bon-bon".
    if re.search(r"(?<![^\W\d])[-−–]|[-−–](?![^\W\d])", text):
        raise BadStake("stake.negative")
    if not re.search(r"\d", text):
        return _one_of(text)
    if not (match := _AMOUNT.fullmatch(text)):
        raise BadStake("stake.two_numbers", typed=text)
    before, number, after = match["before"], match["number"], match["after"]
    if before and after:
        raise BadStake("stake.two_units", typed=text)
    # A point straight after a word is ambiguous. It can end an abbreviation, as in "Rs.10" for ten
    # rupees, or be a decimal point, as in "R.10" for a tenth of a rand.
    if (before[-1:].isalpha() or before.endswith("/")) and number[0] in ".,":
        raise BadStake("stake.point_after_word", typed=text)
    sign = (before or after).strip()
    written = Money(0, sign, after=bool(after), spaced=sign != before + after)
    words = re.findall(r"[^\W\d]+|¢", sign) if after else []
    # Refuse a word for cents among other words, as in "25 cents each", which would otherwise be
    # read as 25 whole things.
    if not written.in_cents and CENTS.intersection(map(stem, words)):
        raise BadStake("stake.not_whole_cents", typed=text)
    cents, point = _read_number(number, written, text)
    if not cents:
        return None
    money = replace(written, cents=cents)
    comma = (point == "," and bool(sign)) or (comma and point != ".")
    return replace(money, comma=comma and "." in money.decimal and not money.in_cents)


def _one_of(thing: str) -> Money:
    """Parse a stake that has no digits, such as "candy bar", as one of that thing.

    Words that suggest another amount are refused, as in "two dollars", "a quarter" or "no money".
    So is a bare currency sign.
    """
    one, words = Money(100, thing, after=True, spaced=True), thing.casefold().split()
    is_a_sign = any(unicodedata.category(letter) in ("Sc", "Po") for letter in thing[-1])
    is_a_letter = len(words[0]) == 1 and words[0].isascii()
    has_a_number = _NUMBER_WORDS.intersection(map(stem, re.split("[ -]", thing)))
    has_an_amount = words[1:] and any(word in _NO_STAKE or stem(word) in CENTS for word in words)
    if is_a_sign or is_a_letter or has_a_number or has_an_amount:
        raise BadStake("stake.no_number", typed=thing)
    return replace(one, cents=1) if one.in_cents else one


def _read_number(number: str, written: Money, text: str) -> tuple[int, str | None]:
    """Parse the digits of an amount. Return its hundredths, and the decimal mark if it has one."""
    if not (match := _NUMBER.fullmatch(number)):
        reason = "stake.two_numbers" if " " in number else "stake.not_whole_cents"
        raise BadStake(reason, typed=text)
    mark, point, part = match["mark"], match["point"], match["part"] or ""
    # "1,000" or "1.500" could have a thousands separator or three decimals. Such a number is
    # accepted only in a currency without cents, where the mark must separate thousands.
    lone_mark = mark in (".", ",") and number.count(mark) == 1 and not point
    if (lone_mark and written.unit not in WHOLE_CURRENCIES) or (point and point == mark):
        raise BadStake("stake.not_whole_cents", typed=text)
    whole = re.sub(r"\D", "", match["grouped"] or match["whole"])
    if not written.in_cents:
        return int(whole + part.ljust(2, "0")), point
    if part:
        raise BadStake("stake.not_whole_cents", typed=text)
    return int(whole), None
