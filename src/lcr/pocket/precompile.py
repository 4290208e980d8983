"""Compiling to bytecode, during the build, the modules that the game imports when it starts.

Pyodide ships its standard library as source, so a phone would otherwise compile those modules at
every start. This module runs on Pyodide, because bytecode is specific to one version of Python.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# The header of an unchecked hash-based .pyc file (PEP 552), which Python loads without looking for
# its source. The last eight bytes are the source's hash, which is never read.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def precompile(archive: str, root: str, into: str) -> None:
    """Copy a zip file, with bytecode in place of each module that was imported from `root`."""
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with ZipFile(archive) as old, ZipFile(into, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py") and f"{root}/{name}" in imported:
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", _HEADER + marshal.dumps(code)
            new.writestr(ZipInfo(name), content, ZIP_DEFLATED)
