"""Checks on the page's source files that need no browser."""

import re

import message_types
import pytest

from lcr import page
from lcr.catalogue import FOLDER, Language

LAYERS = ["lib", "state", "components", "pages"]


def test_the_message_types_are_those_of_the_server():
    """If this fails, run tools/message_types.py."""
    assert message_types.FILE.read_text("utf-8") == message_types.declarations()


def test_imports_run_one_way_and_always_name_what_they_are_for():
    """A script imports only from its own layer or an earlier one, and never for side effects."""
    for rank, layer in enumerate(LAYERS):
        scripts = sorted((page.FOLDER / layer).rglob("*.js"))
        assert scripts
        for script in scripts:
            text = script.read_text("utf-8")
            for path in re.findall(r'from "(\.[^"]+)"', text):
                imported = (script.parent / path).resolve().relative_to(page.FOLDER.resolve())
                assert imported.parts[0] in LAYERS[: rank + 1], script
            assert not re.search(r'^import "|await import', text, re.MULTILINE), script


@pytest.mark.parametrize("name", ["front", "odds", "table"])
def test_a_label_stays_text(tmp_path, name):
    english = (FOLDER / "en.po").read_text("utf-8")
    (file := tmp_path / "xx.po").write_text(english.replace('msgstr "', 'msgstr "<img>'), "utf-8")
    html = page.render(name, Language(file))
    assert '<html lang="xx">' in html
    assert "&lt;img&gt;Left Center Right" in html
    assert not re.search(r"<img>|\{\{", html)
