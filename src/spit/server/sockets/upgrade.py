"""Turning a request into a WebSocket, and keeping count of those that are open."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager
from itertools import chain
from typing import TypeAlias

from aiohttp import WSCloseCode, web

from spit.clock import Clock
from spit.errors import RequestError
from spit.server import limits
from spit.server.sockets.connection import Connection
from spit.server.sockets.heartbeat import Heartbeat
from spit.server.sockets.inbox import LINGER_S, Inbox
from spit.server.tasks import Tasks

LARGEST_MESSAGE_BYTES = 128 * 1024
"""A larger message closes the socket. One that is only past the protocol's limit is refused."""
LIGHT_BEAT_MS = 12_500
"""A light socket is pinged on every second beat: well within the minute that proxies allow."""

Serve: TypeAlias = Callable[[Connection, Inbox], Awaitable[None]]


class WebSocket(web.WebSocketResponse):
    """aiohttp's WebSocket, as we set it up. With `autoclose` it answers a client's close itself."""

    def __init__(self, *, autoclose: bool = False) -> None:
        super().__init__(
            compress=False,  # it would multiply a socket's memory
            autoping=False,  # pongs are timed, or carried to the node that times them
            autoclose=autoclose,
            timeout=LINGER_S,
            max_msg_size=LARGEST_MESSAGE_BYTES + 1,  # aiohttp refuses one of exactly this size
            writer_limit=0,  # so that every send notices a client that has fallen behind
        )


class SocketsByAddress:
    """How many sockets each address has open."""

    def __init__(self) -> None:
        self._counts: Counter[str | None] = Counter()

    def __getitem__(self, address: str | None) -> int:
        return self._counts[address]

    def total(self) -> int:
        return self._counts.total()

    @asynccontextmanager
    async def open(
        self, request: web.Request, socket: WebSocket
    ) -> AsyncIterator[asyncio.Transport]:
        """Opens the socket unless its address has its fill, and drops it at the end."""
        transport, address = transport_of(request), request.remote
        if self._counts[address] >= limits.SOCKETS_PER_ADDRESS:
            limits.ran_out("An address has reached the limit on open sockets.")
            raise RequestError("too_many_sockets")
        self._counts[address] += 1
        try:
            await socket.prepare(request)
            yield transport
        finally:
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]
            if socket.prepared:
                transport.abort()
                await socket.close()
            # The socket keeps its last error, whose traceback keeps the socket. Such a cycle would
            # wait for a full garbage collection, which pauses every game.
            if error := socket.exception():
                error.__traceback__ = error.__context__ = None


def transport_of(request: web.Request) -> asyncio.Transport:
    if request.transport is None or request.transport.is_closing():
        raise RequestError("malformed", "the socket closed before it was open")
    return request.transport


class Sockets:
    """The server's open sockets."""

    def __init__(self, clock: Clock) -> None:
        self.by_address = SocketsByAddress()
        self._clock = clock
        self._heartbeat = Heartbeat(clock)
        self._slow_heartbeat = Heartbeat(clock, LIGHT_BEAT_MS, first_pings_ms=())
        self._light: Counter[str | None] = Counter()
        """How many of each address's sockets are light."""
        self._serving = Tasks()

    def __len__(self) -> int:
        return len(self._heartbeat) + len(self._slow_heartbeat)

    def __iter__(self) -> Iterator[Connection]:
        return chain(self._heartbeat, self._slow_heartbeat)

    def busy_at(self, address: str | None) -> int:
        """How many sockets an address has open that are not light."""
        return self.by_address[address] - self._light[address]

    async def upgrade(
        self, request: web.Request, socket: WebSocket, serve: Serve, *, is_light: bool = False
    ) -> WebSocket:
        """Opens the socket and reads it to its end, while `serve` runs in a task of its own.

        A light socket only waits, so it is seldom pinged.
        """
        heartbeat, address = self._slow_heartbeat if is_light else self._heartbeat, request.remote
        async with self.by_address.open(request, socket) as transport:
            connection = Connection(socket, transport, self._clock)
            inbox = Inbox(connection, self._clock)
            reading = inbox.read_from(socket)
            heartbeat.add(connection)
            self._serving.start(self._serve(serve, connection, inbox, reading, heartbeat))
            self._light[address] += is_light
            try:
                await reading
            finally:
                self._light[address] -= is_light
                if not self._light[address]:
                    del self._light[address]
        return socket

    async def close_all(self) -> None:
        """Drops every socket, and waits until each has been cleared away."""
        for connection in list(self):
            connection.close()
            connection.abort()
        await self._serving.finish()

    async def _serve(
        self,
        serve: Serve,
        connection: Connection,
        inbox: Inbox,
        reading: asyncio.Task[None],
        heartbeat: Heartbeat,
    ) -> None:
        try:
            await serve(connection, inbox)
            connection.close_with(WSCloseCode.OK)
            await asyncio.wait([reading], timeout=LINGER_S)
        finally:
            connection.abort()
            heartbeat.discard(connection)
