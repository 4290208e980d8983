"""A load generator for our server and boardgame.io's.

It uses raw sockets and parses only one message for each move, so that it needs far less processor
time than the server that it measures.
"""

import asyncio
import secrets
import time

import aiohttp
import msgspec

encode, decode = msgspec.json.encode, msgspec.json.decode


class Line(asyncio.Protocol):
    """A minimal WebSocket client. It masks its frames with zeros, which leaves them unchanged."""

    def __init__(self, path, hear):
        self.path, self.hear, self.buffer = path, hear, b""
        self.open = asyncio.get_running_loop().create_future()

    def connection_made(self, transport):
        self.transport = transport
        transport.write(
            f"GET {self.path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )

    def data_received(self, data):
        data = self.buffer + data
        if not self.open.done() and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 101"), head
            self.open.set_result(None)
        while self.open.done() and len(data) >= 2:
            size, start = data[1], 2
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            kind, payload, data = data[0], data[start : start + size], data[start + size :]
            if kind == 0x81:
                self.hear(self, payload)
            elif kind == 0x89:
                self.send(payload, kind=0x8A)
        self.buffer = data

    def send(self, payload, kind=0x81):
        size = len(payload)
        length = bytes([128 + size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.transport.write(bytes([kind]) + length + bytes(4) + payload)


class Table:
    """One table under load, with a socket for each seat. A move ends when every socket has it."""

    def __init__(self, port, number):
        self.port, self.number = port, number
        # Each table connects from its own loopback address, so that the server's default limits for
        # one address are never reached.
        self.home = (f"127.1.{number // 250}.{number % 250 + 1}", 0)
        self.lines, self.unheard, self.then = [], 0, None
        self.waits = {b"chances": [], b"story": []}
        """The measured seconds from each move until its chances, or the round's story, arrived."""

    async def dial(self, path):
        line = Line(path, self.hear)
        loop = asyncio.get_running_loop()
        await loop.create_connection(lambda: line, "127.0.0.1", self.port, local_addr=self.home)
        await line.open
        self.lines.append(line)
        return line

    def expect(self, messages, then):
        self.unheard, self.then = messages, then

    async def heard(self, messages):
        done = asyncio.get_running_loop().create_future()
        self.expect(messages, lambda: done.set_result(None))
        await done

    def count(self, payload):
        self.unheard -= 1
        if not self.unheard:
            self.latest = payload
            self.then()

    def move(self, then):
        """Make the next move, and call `then` with the seconds that it took to reach every seat."""
        self.moved = started = time.perf_counter()
        self.expect(len(self.lines), lambda: then(time.perf_counter() - started))
        self.send_move()

    def close(self):
        for line in self.lines:
            line.transport.abort()


class OurTable(Table):
    odds, moved = True, 0

    async def open(self, seats):
        tokens = [secrets.token_hex(24) for _ in range(seats)]
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(local_addr=self.home)
        ) as http:
            reply = await http.post(
                f"http://127.0.0.1:{self.port}/tables", json={"token": tokens[0]}
            )
            code = (await reply.json())["code"]
        for seat, token in enumerate(tokens):
            line = await self.enter(code, token)
            line.send(encode({"type": "sit", "name": f"Player {seat}"}))
            await self.heard(len(self.lines))
        if not self.odds:
            self.lines[0].send(encode({"type": "setoptions", "options": {"odds": False}}))
            await self.heard(len(self.lines))

    async def enter(self, code, token):
        line = await self.dial(f"/{code}/socket")
        line.send(encode({"type": "hello", "token": token}))
        await self.heard(1)
        return line

    def hear(self, line, payload):
        if payload.startswith(b'{"type":"update"'):
            self.count(payload)
        elif payload.startswith((b'{"type":"chances"', b'{"type":"story"')):
            if line is self.lines[-1]:
                self.waits[payload.split(b'"', 4)[3]].append(time.perf_counter() - self.moved)
        else:
            assert not payload.startswith((b'{"type":"refusal"', b'{"type":"goodbye"')), payload

    def send_move(self):
        update = decode(self.latest)
        turn = update["turn"]
        seat = int(turn["player"].removeprefix("Player ")) if turn else 0
        request = {"type": "roll" if turn else "deal", "step": update["step"]}
        self.lines[seat % len(self.lines)].send(encode(request))


class OurTableWithoutOdds(OurTable):
    odds = False


class PeerTable(Table):
    async def open(self, seats):
        self.seats = seats
        for _ in range(seats):
            await self.dial("/socket.io/?EIO=4&transport=websocket")
            await self.heard(1)
        self.latest = None

    def hear(self, line, payload):
        if payload.startswith((b'42/lcr,["update"', b'42/lcr,["sync"')):
            self.count(payload)
        elif payload == b"2":
            line.send(b"3")
        elif payload.startswith(b"0"):
            line.send(b"40/lcr,")
        elif payload.startswith(b"40"):
            seat = str(self.lines.index(line))
            line.send(b"42/lcr," + encode(["sync", f"m{self.number}", seat, None, self.seats]))

    def send_move(self):
        state = decode(self.latest[7:])[2] if self.latest else None
        seat, version = (state["ctx"]["currentPlayer"], state["_stateID"]) if state else ("0", 0)
        move = {"type": "MAKE_MOVE", "payload": {"type": "roll", "args": [], "playerID": seat}}
        message = ["update", move, version, f"m{self.number}", seat]
        self.lines[int(seat)].send(b"42/lcr," + encode(message))
