"""Devices that speak the table's protocol over real sockets."""

import asyncio
import secrets

from aiohttp import WSMsgType


class Guest:
    """A client of one table. Like the page, it remembers the latest message of each type."""

    def __init__(self, http, url, token=None):
        self.http, self.url, self.token = http, url, token or secrets.token_hex(24)
        self.heard, self.latest, self.table = [], {}, None

    async def open_table(self, **options):
        async with self.http.post(self.url / "tables", json={"token": self.token}, **options) as r:
            assert r.status == 201, await r.text()
            return await self.connect((await r.json())["code"], **options)

    async def connect(self, code, watching=False, **options):
        self.code = code
        self.socket = await self.http.ws_connect(self.url / f"{code}/socket", **options)
        await self.socket.send_json({"type": "hello", "token": None if watching else self.token})
        await self.until("update", "goodbye")
        return self

    async def another(self, *names, **options):
        guest = await Guest(self.http, self.url).connect(self.code, **options)
        for name in names:
            await guest.do("sit", name=name)
        return guest

    async def until(self, *kinds):
        async with asyncio.timeout(90):
            while True:
                message = await self.socket.receive()
                if message.type is not WSMsgType.TEXT:
                    raise ConnectionResetError
                self.heard.append(reply := message.json())
                self.latest[reply["type"]] = reply
                self.table = reply.get("table", self.table)
                if reply["type"] in kinds:
                    return reply

    async def catch_up(self):
        await self.socket.send_json({"type": "ping"})
        return await self.until("pong", "goodbye")

    async def ask(self, kind, **fields):
        """Send a request, and return the message that refuses it, or None if it was granted."""
        self.latest.pop("refusal", None)
        await self.socket.send_json({"type": kind, **fields})
        await self.catch_up()
        return self.latest.get("refusal", {}).get("message")

    async def do(self, kind, **fields):
        await self.catch_up()
        if kind in ("roll", "take", "undo", "deal", "win"):
            fields["step"] = self.step
        if kind == "end":
            fields["dealt"] = self.table["dealt"]
        assert await self.ask(kind, **fields) is None

    async def seat(self, *names, odds=False):
        await self.do("setoptions", options={"odds": odds})
        for name in names:
            await self.do("sit", name=name)
        return self

    async def get(self, path, **options):
        async with self.http.get(self.url / str(self.code) / path, **options) as response:
            assert response.status == 200
            return await response.read()

    async def play_on(self):
        """As the host, make whichever move comes next."""
        if not self.turn:
            request = {"type": "deal"}
        elif self.turn["targets"]:
            request = {"type": "take", "target": self.turn["targets"][0]}
        else:
            request = {"type": "roll"}
        await self.socket.send_json({**request, "step": self.step})
        return await self.until("update", "refusal", "goodbye")

    @property
    def step(self):
        return self.latest["update"]["step"]

    @property
    def turn(self):
        return self.latest["update"]["turn"]

    @property
    def you(self):
        return self.latest["you"]
