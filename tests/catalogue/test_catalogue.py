"""The catalogue has each message that the source uses, with the facts it is given, and no other."""

import ast
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

import lcr
from lcr.catalogue import ENGLISH

SOURCE = Path(lcr.__file__).parent
AREAS = "|".join({key.partition(".")[0] for key in ENGLISH.messages})
KEY = re.compile(rf"""(?:"|\{{\{{)((?:{AREAS})\.(?!(?:csv|json|html)\b)\w+)(?:"|\}}\}})""")
FILES = {
    "server.lock",
    "server.address",
    "server.open",
    "server.port",
    "table.lcr",
    "tables.sqlite3",
}


def texts(*kinds):
    return [file.read_text("utf-8") for kind in kinds for file in SOURCE.rglob(f"*.{kind}")]


def facts_in(key):
    message = ENGLISH.messages[key]
    if isinstance(message, list):
        message = " ".join([*message, "{count}"])
    return {fact for _, fact, _, _ in Formatter().parse(message) if fact}


def calls():
    """Yield the function's name, the key and the keywords of each call that starts with a string.

    A first argument of the form `"a" if condition else "b"` yields both keys.
    """
    for node in (node for text in texts("py") for node in ast.walk(ast.parse(text))):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
            first = node.args[0]
            for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if isinstance(key, ast.Constant | ast.JoinedStr):
                    facts = {keyword.arg for keyword in node.keywords}
                    yield node.func.id, getattr(key, "value", None), facts


def test_every_key_is_defined_and_used():
    used = {key for text in texts("py", "js", "html") for key in KEY.findall(text)}
    assert used - FILES == set(ENGLISH.messages)


def test_every_sentence_and_refusal_is_a_key_with_all_its_facts():
    sayers = re.compile(
        r"say|GameError|Bad\w+|IllegalMove|Too\w+|Refused|Stale|Cannot\w+|NoSuch\w+"
    )
    said = [(key, facts) for name, key, facts in calls() if sayers.fullmatch(name)]
    assert len(said) > 200
    assert [key for key, facts in said if not facts_in(key) <= facts] == []


def test_the_pages_give_each_message_its_facts():
    for text in texts("html"):
        assert not [key for key in KEY.findall(text) if facts_in(key)]
    said = [call for text in texts("js") for call in re.findall(r'say\("([\w.]+)"([^;]*);', text)]
    assert len(said) > 50
    assert [key for key, given in said if not facts_in(key) <= {*re.findall(r"\w+", given)}] == []


def test_no_screen_names_a_command():
    on_screens = [
        key for key in ENGLISH.messages if re.match(r"page|pocket|saved|server|table\.", key)
    ]
    assert len(on_screens) > 300
    assert not [
        key for key in on_screens if re.search(r"\blcr \w|--\w", str(ENGLISH.messages[key]))
    ]


def test_no_words_are_left_in_the_html():
    for text in texts("html"):
        labels = re.findall(r'(?:aria-label|alt|title)="([^"]*)"|>([^<]*)', text)
        assert not re.findall(r"[A-Za-z]{2,}", re.sub(r"\{\{.*?\}\}|\\n", "", str(labels)))


def test_an_error_carries_facts_and_reads_as_english():
    with pytest.raises(lcr.BadDice) as raised:
        lcr.Round.deal(["{count}", "Ben", "Mia"]).play(lcr.Roll("L"))
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert error.reason == "dice.wrong_count"
        assert error.facts == {"player": "{count}", "count": 3, "given": 1}
        assert str(error) == "{count} rolls 3 dice, not 1."
    assert str(lcr.GameError("A program's own {words}.")) == "A program's own {words}."
