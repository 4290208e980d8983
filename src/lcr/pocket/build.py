"""Writing the pocket edition as a folder of static files.

Only `index.html`, `manifest.json` and `service-worker.js` keep their URLs from one version to the
next. All other files are in two folders whose names contain a hash of their content, so neither a
cache nor a half-finished upload can make a page mix two versions.
"""

import json
import re
import shutil
import tarfile
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from lcr import GameError, page
from lcr.catalogue import ENGLISH, LANGUAGES, Language
from lcr.page.messages import keys_in
from lcr.pocket.licences import licences
from lcr.pocket.parts import PYODIDE, WHEELS, fetch, run

Files = dict[str, bytes]

FOLDER = Path(__file__).parent
BROWSER = FOLDER / "browser"
FRONT, MANIFEST, SERVICE_WORKER = "index.html", "manifest.json", "service-worker.js"

_SOURCE = FOLDER.parent
_NOT_IN_THE_BROWSER = ("cli", "odds", "page", "server")
_LICENCES = "licences.txt"
_PAGES = ("front", "table")
_OWN_FOLDER = re.compile(rb'"((?:game|pyodide)-[0-9a-f]{12})/')
# Pyodide calls C functions through a WebAssembly trampoline that crashes iOS 18 (Pyodide issues
# 5428 and 5670). The build patches this function to return 0 except in Chrome and Firefox, which
# makes Pyodide fall back on its slower JavaScript trampoline.
_FAST_CALLS = b"function getPyEMTrampolinePtr(){"
_NOT_ON_WEBKIT = b"if(!/Chrome|Firefox/.test(navigator.userAgent))return 0;"
_BACKGROUND = "#16122e"


def build(folder: Path) -> int:
    """Write the edition into a folder, and return its size in bytes.

    An earlier build in that folder is replaced. Any other files there are left alone.
    """
    old = _earlier_folders(folder)
    runtime, made = _python()
    made[_LICENCES] = licences().encode()
    # The files contain the version's name, which is a hash of the files. So they are generated
    # twice: first with an empty name to get the hash, and then with the real name.
    files = _files(_name("game", _files("", runtime, made)), runtime, made)
    for name, file in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(file)
    for name in old - {name.partition("/")[0] for name in files}:
        shutil.rmtree(folder / name, ignore_errors=True)
    return sum(map(len, files.values()))


def _earlier_folders(folder: Path) -> set[str]:
    """Return the names of the hashed folders that an earlier build left here.

    Raises a `GameError` if building would overwrite a file that no build wrote.
    """
    if folder.is_file():
        raise GameError("build.not_a_folder", file=folder)
    found: set[str] = set()
    for file in (folder / name for name in (FRONT, MANIFEST, SERVICE_WORKER)):
        if file.exists():
            if not (named := _OWN_FOLDER.findall(file.read_bytes())):
                raise GameError("build.in_the_way", file=file)
            found.update(name.decode() for name in named)
    return found


