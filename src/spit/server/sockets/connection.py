"""The sending half of one WebSocket: messages, pings and the close. None of them ever waits."""

import asyncio
import secrets
import sys

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from spit.clock import Clock
from spit.table.messages import Code, Error, Pong, ServerMessage

SILENT_FOR_MS = 5000
"""A socket that leaves a ping unanswered for this long is dropped."""
MOST_UNSENT_BYTES = 256 * 1024
"""A socket that falls this far behind in reading is dropped."""
LARGEST_MESSAGE_BYTES = 128 * 1024
"""A larger message closes the socket. One that is merely past the protocol's limit is refused."""

encode = msgspec.json.Encoder().encode

_TEXT = WSMsgType.TEXT
_nonces: list[bytes] = []


def new_socket() -> web.WebSocketResponse:
    """A socket set up for a `Connection`, which does its own pings, close and flow control."""
    return web.WebSocketResponse(
        compress=False,  # compression multiplies a socket's memory
        autoping=False,
        autoclose=False,
        max_msg_size=LARGEST_MESSAGE_BYTES + 1,  # aiohttp refuses a message of exactly this size
        writer_limit=sys.maxsize,
    )


class Connection:
    __slots__ = ("_clock", "_owes_ping", "_pings", "_socket", "_transport", "has_closed")

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, clock: Clock
    ) -> None:
        self.has_closed = False
        """Whether this end has closed. Nothing more is sent or heard after that."""
        self._socket = socket
        self._transport = transport
        self._clock = clock
        self._pings: dict[bytes, float] = {}
        """When each unanswered ping was sent, by its nonce."""
        self._owes_ping = False

    @property
    def closing(self) -> bool:
        """Whether either end has closed."""
        return self.has_closed or self._transport.is_closing()

    def send(self, message: ServerMessage) -> None:
        self.send_encoded(encode(message))

    def send_encoded(self, text: bytes) -> None:
        """Sends a message that was encoded once for several sockets."""
        if self._owes_ping:
            self.ping()
        self._send_frame(text, _TEXT)

    def ping(self) -> None:
        """Sends a ping with a random nonce, so that the client cannot answer it ahead of time."""
        self._owes_ping = False
        nonce = _new_nonce()
        self._pings[nonce] = self._clock.now()
        self._send_frame(nonce, WSMsgType.PING)

    def answer_ping(self, payload: bytes) -> None:
        self._send_frame(payload, WSMsgType.PONG)

    def beat(self, now: float) -> None:
        """Drops the socket if it has gone silent, and otherwise sees that it is pinged.

        The ping goes with the next message, which saves a packet, or alone on the next beat.
        """
        if self._pings and now - min(self._pings.values()) >= SILENT_FOR_MS:
            self.abort()
        elif self._owes_ping:
            self.ping()
        self._owes_ping = True

    def time_pong(self, nonce: bytes, now: float) -> Pong | None:
        """The round trip of the ping that a pong answers, or `None` if we sent no such ping."""
        sent = self._pings.pop(nonce, None)
        if sent is None:
            return None
        if self._pings:  # a client may answer only the latest of several pings
            self._pings = {other: at for other, at in self._pings.items() if at > sent}
        return Pong(now - sent)

    def forget_pings(self) -> None:
        """Leaves the pings sent so far untimed. Call it if their pongs have lain unread."""
        self._pings.clear()

    def close(self, why: Code | None = None, detail: str = "") -> None:
        """Sends the reason and closes. With no reason, the client is meant to connect again."""
        if why:
            self.send(Error(why, detail))
        self.close_with(WSCloseCode.POLICY_VIOLATION if why else WSCloseCode.GOING_AWAY)

    def close_with(self, code: WSCloseCode) -> None:
        """Sends the close frame. A client that does not close in turn is dropped as silent.

        aiohttp's own `close` hangs up at once if a read is under way, and a client that is still
        sending may then lose the reason that came before.
        """
        self._send_frame(code.to_bytes(2), WSMsgType.CLOSE)
        self.has_closed = True

    def hang_up(self) -> None:
        """Ends the TCP connection, once what has been sent is out."""
        self._transport.close()

    def abort(self) -> None:
        """Ends the TCP connection at once."""
        self._transport.abort()

    def _send_frame(self, payload: bytes, kind: WSMsgType) -> None:
        transport = self._transport
        if self.has_closed or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self.abort()
            return
        # A table is not a coroutine, so this one is run here. It finishes in its first step,
        # because `new_socket` turns off the two things for which it waits: compression and
        # a slow reader.
        try:
            self._socket.send_frame(payload, kind).send(None)
        except StopIteration:
            return
        except ConnectionError:
            self.abort()
            return
        raise RuntimeError("aiohttp waited in sending a frame")


def _new_nonce() -> bytes:
    if not _nonces:  # many are drawn at a time, because each draw is a system call
        drawn = secrets.token_bytes(1024)
        _nonces.extend(drawn[at : at + 8] for at in range(0, len(drawn), 8))
    return _nonces.pop()
