"""The server's HTTP routes: the pages, their static files, the WebSocket and the JSON API."""

import secrets
from contextlib import suppress
from io import BytesIO
from typing import Annotated

import msgspec
import segno
from aiohttp import web

from lcr import Rules
from lcr.game.rules import MAX_PLAYERS, MIN_PLAYERS_FOR_ODDS
from lcr.journal.database import LATEST
from lcr.journal.downloads import DOWNLOADS
from lcr.server import codes, delivery, limits, odds_jobs, owner, uploads
from lcr.server.connection import WebSocket
from lcr.server.guard import (
    CALLER,
    COOKIE,
    COOKIE_BYTES,
    REGISTRY,
    add_headers,
    as_json,
    guard,
    problem_page,
    redirect,
)
from lcr.server.language import language_of
from lcr.server.reading import CODE, body_of, code_of, query_of
from lcr.server.registry import Registry
from lcr.server.sockets import visit
from lcr.table import odds_views, replies, requests
from lcr.table.errors import Refused
from lcr.table.live import LiveTable
from lcr.table.screen import Screen

routes = web.RouteTableDef()


def make_app(registry: Registry) -> web.Application:
    app = web.Application(middlewares=[guard], client_max_size=limits.MAX_MESSAGE)
    app[REGISTRY] = registry
    app.add_routes([*routes, *owner.routes, *uploads.routes, *delivery.static_routes()])
    app.on_response_prepare.append(add_headers)
    return app


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    return web.Response(text="ok")


@routes.get("/")
async def front_page(request: web.Request) -> web.Response:
    return delivery.page_response(request, "front")


@routes.get("/odds")
async def odds_page(request: web.Request) -> web.Response:
    return delivery.page_response(request, "odds")


@routes.get(CODE)
@routes.get(CODE + "/tv")
async def table_page(request: web.Request) -> web.Response:
    """Serve the table's page without checking that the table exists.

    The QR code's route does not check either, so neither can be used to find valid codes.
    """
    return delivery.page_response(request, "table")


@routes.get("/join")
async def join(request: web.Request) -> web.Response:
    """Handle the form in which a guest types a table's code, by redirecting to that table."""
    typed = request.query.get("code", "")
    if code := codes.find_code(typed):
        raise redirect(code, tv="tv" in request.query or codes.wants_tv(typed))
    return problem_page(request, Refused("server.bad_code"), 400, typed)


@routes.get(CODE + "/qr.svg")
async def qr_code(request: web.Request) -> web.Response:
    _spend_heavy_work(request)
    addresses, picked = request.app[REGISTRY].addresses, request.query.get("address")
    if not (invite := addresses.invite(request[CALLER].origin, code_of(request), picked)):
        raise Refused("server.unreachable")
    picture = BytesIO()
    segno.make_qr(str(invite)).save(picture, kind="svg", light="white", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


@routes.post("/tables")
async def open_table(request: web.Request) -> web.Response:
    token = (await body_of(request, requests.OPEN)).token
    code = await request.app[REGISTRY].open(request[CALLER].household, token)
    return as_json(replies.Opened(code), 201)


@routes.get(CODE + "/socket")
async def socket(request: web.Request) -> web.StreamResponse:
    socket, caller = WebSocket(request), request[CALLER]
    if not caller.cookie:
        caller = caller._replace(cookie=secrets.token_hex(COOKIE_BYTES))
        # The header is written by hand, because `set_cookie` creates objects that would take a
        # kilobyte of memory for as long as the socket is open.
        cookie = f"{COOKIE}={caller.cookie}; Path=/; HttpOnly; SameSite=Lax"
        socket.response.headers["Set-Cookie"] = cookie
    with suppress(ConnectionError):
        await socket.response.prepare(request)
        screen = Screen(socket, language_of(request))
        await visit(request.app[REGISTRY], caller, code_of(request), screen, socket.messages())
    return socket.response


class PageQuery(msgspec.Struct):
    before: Annotated[int, msgspec.Meta(ge=0, le=LATEST)] = LATEST


@routes.get(CODE + "/history")
async def past_changes(request: web.Request) -> web.Response:
    live, before = await _table(request), query_of(request, PageQuery).before
    return as_json(await request.app[REGISTRY].storage.history(live, before, language_of(request)))


@routes.get(CODE + "/record")
async def past_evenings(request: web.Request) -> web.Response:
    live, before = await _table(request), query_of(request, PageQuery).before
    return as_json(await request.app[REGISTRY].storage.record(live, before, language_of(request)))


@routes.get(CODE + "/awards")
async def awards(request: web.Request) -> web.Response:
    live = await _table(request)
    return as_json(await request.app[REGISTRY].storage.awards(live, language_of(request)))


@routes.get(CODE + f"/{{file:{'|'.join(DOWNLOADS)}}}".replace(".", r"\."))
async def download(request: web.Request) -> web.StreamResponse:
    _spend_heavy_work(request)
    live, file = await _table(request), request.match_info["file"]
    content_type, _ = DOWNLOADS[file]
    storage = request.app[REGISTRY].storage
    chunks = storage.download(live.code, live.table, file, language_of(request))
    disposition = {"Content-Disposition": f'attachment; filename="lcr-{file}"'}
    return web.Response(body=chunks, content_type=content_type, headers=disposition)


class OddsQuery(msgspec.Struct):
    players: Annotated[int, msgspec.Meta(ge=MIN_PLAYERS_FOR_ODDS, le=MAX_PLAYERS)]


@routes.get("/odds.json")
async def odds(request: web.Request) -> web.Response:
    players, rules = query_of(request, OddsQuery).players, query_of(request, Rules)
    _spend_heavy_work(request)
    worker = request.app[REGISTRY].workers.slow
    async with worker.turn(request[CALLER].household):
        if request.transport is None:  # The client disconnected while it waited in the queue.
            raise web.HTTPRequestTimeout
        answer, length = await worker.work(odds_jobs.report, players, rules)
    return as_json(odds_views.report(rules, answer, length, language_of(request)))


async def _table(request: web.Request) -> LiveTable:
    household, cookie, _ = request[CALLER]
    return (await request.app[REGISTRY].find(household, cookie, code_of(request))).live


def _spend_heavy_work(request: web.Request) -> None:
    household, cookie, _ = request[CALLER]
    household.visitor(cookie).heavy_work.spend()
