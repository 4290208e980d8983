"""Dice and names as people really type them."""

from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lcr
from lcr.game import names

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "typed",
    [
        *["1 2 6", "126", "1,2,6", " 1, 2 ,6\r\n", "1-2-6", "1;2;6", "1\t2\t6", "\ufeff126"],
        *["L C .", "lc.", "LCD", "left, centre, dot", "Left Center and Dot", "1 2 •"],
        *["left star dot", "L*.", "L ★ .", "l ⭐\ufe0f d"],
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
        ("132", True, "LRC..W"),
        ("465", True, "W..LRC"),
        ("645", False, "...CRL"),
        ("153", True, "L.R.CW"),
        ("136", True, "L.C.WR"),
        ("651", True, "R..WCL"),
    ],
)
def test_numberings(numbering, wild, faces):
    assert lcr.read_dice("123456", numbering, wild=wild).faces == faces


def test_every_numbering_makes_a_fair_die():
    for numbering in map("".join, permutations("123456", 3)):
        assert lcr.read_dice(numbering, numbering, wild=True) == lcr.Roll("LCR")
        die = lcr.read_dice("123456", numbering, wild=True).faces
        assert sorted(die) == sorted("LCR..W")
        dots = [int(number) for number in "123456" if number not in numbering]
        assert die.index("W") + 1 == (6 if 6 in dots else 1 if 1 in dots else max(dots))


@pytest.mark.parametrize("typed", ["465", "4,6,5", "4 6 5", " 4, 6, 5\n", "4-6-5", "4/6/5", "٤٦٥"])
def test_every_way_to_type_a_numbering(typed):
    assert lcr.read_numbering(typed) == "465"
    assert lcr.read_dice("456", typed) == lcr.Roll("LRC")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(typed, "not three digits") for typed in ("", "4", "1-3", "1234", "LCR", "4²5")],
        ("457", "7 is not a face"),
        ("012", "0 is not a face"),
        ("4 5 4", "The 4 is there more than once"),
    ],
)
def test_a_bad_numbering_names_the_cause(typed, cause):
    with pytest.raises(lcr.BadDice, match=cause):
        lcr.read_numbering(typed)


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
    "name",
    [
        "小明",
        "Zoë",
        "نرگس\u200cجون",
        "👩\u200d🚀",
        "[red]Al",
        "x" * 24,
        "Mia ❤\ufe0f",
        "1\ufe0f\u20e3",
        SCOTLAND,
    ],
)
def test_names_in_any_script(name):
    assert names.tidy(f"  {name}\n") == name


@pytest.mark.parametrize("name", ["", " ", "\u200b", "\u3164", "x" * 25, "\x1b[2J", "\udc80"])
def test_names_that_cannot_be_shown(name):
    with pytest.raises(lcr.BadName) as refusal:
        names.tidy(name)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("twin", ["ZOË", "zoe\u0308", "Zo\u200bë", "Zoë\ufe0f"])
def test_lookalikes_are_the_same_name(twin):
    assert names.find(twin, ["Ana", "Zoë"]) == "Zoë"


def test_a_star_is_center_even_in_the_wild_game():
    assert lcr.read_dice("star * w", wild=True).faces == "CCW"


@pytest.mark.parametrize(
    "twin",
    ["O’Brien-Lee", "o\u2018brien–lee", "O\u02bcBrien\u2011Lee", "O\u00b4Brien-Lee", "O`Brien-Lee"],
)
def test_curly_punctuation_makes_no_new_player(twin):
    with pytest.raises(lcr.BadName, match="already a player called O'Brien-Lee"):
        lcr.Evening.of(["O'Brien-Lee", twin])


@pytest.mark.parametrize(
    "pasted",
    [
        "\u202aAna B\u202c",
        "\ufeffAna\u00a0B\u200e",
        "A\u00adna \u200b B\u200d",
        "\u2068An\u202ea B\u2069",
        "Ana B" + "\u200b" * 30,
    ],
)
def test_invisible_marks_are_cleaned_away(pasted):
    assert names.tidy(pasted) == "Ana B"


def test_a_stored_evening_plays_on_with_names_that_would_now_be_changed_or_refused():
    stored = ("O'Brien", "O’Brien", "Mi\u200ba")
    evening = lcr.Evening(seats=tuple(map(lcr.Seat, stored)))
    evening = evening.replay([lcr.Deal("O’Brien"), lcr.Roll("CCC"), lcr.Roll("CCC")])
    assert (evening.round.players, evening.round.winner) == (stored, "O'Brien")
    assert evening.replay([lcr.Rename("O’Brien", "Pat")]).players[:2] == ("O'Brien", "Pat")


@pytest.mark.parametrize(
    "typed", ["\u2126\ufe0f", "\u212b\u200dsa", "\u0627\u0301\u200b\u064b\u200d"]
)
def test_a_tidy_name_stays_as_it_is(typed):
    assert names.tidy(names.tidy(typed)) == names.tidy(typed)


@given(
    st.text()
    | st.text("0123456789.,lcrwd $-…²٣")
    | st.text("aن\u200c\u200d\ufe0f\u200e🏴\U000e0067 ")
)
def test_anything_typed_is_read_or_refused(typed):
    with suppress(lcr.BadDice):
        assert set(lcr.read_dice(typed, "456").faces) <= set("LCR.W")
    with suppress(lcr.BadName):
        assert names.tidy(names.tidy(typed)) == names.tidy(typed)
