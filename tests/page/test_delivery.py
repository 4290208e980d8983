"""How the pages reach a browser: in few requests, compressed, cached, and never in mixed versions.

These tests count requests. benchmarks/page.py measures the time that this saves.
"""

import gzip
import re
import shutil
from pathlib import Path

import pytest
from bundle import ROOT, changed_sources
from hosting import server_process
from lines import Line
from machine import free_port
from party import Party
from playwright.sync_api import expect

import lcr
from lcr.catalogue import LANGUAGES
from lcr.page import FOLDER, static_files, static_prefix

NO_TABLE = "123456789"
LINKED = re.compile(r'"(/static/[^"]+)"')
SCRIPT, STYLES, VIDEO = "bundle/table.js", "bundle/table.css", "media/awake.mp4"


@pytest.fixture
def get(server, http):
    """Fetch a path, and return the response and its body exactly as it was sent."""

    async def get(path, **headers):
        headers = {"Accept-Encoding": "identity"} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        url = f"{server.url.with_host('127.0.0.1')}{path}"
        async with http.get(url, headers=headers, auto_decompress=False) as response:
            return response, await response.read()

    return get


def test_an_edited_or_deleted_source_makes_the_bundle_stale(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "src/lcr/page")
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    edited, deleted = "src/lcr/page/lib/dom.js", "src/lcr/page/pages/table.css"
    (tmp_path / edited).write_text("")
    (tmp_path / deleted).unlink()
    assert {edited, deleted} <= {*changed_sources(tmp_path)}


@pytest.mark.parametrize("path", ["/", "/odds", f"/{NO_TABLE}", "/nowhere"])
async def test_every_file_that_a_page_links_to_is_immutable_and_locked_down(get, path):
    links = LINKED.findall((await get(path))[1].decode())
    assert {".js", ".css", ".svg"} <= {Path(link).suffix for link in links}
    for link in links:
        response, body = await get(link)
        assert body == (FOLDER / link.removeprefix(f"{static_prefix()}/")).read_bytes()
        assert response.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert response.headers["Vary"] == "Accept-Encoding"
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("name", ["", SCRIPT, STYLES])
async def test_text_is_compressed_once_and_only_for_clients_that_accept_it(get, name, monkeypatch):
    path = f"{static_prefix()}/{name}" if name else f"/{NO_TABLE}"
    response, plain = await get(path)
    assert "Content-Encoding" not in response.headers
    for _ in range(2):
        response, compressed = await get(path, Accept_Encoding="gzip, deflate")
        assert response.headers["Content-Encoding"] == "gzip"
        assert "Accept-Encoding" in response.headers["Vary"]
        assert gzip.decompress(compressed) == plain
        assert len(compressed) < len(plain) / 2
        monkeypatch.setattr(gzip, "compress", None)  # Compressing again would now fail.


async def test_html_is_revalidated_for_each_language(get):
    first, _ = await get(f"/{NO_TABLE}")
    cached = {"If_None_Match": first.headers["ETag"]}
    same, body = await get(f"/{NO_TABLE}", **cached)
    assert (same.status, body) == (304, b"")
    german, body = await get(f"/{NO_TABLE}", Accept_Language="de", **cached)
    assert german.status == 200
    assert b'<html lang="de"' in body
    for response in (first, same, german):
        assert response.headers["Cache-Control"] == "no-cache"
        assert response.headers["Vary"] == "Accept-Language, Cookie, Accept-Encoding"


async def test_a_choice_of_language_is_remembered_even_if_the_page_is_cached(get):
    first, _ = await get("/?language=de")
    again, _ = await get("/?language=de", If_None_Match=first.headers["ETag"])
    assert (again.status, again.cookies["language"].value) == (304, "de")


@pytest.mark.parametrize("tag", LANGUAGES)
async def test_a_page_carries_only_its_own_language(get, tag):
    html = (await get(f"/{NO_TABLE}", Accept_Language=tag))[1]
    everything = b"".join([html, *static_files().values()]).decode(errors="replace")
    found = [each for each, say in LANGUAGES.items() if say("page.how_center") in everything]
    assert found == [tag]


@pytest.mark.parametrize(
    "path",
    [
        "/static/000000000000/bundle/table.js",
        "/static/bundle/table.js",
        "/static/pages/table.js",
        "{prefix}/pages/table.js",
        "{prefix}/pages/table.html",
        "{prefix}/bundle/sources.json",
        "{prefix}/static.py",
        "{prefix}/bundle/",
    ],
)
async def test_other_versions_and_source_files_are_not_found_and_that_is_not_cached(get, path):
    response, _ = await get(path.format(prefix=static_prefix()))
    assert (response.status, response.headers["Cache-Control"]) == (404, "no-cache")