def _python() -> tuple[Files, Files]:
    """Return Pyodide's runtime files, and zip files of the standard library and the game."""
    with TemporaryDirectory() as name, tarfile.open(fetch(PYODIDE)) as package:
        work = Path(name)
        for member in package:
            if file := package.extractfile(member):
                (work / Path(member.name).name).write_bytes(file.read())
        _gather_sources(work / "sources.zip")
        run("node", shutil.copy(FOLDER / "precompile.js", work / "precompile.mjs"), folder=work)
        # The .mjs files are renamed, because some web hosts serve them with the wrong MIME type.
        runtime = {
            file.replace(".mjs", ".js"): (work / file).read_bytes()
            for file in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
        }
        script = "pyodide.asm.js"
        runtime[script] = runtime[script].replace(_FAST_CALLS, _FAST_CALLS + _NOT_ON_WEBKIT)
        lock = {"info": json.loads((work / "pyodide-lock.json").read_bytes())["info"]}
        runtime["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
        return runtime, {file: (work / file).read_bytes() for file in ("stdlib.zip", "game.zip")}


def _gather_sources(into: Path) -> None:
    """Write a zip file of the Python packages and catalogues that run in the browser."""
    with ZipFile(into, "w") as sources:
        for part in WHEELS:
            with ZipFile(fetch(part)) as wheel:
                for name in wheel.namelist():
                    if name.endswith((".py", ".so")):
                        sources.writestr(ZipInfo(name), wheel.read(name))
        for name, content in _read(_SOURCE, ".py", ".po").items():
            if name.partition("/")[0] not in _NOT_IN_THE_BROWSER:
                sources.writestr(ZipInfo(f"lcr/{name}"), content)


def _files(version: str, runtime: Files, made: Files) -> Files:
    """Return every file of the edition, by its path.

    `index.html` and the service worker come last, so that they are never written before the files
    that they refer to.
    """
    scripts = _scripts()
    check = scripts.pop("pocket/browser/check.js")
    keys = frozenset(key for script in scripts.values() for key in keys_in(script))
    edition = page.Edition(
        static=f"{version}/page", scripts="pages", home=FRONT, message_keys=keys, extras=BROWSER
    )
    game = scripts | _styles() | _read(_SOURCE, ".svg", ".png", ".mp4") | made
    service_worker = game.pop(f"pocket/browser/{SERVICE_WORKER}")
    # Pyodide is most of the download and seldom changes. It has a folder of its own so that phones
    # keep their cached copy when only the game changes.
    pyodide = _name("pyodide", runtime)
    downloads = {
        name: (f"{folder}/{name}", len(content))
        for folder, contents in ((pyodide, runtime), (version, made))
        for name, content in contents.items()
        if name != _LICENCES
    }
    game["pocket/browser/built.js"] = _constants("export const", DOWNLOADS=downloads)
    game |= {f"languages/{tag}.js": _pages(each, edition) for tag, each in LANGUAGES.items()}
    files = {f"{pyodide}/{name}": content for name, content in runtime.items()}
    files |= {f"{version}/{name}": content for name, content in game.items()}
    files[MANIFEST] = _manifest(version)
    hashes = {name: _integrity(content) for name, content in files.items()}
    files[FRONT] = _front(version, check, edition)
    files[SERVICE_WORKER] = _constants("const", VERSION=version, FILES=hashes) + service_worker
    return files


def _scripts() -> Files:
    """Return the pages' source modules and this edition's own, with the backend replaced.

    The server's bundled scripts cannot be used. Each has the server's backend built in, and here
    the front page and the table's page must share one backend, which holds the running Python.
    """
    unused = ("page/bundle/", "page/pages/odds.js", "page/pages/problem.js", "pocket/precompile.js")
    scripts = {
        name: script
        for name, script in _read(_SOURCE, ".js").items()
        if not name.startswith(unused)
    }
    scripts["page/lib/backend.js"] = b'export { backend } from "../../pocket/browser/backend.js";\n'
    return scripts


def _styles() -> Files:
    """Return the pages' bundled stylesheets, and all of this edition's own joined into one."""
    bundled = (f"bundle/{name}.css" for name in _PAGES)
    styles = {f"page/{name}": page.static_files()[name] for name in bundled}
    return styles | {"pocket/styles.css": b"".join(_read(BROWSER, ".css").values())}


def _front(version: str, check: bytes, edition: page.Edition) -> bytes:
    """Return index.html, which contains check.js and what that may say, in every language."""
    keys = sorted(keys_in(check) & ENGLISH.messages.keys())
    sentences = {tag: {key: say(key) for key in keys} for tag, say in LANGUAGES.items()}
    script = _constants("var", GAME=f"{version}/", SENTENCES=sentences) + check
    html = page.fill(BROWSER / FRONT, ENGLISH, edition).encode()
    return html.replace(b"<script>", b"<script>\n" + script)


def _pages(language: Language, edition: page.Edition) -> bytes:
    """Return a script that defines both pages' HTML in a language."""
    pages = {f"{name.upper()}_PAGE": page.render(name, language, edition) for name in _PAGES}
    return _constants("var", **pages)


def _name(kind: str, files: Files) -> str:
    """Return a folder name that contains a hash of these files' content."""
    return f"{kind}-{sha256(b''.join(files.values())).hexdigest()[:12]}"


def _manifest(version: str) -> bytes:
    icon = {"src": f"{version}/pocket/browser/icon.png", "sizes": "512x512", "type": "image/png"}
    manifest = {
        "name": ENGLISH("page.name"),
        "short_name": ENGLISH("pocket.short_name"),
        "description": ENGLISH("page.tagline"),
        "start_url": FRONT,
        "display": "standalone",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": [icon | {"purpose": purpose} for purpose in ("any", "maskable")],
    }
    return json.dumps(manifest, indent=2).encode()


def _read(folder: Path, *kinds: str) -> Files:
    files = (file for file in folder.rglob("*") if file.suffix in kinds)
    return dict(sorted((file.relative_to(folder).as_posix(), file.read_bytes()) for file in files))


def _constants(keyword: str, **values: object) -> bytes:
    """Return JavaScript that declares these values, each with a keyword such as `const`."""
    lines = (f"{keyword} {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"
