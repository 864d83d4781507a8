"""A seat over a real socket."""

import asyncio

from aiohttp import WSMsgType

from spit.table.messages import VERSION


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.texts = []
        self.last_n = 0
        self.pings = []

    @classmethod
    async def sit(cls, http, ticket, **options):
        client = cls(await http.ws_connect("/ws", **options))
        await client.send("join", version=VERSION, **ticket)
        client.welcome = await client.next("welcome")
        client.last_n = client.welcome["last_n"]
        await client.next("update")
        return client

    async def send(self, type, **fields):
        await self.socket.send_json({"type": type, **fields})

    async def ask(self, type, **fields):
        self.last_n += 1
        await self.send(type, n=self.last_n, **fields)

    async def next(self, type):
        """The next message of this type, passing over others."""
        while True:
            frame = await asyncio.wait_for(self.socket.receive(), 20)
            if frame.type is WSMsgType.PING:
                self.pings.append(frame.data)
                continue
            assert frame.type is WSMsgType.TEXT, frame
            self.texts.append(frame.data)
            message = frame.json()
            if message["type"] == "update":
                self.update = message
            if message["type"] == "company":
                self.company = message
            if message["type"] == type:
                return message

    async def catch_up(self):
        """Reads all that the table has said so far, and gives the latest update."""
        await self.send("join", version=0, game="x")
        while (await self.next("error"))["code"] != "already_joined":
            pass
        return self.update

    async def answer_pings(self):
        """For a socket opened with `autoping=False`."""
        while self.pings:
            await self.socket.pong(self.pings.pop(0))
        await self.catch_up()

    async def closed(self):
        """Reads to the end, and gives the close code."""
        while (frame := await self.socket.receive(timeout=10)).type is not WSMsgType.CLOSED:
            if frame.type is WSMsgType.CLOSE:
                return frame.data
        return self.socket.close_code


async def new_game(http, **wish):
    response = await http.post("/api/games", json=wish)
    assert response.status in (200, 201), await response.text()
    return await response.json()


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0)