@pytest.mark.parametrize(
    ("wanted", "start", "stop"), [("0-1", 0, 2), ("5-", 5, None), ("-5", -5, None)]
)
async def test_the_video_comes_in_the_ranges_that_safari_asks_for(get, wanted, start, stop):
    video = static_files()[VIDEO]
    response, body = await get(f"{static_prefix()}/{VIDEO}", Range=f"bytes={wanted}")
    assert (response.status, body) == (206, video[start:stop])
    first = start % len(video)
    last = first + len(body) - 1
    assert response.headers["Content-Range"] == f"bytes {first}-{last}/{len(video)}"


async def test_a_range_past_the_end_is_refused_and_a_garbled_one_is_ignored(get):
    response, _ = await get(f"{static_prefix()}/{VIDEO}", Range="bytes=999999-")
    assert (response.status, response.headers["Cache-Control"]) == (416, "no-cache")
    response, body = await get(f"{static_prefix()}/{VIDEO}", Range="some")
    assert (response.status, body) == (200, static_files()[VIDEO])


def shows_the_table(page):
    """Wait until the table is drawn, and the video that keeps the screen on has loaded."""
    expect(page.get_by_text("Ana").filter(visible=True).first).to_be_visible()
    page.wait_for_function("() => document.querySelector('video').readyState == 4")


def requests_on(line):
    """Return the paths requested, except for the two images that the table does not wait for."""
    return [path for path in line.requests if not re.search(r"/(icon|qr)\.svg", path)]


def test_a_first_visit_takes_few_requests_and_later_ones_fetch_no_static_file(party):
    party.host("Ana")
    table = f"/{party.code}"
    with Line(party.server.port) as line:
        party.url = line.url
        page = party.device(party.code)
        shows_the_table(page)
        files = [f"{static_prefix()}/{name}" for name in (STYLES, SCRIPT, VIDEO)]
        assert sorted(requests_on(line)) == sorted([table, *files, f"{table}/socket"])

        # The first visit and the change of language each set a cookie, which must not make the
        # browser fetch its cached files again.
        for path in (table, f"{table}?language=de", table):
            page.close()
            line.requests.clear()
            page = page.context.new_page()
            page.goto(f"{line.url}{path}")
            shows_the_table(page)
            assert requests_on(line) == [path, f"{table}/socket"]
        expect(page.locator("html")).to_have_attribute("lang", "de")


VERSIONS_IN_USE = """() => [
    document.querySelector('meta[name=version]').content,
    window.version,
    getComputedStyle(document.documentElement).getPropertyValue('--version').trim(),
]"""


def install(folder, version):
    """Copy the package into a folder, with a version marked in its HTML, script and stylesheet."""
    shutil.copytree(Path(lcr.__file__).parent, folder / "lcr", dirs_exist_ok=True)
    marks = {
        "pages/head.html": f'<meta name="version" content="{version}">',
        SCRIPT: f'window.version = "{version}";',
        STYLES: f":root {{ --version: {version} }}",
    }
    for name, mark in marks.items():
        with (folder / "lcr/page" / name).open("a") as file:
            file.write(mark)


def test_after_an_upgrade_a_browser_gets_only_the_new_files(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed := tmp_path / "installed"))
    same_port = ("--port", str(free_port()))
    install(installed, "old")
    with server_process(tmp_path, *same_port) as (_, url):
        # The files change on disk before any has been requested, as after a `git pull`.
        install(installed, "new")
        party = Party(browser, url)
        page = party.device(NO_TABLE)
        assert page.evaluate(VERSIONS_IN_USE) == ["old"] * 3
        old_links = LINKED.findall(page.content())
        page.goto("about:blank")

    with server_process(tmp_path, *same_port):
        page.goto(f"{url}/{NO_TABLE}")
        assert page.evaluate(VERSIONS_IN_USE) == ["new"] * 3
        assert {page.request.get(f"{url}{link}").status for link in old_links} == {404}
    party.close()
    assert party.errors == []


@pytest.mark.slow
@pytest.mark.parametrize("left_open", [True, False])
def test_an_open_or_restored_page_reloads_after_an_upgrade(
    browser, tmp_path, monkeypatch, left_open
):
    monkeypatch.setenv("PYTHONPATH", str(installed := tmp_path / "installed"))
    same_port = ("--port", str(free_port()))
    install(installed, "old")
    with server_process(tmp_path, *same_port) as (_, url):
        page = (party := Party(browser, url)).host("Ana")
        if not left_open:
            page.reload()  # The HTML varies by cookie, so it is cached anew now that there is one.
            page.goto("about:blank")

    install(installed, "new")
    with server_process(tmp_path, *same_port):
        if not left_open:
            page.go_back()  # Back shows cached HTML without revalidating it.
        expect(page.locator("meta[name=version]")).to_have_attribute("content", "new")
        expect(page.get_by_role("button", name="Options for Ana")).to_be_visible()
    party.close()
