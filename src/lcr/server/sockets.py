"""Handles one screen's WebSocket, from its `hello` message until it disconnects."""

import asyncio
from collections.abc import AsyncIterator
from typing import NamedTuple

from yarl import URL

from lcr import GameError
from lcr.catalogue import first_known
from lcr.server import limits
from lcr.server.limits import Household, Visitor
from lcr.server.registry import Loaded, Registry
from lcr.table import requests, views
from lcr.table.errors import TooMany
from lcr.table.screen import Screen

Messages = AsyncIterator[str | bytes]


class Caller(NamedTuple):
    household: Household
    cookie: str
    origin: URL
    """The server's scheme, host and port, as this client wrote them in its request."""


async def visit(
    registry: Registry, caller: Caller, code: int, screen: Screen, messages: Messages
) -> None:
    """Check the limits, connect the screen to its table, and answer it until it disconnects.

    A browser does not tell a page why a WebSocket handshake failed. So the handshake has already
    been accepted, and any refusal is sent as a `goodbye` message.
    """
    household, cookie, origin = caller
    registry.sockets += 1
    household.sockets += 1
    try:
        household.check_sockets(cookie)
        if registry.sockets > limits.MAX_SOCKETS:
            raise TooMany("server.too_many_sockets")
        hello = await _hello(messages)
        screen.device = hello.token and requests.device_of(hello.token, code)
        screen.language = first_known([hello.language or "", screen.language.tag])
        table = await registry.find(household, cookie, code, screen.device)
        visitor = household.admit(cookie, code)
        # A separate task is faster, because each message then resumes only our own coroutines, and
        # not aiohttp's whole chain of handlers. The task is awaited, so its failure is not lost.
        await asyncio.create_task(_serve_screen(table, visitor, origin, screen, messages))  # noqa: TID251
    except GameError as error:
        screen.send(views.goodbye(error, screen.language))
    finally:
        registry.sockets -= 1
        household.sockets -= 1


async def _hello(messages: Messages) -> requests.Hello:
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            return requests.read(requests.HELLO, await anext(messages, ""))
    except TimeoutError:
        raise TooMany("server.no_hello") from None


async def _serve_screen(
    table: Loaded, visitor: Visitor, origin: URL, screen: Screen, messages: Messages
) -> None:
    visitor.sockets += 1
    table.invites.welcome(screen, origin)
    try:
        table.live.enter(screen)
        table.odds.greet(screen)
        await _answer_all(table, visitor, screen, messages)
    finally:
        visitor.sockets -= 1
        table.invites.forget(screen)
        if screen in table.live.screens:
            table.live.leave(screen)
        table.touch()


async def _answer_all(table: Loaded, visitor: Visitor, screen: Screen, messages: Messages) -> None:
    async for message in messages:
        try:
            request = requests.read_request(message)
            if isinstance(request, requests.Hint):
                table.odds.hint(screen, visitor.heavy_work)
            elif isinstance(request, requests.SetAddress):
                table.invites.pick(screen, request.address)
            else:
                await table.live.answer(screen, request)
        except GameError as error:
            screen.send(views.refusal(error, screen.language))
