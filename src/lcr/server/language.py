"""Choosing the language in which to answer an HTTP request."""

from aiohttp import web

from lcr.catalogue import Language, first_known

CHOICE = "language"
"""The name of the query parameter that chooses a language, and of the cookie that remembers it."""
VARY_BY_LANGUAGE = "Accept-Language, Cookie"
"""The request headers that `language_of` reads, as the value of a response's `Vary` header."""
_YEAR = 365 * 86400


def language_of(request: web.Request) -> Language:
    """Return the first supported language in the query, the cookie or `Accept-Language`.

    The weights in that header are ignored, because browsers list languages in order of preference.
    """
    chosen = request.query.get(CHOICE, ""), request.cookies.get(CHOICE, "")
    return first_known([*chosen, *request.headers.get("Accept-Language", "").split(",")])


def remember_choice(request: web.Request, response: web.Response) -> None:
    """If the query chose a language, set a cookie so that later requests use it too."""
    if CHOICE in request.query:
        response.set_cookie(CHOICE, language_of(request).tag, max_age=_YEAR, samesite="Lax")
