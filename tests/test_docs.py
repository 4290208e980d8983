"""The docs' shell examples print what they show, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(r"```console\n\$ (.*?)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_an_example(command, shown):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "COLUMNS": "80"}
    done = subprocess.run(command, shell=True, env=env, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout.split()) == (0, shown.split())


def test_links():
    links = [
        page.parent / link
        for page in PAGES
        for link in re.findall(r'(?:\]\(|src=")(?!https:|#)([^)#"]+)', page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
