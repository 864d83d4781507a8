"""Every connection has an end, and one that is making progress does not meet it."""

import asyncio
import socket
from contextlib import suppress

import pytest
from aiohttp import ClientSession, web

from spit.server import limits
from spit.server.app import make_app
from spit.server.config import Config
from spit.server.process.accepting import accepting
from spit.server.process.connections import Connections
from spit.server.process.run import listen
from spit.server.world import World
from tests.support.client import Client, new_game
from tests.support.clock import ManualClock
from tests.support.workers import OnTheSpot

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
UPLOAD = b"POST /api/check HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n"
LARGE = 32 * 2**20


class Server:
    """The site, with one route that is slow to answer and one whose answer is large."""

    def __init__(self):
        self.clock, self.may_answer = ManualClock(), asyncio.Event()
        self.listener = listen("127.0.0.1", 0)
        self.address = self.listener.getsockname()

    async def slow(self, _):
        await self.may_answer.wait()
        return web.Response()

    async def large(self, _):
        return web.Response(body=bytes(LARGE))

    async def connect(self, sent):
        reader, writer = await asyncio.open_connection(*self.address)
        writer.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16
        )
        writer.write(sent)
        return reader, writer

    async def wait(self, ms):
        """Lets time pass, once the server has read all that was sent."""
        reader, writer = await self.connect(HEALTH)
        await reader.readline()
        writer.close()
        self.clock.advance(ms)


@pytest.fixture
async def server(tmp_path):
    server, world = Server(), World(ManualClock(), ManualClock(), worker=OnTheSpot)
    app = await make_app(Config(tmp_path), world)
    app.add_routes([web.get("/slow", server.slow), web.get("/large", server.large)])
    async with accepting(app, [server.listener], Connections(100, server.clock)):
        yield server


async def bytes_until_the_end(reader):
    count = 0
    with suppress(ConnectionResetError):
        while part := await asyncio.wait_for(reader.read(2**20), 20):
            count += len(part)
    return count


@pytest.mark.parametrize(
    "sent",
    [b"", HEALTH, HEALTH[:20], UPLOAD % 100 + b"half", HEALTH.replace(b"healthz", b"large")],
    ids=["silent", "kept alive", "half a head", "half a body", "never reading"],
)
async def test_a_connection_that_stands_still_is_closed(server, sent):
    reader, _writer = await server.connect(sent)
    await server.wait(limits.STALLED_AFTER_MS + 10_000)
    assert await bytes_until_the_end(reader) < LARGE


async def test_a_byte_now_and_then_does_not_keep_a_connection(server):
    reader, writer = await server.connect(UPLOAD % 100)
    for _ in range(4):
        writer.write(b"x")
        await server.wait(limits.STALLED_AFTER_MS / 3)
    assert await bytes_until_the_end(reader) == 0


async def test_a_slow_upload_a_slow_download_a_slow_answer_and_a_game_go_on(server):
    async with ClientSession("http://{}:{}".format(*server.address)) as http:
        seat = await Client.sit(http, await new_game(http))
        uploaded, upload = await server.connect(UPLOAD % (4 * limits.LEAST_PROGRESS_BYTES))
        download, _asker = await server.connect(HEALTH.replace(b"healthz", b"large"))
        answer, _waiter = await server.connect(HEALTH.replace(b"healthz", b"slow"))
        for _ in range(4):
            await server.wait(0.75 * limits.STALLED_AFTER_MS)
            upload.write(bytes(limits.LEAST_PROGRESS_BYTES))
            await download.readexactly(LARGE // 4)
        server.may_answer.set()
        assert [await each.readline() for each in (uploaded, answer)] == [
            b"HTTP/1.1 200 OK\r\n"
        ] * 2
        assert await seat.catch_up()
