"""WebSocket frames (RFC 6455), as a server reads and writes them, without extensions.

This is our own because the libraries' framing costs too much: see docs/performance.md. The tests
hold it to the `websockets` library's.
"""

import struct
from collections.abc import Iterator

from aiohttp import WSCloseCode

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10

LARGEST_MESSAGE_BYTES = 128 * 1024
"""A larger message closes the socket. One that is only past the protocol's limit is refused."""

_FINAL = _MASKED = 0x80
_LARGEST_SHORT = 125
_LENGTH_BYTES = {126: 2, 127: 8}
"""These two values in a frame's length field say that the length follows, in so many bytes."""
_SENDABLE_CLOSE_CODES = (range(1000, 1004), range(1007, 1015), range(3000, 5000))

_short_head = struct.Struct("!BB").pack
_medium_head = struct.Struct("!BBH").pack
_long_head = struct.Struct("!BBQ").pack


class BadFrame(Exception):
    """The client has broken the standard or our size limit, and the socket must close."""

    def __init__(self, close_code: WSCloseCode = WSCloseCode.PROTOCOL_ERROR) -> None:
        self.close_code = close_code


def frame(opcode: int, payload: bytes) -> bytes:
    """One whole frame, ready to be written."""
    size = len(payload)
    if size <= _LARGEST_SHORT:
        return _short_head(_FINAL | opcode, size) + payload
    if size < 2**16:
        return _medium_head(_FINAL | opcode, 126, size) + payload
    return _long_head(_FINAL | opcode, 127, size) + payload


class FrameReader:
    __slots__ = ("_fragments", "_needed", "_unfinished", "_unread")

    def __init__(self) -> None:
        self._unread = bytearray()
        """The start of a frame whose end has yet to arrive."""
        self._needed = 0
        self._unfinished: int | None = None
        """The opcode of a message that comes in fragments, until its last one."""
        self._fragments = b""

    def read(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """Gives the opcode and payload of each frame that `data` completes, or raises `BadFrame`.

        A fragmented message comes whole with its last frame. Each earlier frame comes as an empty
        `CONTINUATION`, so that it can be counted towards a flood.
        """
        if self._unread:
            self._unread += data
            if len(self._unread) < self._needed:
                return
            data, self._unread = bytes(self._unread), bytearray()
        at, available = 0, len(data)
        while at < available:
            start, end = self._payload_span(data, at) if at + 1 < available else (0, at + 2)
            if end > available:
                self._unread += data[at:]
                self._needed = end - at
                return
            # One XOR of two long integers unmasks far quicker than a loop over the bytes.
            size = end - start
            mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
            payload = (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(size)
            head, at = data[at], end
            if head == _FINAL | TEXT and not self._unfinished and payload.isascii():
                yield TEXT, payload  # nearly every message is of this kind
            else:
                yield self._interpret(head & ~_FINAL, bool(head & _FINAL), payload)

    def _payload_span(self, data: bytes, at: int) -> tuple[int, int]:
        """Where a frame's payload starts and ends, or where its length ends if that is cut off."""
        size = data[at + 1] - _MASKED
        if size < 0:
            raise BadFrame
        if size <= _LARGEST_SHORT:
            return at + 6, at + 6 + size
        mask_at = at + 2 + _LENGTH_BYTES[size]
        if mask_at > len(data):
            return mask_at, mask_at
        size = int.from_bytes(data[at + 2 : mask_at])
        if size + len(self._fragments) > LARGEST_MESSAGE_BYTES:
            raise BadFrame(WSCloseCode.MESSAGE_TOO_BIG)
        return mask_at + 4, mask_at + 4 + size

    def _interpret(self, opcode: int, is_final: bool, payload: bytes) -> tuple[int, bytes]:
        """Checks a frame. `opcode` includes the reserved bits, so setting one makes it unknown."""
        if opcode in (PONG, PING, CLOSE) and is_final and len(payload) <= _LARGEST_SHORT:
            if opcode == CLOSE and payload:
                _check_close(payload)
            return opcode, payload
        if opcode not in ((CONTINUATION,) if self._unfinished else (TEXT, BINARY)):
            raise BadFrame
        opcode = self._unfinished = self._unfinished or opcode
        self._fragments += payload
        if len(self._fragments) > LARGEST_MESSAGE_BYTES:
            raise BadFrame(WSCloseCode.MESSAGE_TOO_BIG)
        if not is_final:
            return CONTINUATION, b""
        message, self._unfinished, self._fragments = self._fragments, None, b""
        if opcode == TEXT:
            _check_utf8(message)
        return opcode, message


def _check_close(payload: bytes) -> None:
    _check_utf8(payload[2:])
    code = int.from_bytes(payload[:2])
    if not any(code in allowed for allowed in _SENDABLE_CLOSE_CODES):
        raise BadFrame


def _check_utf8(text: bytes) -> None:
    try:
        text.decode()
    except UnicodeDecodeError:
        raise BadFrame(WSCloseCode.INVALID_TEXT) from None
