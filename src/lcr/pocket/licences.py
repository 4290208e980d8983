"""The text of licences.txt, which credits the third-party software in the pocket edition."""

import json
import re
import tarfile
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

from lcr.pocket.parts import LICENCE_TEXTS, PYODIDE, WHEELS, Part, fetch


class _Work(NamedTuple):
    name: str
    licence: str
    """The SPDX identifier of its licence, or "" if it is in the public domain."""
    source: str
    """Where its notice comes from. For a work that has no notice, this is where its code is."""
    notice: str = ""


_CPYTHON = "https://github.com/python/cpython"
_EMSCRIPTEN = "https://github.com/emscripten-core/emscripten"
_ZSTD = "https://github.com/facebook/zstd"

# Pyodide's npm package has no licence files, so the works that it contains are listed here. Compare
# the list with the WebAssembly file's exports and strings whenever another Pyodide is pinned.
_IN_PYODIDE = (
    _Work(
        f"Pyodide {PYODIDE.version}, with one check of the browser added to getPyEMTrampolinePtr",
        "MPL-2.0",
        "https://github.com/pyodide/pyodide",
    ),
    _Work("hiwire", "MPL-2.0", "https://github.com/pyodide/hiwire"),
    _Work(
        "error-stack-parser and stackframe",
        "MIT",
        "https://github.com/stacktracejs, the LICENSE of each",
        "Copyright (c) 2017 Eric Wendelin and other contributors",
    ),
    _Work(
        "CPython, partly as bytecode",
        "Python-2.0.1",
        f"{_CPYTHON}, Python/getcopyright.c and Modules/_sre/sre.c",
        "Copyright (c) 2001 Python Software Foundation. All Rights Reserved.\n"
        "Copyright (c) 2000 BeOpen.com. All Rights Reserved.\n"
        "Copyright (c) 1995-2001 Corporation for National Research Initiatives. "
        "All Rights Reserved.\n"
        "Copyright (c) 1991-1995 Stichting Mathematisch Centrum, Amsterdam. All Rights Reserved.\n"
        "Copyright (c) 1997-2002 by Secret Labs AB",
    ),
    _Work(
        "Mersenne Twister, cfuhash and pyzstd, in CPython",
        "BSD-3-Clause",
        f"{_CPYTHON}, Doc/license.rst",
        "Copyright (C) 1997 - 2002, Makoto Matsumoto and Takuji Nishimura, All rights reserved.\n"
        "Copyright (c) 2005 Don Owens. All rights reserved.\n"
        "Copyright (c) 2020-present, Ma Lin and contributors. All rights reserved.",
    ),
    _Work(
        "mpdecimal and Global Unbounded Sequences, in CPython",
        "BSD-2-Clause",
        f"{_CPYTHON}, Doc/license.rst",
        "Copyright (c) 2008-2020 Stefan Krah. All rights reserved.\n"
        "Copyright (c) 2019,2020 Jeffrey Roberson <jeff@FreeBSD.org>",
    ),
    _Work(
        "SipHash, in CPython",
        "MIT",
        f"{_CPYTHON}, Doc/license.rst",
        "Copyright (c) 2013 Marek Majkowski <marek@popcount.org>",
    ),
    _Work(
        "dtoa, by David M. Gay, in CPython",
        "dtoa",
        f"{_CPYTHON}, Doc/license.rst",
        "Copyright (c) 1991, 2000, 2001 by Lucent Technologies.",
    ),
    _Work(
        "The Unicode Character Database, in CPython",
        "Unicode-3.0",
        f"{_CPYTHON}, Doc/license.rst",
        "Copyright © 1991-2026 Unicode, Inc.",
    ),
    _Work(
        "mimalloc, in CPython",
        "MIT",
        f"{_CPYTHON}, Include/internal/mimalloc",
        "Copyright (c) 2018-2023, Microsoft Research, Daan Leijen",
    ),
    _Work(
        "HACL*, in CPython",
        "MIT",
        f"{_CPYTHON}, Modules/_hacl",
        "Copyright (c) 2016-2022 INRIA, CMU and Microsoft Corporation\n"
        "Copyright (c) 2022-2023 HACL* Contributors",
    ),
    _Work(
        "Emscripten, with parts of Node.js",
        "MIT",
        f"{_EMSCRIPTEN}, LICENSE",
        "Copyright (c) 2010-2014 Emscripten authors, see AUTHORS file.\n"
        "Copyright Joyent, Inc. and other Node contributors. All rights reserved.",
    ),
    _Work(
        "MiniLZ4",
        "MIT",
        f"{_EMSCRIPTEN}, third_party/mini-lz4.js",
        "Copyright (c) 2012 Pierre Curto",
    ),
    _Work(
        "musl",
        "MIT",
        f"{_EMSCRIPTEN}, system/lib/libc/musl/COPYRIGHT",
        "Copyright © 2005-2020 Rich Felker, et al.\n"
        "Copyright © 2017-2018 Arm Limited\n"
        "Copyright © 2011 Valentin Ochs",
    ),
    _Work(
        "TRE and mathematical functions, in musl",
        "BSD-2-Clause",
        f"{_EMSCRIPTEN}, system/lib/libc/musl/COPYRIGHT",
        "Copyright © 2001-2008 Ville Laurikari\n"
        "Copyright © 2003-2011 David Schultz\n"
        "Copyright © 2003-2009 Steven G. Kargl\n"
        "Copyright © 2003-2009 Bruce D. Evans",
    ),
    _Work(
        "DES, in musl",
        "BSD-3-Clause",
        f"{_EMSCRIPTEN}, system/lib/libc/musl/src/crypt/crypt_des.c",
        "Copyright (c) 1994 David Burren\nCopyright (c) 2000,2002,2010,2012 Solar Designer",
    ),
    _Work(
        "Sun's mathematical functions, in musl",
        "SunPro",
        f"{_EMSCRIPTEN}, system/lib/libc/musl/COPYRIGHT",
        "Copyright © 1993,2004 Sun Microsystems",
    ),
    _Work(
        "Stephen Moshier's mathematical functions, in musl",
        "ISC",
        f"{_EMSCRIPTEN}, system/lib/libc/musl/COPYRIGHT",
        "Copyright © 2008 Stephen L. Moshier",
    ),
    _Work(
        "LLVM's libc++, libc++abi, libunwind and compiler-rt, with the LLVM exceptions",
        "Apache-2.0",
        f"{_EMSCRIPTEN}, the LICENSE.TXT of each in system/lib",
        "Copyright (c) 2009-2019 by the contributors listed in CREDITS.TXT",
    ),
    _Work("dlmalloc, by Doug Lea", "", f"{_EMSCRIPTEN}, system/lib/dlmalloc.c"),
    _Work(
        "libffi",
        "MIT",
        "https://github.com/libffi/libffi, LICENSE",
        "Copyright (c) 1996-2022 Anthony Green, Red Hat, Inc and others.",
    ),
    _Work(
        "Expat 2.7.3",
        "MIT",
        "https://github.com/libexpat/libexpat, COPYING",
        "Copyright (c) 1998-2000 Thai Open Source Software Center Ltd and Clark Cooper\n"
        "Copyright (c) 2001-2025 Expat maintainers",
    ),
    _Work(
        "Zstandard 1.5.7, with xxHash",
        "BSD-3-Clause",
        f"{_ZSTD}, LICENSE and lib/common/xxhash.h",
        "Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved.\n"
        "Copyright (c) Yann Collet - Meta Platforms, Inc",
    ),
    _Work(
        "divsufsort, in Zstandard",
        "MIT",
        f"{_ZSTD}, lib/dictBuilder/divsufsort.c",
        "Copyright (c) 2003-2008 Yuta Mori All Rights Reserved.",
    ),
    _Work(
        "zlib 1.3.1",
        "Zlib",
        "https://github.com/madler/zlib, deflate.c",
        "Copyright 1995-2024 Jean-loup Gailly and Mark Adler",
    ),
    _Work(
        "bzip2 1.0.6",
        "bzip2-1.0.6",
        "https://sourceware.org/bzip2, LICENSE",
        "Copyright (C) 1996-2010 Julian R Seward. All rights reserved.",
    ),
    _Work("liblzma, from XZ Utils 5.2.2", "", "https://tukaani.org/xz"),
    _Work("SQLite 3.39.0", "", "https://sqlite.org"),
)

