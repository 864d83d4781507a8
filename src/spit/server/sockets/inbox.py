"""The receiving half of one WebSocket: bytes in, typed messages out."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

import msgspec
from aiohttp import WSCloseCode

from spit.clock import Clock
from spit.server import limits
from spit.server.sockets import framing
from spit.server.sockets.connection import Connection
from spit.table.messages import MAX_MESSAGE_BYTES, ClientMessage, Code, Error, Pong

MOST_UNSENT_BYTES = 256 * 1024
"""A client that falls this far behind in reading is dropped."""
MOST_UNREAD = 300
"""A client that sends this many messages while its table is being loaded is dropped."""
NOT_TEXT = Error(Code.MALFORMED, "messages are text")

Incoming: TypeAlias = ClientMessage | Pong
Handler: TypeAlias = Callable[[Incoming], None]

_decode = msgspec.json.Decoder(ClientMessage).decode


def read_message(text: bytes) -> ClientMessage | Error:
    """The message in a text frame, or the error to answer it with."""
    if len(text) > MAX_MESSAGE_BYTES:
        return Error(Code.TOO_LARGE, f"the limit is {MAX_MESSAGE_BYTES} bytes")
    try:
        message: ClientMessage = _decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return Error(Code.MALFORMED, str(error)[:200])
    return message


class Inbox(asyncio.Protocol):
    """Hands each message to one handler, and deals with pings, bad messages and floods itself.

    The handler is called straight from the event loop, because waking a task for every message
    would make a move much dearer.
    """

    __slots__ = (
        *("_allowance", "_clock", "_connection", "_handler", "_has_ended", "_reader", "_stopped"),
        *("_unread", "lost"),
    )

    def __init__(self, transport: asyncio.Transport, connection: Connection, clock: Clock) -> None:
        self.lost: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Is done once the TCP connection has ended."""
        self._connection = connection
        self._clock = clock
        self._allowance = limits.Bucket(limits.MESSAGES, clock.now())
        self._reader = framing.FrameReader()
        self._handler: Handler | None = None
        self._stopped: asyncio.Future[None] | None = None
        self._unread: list[Incoming] = []
        """What came while there was no handler."""
        self._has_ended = False
        transport.set_write_buffer_limits(high=MOST_UNSENT_BYTES)

    async def deliver_to(self, handler: Handler) -> None:
        """Calls `handler` with each message in order, until the socket ends or `stop` is called."""
        self._handler = handler
        self._stopped = stopped = asyncio.get_running_loop().create_future()
        try:
            while self._unread and not (stopped.done() or self._connection.has_closed):
                handler(self._unread.pop(0))
            if not self._has_ended:
                await stopped
        finally:
            self.stop()

    def stop(self) -> None:
        """Ends `deliver_to`. Further messages wait for the next call of it."""
        stopped, self._stopped, self._handler = self._stopped, None, None
        if stopped and not stopped.done():
            stopped.set_result(None)

    # The event loop calls these three.

    def data_received(self, data: bytes) -> None:
        connection, now = self._connection, self._clock.now()
        try:
            for opcode, payload in () if connection.has_closed else self._reader.read(data):
                if not self._allowance.allows(now) or len(self._unread) >= MOST_UNREAD:
                    connection.close(Code.TOO_FAST, "too many messages")
                elif (message := self._read(opcode, payload, now)) is None:
                    pass
                elif self._handler:
                    self._handler(message)
                else:
                    self._unread.append(message)
                if connection.has_closed:
                    break
        except framing.BadFrame as error:
            connection.close_with(error.close_code)
        if connection.has_closed:
            self._end()

    def pause_writing(self) -> None:
        self._connection.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._end()
        if not self.lost.done():
            self.lost.set_result(None)

    def _read(self, opcode: int, payload: bytes, now: float) -> Incoming | None:
        """The message in a frame, or `None` if the frame has been dealt with here."""
        connection = self._connection
        if opcode == framing.TEXT:
            if not isinstance(message := read_message(payload), Error):
                return message
            connection.send(message)
        elif opcode == framing.PONG:
            return connection.time_pong(payload, now)
        elif opcode == framing.PING:
            connection.write(framing.frame(framing.PONG, payload))
        elif opcode == framing.BINARY:
            connection.send(NOT_TEXT)
        elif opcode == framing.CLOSE:
            connection.close_with(WSCloseCode.OK)
        return None

    def _end(self) -> None:
        self._has_ended = True
        self.stop()
