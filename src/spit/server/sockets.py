"""What every WebSocket route shares: the cap for an address, and opening and closing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from spit.server import limits, wire
from spit.server.arrivals import Arrivals
from spit.server.connection import Connection
from spit.server.refusals import TurnedAway
from spit.server.site import SITE

_LINGER_S = 1


class _Handshake(web.WebSocketResponse):
    async def close(self, **_: object) -> bool:
        """We have closed it. aiohttp's try would fail, and keep the error in a reference cycle."""
        return False


def new_socket() -> web.WebSocketResponse:
    return _Handshake(compress=False)


@asynccontextmanager
async def connected(
    request: web.Request, socket: web.WebSocketResponse
) -> AsyncIterator[tuple[Connection, Arrivals]]:
    site, address, transport = request.app[SITE], request.remote, request.transport
    if transport is None or transport.is_closing():
        raise TurnedAway(400, "malformed", "the socket closed before it was open")
    if site.sockets_by_address[address] >= limits.SOCKETS_PER_ADDRESS:
        raise TurnedAway(429, "too_many_sockets")
    await socket.prepare(request)
    connection = Connection(transport, site.network_clock)
    arrivals = Arrivals(transport, connection, site.network_clock)
    site.connections.add(connection)
    site.sockets_by_address[address] += 1
    try:
        yield connection, arrivals
        # Closing with something unread would reset the socket, and could lose our last words.
        connection.close_with(wire.NORMAL)
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_S):
                await arrivals.lost
    finally:
        connection.abort()
        arrivals.shortcut = None
        site.connections.discard(connection)
        site.sockets_by_address[address] -= 1
        if not site.sockets_by_address[address]:
            del site.sockets_by_address[address]
