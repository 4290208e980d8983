"""One screen's visit to a table, from its hello to its last request."""

import asyncio
from collections.abc import AsyncIterator

from lcr import GameError
from lcr.server import limits
from lcr.server.limits import Visitor
from lcr.server.registry import Loaded, Registry
from lcr.table import replies, requests, views
from lcr.table.errors import TooMany
from lcr.table.screen import Screen

Messages = AsyncIterator[str | bytes]


async def visit(
    registry: Registry,
    visitor: Visitor,
    code: int,
    invite: str | None,
    screen: Screen,
    messages: Messages,
) -> None:
    """A browser hides why a handshake failed, so every refusal comes as a message instead."""
    registry.sockets += 1
    visitor.sockets += 1
    try:
        if visitor.sockets > limits.MAX_SOCKETS_AN_ADDRESS:
            raise TooMany("server.too_many_sockets_here")
        if registry.sockets > limits.MAX_SOCKETS:
            raise TooMany("server.too_many_sockets")
        token = (await _hello(messages)).token
        screen.device = token and requests.device_of(token, code)
        table = await registry.find(visitor, code, screen.device)
        screen.send(replies.Welcome(invite))
        table.live.enter(screen)
        try:
            table.odds.greet(screen)
            # In a task of its own, a request does not wake every frame of aiohttp's above this one.
            await asyncio.create_task(_answer_all(table, visitor, screen, messages))
        finally:
            table.live.leave(screen)
            table.touch()
    except GameError as error:
        screen.send(views.goodbye(error, screen.language))
    finally:
        registry.sockets -= 1
        visitor.sockets -= 1


async def _hello(messages: Messages) -> requests.Hello:
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            return requests.read(requests.HELLO, await anext(messages, ""))
    except TimeoutError:
        raise TooMany("server.no_hello") from None


async def _answer_all(table: Loaded, visitor: Visitor, screen: Screen, messages: Messages) -> None:
    async for message in messages:
        try:
            request = requests.read(requests.REQUEST, message)
            if isinstance(request, requests.Hint):
                visitor.spend_heavy_work()
                table.odds.hint(screen)
            else:
                await table.live.answer(screen, request)
        except GameError as error:
            screen.send(views.refusal(error, screen.language))
