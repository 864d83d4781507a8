"""Turning a request into a WebSocket, and keeping count of those that are open."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

from aiohttp import WSCloseCode, web

from spit.clock import Clock
from spit.errors import RequestError
from spit.server import limits
from spit.server.sockets.connection import Connection
from spit.server.sockets.heartbeat import Heartbeat
from spit.server.sockets.inbox import Inbox
from spit.server.tasks import Tasks

_LINGER_S = 1

Serve: TypeAlias = Callable[[Connection, Inbox], Awaitable[None]]


class Handshake(web.WebSocketResponse):
    """The answer that opens a socket. aiohttp does no more with that socket than this."""

    def __init__(self) -> None:
        super().__init__(compress=False)  # compression would multiply a socket's memory

    async def close(self, **_: object) -> bool:
        return False


class SocketsByAddress:
    """How many sockets each address has open."""

    def __init__(self) -> None:
        self._counts: Counter[str | None] = Counter()

    def __getitem__(self, address: str | None) -> int:
        return self._counts[address]

    def total(self) -> int:
        return self._counts.total()

    def add(self, address: str | None) -> None:
        """Counts one more socket, or refuses it if the address has its fill."""
        if self._counts[address] >= limits.SOCKETS_PER_ADDRESS:
            limits.ran_out("An address has reached the limit on open sockets.")
            raise RequestError("too_many_sockets")
        self._counts[address] += 1

    def remove(self, address: str | None) -> None:
        self._counts[address] -= 1
        if not self._counts[address]:
            del self._counts[address]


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
        self._serving = Tasks()

    def __len__(self) -> int:
        return len(self._heartbeat)

    def __iter__(self) -> Iterator[Connection]:
        return iter(self._heartbeat)

    async def upgrade(self, request: web.Request, handshake: Handshake, serve: Serve) -> Handshake:
        """Answers the handshake, and runs `serve` in a task of its own until the socket closes.

        The request ends at once, because it would take more memory than the game does.
        """
        transport, address = transport_of(request), request.remote
        self.by_address.add(address)
        try:
            await handshake.prepare(request)
        except BaseException:
            self.by_address.remove(address)
            raise
        connection = Connection(transport, self._clock)
        inbox = Inbox(transport, connection, self._clock)
        _take_from_aiohttp(request, transport, inbox)
        self._heartbeat.add(connection)
        self._serving.start(self._serve(serve, connection, inbox, address))
        return handshake

    async def close_all(self) -> None:
        """Drops every socket, and waits until each has been cleared away."""
        for connection in list(self):
            connection.close()
            connection.abort()
        await self._serving.finish()

    async def _serve(
        self, serve: Serve, connection: Connection, inbox: Inbox, address: str | None
    ) -> None:
        try:
            await serve(connection, inbox)
            connection.close_with(WSCloseCode.OK)
            # Hanging up with something unread resets the socket, which can lose our last message.
            with suppress(TimeoutError):
                async with asyncio.timeout(_LINGER_S):
                    await inbox.lost
        finally:
            connection.abort()
            self._heartbeat.discard(connection)
            self.by_address.remove(address)


def _take_from_aiohttp(request: web.Request, transport: asyncio.Transport, inbox: Inbox) -> None:
    """Gives the transport to the inbox, and has aiohttp forget the connection without closing it.

    aiohttp has no documented way to do that, which is why pyproject.toml bounds its version.
    """
    transport.set_protocol(inbox)
    request.protocol.transport = None
    request.protocol.connection_lost(None)
