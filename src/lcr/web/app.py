"""The routes, and what every request passes through."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Annotated

import msgspec
import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from lcr import GameError, Rules, narrate
from lcr.rules import MAX_PLAYERS
from lcr.web import figures, protocol
from lcr.web.conversation import converse
from lcr.web.export import DOWNLOADS
from lcr.web.house import House, NoSuchTable
from lcr.web.limits import MAX_MESSAGE, TooMany, Visitor
from lcr.web.protocol import Refused
from lcr.web.room import Room
from lcr.web.screen import Screen
from lcr.web.site import Site

STATIC = Path(__file__).with_name("static")
HISTORY_PAGE = 100
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

HOUSE = web.AppKey("house", House)
SITE = web.AppKey("site", Site)
VISITOR = web.RequestKey("visitor", Visitor)
CODE = "/{code:[1-9][0-9]{8}}"

routes = web.RouteTableDef()


def make_app(house: House, site: Site) -> web.Application:
    app = web.Application(middlewares=[_guard], client_max_size=MAX_MESSAGE)
    app[HOUSE], app[SITE] = house, site
    app.add_routes([*routes, web.static("/static", STATIC)])
    app.on_response_prepare.append(_add_headers)
    return app


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    site = request.app[SITE]
    if not site.is_own(request):
        message = "This server does not go by that name or origin. Its host can set --public-url."
        return _json({"message": message}, 403)
    request[VISITOR] = visitor = request.app[HOUSE].visitors[site.caller(request)]
    try:
        visitor.requests.spend("Too many requests from this address. Slow down.")
        return await handler(request)
    except GameError as error:
        status = (
            429 if isinstance(error, TooMany) else 404 if isinstance(error, NoSuchTable) else 400
        )
        return _json({"message": str(error)}, status)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if response.status != 101:
        response.headers.update(HEADERS)


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    return web.Response(text="ok")


@routes.get("/")
async def front_page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "front.html")


@routes.get("/odds")
async def odds_page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "odds.html")


@routes.get(CODE)
@routes.get(CODE + "/tv")
async def table_page(request: web.Request) -> web.FileResponse:
    """The same for every code, as is the QR code, so that neither tells which tables exist."""
    return web.FileResponse(STATIC / "table.html")


@routes.get(CODE + "/qr.svg")
async def qr_code(request: web.Request) -> web.Response:
    request[VISITOR].do_chore()
    if not (invite := request.app[SITE].invite(request, _code(request))):
        raise Refused("Other devices cannot reach this server.")
    picture = BytesIO()
    segno.make_qr(invite).save(picture, kind="svg", light="white", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


@routes.post("/tables")
async def open_table(request: web.Request) -> web.Response:
    try:
        token = protocol.read(protocol.OPEN, await request.read()).token
    except (ConnectionError, web.RequestPayloadError):
        raise Refused("That request did not arrive whole.") from None
    return _json({"code": await request.app[HOUSE].open(request[VISITOR], token)}, 201)


@routes.get(CODE + "/socket")
async def socket(request: web.Request) -> web.StreamResponse:
    screen, code = Screen(request), _code(request)
    with suppress(ConnectionError):
        await screen.socket.prepare(request)
        invite = request.app[SITE].invite(request, code)
        await converse(request.app[HOUSE], request[VISITOR], screen, code, invite)
    return screen.socket


class HistoryQuery(msgspec.Struct):
    before: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 2**31


@routes.get(CODE + "/history")
async def history(request: web.Request) -> web.Response:
    room, before = await _room(request), protocol.read_query(request.query, HistoryQuery).before
    entries = await request.app[HOUSE].store.latest(room.code, before, HISTORY_PAGE)
    lines = [{"at": entry.at, "said": narrate(entry.events)} for entry in entries if entry.events]
    return _json({"lines": lines, "before": entries[-1].version if entries else 0})


@routes.get(CODE + f"/{{file:{'|'.join(DOWNLOADS)}}}".replace(".", r"\."))
async def download(request: web.Request) -> web.StreamResponse:
    request[VISITOR].do_chore()
    room, file = await _room(request), request.match_info["file"]
    content_type, write = DOWNLOADS[file]
    chunks = write(room.table, request.app[HOUSE].store.pages(room.code))
    disposition = {"Content-Disposition": f'attachment; filename="lcr-{file}"'}
    return web.Response(body=chunks, content_type=content_type, headers=disposition)


class OddsQuery(msgspec.Struct):
    players: Annotated[int, msgspec.Meta(ge=2, le=MAX_PLAYERS)]


@routes.get("/odds.json")
async def odds(request: web.Request) -> web.Response:
    players = protocol.read_query(request.query, OddsQuery).players
    rules = protocol.read_query(request.query, Rules)
    request[VISITOR].do_chore()
    oddsmaker = request.app[HOUSE].oddsmaker
    async with oddsmaker.turn():
        return _json(await oddsmaker.work(figures.report, players, rules))


def _code(request: web.Request) -> int:
    return int(request.match_info["code"])


async def _room(request: web.Request) -> Room:
    return await request.app[HOUSE].find(request[VISITOR], _code(request))


def _json(body: object, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(body), status=status, content_type="application/json"
    )
