"""Carrying a socket's frames to its table's owner and back.

Pings and pongs are carried like the rest, so the owner times the whole way to the player.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec
from aiohttp import ClientError, ClientSession, ClientWebSocketResponse, WSMsgType, web
from multidict import CIMultiDict
from yarl import URL

from spit.server import limits
from spit.server.errors import TurnedAway
from spit.server.routes.table_socket import JOIN_WITHIN_MS
from spit.server.site import SITE
from spit.server.sockets import wire
from spit.server.sockets.inbox import NOT_TEXT, read_message
from spit.store.errors import StoreError
from spit.table.messages import Code, Error, Join

_PATIENCE_S = 7
"""Each end pings or pongs more often than this."""

Socket = web.WebSocketResponse | ClientWebSocketResponse


class Destination(NamedTuple):
    url: URL
    headers: CIMultiDict[str]


async def relay(
    request: web.Request, http: ClientSession, locate: Callable[[str], Awaitable[Destination]]
) -> web.StreamResponse:
    site, transport = request.app[SITE], request.transport
    if transport is None or site.relays[request.remote] >= limits.SOCKETS_PER_ADDRESS:
        raise TurnedAway(429, "too_many_sockets")
    near = web.WebSocketResponse(
        compress=False, autoping=False, max_msg_size=wire.LARGEST_MESSAGE_BYTES, timeout=1
    )
    await near.prepare(request)
    site.relays[request.remote] += 1
    join = None
    try:
        with suppress(ClientError, OSError, StoreError, TurnedAway):
            if join := await _first_join(near):
                url, headers = await locate(join.game)
                async with http.ws_connect(url, headers=headers, autoping=False) as far:
                    await far.send_str(msgspec.json.encode(join).decode())
                    await _carry_both_ways(near, far)
        with suppress(OSError):
            code = wire.GOING_AWAY if join else wire.POLICY_VIOLATION
            await asyncio.wait_for(near.close(code=code), 1)
    finally:
        transport.abort()
        site.relays[request.remote] -= 1
        if not site.relays[request.remote]:
            del site.relays[request.remote]
    return near


async def _first_join(near: web.WebSocketResponse) -> Join | None:
    """It says where to go. What comes before it is refused as the owner would refuse it."""
    with suppress(TimeoutError):
        async with asyncio.timeout(JOIN_WITHIN_MS / 1000):
            for _ in range(limits.MESSAGES.burst):
                frame = await near.receive()
                if frame.type is WSMsgType.PING:
                    await near.pong(bytes(frame.data))
                elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    if isinstance(found := _read(frame.data), Join):
                        return found
                    await near.send_str(msgspec.json.encode(found).decode())
                elif frame.type is not WSMsgType.PONG:
                    break
    return None


def _read(data: str | bytes) -> Join | Error:
    message = NOT_TEXT if isinstance(data, bytes) else read_message(data.encode())
    return message if isinstance(message, Join | Error) else Error(Code.JOIN_FIRST)


async def _carry_both_ways(near: Socket, far: Socket) -> None:
    ways = [asyncio.create_task(_carry(near, far)), asyncio.create_task(_carry(far, near))]
    try:
        await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait(ways, timeout=1)  # the other may be passing on a last word
    finally:
        for way in ways:
            way.cancel()


async def _carry(source: Socket, target: Socket) -> None:
    with suppress(ClientError, OSError):
        while True:
            async with asyncio.timeout(_PATIENCE_S):
                frame = await source.receive()
                if frame.type is WSMsgType.TEXT:
                    await target.send_str(frame.data)
                elif frame.type in (WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                    await target.send_frame(bytes(frame.data), frame.type)
                else:
                    was_refused = source.close_code == wire.POLICY_VIOLATION
                    code = wire.POLICY_VIOLATION if was_refused else wire.GOING_AWAY
                    await target.close(code=code)
                    return
