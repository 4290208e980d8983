"""One page's WebSocket, from its hello to its last request."""

import asyncio
from collections.abc import AsyncIterator

from aiohttp import WSMsgType

from lcr import GameError
from lcr.web import limits, protocol, views
from lcr.web.house import House
from lcr.web.limits import TooMany, Visitor
from lcr.web.room import Room
from lcr.web.screen import Screen


async def converse(
    house: House, visitor: Visitor, screen: Screen, code: int, invite: str | None
) -> None:
    """A browser hides why a handshake failed, so every refusal comes as a message instead."""
    house.sockets += 1
    visitor.sockets += 1
    try:
        if visitor.sockets > limits.MAX_SOCKETS_AN_ADDRESS:
            raise TooMany("Too many screens are connected from this address.")
        if house.sockets > limits.MAX_SOCKETS:
            raise TooMany("This server has as many screens as it can serve.")
        messages = _messages(screen)
        async with asyncio.timeout(limits.HELLO_SECONDS):
            hello = protocol.read(protocol.HELLO, await anext(messages, ""))
        screen.device = hello.token and protocol.device_of(hello.token, code)
        room = await house.find(visitor, code, screen.device)
        await screen.send(views.Welcome(invite))
        await room.enter(screen)
        try:
            async for message in messages:
                await _answer(house, visitor, room, screen, message)
        finally:
            await room.leave(screen)
    except GameError as error:
        await screen.send(views.Goodbye(str(error), retry=isinstance(error, TooMany)))
    except TimeoutError:
        await screen.send(views.Goodbye("No hello came.", retry=True))
    finally:
        house.sockets -= 1
        visitor.sockets -= 1


async def _messages(screen: Screen) -> AsyncIterator[str | bytes]:
    allowance = limits.message_allowance()
    async for message in screen.socket:
        allowance.spend("Too many messages at once. Slow down.")
        if message.type is WSMsgType.TEXT or message.type is WSMsgType.BINARY:
            yield message.data
        elif message.type is WSMsgType.PING:
            await screen.send_bytes(bytes(message.data), WSMsgType.PONG)


async def _answer(
    house: House, visitor: Visitor, room: Room, screen: Screen, message: str | bytes
) -> None:
    try:
        match request := protocol.read(protocol.REQUEST, message):
            case protocol.Ping():
                await screen.send(views.Pong())
            case protocol.Quote():
                await screen.send(views.quote(room.table, request.name))
            case protocol.Hint():
                visitor.do_chore()
                screen.send_when_ready(room.commentator.advise)
            case protocol.Delete():
                await house.delete(room, screen.device)
            case _:
                await room.ask(screen.device, request)
    except GameError as error:
        await screen.refuse(error)
