"""Turning a request into a WebSocket, and keeping count of those that are open."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from aiohttp import WSCloseCode, web

from spit.clock import Clock
from spit.server import limits
from spit.server.errors import RequestError
from spit.server.sockets.connection import Connection
from spit.server.sockets.heartbeat import Heartbeat
from spit.server.sockets.inbox import Inbox


class SocketsByAddress:
    """How many sockets each address has open."""

    def __init__(self) -> None:
        self._counts: Counter[str | None] = Counter()

    def __getitem__(self, address: str | None) -> int:
        return self._counts[address]

    def total(self) -> int:
        return self._counts.total()

    @contextmanager
    def one_more(self, address: str | None) -> Iterator[None]:
        """Counts a socket while the block runs, or refuses it if the address has its fill."""
        if self._counts[address] >= limits.SOCKETS_PER_ADDRESS:
            raise RequestError(429, "too_many_sockets")
        self._counts[address] += 1
        try:
            yield
        finally:
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]


def transport_of(request: web.Request) -> asyncio.Transport:
    if request.transport is None or request.transport.is_closing():
        raise RequestError(400, "malformed", "the socket closed before it was open")
    return request.transport


class Sockets:
    """The server's open sockets."""

    def __init__(self, clock: Clock) -> None:
        self.by_address = SocketsByAddress()
        self._clock = clock
        self._heartbeat = Heartbeat(clock)

    def __len__(self) -> int:
        return len(self._heartbeat)

    def __iter__(self) -> Iterator[Connection]:
        return iter(self._heartbeat)

    @asynccontextmanager
    async def upgrade(
        self, request: web.Request, socket: web.WebSocketResponse
    ) -> AsyncIterator[tuple[Connection, Inbox]]:
        """Opens `socket` for the length of the block, and keeps it pinged."""
        connection = Connection(socket, transport_of(request), self._clock)
        inbox = Inbox(socket, connection, self._clock)
        with self.by_address.one_more(request.remote):
            await socket.prepare(request)
            self._heartbeat.add(connection)
            try:
                yield connection, inbox
                connection.close_with(WSCloseCode.OK)
                await inbox.await_close()
                connection.hang_up()
                await asyncio.sleep(0)  # the close frame leaves in this turn of the loop
            finally:
                connection.abort()
                self._heartbeat.discard(connection)

    def close_all(self) -> None:
        """Tells every client that the server is going away."""
        for connection in self:
            connection.close()
            connection.hang_up()
