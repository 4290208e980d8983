"""The route that opens a saved table, whose file is the request's body."""

from tempfile import TemporaryFile
from typing import IO

import msgspec
from aiohttp import web

from lcr.journal import keys
from lcr.journal.errors import DiskFailed
from lcr.journal.importing import SavedTable
from lcr.journal.table_file import TableFile
from lcr.server import limits
from lcr.server.guard import CALLER, REGISTRY, as_json
from lcr.server.language import language_of
from lcr.server.reading import arriving_within, query_of
from lcr.table import replies
from lcr.table.codes import SERVED
from lcr.table.requests import MAX_FILE, Token, device_of

routes = web.RouteTableDef()


class Upload(msgspec.Struct):
    token: Token
    name: str = "table.lcr"
    anyway: bool = False
    """Whether to open the file even if a copy of its table is here already."""


@routes.post("/tables/saved")
async def open_saved_table(request: web.Request) -> web.Response:
    # The token is in a header, because a proxy may write the query to its log.
    upload = query_of(request, Upload, token=request.headers.get("LCR-Token"))
    registry, household = request.app[REGISTRY], request[CALLER].household
    household.tables.spend()
    with TemporaryFile() as file:
        await _receive(request, file)
        async with registry.importing:
            saved = await SavedTable.read(TableFile(file, upload.name))
            copies = {} if upload.anyway else await saved.copies_in(registry.storage)
            if copies := {code: table for code, table in copies.items() if code in SERVED}:
                duplicate = saved.compared_with(copies, language_of(request))
                # A code lets anyone in, so holding the file is not enough to be told it.
                code = duplicate.code or 0
                is_known = copies[code].knows(device_of(upload.token, code))
                if not (is_known or await registry.storage.call(keys.is_owner, upload.token)):
                    duplicate.code = None
                return as_json(duplicate, 409)
            household.imported_bytes.spend(saved.unpacked)
            return as_json(replies.Opened(await registry.open_saved(saved, upload.token)), 201)


async def _receive(request: web.Request, file: IO[bytes]) -> None:
    """Copy the body to the file, but stop as soon as that shows it to be too large."""
    try:
        async with arriving_within(limits.UPLOAD_SECONDS):
            while file.tell() <= MAX_FILE and (piece := await request.content.readany()):
                file.write(piece)
        file.flush()
    except OSError as error:
        raise DiskFailed("journal.disk_failed", detail=error.strerror) from None
