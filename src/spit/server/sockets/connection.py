"""The sending half of one WebSocket: messages, pings and the close. None of them ever waits."""

import asyncio
import secrets

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from spit.clock import Clock
from spit.language.languages import DEFAULT
from spit.table.lag import PingSchedule
from spit.table.messages import Code, Error, Message, Pong, Reason

SILENT_FOR_MS = 5000
"""A socket that leaves a ping unanswered for this long is dropped."""
MOST_UNSENT_BYTES = 256 * 1024
"""A client that falls this far behind in reading is dropped."""

encode = msgspec.json.Encoder().encode


class Connection:
    __slots__ = (
        "_clock",
        "_pings",
        "_socket",
        "_transport",
        "has_closed",
        "language",
        "ping_schedule",
    )

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, clock: Clock
    ) -> None:
        self.has_closed = False
        """Whether this end has closed. Nothing more is sent or heard after that."""
        self.language = DEFAULT
        """In which nicknames are worded for it."""
        self.ping_schedule = PingSchedule()
        self._socket = socket
        self._transport = transport
        self._clock = clock
        self._pings: dict[bytes, float] = {}
        """When each unanswered ping was sent, by its nonce."""
        transport.set_write_buffer_limits(high=MOST_UNSENT_BYTES)

    @property
    def closing(self) -> bool:
        """Whether either end has closed."""
        return self.has_closed or self._transport.is_closing()

    def send(self, message: Message) -> None:
        self.write(encode(message))

    def write(self, payload: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        """Sends one frame, such as a message that was encoded once for several sockets.

        aiohttp's coroutine is run here and now, with no task. It stops short only to wait for a
        client that is `MOST_UNSENT_BYTES` behind, and such a client is dropped instead.
        """
        if self.has_closed:
            return
        sending = self._socket.send_frame(payload, kind)
        try:
            sending.send(None)
        except (StopIteration, ConnectionError):  # it is sent, or the client has gone
            return
        sending.close()
        self.abort()

    def ping(self) -> None:
        """Sends a ping. Its nonce is random, so the client cannot answer it ahead of time."""
        nonce = secrets.token_bytes(8)
        self._pings[nonce] = self._clock.now()
        self.write(nonce, WSMsgType.PING)

    def beat(self, now: float) -> None:
        """Drops the socket if it has gone silent, and otherwise pings it if that is due."""
        if self._pings and now - min(self._pings.values()) >= SILENT_FOR_MS:
            self.abort()
        elif self.ping_schedule.beat():
            self.ping()

    def forget_pings(self) -> None:
        self._pings.clear()

    def time_pong(self, nonce: bytes, now: float) -> Pong | None:
        """The round trip of the ping that a pong answers, or `None` if we sent no such ping."""
        sent = self._pings.pop(nonce, None)
        if sent is None:
            return None
        if self._pings:  # a client may answer only the latest of several pings
            self._pings = {other: at for other, at in self._pings.items() if at > sent}
        return Pong(now - sent)

    def close(
        self, why: Code | None = None, reason: Reason | None = None, *, detail: str = ""
    ) -> None:
        """Sends the error and closes. With none, the client is meant to connect again."""
        if why:
            self.send(Error(why, detail, reason))
        self.close_with(WSCloseCode.POLICY_VIOLATION if why else WSCloseCode.GOING_AWAY)

    def close_with(self, code: WSCloseCode) -> None:
        """Sends the close frame. A client that does not close in turn is dropped as silent."""
        self.write(code.to_bytes(2), WSMsgType.CLOSE)
        self.has_closed = True

    def abort(self) -> None:
        """Ends the TCP connection at once."""
        self._transport.abort()