_COMMENT = re.compile(r"(?m)(?:^#.*\n)+")
_NOTICE = re.compile(r"(?i)(copyright|\(c\)).*\d{4}")
# Some of SPDX's texts have a blank or an example for the holder. The notices above replace those.
_BLANK = re.compile(r"(?m)^Copyright .*(<year>|Consortium).*\n+")


def licences() -> str:
    sections = ["\n\n".join(map(_credit, _IN_PYODIDE)), *_standard_library()]
    names = sorted({work.licence for work in _IN_PYODIDE if work.licence})
    files = _unpack(LICENCE_TEXTS, *(f"licenses/{name}.json" for name in names))
    for name, file in zip(names, files, strict=True):
        sections.append(f"{name}\n\n{_BLANK.sub('', json.loads(file)['licenseText'])}")
    for part in WHEELS:
        with ZipFile(fetch(part)) as wheel:
            (name,) = (name for name in wheel.namelist() if name.endswith("/LICENSE"))
            sections.append(f"{part.name} {part.version}\n\n{wheel.read(name).decode()}")
    return f"\n\n{'=' * 79}\n\n".join(section.strip() for section in sections) + "\n"


def _credit(work: _Work) -> str:
    terms = f"Licence: {work.licence}, whose text is below" if work.licence else "Public domain"
    return "\n".join(filter(None, (work.name, work.notice, terms, f"Source: {work.source}")))


def _standard_library() -> Iterator[str]:
    """Yield each comment in the standard library that has a notice, because bytecode drops them."""
    modules: dict[str, list[str]] = {}
    with ZipFile(BytesIO(*_unpack(PYODIDE, "python_stdlib.zip"))) as library:
        for name in library.namelist():
            source = library.read(name).decode(errors="replace")
            for comment in filter(_NOTICE.search, _COMMENT.findall(source)):
                modules.setdefault(comment, []).append(name)
    for comment, names in modules.items():
        yield f"In Python's standard library: {', '.join(names)}\n\n{comment}"


def _unpack(part: Part, *names: str) -> Iterator[bytes]:
    with tarfile.open(fetch(part)) as package:
        for name in names:
            file = package.extractfile(f"package/{name}")
            assert file
            yield file.read()
