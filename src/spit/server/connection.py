"""One WebSocket: sending without ever waiting, and noticing when the other end has gone."""

import asyncio
import secrets
import struct
from itertools import chain, count

import msgspec
from aiohttp import WSMsgType, web

from spit.server.clock import Clock
from spit.table.lag import FIRST_PINGS_MS, PING_EVERY_MS
from spit.table.messages import Code, Error, ServerMessage

SILENT_FOR_MS = 5000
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
        self._ping_times = chain(FIRST_PINGS_MS, count(PING_EVERY_MS, PING_EVERY_MS))
        self._last_ping_time = next(self._ping_times)
        self._timer = clock.call_at(clock.now() + self._last_ping_time, self._ping)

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

    def hear_pong(self, nonce: bytes) -> float | None:
        """The round trip, if this answers a ping of ours. The nonce cannot be guessed ahead."""
        if nonce not in self._pings:
            return None
        sent = self._pings[nonce]
        self._pings = {other: at for other, at in self._pings.items() if at > sent}
        return self._clock.now() - sent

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
        nonce, now = secrets.token_bytes(8), self._clock.now()
        if now - next(iter(self._pings.values()), now) >= SILENT_FOR_MS:
            self.abort()
            return
        self._pings[nonce] = now
        self.write(_frame(WSMsgType.PING, nonce))
        last, self._last_ping_time = self._last_ping_time, next(self._ping_times)
        self._timer = self._clock.call_at(now + self._last_ping_time - last, self._ping)
