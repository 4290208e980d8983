"""Writing the pocket edition as a folder of static files.

Only three of them keep their names from one version to the next. The rest lie in folders that are
named for their content, so no cache or half-finished upload can make a page mix two versions.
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
from lcr.pocket.licences import licences
from lcr.pocket.parts import PYODIDE, WHEELS, fetch, run

Files = dict[str, bytes]

FOLDER = Path(__file__).parent
BROWSER = FOLDER / "browser"
FRONT, MANIFEST, SERVICE_WORKER = "index.html", "manifest.json", "service-worker.js"

_SOURCE = FOLDER.parent
_NOT_IN_THE_BROWSER = ("cli", "odds", "page", "server")
_OWN_FOLDER = re.compile(rb'"((?:game|pyodide)-[0-9a-f]{12})/')
# Pyodide's quick way to call C crashes iOS 18 (its issues 5428 and 5670), and it has another.
_FAST_CALLS = b"function getPyEMTrampolinePtr(){"
_NOT_ON_WEBKIT = b"if(!/Chrome|Firefox/.test(navigator.userAgent))return 0;"
_NIGHT = "#16122e"


def build(folder: Path) -> int:
    """Write it in place of any earlier build, leaving other files alone. Returns its size."""
    old = _earlier_folders(folder)
    runtime, made = _python()
    made["licences.txt"] = licences().encode()
    files = _files(_name("game", _files("", runtime, made)), runtime, made)
    for name, file in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(file)
    for name in old - {name.partition("/")[0] for name in files}:
        shutil.rmtree(folder / name, ignore_errors=True)
    return sum(map(len, files.values()))


def _earlier_folders(folder: Path) -> set[str]:
    """Those that an earlier build's files name. Raises a `GameError` if anything is in the way."""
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
    """Pyodide's own files, and the two zip files of modules."""
    with TemporaryDirectory() as name, tarfile.open(fetch(PYODIDE)) as package:
        work = Path(name)
        for member in package:
            if file := package.extractfile(member):
                (work / Path(member.name).name).write_bytes(file.read())
        _gather_sources(work / "sources.zip")
        run("node", shutil.copy(FOLDER / "precompile.js", work / "precompile.mjs"), folder=work)
        # Not every host knows that .mjs is a script.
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
    """The whole edition, in the order to write it."""
    edition = page.Edition(f"{version}/page", FRONT, BROWSER)
    game = _read(_SOURCE, ".js", ".css", ".svg", ".png", ".mp4") | made
    del game["pocket/precompile.js"]
    service_worker = game.pop(f"pocket/browser/{SERVICE_WORKER}")
    game["page/lib/backend.js"] = b'export { backend } from "../../pocket/browser/backend.js";\n'
    pyodide = _name("pyodide", runtime)  # apart, since it seldom changes and is most of the size
    heavy = {
        "wasm": (f"{pyodide}/pyodide.asm.wasm", len(runtime["pyodide.asm.wasm"])),
        "stdlib": (f"{version}/stdlib.zip", len(made["stdlib.zip"])),
        "game": (f"{version}/game.zip", len(made["game.zip"])),
    }
    game["pocket/browser/built.js"] = _constants("export const", RUNTIME=pyodide, HEAVY=heavy)
    game |= {f"languages/{tag}.js": _pages(each, edition) for tag, each in LANGUAGES.items()}
    files = {f"{pyodide}/{name}": content for name, content in runtime.items()}
    files |= {f"{version}/{name}": content for name, content in game.items()}
    files[MANIFEST] = _manifest(version)
    hashes = {name: _integrity(content) for name, content in files.items()}
    files[FRONT] = page.fill(BROWSER / FRONT, ENGLISH, edition, TAGS=" ".join(LANGUAGES)).encode()
    files[SERVICE_WORKER] = _constants("const", VERSION=version, FILES=hashes) + service_worker
    return files


def _pages(language: Language, edition: page.Edition) -> bytes:
    """A plain script, which check.js has write the front page."""
    pages = {
        f"{name.upper()}_PAGE": page.render(name, language, edition) for name in ("front", "table")
    }
    return _constants("var", **pages) + b"document.write(FRONT_PAGE);\n"


def _name(kind: str, files: Files) -> str:
    return f"{kind}-{sha256(b''.join(files.values())).hexdigest()[:12]}"


def _manifest(version: str) -> bytes:
    icon = {"src": f"{version}/pocket/browser/icon.png", "sizes": "512x512", "type": "image/png"}
    manifest = {
        "name": ENGLISH("page.name"),
        "short_name": ENGLISH("pocket.short_name"),
        "description": ENGLISH("page.tagline"),
        "start_url": FRONT,
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": [icon | {"purpose": purpose} for purpose in ("any", "maskable")],
    }
    return json.dumps(manifest, indent=2).encode()


def _read(folder: Path, *kinds: str) -> Files:
    files = (file for file in folder.rglob("*") if file.suffix in kinds)
    return dict(sorted((file.relative_to(folder).as_posix(), file.read_bytes()) for file in files))


def _constants(keyword: str, **values: object) -> bytes:
    lines = (f"{keyword} {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"
