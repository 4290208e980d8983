"""The text of licences.txt, which credits the third-party software in the pocket edition."""

import json
import tarfile
from zipfile import ZipFile

from lcr.pocket.parts import LICENCE_TEXTS, PYODIDE, WHEELS, fetch

# Pyodide's npm package has no licence files. So each work that it contains is listed here with the
# SPDX identifier of its licence, and the text is taken from SPDX's own list.
_IN_PYODIDE = {
    f"Pyodide {PYODIDE.version}, from https://github.com/pyodide/pyodide, with one check of the "
    "browser added to getPyEMTrampolinePtr": "MPL-2.0",
    "CPython, partly as bytecode, by the Python Software Foundation": "Python-2.0.1",
    "Emscripten, by the Emscripten authors": "MIT",
    "musl, by Rich Felker and others": "MIT",
    "libffi, by Anthony Green, Red Hat, Inc and others": "MIT",
    "Expat, by Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers": "MIT",
    "HACL*, by INRIA, CMU, Microsoft Corporation and the HACL* contributors": "MIT",
    "error-stack-parser, by Eric Wendelin and others": "MIT",
    "mpdecimal, by Stefan Krah": "BSD-2-Clause",
    "Zstandard, by Meta Platforms, Inc. and affiliates": "BSD-3-Clause",
    "zlib, by Jean-loup Gailly and Mark Adler": "Zlib",
    "bzip2, by Julian Seward": "bzip2-1.0.6",
    "liblzma, by the XZ Utils authors": "0BSD",
    "SQLite, which is in the public domain": "blessing",
}


def licences() -> str:
    sections = ["\n".join(f"{work}: {licence}" for work, licence in _IN_PYODIDE.items())]
    with tarfile.open(fetch(LICENCE_TEXTS)) as package:
        for licence in sorted(set(_IN_PYODIDE.values())):
            file = package.extractfile(f"package/licenses/{licence}.json")
            assert file
            sections.append(f"{licence}\n\n{json.load(file)['licenseText']}")
    for part in WHEELS:
        with ZipFile(fetch(part)) as wheel:
            (name,) = (name for name in wheel.namelist() if name.endswith("/LICENSE"))
            sections.append(f"{part.name} {part.version}\n\n{wheel.read(name).decode()}")
    return f"\n\n{'=' * 79}\n\n".join(section.strip() for section in sections) + "\n"
