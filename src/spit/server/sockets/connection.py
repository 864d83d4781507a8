"""One WebSocket: sending without ever waiting, and noticing when the other end has gone."""

import asyncio
import secrets
from contextlib import suppress

import msgspec

from spit.clock import Clock
from spit.server.sockets import wire
from spit.table.messages import Code, Error, ServerMessage

SILENT_FOR_MS = 5000

_encode = msgspec.json.Encoder().encode
_nonces: list[bytes] = []


def frame_of(message: ServerMessage) -> bytes:
    """Built once for everyone at a table."""
    return wire.frame(wire.TEXT, _encode(message))


def _new_nonce() -> bytes:
    if not _nonces:  # drawn many at a time, as each draw is a system call
        drawn = secrets.token_bytes(1024)
        _nonces.extend(drawn[at : at + 8] for at in range(0, len(drawn), 8))
    return _nonces.pop()


class Connection:
    """Writes straight to the transport, because aiohttp's own `send` waits for a slow reader."""

    __slots__ = ("_clock", "_owes_ping", "_pings", "_transport", "has_closed")

    def __init__(self, transport: asyncio.Transport, clock: Clock) -> None:
        self.has_closed = False
        self._transport = transport
        self._clock = clock
        self._pings: dict[bytes, float] = {}
        self._owes_ping = False

    @property
    def closing(self) -> bool:
        return self.has_closed or self._transport.is_closing()

    def send(self, message: ServerMessage) -> None:
        self.write(frame_of(message))

    def write(self, frames: bytes) -> None:
        if self._owes_ping:
            self._owes_ping = False
            nonce = _new_nonce()
            self._pings[nonce] = self._clock.now()
            frames = wire.frame(wire.PING, nonce) + frames
        if not (self.has_closed or self._transport.is_closing()):
            self._transport.write(frames)

    def ping(self) -> None:
        self._owes_ping = True
        self.write(b"")

    def beat(self, now: float) -> None:
        """A ping rides with the next message, which saves a packet, or goes alone a beat later."""
        if self._pings and now - min(self._pings.values()) >= SILENT_FOR_MS:
            self.abort()
        elif self._owes_ping:
            self.ping()
        self._owes_ping = True

    def hear_pong(self, nonce: bytes, now: float) -> float | None:
        """The round trip, if this answers a ping of ours. The nonce cannot be guessed ahead."""
        sent = self._pings.pop(nonce, None)
        if sent is None:
            return None
        if self._pings:
            self._pings = {other: at for other, at in self._pings.items() if at > sent}
        return float(now - sent)

    def close(self, why: Code | None = None, detail: str = "") -> None:
        """If the other end does not close in turn, the missing pongs cut it off."""
        if why:
            self.send(Error(why, detail))
        self.close_with(wire.POLICY_VIOLATION if why else wire.GOING_AWAY)

    def close_with(self, close_code: int) -> None:
        if not self.closing:
            self._owes_ping = False
            self.write(wire.frame(wire.CLOSE, close_code.to_bytes(2)))
            with suppress(OSError):
                self._transport.write_eof()
        self.has_closed = True

    def abort(self) -> None:
        self._transport.abort()
