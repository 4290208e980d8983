"""The static files that the server's pages link to: the bundled scripts and styles, and media."""

from functools import cache
from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).parent

_PATTERNS = ("bundle/*.js", "bundle/*.css", "media/*.svg", "media/*.mp4")


@cache
def static_files() -> dict[str, bytes]:
    """Return the content of each static file, by its path within this folder.

    The files are read only once, so they go on matching the hash in `static_prefix` even if an
    upgrade replaces them on disk while the server is running.
    """
    files = (file for pattern in _PATTERNS for file in FOLDER.glob(pattern))
    return {file.relative_to(FOLDER).as_posix(): file.read_bytes() for file in files}


@cache
def static_prefix() -> str:
    """Return the URL path under which the static files are served, such as `/static/0a1b2c3d4e5f`.

    It contains a hash of all their names and contents. A change to any file therefore gives every
    file a new URL, and browsers can cache them for ever without mixing two versions.
    """
    digest = sha256()
    for name, content in sorted(static_files().items()):
        digest.update(name.encode() + sha256(content).digest())
    return f"/static/{digest.hexdigest()[:12]}"
