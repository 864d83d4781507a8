"""What comes in on a socket: messages, and between them each round trip as it is measured."""

import asyncio
from collections.abc import Callable

import msgspec

from spit.clock import Clock
from spit.server import limits
from spit.server.sockets import wire
from spit.server.sockets.connection import Connection
from spit.table.messages import MAX_MESSAGE_BYTES, ClientMessage, Code, Error

MOST_UNSENT_BYTES = 256 * 1024
MOST_UNREAD = 300

Arrival = ClientMessage | float

_decode = msgspec.json.Decoder(ClientMessage).decode

NOT_TEXT = Error(Code.MALFORMED, "messages are text")


def read_message(text: bytes) -> ClientMessage | Error:
    if len(text) > MAX_MESSAGE_BYTES:
        return Error(Code.TOO_LARGE, f"the limit is {MAX_MESSAGE_BYTES} bytes")
    try:
        message: ClientMessage = _decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return Error(Code.MALFORMED, str(error)[:200])
    return message


class Arrivals(asyncio.Protocol):
    """Takes the transport over from aiohttp, whose reader wakes a task for every frame."""

    __slots__ = (
        *("_allowance", "_clock", "_connection", "_ended", "_reader", "_unread", "_waiter"),
        *("lost", "shortcut"),
    )

    def __init__(self, transport: asyncio.Transport, connection: Connection, clock: Clock) -> None:
        self.shortcut: Callable[[Arrival], bool] | None = None
        """Is offered each arrival first, in order. What it takes never reaches the task."""
        self.lost: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._connection = connection
        self._clock = clock
        self._allowance = limits.Bucket(limits.MESSAGES, clock.now())
        self._reader = wire.FrameReader()
        self._unread: list[Arrival] = []
        self._waiter: asyncio.Future[None] | None = None
        self._ended = False
        transport.set_protocol(self)
        transport.set_write_buffer_limits(high=MOST_UNSENT_BYTES)

    def __aiter__(self) -> "Arrivals":
        return self

    async def __anext__(self) -> Arrival:
        while True:
            while self._unread and not self._connection.has_closed:
                arrival = self._unread.pop(0)
                if not (self.shortcut and self.shortcut(arrival)):
                    return arrival
            if self._ended:
                raise StopAsyncIteration
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter

    def data_received(self, data: bytes) -> None:
        connection, now = self._connection, self._clock.now()
        if connection.has_closed or self._ended:
            return
        try:
            for kind, payload in self._reader.read(data):
                arrival: Arrival | None = None
                if not self._allowance.allows(now) or len(self._unread) >= MOST_UNREAD:
                    connection.close(Code.TOO_FAST, "too many messages")
                elif kind == wire.TEXT:
                    if isinstance(message := read_message(payload), Error):
                        connection.send(message)
                    else:
                        arrival = message
                elif kind == wire.PONG:
                    arrival = connection.hear_pong(payload, now)
                else:
                    self._hear_other(kind, payload)
                if connection.has_closed or self._ended:
                    self._end()
                    return
                # Only while the task waits, or this could overtake what it has yet to do.
                if arrival is None or (self._waiter and self.shortcut and self.shortcut(arrival)):
                    continue
                self._unread.append(arrival)
                self._wake()
        except wire.BadFrame as error:
            connection.close_with(error.close_code)
            self._end()

    def pause_writing(self) -> None:
        self._connection.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._end()
        if not self.lost.done():
            self.lost.set_result(None)

    def _hear_other(self, kind: int, payload: bytes) -> None:
        if kind == wire.PING:
            self._connection.write(wire.frame(wire.PONG, payload))
        elif kind == wire.BINARY:
            self._connection.send(NOT_TEXT)
        elif kind == wire.CLOSE:
            self._ended = True

    def _end(self) -> None:
        self._ended = True
        self._wake()

    def _wake(self) -> None:
        waiter, self._waiter = self._waiter, None
        if waiter and not waiter.done():
            waiter.set_result(None)
