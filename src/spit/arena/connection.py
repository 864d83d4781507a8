"""The socket to a table elsewhere. It keeps answering pings while the bot thinks."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from math import inf
from typing import Literal, TypeAlias

import aiohttp
import msgspec
from yarl import URL

from spit.clock import Clock
from spit.table.messages import ClientMessage, ServerMessage

Arrival: TypeAlias = ServerMessage | Literal["due", "closed", "unreadable"]

_SILENCE_S = 10
"""The silence after which the connection counts as lost. The table pings every few seconds."""
_VITAL = ("welcome", "update", "refused")

_decode = msgspec.json.Decoder(ServerMessage).decode


class _Envelope(msgspec.Struct):
    type: str


class TableSocket:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse[bool], clock: Clock) -> None:
        self._socket = socket
        self._clock = clock
        self._arrivals: asyncio.Queue[Arrival] = asyncio.Queue()

    async def send(self, message: ClientMessage) -> None:
        """Sends a message. A failure is not raised, because `next` will give "closed" for it."""
        with suppress(aiohttp.ClientError, ConnectionError):
            await self._socket.send_str(msgspec.json.encode(message).decode())

    async def next(self, until: float) -> Arrival:
        if until == inf or not self._arrivals.empty():
            return await self._arrivals.get()
        timer = self._clock.call_at(until, lambda: self._arrivals.put_nowait("due"))
        try:
            return await self._arrivals.get()
        finally:
            timer.cancel()

    async def listen(self) -> None:
        try:
            with suppress(TimeoutError):
                async for frame in self._socket:
                    if frame.type is aiohttp.WSMsgType.TEXT and (arrival := _read(frame.data)):
                        self._arrivals.put_nowait(arrival)
        finally:
            self._arrivals.put_nowait("closed")


@asynccontextmanager
async def table_socket(
    http: aiohttp.ClientSession, server: URL, game: str, clock: Clock
) -> AsyncIterator[TableSocket]:
    timeout = aiohttp.ClientWSTimeout(ws_receive=_SILENCE_S, ws_close=1)
    async with http.ws_connect(server / "ws", params={"game": game}, timeout=timeout) as socket:
        table = TableSocket(socket, clock)
        listening = asyncio.create_task(table.listen())
        try:
            yield table
        finally:
            listening.cancel()


def _read(text: str) -> Arrival | None:
    """Decodes a message. A type that only a newer server knows gives `None`."""
    try:
        message: ServerMessage = _decode(text)
    except msgspec.DecodeError:
        with suppress(msgspec.DecodeError):
            if msgspec.json.decode(text, type=_Envelope).type in _VITAL:
                return "unreadable"
        return None
    return message
