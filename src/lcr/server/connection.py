"""Implements a table's `Connection` interface over an aiohttp WebSocket."""

import struct
from collections.abc import AsyncIterator
from functools import lru_cache

from aiohttp import WSMsgType, web

from lcr.server import limits

# The server pings more often than every 60 seconds, after which nginx drops an idle socket.
HEARTBEAT_SECONDS = 25.0
CLOSING_SECONDS = 0.5

_TEXT = 0x80 | WSMsgType.TEXT  # the top bit marks a message's last frame
_PONG = 0x80 | WSMsgType.PONG


class WebSocket:
    """A WebSocket whose `send` never waits.

    A table must send synchronously, so that one slow client cannot delay or reorder what the others
    receive. aiohttp's sending is async, so this class writes the frames to the transport itself,
    and leaves the handshake and the reading to aiohttp.
    """

    __slots__ = ("_transport", "response")

    def __init__(self, request: web.Request) -> None:
        self.response = web.WebSocketResponse(
            timeout=CLOSING_SECONDS,
            heartbeat=HEARTBEAT_SECONDS,
            autoping=False,  # we answer pings ourselves, so that they are rate-limited too
            compress=False,  # compression would double each socket's memory
            max_msg_size=limits.MAX_MESSAGE,
        )
        self._transport = request.transport

    async def messages(self) -> AsyncIterator[str | bytes]:
        """Yield the client's messages. Raises `TooMany` if they exceed the rate limit."""
        rate_limit = limits.message_rate_limit()
        async for message in self.response:
            rate_limit.spend()
            if message.type is WSMsgType.TEXT or message.type is WSMsgType.BINARY:
                yield message.data
            elif message.type is WSMsgType.PING:
                self.send(bytes(message.data), _PONG)
        # aiohttp has sent the closing frame, and the protocol allows no frames after that one.
        self._transport = None

    def send(self, message: bytes, kind: int = _TEXT) -> None:
        transport = self._transport
        if transport is None or transport.is_closing():
            return
        if transport.get_write_buffer_size() > limits.MAX_OUTBOX:
            # The client has stopped reading, so drop it before its backlog grows. If it reconnects,
            # it is sent the table's current state.
            transport.abort()
        else:
            transport.write(_header(kind, len(message)) + message)

    def close(self) -> None:
        if self._transport:
            self._transport.close()


@lru_cache
def _header(kind: int, size: int) -> bytes:
    """Build a WebSocket frame's header (RFC 6455, section 5.2). A server's frames are unmasked."""
    if size < 126:
        return struct.pack("!BB", kind, size)
    if size < 65536:
        return struct.pack("!BBH", kind, 126, size)
    return struct.pack("!BBQ", kind, 127, size)
