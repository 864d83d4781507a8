"""WebSocket frames (RFC 6455), without extensions."""

import struct
from collections.abc import Iterator

FRAGMENT, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10

NORMAL, GOING_AWAY, PROTOCOL_ERROR, POLICY_VIOLATION, TOO_BIG = 1000, 1001, 1002, 1008, 1009

LARGEST_MESSAGE_BYTES = 128 * 1024

_FINAL = _MASKED = 0x80
_LARGEST_SHORT = 125
_LENGTH_BYTES = {126: 2, 127: 8}
_short_head = struct.Struct("!BB").pack
_long_head = struct.Struct("!BBH").pack


class BadFrame(Exception):
    def __init__(self, close_code: int) -> None:
        self.close_code = close_code


def frame(kind: int, payload: bytes) -> bytes:
    if len(payload) <= _LARGEST_SHORT:
        return _short_head(_FINAL | kind, len(payload)) + payload
    return _long_head(_FINAL | kind, 126, len(payload)) + payload


class FrameReader:
    __slots__ = ("_begun", "_fragments", "_needed", "_unread")

    def __init__(self) -> None:
        self._unread = bytearray()
        self._needed = 0
        self._begun = FRAGMENT
        self._fragments = b""

    def read(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """A kind and a payload for each frame. A message in parts comes whole with its last."""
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
            size = end - start
            mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
            payload = (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(size)
            head, at = data[at], end
            if head == _FINAL | TEXT and not self._begun:
                yield TEXT, payload
            else:
                yield self._assemble(head, payload)

    def _payload_span(self, data: bytes, at: int) -> tuple[int, int]:
        size = data[at + 1] - _MASKED
        if size < 0:
            raise BadFrame(PROTOCOL_ERROR)
        if size <= _LARGEST_SHORT:
            return at + 6, at + 6 + size
        mask_at = at + 2 + _LENGTH_BYTES[size]
        if mask_at > len(data):
            return mask_at, mask_at
        size = int.from_bytes(data[at + 2 : mask_at])
        if size + len(self._fragments) > LARGEST_MESSAGE_BYTES:
            raise BadFrame(TOO_BIG)
        return mask_at + 4, mask_at + 4 + size

    def _assemble(self, head: int, payload: bytes) -> tuple[int, bytes]:
        kind, is_final = head & ~_FINAL, head & _FINAL
        if kind in (PONG, PING, CLOSE) and is_final and len(payload) <= _LARGEST_SHORT:
            return kind, payload
        if kind not in ((FRAGMENT,) if self._begun else (TEXT, BINARY)):
            raise BadFrame(PROTOCOL_ERROR)
        self._begun = self._begun or kind
        self._fragments += payload
        if len(self._fragments) > LARGEST_MESSAGE_BYTES:
            raise BadFrame(TOO_BIG)
        if not is_final:
            return FRAGMENT, b""
        whole = self._begun, self._fragments
        self._begun, self._fragments = FRAGMENT, b""
        return whole
