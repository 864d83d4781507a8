"""The sending half of one WebSocket: messages, pings and the close. None of them ever waits."""

import asyncio
import secrets
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode

from spit.clock import Clock
from spit.server.sockets import framing
from spit.table.messages import Code, Error, Message, Pong

SILENT_FOR_MS = 5000
"""A socket that leaves a ping unanswered for this long is dropped."""

_encode = msgspec.json.Encoder().encode
_nonces: list[bytes] = []


def frame_of(message: Message) -> bytes:
    """A message as it goes on the wire, so that it can be built once for several sockets."""
    return framing.frame(framing.TEXT, _encode(message))


class Connection:
    __slots__ = ("_clock", "_owes_ping", "_pings", "_transport", "has_closed")

    def __init__(self, transport: asyncio.Transport, clock: Clock) -> None:
        self.has_closed = False
        """Whether this end has closed. Nothing more is sent or heard after that."""
        self._transport = transport
        self._clock = clock
        self._pings: dict[bytes, float] = {}
        """When each unanswered ping was sent, by its nonce."""
        self._owes_ping = False

    @property
    def closing(self) -> bool:
        """Whether either end has closed."""
        return self.has_closed or self._transport.is_closing()

    def send(self, message: Message) -> None:
        self.write(frame_of(message))

    def write(self, frames: bytes) -> None:
        """Sends frames that are already built, after a ping if one is owed."""
        if self._owes_ping:
            self._owes_ping = False
            nonce = _new_nonce()
            self._pings[nonce] = self._clock.now()
            frames = framing.frame(framing.PING, nonce) + frames
        if not (self.has_closed or self._transport.is_closing()):
            self._transport.write(frames)

    def ping(self) -> None:
        """Sends a ping now. Its nonce is random, so the client cannot answer it ahead of time."""
        self._owes_ping = True
        self.write(b"")

    def beat(self, now: float) -> None:
        """Drops the socket if it has gone silent, and otherwise sees that it is pinged.

        The ping goes with the next message, which saves a packet, or alone on the next beat.
        """
        if self._pings and now - min(self._pings.values()) >= SILENT_FOR_MS:
            self.abort()
        elif self._owes_ping:
            self.ping()
        self._owes_ping = True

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

    def close(self, why: Code | None = None, detail: str = "") -> None:
        """Sends the reason and closes. With no reason, the client is meant to connect again."""
        if why:
            self.send(Error(why, detail))
        self.close_with(WSCloseCode.POLICY_VIOLATION if why else WSCloseCode.GOING_AWAY)

    def close_with(self, code: WSCloseCode) -> None:
        """Sends the close frame. A client that does not close in turn is dropped as silent."""
        if not self.closing:
            self._owes_ping = False
            self.write(framing.frame(framing.CLOSE, code.to_bytes(2)))
            with suppress(OSError):
                self._transport.write_eof()
        self.has_closed = True

    def abort(self) -> None:
        """Ends the TCP connection at once."""
        self._transport.abort()


def _new_nonce() -> bytes:
    if not _nonces:  # many are drawn at a time, because each draw is a system call
        drawn = secrets.token_bytes(1024)
        _nonces.extend(drawn[at : at + 8] for at in range(0, len(drawn), 8))
    return _nonces.pop()
