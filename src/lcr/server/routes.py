"""The routes, and what every request passes through."""

from contextlib import suppress
from io import BytesIO
from typing import Annotated, TypeVar

import msgspec
import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from lcr import GameError, Rules, page
from lcr.catalogue import ENGLISH
from lcr.journal.database import Journal
from lcr.rules import MAX_PLAYERS, MIN_PLAYERS_FOR_ODDS
from lcr.server import odds_jobs
from lcr.server.addresses import Addresses
from lcr.server.connection import WebSocket
from lcr.server.limits import MAX_MESSAGE, Visitor
from lcr.server.registry import NoSuchTable, Registry
from lcr.server.sockets import visit
from lcr.table import history, odds_views, replies, requests
from lcr.table.downloads import DOWNLOADS
from lcr.table.errors import Refused, TooMany
from lcr.table.live import LiveTable
from lcr.table.screen import Screen

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

REGISTRY = web.AppKey("registry", Registry)
ADDRESSES = web.AppKey("addresses", Addresses)
VISITOR = web.RequestKey("visitor", Visitor)
CODE = "/{code:[1-9][0-9]{8}}"

Query = TypeVar("Query")
routes = web.RouteTableDef()


def make_app(registry: Registry, addresses: Addresses) -> web.Application:
    app = web.Application(middlewares=[_guard], client_max_size=MAX_MESSAGE)
    app[REGISTRY], app[ADDRESSES] = registry, addresses
    app.add_routes([*routes, *(web.static(f"/static/{each.name}", each) for each in page.STATIC)])
    app.on_response_prepare.append(_add_headers)
    return app


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    addresses = request.app[ADDRESSES]
    if not addresses.is_own(request):
        return _problem(Refused("server.foreign"), 403)
    request[VISITOR] = visitor = request.app[REGISTRY].visitors[addresses.caller(request)]
    try:
        visitor.requests.spend("server.too_many_requests")
        return await handler(request)
    except TooMany as error:
        return _problem(error, 429)
    except NoSuchTable as error:
        return _problem(error, 404)
    except GameError as error:
        return _problem(error, 400)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if response.status != 101:
        response.headers.update(HEADERS)


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    return web.Response(text="ok")


@routes.get("/")
async def front_page(request: web.Request) -> web.Response:
    return _page("front")


@routes.get("/odds")
async def odds_page(request: web.Request) -> web.Response:
    return _page("odds")


@routes.get(CODE)
@routes.get(CODE + "/tv")
async def table_page(request: web.Request) -> web.Response:
    """The same for every code, as is the QR code, so that neither tells which tables exist."""
    return _page("table")


@routes.get(CODE + "/qr.svg")
async def qr_code(request: web.Request) -> web.Response:
    request[VISITOR].spend_heavy_work()
    if not (invite := request.app[ADDRESSES].invite(request, _code(request))):
        raise Refused("server.unreachable")
    picture = BytesIO()
    segno.make_qr(invite).save(picture, kind="svg", light="white", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


@routes.post("/tables")
async def open_table(request: web.Request) -> web.Response:
    try:
        token = requests.read(requests.OPEN, await request.read()).token
    except (ConnectionError, web.RequestPayloadError):
        raise Refused("server.request_cut_off") from None
    return _json(replies.Opened(await request.app[REGISTRY].open(request[VISITOR], token)), 201)


@routes.get(CODE + "/socket")
async def socket(request: web.Request) -> web.StreamResponse:
    socket, code = WebSocket(request), _code(request)
    with suppress(ConnectionError):
        await socket.response.prepare(request)
        invite, screen = request.app[ADDRESSES].invite(request, code), Screen(socket, ENGLISH)
        await visit(
            request.app[REGISTRY], request[VISITOR], code, invite, screen, socket.messages()
        )
    return socket.response


class PageQuery(msgspec.Struct):
    before: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 2**31


@routes.get(CODE + "/history")
async def past_changes(request: web.Request) -> web.Response:
    live, before = await _table(request), _query(request, PageQuery).before
    storage = request.app[REGISTRY].storage
    entries = await storage.call(Journal.latest, live.code, before, history.LINES_A_PAGE)
    return _json(history.history(entries, ENGLISH))


@routes.get(CODE + "/record")
async def past_evenings(request: web.Request) -> web.Response:
    live, before = await _table(request), _query(request, PageQuery).before
    table, storage = live.table, request.app[REGISTRY].storage
    limit, first = min(before, table.version + 1), before > table.version
    summaries = await storage.call(Journal.summaries, live.code, limit, history.EVENINGS_A_PAGE)
    return _json(history.all_time(table, summaries, first, ENGLISH))


@routes.get(CODE + f"/{{file:{'|'.join(DOWNLOADS)}}}".replace(".", r"\."))
async def download(request: web.Request) -> web.StreamResponse:
    request[VISITOR].spend_heavy_work()
    live, file = await _table(request), request.match_info["file"]
    content_type, write = DOWNLOADS[file]
    chunks = write(live.table, request.app[REGISTRY].storage.pages(live.code), ENGLISH)
    disposition = {"Content-Disposition": f'attachment; filename="lcr-{file}"'}
    return web.Response(body=chunks, content_type=content_type, headers=disposition)


class OddsQuery(msgspec.Struct):
    players: Annotated[int, msgspec.Meta(ge=MIN_PLAYERS_FOR_ODDS, le=MAX_PLAYERS)]


@routes.get("/odds.json")
async def odds(request: web.Request) -> web.Response:
    players, rules = _query(request, OddsQuery).players, _query(request, Rules)
    request[VISITOR].spend_heavy_work()
    worker = request.app[REGISTRY].worker
    async with worker.turn():
        answer, length = await worker.work(odds_jobs.from_the_deal, players, rules, effort=0.6)
    return _json(odds_views.report(answer, length, ENGLISH))


def _code(request: web.Request) -> int:
    return int(request.match_info["code"])


async def _table(request: web.Request) -> LiveTable:
    return (await request.app[REGISTRY].find(request[VISITOR], _code(request))).live


def _query(request: web.Request, kind: type[Query]) -> Query:
    try:
        return msgspec.convert(dict(request.query), kind, strict=False)
    except msgspec.ValidationError as error:
        raise requests.not_understood(error) from None


def _page(name: str) -> web.Response:
    return web.Response(text=page.render(name, ENGLISH), content_type="text/html")


def _problem(error: GameError, status: int) -> web.Response:
    return _json(replies.Problem(error.reason, error.sentence(ENGLISH)), status)


def _json(document: replies.Document, status: int = 200) -> web.Response:
    body = msgspec.json.encode(document)
    return web.Response(body=body, status=status, content_type="application/json")
