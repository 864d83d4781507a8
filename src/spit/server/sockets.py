"""What every WebSocket route shares: the caps, the pings, and refusing what is not a message."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
from aiohttp import WSMsgType, web

from spit.server import limits
from spit.server.connection import Connection
from spit.server.refusals import TurnedAway
from spit.server.site import SITE
from spit.table.messages import MAX_MESSAGE_BYTES, ClientMessage, Code, Error

# Up to this size a message is refused with a code. Beyond it, the socket closes with 1009.
_LARGEST_FRAME_BYTES = 128 * 1024

_decode = msgspec.json.Decoder(ClientMessage).decode

Arrivals = AsyncIterator[ClientMessage | float]
"""Messages, and between them each round trip as it is measured."""


def new_socket() -> web.WebSocketResponse:
    return web.WebSocketResponse(
        compress=False, autoping=False, max_msg_size=_LARGEST_FRAME_BYTES, timeout=1
    )


@asynccontextmanager
async def connected(
    request: web.Request, socket: web.WebSocketResponse
) -> AsyncIterator[tuple[Connection, Arrivals]]:
    site, address, transport = request.app[SITE], request.remote, request.transport
    if transport is None or site.sockets_by_address[address] >= limits.SOCKETS_PER_ADDRESS:
        raise TurnedAway(429, "too_many_sockets")
    await socket.prepare(request)
    connection = Connection(socket, transport, site.network_clock)
    site.connections.add(connection)
    site.sockets_by_address[address] += 1
    try:
        yield connection, _arrivals(request, socket, connection)
    finally:
        connection.release()
        site.connections.discard(connection)
        site.sockets_by_address[address] -= 1
        if not site.sockets_by_address[address]:
            del site.sockets_by_address[address]


async def _arrivals(
    request: web.Request, socket: web.WebSocketResponse, connection: Connection
) -> Arrivals:
    clock = request.app[SITE].network_clock
    allowance = limits.Bucket(limits.MESSAGES, clock.now())
    async for frame in socket:
        if connection.closing:
            continue
        if not allowance.allows(clock.now()):
            connection.close(Code.TOO_FAST, "too many messages")
            return
        if frame.type is WSMsgType.TEXT:
            if (message := _read(frame.data.encode(), connection)) is not None:
                yield message
        elif frame.type is WSMsgType.PONG:
            if (round_trip_ms := connection.hear_pong(bytes(frame.data))) is not None:
                yield float(round_trip_ms)
        elif frame.type is WSMsgType.PING:
            connection.answer_ping(bytes(frame.data))
        elif frame.type is WSMsgType.BINARY:
            connection.send(Error(Code.MALFORMED, "messages are text"))


def _read(text: bytes, connection: Connection) -> ClientMessage | None:
    if len(text) > MAX_MESSAGE_BYTES:
        connection.send(Error(Code.TOO_LARGE, f"the limit is {MAX_MESSAGE_BYTES} bytes"))
        return None
    try:
        message: ClientMessage = _decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        connection.send(Error(Code.MALFORMED, str(error)[:200]))
        return None
    return message
