"""The receiving half of one WebSocket: frames in, typed messages out."""

import asyncio
from contextlib import suppress
from typing import TypeAlias

import msgspec
from aiohttp import WSMsgType, web

from spit.clock import Clock
from spit.server import limits
from spit.server.sockets.connection import Connection
from spit.table.messages import MAX_MESSAGE_BYTES, ClientMessage, Code, Error, Pong

Incoming: TypeAlias = ClientMessage | Pong

_LINGER_S = 1
_TEXT, _PONG = WSMsgType.TEXT, WSMsgType.PONG

_decode = msgspec.json.Decoder(ClientMessage).decode


def read_message(data: str | bytes) -> ClientMessage | Error:
    """The message in a text or binary frame, or the error to answer it with."""
    if not isinstance(data, str):
        return Error(Code.MALFORMED, "messages are text")
    if len(text := data.encode()) > MAX_MESSAGE_BYTES:
        return Error(Code.TOO_LARGE, f"the limit is {MAX_MESSAGE_BYTES} bytes")
    try:
        message: ClientMessage = _decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return Error(Code.MALFORMED, str(error)[:200])
    return message


class Inbox:
    """Iterate over it until the socket closes. It deals with pings, bad messages and floods."""

    __slots__ = ("_allowance", "_clock", "_connection", "_socket")

    def __init__(self, socket: web.WebSocketResponse, connection: Connection, clock: Clock) -> None:
        self._socket = socket
        self._connection = connection
        self._clock = clock
        self._allowance = limits.Bucket(limits.MESSAGES, clock.now())

    def __aiter__(self) -> "Inbox":
        return self

    async def __anext__(self) -> Incoming:
        connection = self._connection
        while not connection.has_closed:
            kind, data, _ = await self._socket.receive()
            now = self._clock.now()
            if connection.has_closed:
                break
            if not self._allowance.allows(now):
                connection.close(Code.TOO_FAST, "too many messages")
            elif kind is _TEXT or kind is WSMsgType.BINARY:
                if not isinstance(message := read_message(data), Error):
                    return message
                connection.send(message)
            elif kind is _PONG:
                if pong := connection.time_pong(bytes(data), now):
                    return pong
            elif kind is WSMsgType.PING:
                connection.answer_ping(bytes(data))
            else:
                break
        raise StopAsyncIteration

    async def await_close(self) -> None:
        """Discards what comes until the client closes too, for a second at most.

        Hanging up with something unread resets the connection, which can lose our last message.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_S):
                async for _ in self._socket:
                    pass
