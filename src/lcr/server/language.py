"""The language to answer a request in."""

from aiohttp import web

from lcr.catalogue import Language, first_known

CHOICE = "language"
"""The name of the query's field that asks for one, and of the cookie that remembers it."""
_YEAR = 365 * 86400


def language_of(request: web.Request) -> Language:
    """Browsers list their languages best first, so their weights say nothing more."""
    chosen = request.query.get(CHOICE, ""), request.cookies.get(CHOICE, "")
    return first_known([*chosen, *request.headers.get("Accept-Language", "").split(",")])


def remember_choice(request: web.Request, response: web.Response) -> None:
    if CHOICE in request.query:
        response.set_cookie(CHOICE, language_of(request).tag, max_age=_YEAR, samesite="Lax")
