"""Stakes and amounts as people say them."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lcr
from lcr import Money, Stake


@pytest.mark.parametrize(
    ("typed", "hundredths", "six_chips"),
    [
        *[(typed, 25, "1.50") for typed in ["0.25", ".25", "0,25", " ,25 ", "٠٫٢٥", "０．２５"]],
        ("0.29", 29, "1.74"),  # 0.29 * 100 is under 29 in floating point
        ("$1", 100, "$6.00"),
        ("$.25", 25, "$1.50"),
        ("1,5\u00a0€", 150, "9,00 €"),
        ("€5,-", 500, "€30.00"),
        ("R$ 2,50", 250, "R$ 15,00"),
        ("US$1,000.50", 100_050, "US$6003.00"),
        ("1.000,50 €", 100_050, "6003,00 €"),
        *[(typed, 10_000, "¥600") for typed in ["¥100", "￥１００"]],
        ("¥0.50", 50, "¥3"),
        ("100円", 10_000, "600円"),
        ("₩1,000", 100_000, "₩6000"),
        *[(typed, 500, "30 kr") for typed in ["5 kr", "5,- kr", "5,00 kr"]],
        ("0,25 zł", 25, "1,50 zł"),
        ("1 000 Ft", 100_000, "6000 Ft"),
        ("Rs. 10", 1000, "Rs. 60"),
        ("₹10/-", 1000, "₹60.00"),
        ("Rp 1.000", 100_000, "Rp 6000"),
        ("S/ 0.50", 50, "S/ 3"),
        ("₹१०", 1000, "₹60.00"),
        ("10 руб.", 1000, "60 руб."),
        ("٥ ريال", 500, "30 ريال"),
        ("25 cents", 25, "150 cents"),
        ("25 Centavos", 25, "150 Centavos"),
        ("25¢", 25, "150¢"),
        ("25c", 25, "150c"),
        ("5p", 5, "30p"),
        ("P5", 500, "P30"),
        ("pennies", 1, "6 pennies"),
        ("candy", 100, "6 candy"),
        ("2 jelly beans", 200, "12 jelly beans"),
        ("candy bar", 100, "6 candy bar"),
        ("scratch-off ticket", 100, "6 scratch-off ticket"),
        ("M&M's", 100, "6 M&M's"),
        ("🍬", 100, "6 🍬"),
        ("1 bon-bon", 100, "6 bon-bon"),
    ],
)
def test_a_stake_is_read_and_shown_its_own_way(typed, hundredths, six_chips):
    stake = lcr.read_stake(typed)
    assert (stake.cents, stake.show(6)) == (hundredths, six_chips)
    assert lcr.read_stake(stake.show()) == stake


@pytest.mark.parametrize(
    ("typed", "three_chips"),
    [("1 €", "3,00 €"), ("1", "3,00"), ("0,5", "1,50"), ("$0.25", "$0.75"), ("25 Cent", "75 Cent")],
)
def test_a_language_with_a_decimal_comma_decides_unless_the_stake_has_a_point(typed, three_chips):
    stake = lcr.read_stake(typed, comma=True)
    assert stake.show(3) == three_chips
    assert lcr.read_stake(stake.show(), comma=True) == stake


@pytest.mark.parametrize("typed", ["", " ", "0.00", "$0", "None", "nothing"])
def test_no_stake(typed):
    assert lcr.read_stake(typed) is None


@pytest.mark.parametrize(
    ("cause", "typings"),
    [
        ("negative", ["-1", "$-1", "−1 kr", "5-"]),
        ("two numbers", ["1 50", "1e9", "1€50", "1/4"]),
        ("more than one amount", ["0.125", "1,000", "$1.500", "1.2.3", "0.25c", ".25¢", "1.000.5"]),
        ("more than one amount", ["25 ¢ each", "25c/chip", "25 euro cents"]),
        ("both sides", ["$1€", "$25c", "$1 each"]),
        ("the point could belong", ["Rs.10", "R.25", "S/.50"]),
        ("in digits", ["$", "R$", "two dollars", "twenty-five", "ten", "a quarter", "c", "..."]),
        ("in digits", ["no money", "for fun", "some cents"]),
        ("not a currency or a thing", ["5%", "+5", "1万円", "百円", "1 <b>", "1\x1b", "5\u202ekr"]),
        ("not an amount", ["5²", "1½", "1" * 99]),
        ("to 1000000", ["1000001"]),
    ],
)
def test_what_is_unclear_is_refused_by_name(cause, typings):
    for typed in typings:
        with pytest.raises(lcr.BadStake, match=cause) as refusal:
            lcr.read_stake(typed)
        assert str(refusal.value).isprintable()


def test_which_stakes_share_a_unit():
    kinds = [
        ["25c", "¢5", "1 Cent", "9 cents"],
        ["25p", "pennies"],
        ["P25"],
        ["Rs 5"],
        ["R5"],
        ["$1"],
        ["1 peach"],
        ["2 peaches"],
    ]
    units = [{lcr.read_stake(typed).unit for typed in kind} for kind in kinds]
    assert [*map(len, units)] == [1] * len(kinds)
    assert len(set().union(*units)) == len(kinds)


def test_the_plain_amount_is_never_a_hundred_times_more():
    amounts = [lcr.read_stake(typed).amount(-6) for typed in ("25 cents", "$0.25", "¥100", "candy")]
    assert amounts == ["-1.50", "-1.50", "-600", "-6"]
    assert [Stake(5, "£").show(chips) for chips in (1, -21, 0)] == ["£0.05", "-£1.05", "£0.00"]


PIECES = [*"0123456789.,  -'$€¥²٣", "kr", "c", "cents", "R$", "candy", "000", "円"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_anything_typed_is_refused_or_shown_as_what_it_means(typed):
    stake = None
    with suppress(lcr.BadStake):
        stake = lcr.read_stake(typed)
    assert stake is None or lcr.read_stake(stake.show()) == stake


DOLLARS, CENTS, CHIPS = Money(25, "$"), lcr.read_stake("25 cents").worth(1), 1
CANDY = lcr.read_stake("candy").worth(1)


@pytest.mark.parametrize(
    ("typed", "units", "amount"),
    [
        ("1,5", [DOLLARS], "$1.50"),
        ("1.50 $", [CHIPS, DOLLARS], "$1.50"),
        *[(typed, [CENTS], "150 cents") for typed in ["150", "1.50", "150 Cent"]],
        ("3 candies", [CANDY], "3 candy"),
        ("1500000", [Money(100, "₫")], "₫1500000"),
        ("3", [CHIPS], 3),
        ("3 chips", [DOLLARS, CHIPS], 3),
        ("3", [CHIPS, DOLLARS], "more than one unit"),
        *[(typed, [CHIPS, CANDY, DOLLARS], "$0.75") for typed in ["75c", "75 ¢", "75 cents"]],
        ("$0.75", [CENTS], "75 cents"),
        ("75c", [DOLLARS, Money(25, "€")], "more than one unit"),
        *[(typed, [CANDY], "Nothing at this table") for typed in ["75c", "$1"]],
        ("0.50 candy", [CENTS], "Nothing at this table"),
        ("€1", [DOLLARS], "Nothing at this table"),
        ("1.5", [CHIPS], "whole number of chips"),
        *[(typed, [DOLLARS], "above zero") for typed in ["", "0", "candy"]],
    ],
)
def test_an_amount_that_was_paid(typed, units, amount):
    try:
        read = lcr.read_amount(typed, units)
    except lcr.BadStake as error:
        assert amount in str(error)
    else:
        assert (read if isinstance(read, int) else read.show()) == amount


def test_the_examples_in_the_rules():
    rules = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
    stakes = rules.partition("## Stakes")[2]
    examples = re.findall(r"^\| `(.*)` \| `(.*)` \|", stakes, re.MULTILINE)
    assert len(examples) == 9
    assert [(typed, lcr.read_stake(typed).show(6)) for typed, _ in examples] == examples
