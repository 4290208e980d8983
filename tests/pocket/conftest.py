import shutil

import pytest
from bundle import require_current_bundle
from machine import POCKET_PARTS, do_without, need
from pockets import FileHost, Phone

from lcr.pocket import parts
from lcr.pocket.build import build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Build the edition once. `python run.py test` has already downloaded the parts it needs."""
    require_current_bundle()
    need("node", "npm")
    if not all(parts.place_of(part).exists() for part in parts.PARTS):
        do_without(POCKET_PARTS)
    build(folder := tmp_path_factory.mktemp("pocket"))
    return folder


@pytest.fixture
def site(built, tmp_path):
    with FileHost(shutil.copytree(built, tmp_path / "site")) as site:
        yield site


@pytest.fixture
def phone(browser, site, tmp_path):
    phone = Phone(browser, site, tmp_path / "profile")
    yield phone
    phone.close()
    assert not phone.errors, "\n".join(map(str, phone.errors))
    assert phone.elsewhere == []
