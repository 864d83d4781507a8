"""The receiving half of one WebSocket: frames in, typed messages out."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from spit.clock import Clock
from spit.server import limits
from spit.server.sockets.connection import Connection
from spit.table.messages import MAX_MESSAGE_BYTES, ClientMessage, Code, Error, Pong

MOST_UNREAD = 300
"""A client that sends this many messages while its table is being loaded is dropped."""
LINGER_S = 1
"""How long a closed socket stays connected, since hanging up can lose our last message."""

Incoming: TypeAlias = ClientMessage | Pong
Handler: TypeAlias = Callable[[Incoming], None]

_ENDS = frozenset((WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR))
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
    """Hands each message to one handler, and deals with pings, bad messages and floods itself.

    It reads even while there is no handler, so that a pong is timed when it comes.
    """

    __slots__ = ("_clock", "_connection", "_handler", "_has_ended", "_stopped", "_unread")

    def __init__(self, connection: Connection, clock: Clock) -> None:
        self._connection = connection
        self._clock = clock
        self._handler: Handler | None = None
        self._stopped: asyncio.Future[None] | None = None
        self._unread: list[Incoming] = []
        """What came while there was no handler."""
        self._has_ended = False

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

    def read_from(self, socket: web.WebSocketResponse) -> asyncio.Task[None]:
        """Starts reading, until the client closes the socket, goes, or floods it.

        That has a task of its own, since in the request's each frame would wake every middleware.
        """
        reading = asyncio.create_task(self._read(socket))
        reading.add_done_callback(lambda _: self._end())
        return reading

    async def _read(self, socket: web.WebSocketResponse) -> None:
        connection, allowance = self._connection, limits.Bucket(limits.MESSAGES)
        while (frame := await socket.receive()).type not in _ENDS:
            now = self._clock.now()
            if not allowance.allows(now) or len(self._unread) >= MOST_UNREAD:
                connection.close(Code.TOO_FAST, detail="too many messages")
                self._end()
                await asyncio.sleep(LINGER_S)  # with the rest of the flood unread
                break
            if not connection.has_closed and (message := self._message_in(frame, now)):
                (self._handler or self._unread.append)(message)
            if connection.has_closed:
                self._end()
        connection.close_with(WSCloseCode.OK)

    def _message_in(self, frame: WSMessage, now: float) -> Incoming | None:
        """The message in a frame, or `None` if the frame has been dealt with here."""
        if frame.type is WSMsgType.PONG:
            return self._connection.time_pong(bytes(frame.data), now)
        if frame.type is WSMsgType.PING:
            self._connection.write(frame.data, WSMsgType.PONG)
        elif isinstance(message := read_message(frame.data), Error):
            self._connection.send(message)
        else:
            self._connection.ping_schedule.heard()
            return message
        return None

    def _end(self) -> None:
        self._has_ended = True
        self.stop()
