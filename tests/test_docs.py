"""The docs' shell examples print what they show, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from machine import posix_only

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
LINK = r'(?:\]\(|src=")(?!https:)([^)#"]*)#?([^)"]*)'
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(r"```console\n\$ (.*?)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


@posix_only
@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_an_example(command, shown):
    script = f'lcr() {{ "$PYTHON" -m lcr "$@"; }}; {command}'
    env = {**os.environ, "PYTHON": sys.executable, "COLUMNS": "80"}
    done = subprocess.run(script, shell=True, env=env, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout.split()) == (0, shown.split())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {"", *(re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings)}


def test_links():
    links = [
        (page.parent / (file or page.name), anchor)
        for page in PAGES
        for file, anchor in re.findall(LINK, page.read_text("utf-8"))
    ]
    assert links
    assert [file for file, _ in links if not file.exists()] == []
    assert [link for link in links if link[1] and link[1] not in anchors(link[0])] == []


def test_the_architecture_names_every_folder_and_no_missing_file():
    text, source = (ROOT / "docs/architecture.md").read_text("utf-8"), ROOT / "src/lcr"
    folders = {file.parent.name for file in source.glob("*/__init__.py")}
    assert {*re.findall(r"(\w+)/ ", text.split("```")[1])} == folders
    assert all((ROOT / "tests" / folder).is_dir() for folder in folders)
    for file in re.findall(r"`([\w/.-]+\.(?:py|js|po|html|css|txt))`", text):
        assert (ROOT / file).exists() or any(source.rglob(file)), file
