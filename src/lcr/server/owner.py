"""The routes for the computer's owner, who can list every table and choose any table's host.

The link that the game opens in a browser carries a one-time key, and that browser is an owner from
then on. Coming from loopback proves nothing, because a proxy or another user's program does too.
"""

from contextlib import suppress

import segno
from aiohttp import web

from lcr.journal import keys
from lcr.journal.database import Journal
from lcr.journal.errors import Damaged
from lcr.server.guard import CALLER, REGISTRY, Forbidden, as_json
from lcr.server.reading import CODE, body_of, code_of
from lcr.table import replies, requests
from lcr.table.codes import SERVED
from lcr.table.state import Table

routes = web.RouteTableDef()


@routes.post("/owner/tables")
async def every_table(request: web.Request) -> web.Response:
    await _check_owner(request)
    storage = request.app[REGISTRY].storage
    codes = [code for code in await storage.call(Journal.codes) if code in SERVED]
    tables = [await storage.call(_describe, code) for code in codes]
    return as_json(replies.StoredTables(sorted(tables, key=lambda table: -table.at)))


@routes.post("/owner" + CODE)
async def host_link(request: web.Request) -> web.Response:
    """Make the key to a table. Its QR code is in the answer, so that no URL contains the key."""
    await _check_owner(request)
    registry, code = request.app[REGISTRY], code_of(request)
    household, cookie, origin = request[CALLER]
    table = await registry.find(household, cookie, code)
    key = await registry.storage.call(keys.new_key, code)
    if not (invite := table.invites.link(origin)):
        return as_json(replies.HostLink(key, None, []))
    link = f"{invite}#host={key}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(link).matrix_iter()]
    return as_json(replies.HostLink(key, link, rows))


async def _check_owner(request: web.Request) -> None:
    asking, storage = await body_of(request, requests.OWNER), request.app[REGISTRY].storage
    if asking.key:
        await storage.call(keys.become_owner, asking.token, asking.key)
    if not await storage.call(keys.is_owner, asking.token):
        raise Forbidden("server.not_the_owner")


def _describe(journal: Journal, code: int) -> replies.StoredTable:
    table = Table()  # a table that cannot be loaded is listed as a blank one
    with suppress(Damaged):
        table = journal.load(code) or table
    people = sum(not seat.bot for seat in table.evening.seats)
    return replies.StoredTable(code, journal.last_played(code), table.name, table.ring, people)
