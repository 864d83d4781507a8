"""What every WebSocket route shares: the cap for an address, and opening and closing."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from spit.server import limits
from spit.server.errors import TurnedAway
from spit.server.site import SITE, Site
from spit.server.sockets import wire
from spit.server.sockets.connection import Connection
from spit.server.sockets.inbox import Arrivals

_LINGER_S = 1

Talk = Callable[[Connection, Arrivals], Awaitable[None]]


class _Handshake(web.WebSocketResponse):
    async def close(self, **_: object) -> bool:
        """The socket is no longer aiohttp's to close."""
        return False


def new_socket() -> web.WebSocketResponse:
    return _Handshake(compress=False)


async def open_socket(
    request: web.Request, socket: web.WebSocketResponse, talk: Talk
) -> web.WebSocketResponse:
    """`talk` outlives the request, which with its parser would take more memory than a game."""
    site, address, transport = request.app[SITE], request.remote, request.transport
    if transport is None or transport.is_closing():
        raise TurnedAway(400, "malformed", "the socket closed before it was open")
    if site.sockets_by_address[address] >= limits.SOCKETS_PER_ADDRESS:
        raise TurnedAway(429, "too_many_sockets")
    await socket.prepare(request)
    connection = Connection(transport, site.network_clock)
    arrivals = Arrivals(transport, connection, site.network_clock)
    request.protocol.transport = None  # or it would close the transport in letting go of it
    request.protocol.connection_lost(None)
    site.connections.add(connection)
    site.sockets_by_address[address] += 1
    site.talks.start(_talk_then_close(site, address, talk, connection, arrivals))
    return socket


async def close_every_socket(site: Site) -> None:
    for connection in list(site.connections):
        connection.close()
        connection.abort()
    await site.talks.finish()


async def _talk_then_close(
    site: Site, address: str | None, talk: Talk, connection: Connection, arrivals: Arrivals
) -> None:
    try:
        await talk(connection, arrivals)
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
