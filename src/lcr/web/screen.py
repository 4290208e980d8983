"""One connected page."""

import asyncio
import sys
from collections.abc import Awaitable, Callable

import msgspec
from aiohttp import WSMsgType, web

from lcr import GameError
from lcr.web.limits import MAX_MESSAGE, MAX_OUTBOX
from lcr.web.protocol import Stale
from lcr.web.views import Refusal, Reply, You

# Under the 60 s after which nginx drops an idle socket.
HEARTBEAT_SECONDS = 25.0

encode = msgspec.json.Encoder().encode


class Screen:
    """Sending never waits, so one screen cannot hold up another or reorder their messages."""

    __slots__ = ("_answering", "_transport", "device", "socket", "you")

    def __init__(self, request: web.Request) -> None:
        self.socket = web.WebSocketResponse(
            timeout=1,
            heartbeat=HEARTBEAT_SECONDS,
            autoping=False,  # pings must count against the rate limit too
            compress=False,  # deflate doubles a socket's memory
            max_msg_size=MAX_MESSAGE,
            writer_limit=sys.maxsize,  # never wait for a drain: `send_bytes` bounds the buffer
        )
        self._transport = request.transport
        self._answering: asyncio.Task[None] | None = None
        self.device: str | None = None
        self.you: You | None = None

    async def send(self, reply: Reply) -> None:
        await self.send_bytes(encode(reply))

    async def send_bytes(self, data: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        if self._transport and self._transport.get_write_buffer_size() > MAX_OUTBOX:
            self._transport.abort()  # if it ever wakes, it reconnects to the present
            return
        try:  # noqa: SIM105 (`suppress` costs a twentieth of a move)
            await self.socket.send_frame(data, kind)
        except ConnectionError:
            pass

    async def refuse(self, error: GameError) -> None:
        await self.send(Refusal(str(error), stale=isinstance(error, Stale)))

    def send_when_ready(self, work: Callable[[], Awaitable[Reply]]) -> None:
        """Send a slow answer without holding up the screen's next request. One at a time."""

        async def answer() -> None:
            try:
                await self.send(await work())
            except GameError as error:
                await self.refuse(error)

        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(answer())

    def hang_up(self) -> None:
        """Close after what has been sent, without waiting for an answer."""
        if self._transport:
            self._transport.close()
