"""Sending the pages and their static files, compressed and with the right caching headers.

A static file's URL contains a hash of all the static files, so a browser may cache it for ever.
The HTML names those URLs, so a browser must revalidate the HTML on every visit. After an upgrade
it then gets new HTML, which links only to new files.

Everything is sent from memory. aiohttp's own static routes read the disk for each request, so
after an upgrade on disk they would send new content under the old hash.
"""

import gzip
from functools import cache, partial
from hashlib import sha256
from pathlib import PurePosixPath

from aiohttp import ETag, web

from lcr import page
from lcr.server.language import VARY_BY_LANGUAGE, language_of, remember_choice

_IMMUTABLE = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
_REVALIDATED = {"Cache-Control": "no-cache", "Vary": f"{VARY_BY_LANGUAGE}, Accept-Encoding"}
_TEXT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def static_routes() -> list[web.RouteDef]:
    """Load the page's files, and return one route for each static file.

    A URL with another version's hash matches no route, so it gets the usual 404 response.
    """
    page.load_templates()
    routes = []
    for name, content in page.static_files().items():
        if (suffix := PurePosixPath(name).suffix) == ".mp4":
            handler = partial(_static_video, content)
        else:
            handler = partial(_static_text, content, _TEXT_TYPES[suffix])
        routes.append(web.get(f"{page.static_prefix()}/{name}", handler))
    return routes


def page_response(request: web.Request, name: str) -> web.Response:
    """Return a page in the caller's language, or status 304 if the browser already has it."""
    html, etag = _encoded(page.render(name, language_of(request)))
    if any(cached.value == etag.value for cached in request.if_none_match or ()):
        response = web.Response(status=304, headers=_REVALIDATED)
    else:
        response = _text(request, html, "text/html", _REVALIDATED)
    response.etag = etag
    remember_choice(request, response)
    return response


async def _static_text(content: bytes, content_type: str, request: web.Request) -> web.Response:
    return _text(request, content, content_type, _IMMUTABLE)


async def _static_video(content: bytes, request: web.Request) -> web.Response:
    """Send the byte range that the browser asks for. Safari plays no video without this."""
    headers = {**_IMMUTABLE, "Content-Type": "video/mp4", "Accept-Ranges": "bytes"}
    # Chromium caches a partial response only if it has a strong ETag.
    headers["ETag"] = f'"{sha256(content).hexdigest()[:16]}"'
    try:
        wanted = range(len(content))[request.http_range]
    except ValueError:  # HTTP lets a server ignore a Range header that it does not understand.
        return web.Response(body=content, headers=headers)
    if "Range" not in request.headers:
        return web.Response(body=content, headers=headers)
    if not wanted:
        return web.Response(status=416, headers={"Content-Range": f"bytes */{len(content)}"})
    headers["Content-Range"] = f"bytes {wanted[0]}-{wanted[-1]}/{len(content)}"
    return web.Response(status=206, body=content[wanted.start : wanted.stop], headers=headers)


def _text(
    request: web.Request, content: bytes, content_type: str, headers: dict[str, str]
) -> web.Response:
    """Return a response with this content, gzipped if the client accepts that."""
    if "gzip" in request.headers.get("Accept-Encoding", "").lower():
        content, headers = _gzipped(content), {**headers, "Content-Encoding": "gzip"}
    return web.Response(body=content, content_type=content_type, charset="utf-8", headers=headers)


@cache
def _gzipped(content: bytes) -> bytes:
    """Compress each file or page only once. aiohttp's compression would run for every response."""
    return gzip.compress(content, mtime=0)


@cache
def _encoded(html: str) -> tuple[bytes, ETag]:
    """Return a page's bytes and its ETag, which is weak because the gzipped form shares it."""
    content = html.encode()
    return content, ETag(sha256(content).hexdigest()[:16], is_weak=True)
