"""A WebSocket as a table's `Connection`."""

import struct
from collections.abc import AsyncIterator
from functools import lru_cache

from aiohttp import WSMsgType, web

from lcr.server import limits

# Under the 60 s after which nginx drops an idle socket.
HEARTBEAT_SECONDS = 25.0
CLOSING_SECONDS = 0.5

_TEXT = 0x80 | WSMsgType.TEXT  # the top bit marks a message's last frame
_PONG = 0x80 | WSMsgType.PONG


class WebSocket:
    """aiohttp reads the socket. It can only send by awaiting, so frames are written from here."""

    __slots__ = ("_transport", "response")

    def __init__(self, request: web.Request) -> None:
        self.response = web.WebSocketResponse(
            timeout=CLOSING_SECONDS,
            heartbeat=HEARTBEAT_SECONDS,
            autoping=False,  # pings must count against the rate limit too
            compress=False,  # deflate doubles a socket's memory
            max_msg_size=limits.MAX_MESSAGE,
        )
        self._transport = request.transport

    async def messages(self) -> AsyncIterator[str | bytes]:
        """Raises `TooMany` if they come too fast."""
        allowance = limits.message_allowance()
        async for message in self.response:
            allowance.spend()
            if message.type is WSMsgType.TEXT or message.type is WSMsgType.BINARY:
                yield message.data
            elif message.type is WSMsgType.PING:
                self.send(bytes(message.data), _PONG)
        self._transport = None  # the closing frame has gone out, and nothing may follow it

    def send(self, message: bytes, kind: int = _TEXT) -> None:
        transport = self._transport
        if transport is None or transport.is_closing():
            return
        if transport.get_write_buffer_size() > limits.MAX_OUTBOX:
            transport.abort()  # if it ever wakes, it reconnects to the present
        else:
            transport.write(_header(kind, len(message)) + message)

    def close(self) -> None:
        if self._transport:
            self._transport.close()


@lru_cache
def _header(kind: int, size: int) -> bytes:
    """RFC 6455, section 5.2. A server's frames have no mask."""
    if size < 126:
        return struct.pack("!BB", kind, size)
    if size < 65536:
        return struct.pack("!BBH", kind, 126, size)
    return struct.pack("!BBQ", kind, 127, size)
