"""Lists of names as people really write them."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcr.catalogue import ENGLISH, FOLDER, LANGUAGES, Language
from lcr.game import names
from lcr.words.amounts import listed
from lcr.words.name_lists import MOST_READINGS, Unclear, read_arguments, read_names

PEOPLE = ["Ana", "Ben Jr.", "Grandma Rose", "Andy", "小明", "Guest 2", "M&M", "J.R.", "Al E Cruz"]
people = st.lists(st.sampled_from(PEOPLE), min_size=3, unique=True)
languages = st.sampled_from([*LANGUAGES.values()])


def clear(typed, say=ENGLISH):
    return "|".join(map(names.tidy, read_names(typed, say)))


def unclear(typed):
    with pytest.raises(Unclear) as raised:
        read_names(typed, ENGLISH)
    return raised.value


@pytest.mark.parametrize(
    "typed",
    [
        *[
            "Ana,Ben,Mia",
            " Ana ; Ben ;Mia;",
            "\ufeffAna\r\n\r\nBen\r\nMia\r\n\u200b",
            "Ana\tBen\tMia",
        ],
        *[
            "Ana\u3001Ben\uff0cMia\u3002",
            "Ana, Ben and Mia",
            "Ana, Ben, and Mia.",
            "Ana, Ben And Mia",
        ],
        *["Ana, Ben & Mia", "Ana&Ben&Mia", "Ana + Ben, Mia", "Ana and Ben and Mia"],
        *["Ana, Ben und Mia", "Ana, Ben et Mia", "Ana, Ben, y Mia", "1. Ana\n2) Ben\n3.Mia"],
        *["1.\tAna, 2.\tBen, 3.\tMia, 4.", "1. Ana 2. Ben 3. Mia", "1\tAna\n2\tBen\n3\tMia"],
        *["- Ana, • Ben, * Mia", "\uf0b7\tAna, o\tBen, §\tMia", "a)\tAna, B.\tBen, iii.\tMia"],
    ],
)
def test_every_way_to_list_three_names(typed):
    assert clear(typed) == "Ana|Ben|Mia"


@pytest.mark.parametrize(
    "name",
    ["Grandma Rose", "Ben Jr.", "Ana B.", "Grandma Rose 🌹", "Mary E Smith", "M&M", "e", "ET"],
)
def test_one_name_is_not_asked_about(name):
    assert clear(name) == name


def test_a_sign_is_never_part_of_a_name():
    assert clear("Ana & Grandma Rose") == "Ana|Grandma Rose"


@given(people, languages, st.sampled_from(["", "."]))
def test_a_list_that_the_game_could_have_written_is_read_back(players, say, stop):
    assert read_names(listed(players, say).removesuffix(stop) + stop, say) == tuple(players)


@given(people, st.sampled_from(["{}.\t", "{}) ", "•\t"]), st.sampled_from([", ", "\r\n"]))
def test_a_pasted_list_is_read_back(players, marker, between):
    pasted = between.join(marker.format(n) + name for n, name in enumerate(players, 1))
    assert read_names(pasted, ENGLISH) == tuple(players)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Rose Tom Ann", ["Rose|Tom|Ann", "Rose Tom|Ann", "Rose|Tom Ann", "Rose Tom Ann"]),
        ("Mum and Dad", ["Mum|Dad", "Mum and Dad"]),
        ("Rose Tom & Ann", ["Rose|Tom|Ann", "Rose Tom|Ann"]),
        ("Mum and Dad, Ana", ["Mum|Dad|Ana", "Mum and Dad|Ana"]),
        ("1. Ana, 2. Mum and Dad", ["Ana|Mum|Dad", "Ana|Mum and Dad"]),
        ("Ana, Ortega y Gasset", ["Ana|Ortega|Gasset", "Ana|Ortega y Gasset"]),
        ("Maria de la Cruz", ["Maria de la Cruz", "Maria|de|la|Cruz"]),
        ("Grandmother and Grandfather", ["Grandmother|Grandfather"]),
    ],
)
def test_an_unclear_list_has_its_likeliest_reading_first(typed, readings):
    assert [*map("|".join, unclear(typed).readings)] == readings


def test_double_names_are_offered_and_nobody_sits_twice():
    assert ("Mary Jane", "Tom", "Ann") in unclear("Mary Jane Tom Ann").readings
    assert unclear("Mary Jane Mary Ann").readings[0] == ("Mary Jane", "Mary Ann")


def test_a_long_lists_labels_show_where_the_readings_differ():
    asked = unclear("Al, Bo, Cy, Mum and Dad, Di, Ed")
    assert [*map(asked.brief, asked.readings)] == ["Mum, Dad…", "Mum and Dad…"]


@pytest.mark.parametrize(
    ("arguments", "players"),
    [
        ("Ana, Ben and Mia", "Ana|Ben|Mia"),
        ("Ana Ben y Mia.", "Ana|Ben|Mia"),
        ("Ana,Ben Mia", "Ana|Ben|Mia"),
        ("'Ana, Ben and Mia'", "Ana|Ben|Mia"),
        ("Grandma Rose, Ben, and Mia", "Grandma Rose|Ben|Mia"),
        ("'Mary Jane' Ben Mia", "Mary Jane|Ben|Mia"),
        ("'Mum and Dad' 'Ortega y Gasset'", "Mum and Dad|Ortega y Gasset"),
        ("Ana ET Ben", "Ana|ET|Ben"),
        ("ANA, BEN AND MIA", "ANA|BEN|MIA"),
        ("a b c d e f", "a|b|c|d|e|f"),
        ("", ""),
    ],
)
def test_arguments(arguments, players):
    assert "|".join(read_arguments(shlex.split(arguments), ENGLISH)) == players


def test_arguments_with_a_comma_missing_are_unclear():
    with pytest.raises(Unclear):
        read_arguments(["Ana,", "Ben", "Mia"], ENGLISH)


@given(
    st.text()
    | st.lists(st.sampled_from([*PEOPLE, *"ye&+.,\t\u200b", "and", "1.", "\x1b"])).map(" ".join),
    languages,
)
def test_anything_is_read_or_has_a_few_readings_that_could_sit(typed, say):
    for read, given_as in (read_names, typed), (read_arguments, typed.split(" ")):
        try:
            read(given_as, say)
        except Unclear as error:
            readings = error.readings
        else:
            continue
        assert 0 < len({*readings}) == len(readings) <= MOST_READINGS
        assert all(names.tidy(name) == name for each in readings for name in each)


@pytest.mark.parametrize("tag", LANGUAGES)
def test_a_languages_and_is_found_without_parsing_its_whole_file(tag):
    say = Language(FOLDER / f"{tag}.po")
    words = say.and_words
    assert "_catalogue" not in vars(say)
    assert words == say("name.and").split()
