"""Reading a stake, or an amount that was paid, as people write it."""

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
_NO_CENTS = re.compile(r"(?<=\d)[.,:/][-–—]+(?!\d)")  # as in "5,- kr" and "₹10/-"
_AMOUNT = re.compile(r"(?P<before>\D*?)(?P<number>[.,]?\d(?:[\d.,'’ ]*\d)?)[.,]?(?P<after>\D*)")
_NUMBER = re.compile(
    r"(?:(?P<grouped>[1-9]\d{0,2}(?P<mark>[.,'’ ])\d{3}(?:(?P=mark)\d{3})*)|(?P<whole>\d*))"
    r"(?:(?P<point>[.,])(?P<part>\d{1,2}))?"
)


def read_stake(typed: str) -> Stake | None:
    """Read `0.25`, `$1`, `R$ 2,50`, `¥100`, `5 kr`, `25 cents` or `candy`, which is one of that.

    Nothing, or zero, is no stake. Raises `BadStake` for anything that could mean two amounts.
    """
    money = _read(typed)
    return Stake(*astuple(money)) if money else None


def read_amount(typed: str, units: Sequence[Amount]) -> Amount:
    """An amount in one of these units. With only one, a bare number will do.

    Raises `BadStake` for any other.
    """
    money = _read(typed)
    if money is None or not re.search(r"\d", typed):
        raise BadStake("payment.no_amount")
    named = [
        each for each in units if money.unit in ([each.unit] if isinstance(each, Money) else _CHIPS)
    ]
    if not named and (money.sign or len(units) > 1):
        raise BadStake("payment.other_unit" if money.sign else "payment.which_unit", typed=typed)
    unit = (named or units)[0]
    if not isinstance(unit, Money):
        if money.cents % 100:
            raise BadStake("payment.part_of_a_chip")
        return money.cents // 100
    # Where debts are shown as "75c", a bare 75 is that too.
    bare_cents = unit.in_cents and not money.sign and not re.search(r"[.,٫]", typed)
    return resized(unit, money.cents // 100 if bare_cents else money.cents)


def _read(typed: str) -> Money | None:
    check_type(BadStake, "typed", typed, str)
    if len(typed) > MAX_TYPED or any(unicodedata.category(each) == "No" for each in typed):
        raise BadStake("stake.not_an_amount", typed=typed[:20])  # normalising would turn 5² into 52
    text = " ".join(unicodedata.normalize("NFKC", typed).translate(_ARABIC_MARKS).split())
    text = _NO_CENTS.sub("", text.strip("\ufeff\u200e\u200f"))
    if text.casefold() in _NO_STAKE:
        return None
    if re.search(r"(?<![^\W\d])[-−–]|[-−–](?![^\W\d])", text):  # but a hyphen may join two words
        raise BadStake("stake.negative")
    if not re.search(r"\d", text):
        return _one_of(text)
    if not (match := _AMOUNT.fullmatch(text)):
        raise BadStake("stake.two_numbers", typed=text)
    before, number, after = match["before"], match["number"], match["after"]
    if before and after:
        raise BadStake("stake.two_units", typed=text)
    # "Rs.10" and "S/.10" are ten, but "R.10" may be a tenth.
    if (before[-1:].isalpha() or before.endswith("/")) and number[0] in ".,":
        raise BadStake("stake.point_after_word", typed=text)
    sign = (before or after).strip()
    written = Money(0, sign, after=bool(after), spaced=sign != before + after)
    words = re.findall(r"[^\W\d]+|¢", sign) if after else []
    if not written.in_cents and CENTS.intersection(map(stem, words)):  # as in "25 cents each"
        raise BadStake("stake.not_whole_cents", typed=text)
    cents, point = _read_number(number, written, text)
    if not cents:
        return None
    money = replace(written, cents=cents)
    return replace(money, comma=bool(sign) and point == "," and "." in money.decimal)


def _one_of(thing: str) -> Money:
    """One word can only be a thing. More could hold a number, as in "two dollars"."""
    one = Money(100, thing, after=True, spaced=True)
    is_a_sign = any(unicodedata.category(letter) in ("Sc", "Po") for letter in thing[-1])
    is_a_letter = len(thing) == 1 and thing.isascii()
    if " " in thing or "-" in thing or is_a_sign or is_a_letter or one.unit in _NUMBER_WORDS:
        raise BadStake("stake.no_number", typed=thing)
    return replace(one, cents=1) if one.in_cents else one


def _read_number(number: str, written: Money, text: str) -> tuple[int, str | None]:
    """The hundredths, and the decimal mark."""
    if not (match := _NUMBER.fullmatch(number)):
        reason = "stake.two_numbers" if " " in number else "stake.not_whole_cents"
        raise BadStake(reason, typed=text)
    mark, point, part = match["mark"], match["point"], match["part"] or ""
    # One mark before three digits could be thousands or decimals, unless there are no cents.
    lone_mark = mark in (".", ",") and number.count(mark) == 1 and not point
    if (lone_mark and written.unit not in WHOLE_CURRENCIES) or (point and point == mark):
        raise BadStake("stake.not_whole_cents", typed=text)
    whole = re.sub(r"\D", "", match["grouped"] or match["whole"])
    if not written.in_cents:
        return int(whole + part.ljust(2, "0")), point
    if part:
        raise BadStake("stake.not_whole_cents", typed=text)
    return int(whole), None
