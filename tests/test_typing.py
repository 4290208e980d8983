"""Dice and names as people really type them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lcr
from lcr import names


@pytest.mark.parametrize(
    "typed",
    [
        *["1 2 6", "126", "1,2,6", " 1, 2 ,6\r\n", "1-2-6", "1;2;6", "1\t2\t6", "\ufeff126"],
        *["L C .", "lc.", "LCD", "left, centre, dot", "Left Center and Dot", "1 2 •"],
    ],
)
def test_every_way_to_type_one_roll(typed):
    assert lcr.read_dice(typed, "123") == lcr.Roll("LC.")


@pytest.mark.parametrize(
    ("numbering", "wild", "faces"),
    [
        ("123", False, "LCR..."),
        ("456", False, "...LCR"),
        ("123", True, "LCR..W"),
        ("456", True, "W..LCR"),
    ],
)
def test_both_numberings(numbering, wild, faces):
    assert lcr.read_dice("123456", numbering, wild=wild).faces == faces


@pytest.mark.parametrize(
    ("typed", "numbering", "cause"),
    [
        ("1 7 2", "123", "7 is not a face"),
        ("lfet c r", "123", "'lfet' is not a face"),
        ("2 left", "123", "could be a count"),
        ("146", None, "numbering"),
        ("1.4.6", "123", "commas or spaces"),
        ("L" * 999, "123", "too long"),
    ],
)
def test_unreadable_dice_name_the_cause(typed, numbering, cause):
    with pytest.raises(lcr.BadDice, match=cause):
        lcr.read_dice(typed, numbering)


@pytest.mark.parametrize(
    "name", ["小明", "Zoë", "نرگس\u200cجون", "👩\u200d🚀", "[red]Al", "x" * 24]
)
def test_names_in_any_script(name):
    assert names.tidy(f"  {name}\n") == name


@pytest.mark.parametrize(
    "name", ["", " ", "\u200b", "\u3164", "x" * 25, "\x1b[2J", "a\u202eb", "\udc80"]
)
def test_names_that_cannot_be_shown(name):
    with pytest.raises(lcr.BadName) as refusal:
        names.tidy(name)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("twin", ["ZOË", "zoe\u0308", "Zo\u200bë", "Zoë\ufe0f"])
def test_lookalikes_are_the_same_name(twin):
    assert names.find(twin, ["Ana", "Zoë"]) == "Zoë"


@given(st.text() | st.text("0123456789.,lcrwd $-…²٣"))
def test_anything_typed_is_read_or_refused(typed):
    with suppress(lcr.BadDice):
        assert set(lcr.read_dice(typed, "456").faces) <= set("LCR.W")
    with suppress(lcr.BadName):
        assert names.tidy(names.tidy(typed)) == names.tidy(typed)
