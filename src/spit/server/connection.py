"""One WebSocket: sending without ever waiting, and noticing when the other end has gone."""

import asyncio
import secrets
import struct

import msgspec
from aiohttp import WSMsgType, web

from spit.server.clock import Clock
from spit.table.messages import Code, Error, ServerMessage

PING_EVERY_MS = 1000
MOST_UNANSWERED_PINGS = 5
MOST_UNSENT_BYTES = 256 * 1024

_FINAL = 0x80
_encode = msgspec.json.Encoder().encode


def frame_of(message: ServerMessage) -> bytes:
    """Built once for everyone at a table."""
    return _frame(WSMsgType.TEXT, _encode(message))


def _frame(kind: WSMsgType, payload: bytes) -> bytes:
    if len(payload) < 126:
        return struct.pack("!BB", _FINAL | kind, len(payload)) + payload
    return struct.pack("!BBH", _FINAL | kind, 126, len(payload)) + payload


class Connection:
    """Writes straight to the transport, because aiohttp's own `send` waits for a slow reader."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, clock: Clock):
        self._socket = socket
        self._transport = transport
        self._clock = clock
        self._pings: dict[bytes, float] = {}
        self._closing = False
        self._timer = clock.call_at(clock.now() + PING_EVERY_MS, self._ping)

    @property
    def closing(self) -> bool:
        return self._closing or self._socket.closed or self._transport.is_closing()

    def send(self, message: ServerMessage) -> None:
        self.write(frame_of(message))

    def write(self, frame: bytes) -> None:
        if self.closing:
            return
        self._transport.write(frame)
        if self._transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self._transport.abort()

    def answer_ping(self, payload: bytes) -> None:
        self.write(_frame(WSMsgType.PONG, payload))

    def hear_pong(self, nonce: bytes) -> None:
        if nonce in self._pings:
            self._pings.clear()

    def close(self, why: Code | None = None, detail: str = "") -> None:
        """If the other end does not close in turn, the missing pongs cut it off."""
        if why:
            self.send(Error(why, detail))
        self.write(_frame(WSMsgType.CLOSE, struct.pack("!H", 1008 if why else 1001)))
        self._closing = True

    def abort(self) -> None:
        self._transport.abort()

    def release(self) -> None:
        self._timer.cancel()

    def _ping(self) -> None:
        if len(self._pings) >= MOST_UNANSWERED_PINGS:
            self.abort()
            return
        nonce, now = secrets.token_bytes(8), self._clock.now()
        self._pings[nonce] = now
        self.write(_frame(WSMsgType.PING, nonce))
        self._timer = self._clock.call_at(now + PING_EVERY_MS, self._ping)
