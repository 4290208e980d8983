"""The middleware that every HTTP request passes through.

It identifies the caller, applies the rate limits, turns errors into responses and adds the
security headers.
"""

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from lcr import GameError, page
from lcr.server import codes
from lcr.server.language import VARY_BY_LANGUAGE, language_of
from lcr.server.registry import NoSuchTable, Registry
from lcr.server.sockets import Caller
from lcr.table import replies
from lcr.table.errors import Refused, TooMany

POLICY = f"{page.POLICY}; frame-ancestors 'none'; connect-src 'self'"
SECURITY_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
DEFAULT_CACHING = {"Cache-Control": "no-cache", "Vary": VARY_BY_LANGUAGE}
"""A response gets each of these headers unless its handler has already set that header."""

REGISTRY = web.AppKey("registry", Registry)
CALLER = web.RequestKey("caller", Caller)
COOKIE = "lcr"
COOKIE_BYTES = 16


class Forbidden(Refused):
    pass


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    registry = request.app[REGISTRY]
    if not registry.addresses.is_own(request):
        return _problem(request, Refused("server.foreign"), 403)
    household = registry.households[registry.addresses.caller(request)]
    cookie = request.cookies.get(COOKIE, "")[: 2 * COOKIE_BYTES]
    request[CALLER] = Caller(household, cookie, request.url.origin())
    try:
        household.visitor(cookie).requests.spend()
        return await handler(request)
    except web.HTTPNotFound:
        if (code := codes.find_code(request.path)) and codes.is_only_a_code(request.path):
            raise redirect(code, tv=codes.wants_tv(request.path)) from None
        typed = code or "".join(filter(str.isdecimal, request.path))
        return problem_page(request, Refused("server.no_such_page"), 404, typed)
    except web.HTTPClientError as error:
        if not _is_navigation(request):
            raise
        return problem_page(request, Refused("server.no_such_page"), error.status)
    except TooMany as error:
        return _problem(request, error, 429)
    except Forbidden as error:
        return _problem(request, error, 403)
    except NoSuchTable as error:
        return _problem(request, error, 404)
    except GameError as error:
        return _problem(request, error, 400)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Add the security and caching headers to every response except a WebSocket's handshake."""
    if response.status != 101:
        # Before version 16, Safari does not count WebSocket addresses as 'self', so the policy
        # also names them.
        own = request[CALLER].origin.raw_authority if CALLER in request else None
        policy = f"{POLICY} ws://{own} wss://{own}" if own else POLICY
        response.headers.update({**SECURITY_HEADERS, "Content-Security-Policy": policy})
        for name, value in DEFAULT_CACHING.items():
            response.headers.setdefault(name, value)


def redirect(code: str, tv: bool) -> web.HTTPFound:
    return web.HTTPFound(f"/{code}/tv" if tv else f"/{code}")


def _is_navigation(request: web.Request) -> bool:
    """Tell whether a browser is opening this address as a page, so that an error should be HTML.

    Browsers list XHTML in `Accept` when they navigate. Looking for `text/html` would not do,
    because some HTTP libraries list that too, and their callers need errors as JSON.
    """
    return "application/xhtml+xml" in request.headers.get("Accept", "")


def _problem(request: web.Request, error: GameError, status: int) -> web.Response:
    if _is_navigation(request):
        return problem_page(request, error, status)
    return as_json(replies.Problem(error.reason, error.sentence(language_of(request))), status)


def problem_page(
    request: web.Request, error: GameError, status: int, typed: str = ""
) -> web.Response:
    say = language_of(request)
    html = page.render_problem(error.sentence(say), typed, say)
    return web.Response(text=html, status=status, content_type="text/html")


def as_json(document: replies.Document, status: int = 200) -> web.Response:
    body = msgspec.json.encode(document)
    return web.Response(body=body, status=status, content_type="application/json")
