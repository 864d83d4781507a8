"""Carrying a socket's frames to its table's owner and back.

Pings and pongs are carried like the rest, so the owner times the whole way to the player.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from aiohttp import ClientError, ClientSession, ClientWebSocketResponse, WSCloseCode, WSMsgType, web
from multidict import CIMultiDict
from yarl import URL

from spit.errors import RequestError
from spit.server import limits
from spit.server.cluster.node import Cluster
from spit.server.routes.table_socket import JOIN_WITHIN_MS
from spit.server.sockets.connection import encode
from spit.server.sockets.inbox import LINGER_S, read_message
from spit.server.sockets.upgrade import WebSocket
from spit.store.errors import StoreError
from spit.table.messages import Code, Error, Join, refuse

_PATIENCE_S = 7
"""A relay ends after this much silence from either side. A live one pings or pongs sooner."""

Socket = web.WebSocketResponse | ClientWebSocketResponse


class Destination(NamedTuple):
    url: URL
    headers: CIMultiDict[str]


async def relay(
    request: web.Request,
    cluster: Cluster,
    to: Destination | Callable[[str], Awaitable[Destination]],
) -> web.StreamResponse:
    """Opens the player's socket, and joins it to one at another node.

    If that depends on the game which the socket's join names, `to` is a function of that game.
    """
    near, join = WebSocket(autoclose=True), None
    async with cluster.relays.open(request, near):
        with suppress(ClientError, OSError, StoreError, RequestError):
            if isinstance(to, Destination):
                await _pass_on(near, None, cluster.peers.http, to)
            elif join := await _await_join(near):
                await _pass_on(near, join, cluster.peers.http, await to(join.game))
        with suppress(OSError):
            may_return = join or isinstance(to, Destination)
            code = WSCloseCode.GOING_AWAY if may_return else WSCloseCode.POLICY_VIOLATION
            await asyncio.wait_for(near.close(code=code), LINGER_S)
    return near


async def _pass_on(near: Socket, join: Join | None, http: ClientSession, to: Destination) -> None:
    async with http.ws_connect(to.url, headers=to.headers, autoping=False) as far:
        if join:
            await far.send_frame(encode(join), WSMsgType.TEXT)
        await _carry_both_ways(near, far)


async def _await_join(near: web.WebSocketResponse) -> Join | None:
    """The join, which names the table. What comes before it is refused as the owner would."""
    with suppress(TimeoutError):
        async with asyncio.timeout(JOIN_WITHIN_MS / 1000):
            for _ in range(limits.MESSAGES.burst):
                frame = await near.receive()
                if frame.type is WSMsgType.PING:
                    await near.pong(bytes(frame.data))
                elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    if isinstance(found := _read(frame.data), Join):
                        return found
                    await near.send_frame(encode(found), WSMsgType.TEXT)
                elif frame.type is not WSMsgType.PONG:
                    break
    return None


def _read(data: str | bytes) -> Join | Error:
    message = read_message(data)
    return message if isinstance(message, Join | Error) else refuse(message, Code.JOIN_FIRST)


async def _carry_both_ways(near: Socket, far: Socket) -> None:
    ways = [asyncio.create_task(_carry(near, far)), asyncio.create_task(_carry(far, near))]
    try:
        await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait(ways, timeout=LINGER_S)  # the other may be passing on a last word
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
                    was_refused = source.close_code == WSCloseCode.POLICY_VIOLATION
                    code = WSCloseCode.POLICY_VIOLATION if was_refused else WSCloseCode.GOING_AWAY
                    await target.close(code=code)
                    return
