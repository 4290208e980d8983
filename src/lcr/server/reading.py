"""Reading the parts of an HTTP request: a table's code, the query and a JSON body."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

import msgspec
from aiohttp import web

from lcr.server import codes, limits
from lcr.table import requests
from lcr.table.errors import Refused

CODE = f"/{{code:{codes.CODE}}}"
"""The start of a route that belongs to one table."""

Kind = TypeVar("Kind")


def code_of(request: web.Request) -> int:
    return int(request.match_info["code"])


def query_of(request: web.Request, kind: type[Kind], **more: object) -> Kind:
    try:
        return msgspec.convert({**request.query, **more}, kind, strict=False)
    except msgspec.ValidationError as error:
        raise requests.not_understood(error) from None


async def body_of(request: web.Request, decoder: msgspec.json.Decoder[Kind]) -> Kind:
    async with arriving_within(limits.HELLO_SECONDS):
        return requests.read(decoder, await request.read())


@asynccontextmanager
async def arriving_within(seconds: float) -> AsyncIterator[None]:
    """Refuse the request unless the block can read its body in this time."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except (ConnectionError, TimeoutError, web.RequestPayloadError):
        raise Refused("server.request_cut_off") from None
