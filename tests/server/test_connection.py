"""The frames that the server writes itself, read by aiohttp's client."""

from aiohttp import WSMsgType, web
from aiohttp.test_utils import TestServer as Server

from lcr.server.connection import WebSocket

SIZES = [0, 125, 126, 65_535, 65_536, 300_000]


async def test_every_size_of_message_arrives_whole_and_in_order(http):
    async def handler(request):
        socket = WebSocket(request)
        await socket.response.prepare(request)
        async for _ in socket.messages():
            for size in SIZES:
                socket.send(b"x" * size)
            socket.close()
            socket.send(b"too late")
        return socket.response

    app = web.Application()
    app.router.add_get("/", handler)
    async with Server(app) as server:
        client = await http.ws_connect(server.make_url("/"), autoping=False)
        await client.ping(b"there?")
        await client.send_str("go")
        pong, *texts = [message async for message in client]
    assert (pong.type, pong.data) == (WSMsgType.PONG, b"there?")
    assert [text.data for text in texts] == ["x" * size for size in SIZES]
