"""Detecting, without Node, that the page's sources have changed since they were last bundled."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def changed_sources(root=ROOT):
    """Return the source files that no longer have the hash that tools/bundle.js recorded."""
    recorded = json.loads((root / "src/lcr/page/bundle/sources.json").read_bytes())
    return [
        name
        for name, digest in recorded.items()
        if not (root / name).exists() or sha256((root / name).read_bytes()).hexdigest() != digest
    ]


def require_current_bundle():
    """Fail the test if the browser would be given code that is older than the sources."""
    if changed := changed_sources():
        pytest.fail(
            f"The page's bundle is stale, because of changes to {', '.join(changed)}. "
            "Run `npm install --no-package-lock` once, and then `npm run bundle`.",
            pytrace=False,
        )
