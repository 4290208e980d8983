"""Each language has every message, well formed."""

import re
from string import Formatter

import polib
import pytest

import lcr
from lcr.catalogue import ENGLISH, FOLDER, LANGUAGES, Language, first_known

TYPED = [key for key in ENGLISH.messages if key.startswith("typed.")]
every_language = pytest.mark.parametrize("say", LANGUAGES.values(), ids=list(LANGUAGES))


def fields(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def forms(message):
    return [message] if isinstance(message, str) else message


def faults(file):
    """Return the keys that are missing, unknown, repeated or empty in this catalogue.

    Keys whose placeholders or plural forms do not match the English message are included too.
    """
    say, entries = Language(file), polib.pofile(file)
    keys = [entry.msgid for entry in entries]
    found = {*ENGLISH.messages} ^ {*keys} | {key for key in {*keys} if keys.count(key) > 1}
    plurals = int(re.search(r"nplurals=(\d)", entries.metadata["Plural-Forms"])[1])
    for key in {*keys} - found:
        english, own = ENGLISH.messages[key], say.messages[key]
        wanted = fields(forms(english)[-1])
        # A plural form may spell out its number, as in "an L".
        optional = set() if isinstance(english, str) else {f for f in wanted if f[0] == "count"}
        try:
            well_formed = [
                text and wanted - optional <= fields(text) <= wanted for text in forms(own)
            ]
        except ValueError:
            well_formed = [False]
        shape = type(english), 1 if isinstance(english, str) else plurals
        if not all(well_formed) or (type(own), len(forms(own))) != shape:
            found.add(key)
    return found


@every_language
def test_no_message_is_missing_or_malformed(say):
    assert faults(FOLDER / f"{say.tag}.po") == set()


@pytest.mark.parametrize(
    ("old", "new", "keys"),
    [
        ('msgid "event.left"', 'msgid "event.gone"', {"event.left", "event.gone"}),
        ("{player} leaves.", "", {"event.left"}),
        ("{player} leaves.", "Somebody leaves.", {"event.left"}),
        ("{player} leaves.", "{player} leaves {table}.", {"event.left"}),
        ("{player} leaves.", "{player leaves.", {"event.left"}),
        ('msgstr[1] "{count:,} wins"', "", {"count.wins"}),
    ],
)
def test_the_check_finds_each_kind_of_fault(tmp_path, old, new, keys):
    english = (FOLDER / "en.po").read_text("utf-8")
    (file := tmp_path / "xx.po").write_text(english.replace(old, new), "utf-8")
    assert faults(file) == keys


@every_language
def test_options_and_commands_stay_as_they_are_typed(say):
    def typed(message):
        return {*re.findall(r"--[a-z][\w-]*\w|\blcr \w+", " ".join(forms(message)))}

    changed = [
        key for key, each in ENGLISH.messages.items() if typed(each) != typed(say.messages[key])
    ]
    assert changed == []


@every_language
def test_stakes_and_chips_can_be_typed_as_they_are_shown(say):
    assert lcr.read_stake(say("page.thing_to_play_for")).cents == 100
    assert lcr.read_stake(say("page.no_stake")) is None
    assert lcr.read_amount(say("count.chips", count=3), [1]) == 3


@every_language
def test_no_typed_word_means_two_things(say):
    words = [word for key in TYPED for word in {*say(key).split(), *ENGLISH(key).split()}]
    assert len(words) == len({*words})
    assert words == [word.casefold() for word in words]
    for prompt, key in ("play.terms_and_quit", "typed.quit"), ("play.take_or_hint", "typed.hint"):
        assert say(key).split()[0] in say.messages[prompt]
    assert say("typed.undo").split()[0] in say.messages["play.type_rolls"]


def test_plurals_and_figures_are_each_languages_own():
    def said(tag):
        say = LANGUAGES[tag]
        chips = [say("count.chips", count=count) for count in (0, -1, 12_500)]
        return [text.replace("\xa0", " ") for text in (*chips, say.figure("30.7%"))]

    assert said("en") == ["0 chips", "-1 chip", "12,500 chips", "30.7%"]
    assert said("es") == ["0 fichas", "-1 ficha", "12.500 fichas", "30,7 %"]
    assert said("fr") == ["0 jeton", "-1 jeton", "12 500 jetons", "30,7 %"]
    assert said("de") == ["0 Chips", "-1 Chip", "12.500 Chips", "30,7 %"]
    assert said("pt") == ["0 fichas", "-1 ficha", "12.500 fichas", "30,7%"]


@pytest.mark.parametrize(
    ("wishes", "tag"),
    [
        (["pt-BR", "en"], "pt"),
        (["ja", " DE_at.UTF-8@euro", "es"], "de"),
        (["est", "*", "", "C", "../fr"], "en"),
    ],
)
def test_the_first_wish_that_can_be_met(wishes, tag):
    assert first_known(wishes).tag == tag


@every_language
def test_a_name_that_runs_from_right_to_left_is_isolated(say):
    assert "\u2068שרה\u2069" in say("money.pays", payer="Zoë", payee="שרה", amount="$1.50")
    assert "\u2068'ليلى'\u2069" in say("name.unknown", name="ليلى")
    assert "\u2068" not in say("money.pays", payer="Zoë", payee="明", amount="1,50 €")
