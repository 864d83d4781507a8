"""The open HTTP connections: ending those that have stalled, and making room for new ones.

One that becomes a WebSocket still takes up room, but sockets/heartbeat.py decides when it ends.
"""

import asyncio
import sys
from contextlib import suppress
from itertools import chain
from typing import cast

from aiohttp import StreamReader, web
from aiohttp.typedefs import Handler

from spit.clock import Clock
from spit.server import limits
from spit.server.http.proxies import visitor_behind

WANTED_FILES = 10_240
"""The most that every macOS grants. It refuses "unlimited", though that is its hard limit."""
FILES_FOR_OTHER_USES = 88
"""The database, the workers' pipes, uploaded files and the like."""
_LOOK_EVERY_MS = 5000


def make_room_for_connections() -> int:
    """Raises the soft limit on open files, and gives how many connections fit under it."""
    allowed = WANTED_FILES
    if sys.platform != "win32":
        import resource

        allowed, hard = (
            sys.maxsize if each == resource.RLIM_INFINITY else each
            for each in resource.getrlimit(resource.RLIMIT_NOFILE)
        )
        if allowed < (wanted := min(WANTED_FILES, hard)):
            with suppress(ValueError, OSError):
                ceiling = resource.RLIM_INFINITY if hard == sys.maxsize else hard
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
                allowed = wanted
    return max(allowed - FILES_FOR_OTHER_USES, allowed // 2)


class Connections:
    def __init__(self, room: int, clock: Clock) -> None:
        self.clock = clock
        self._room = room
        self._open: set[HttpConnection] = set()
        self._by_address: dict[str, dict[HttpConnection, None]] = {}
        """Each address's HTTP connections, beginning with the one that was used longest ago."""
        self._timer = clock.call_at(clock.now() + _LOOK_EVERY_MS, self._drop_the_stalled)

    def stop(self) -> None:
        self._timer.cancel()

    def add(self, connection: "HttpConnection") -> None:
        self._by_address.setdefault(connection.address, {})[connection] = None
        self._open.add(connection)
        if len(self._open) > self._room:
            limits.ran_out(
                f"The limit on open files leaves room for {self._room:,} connections, and all are "
                "in use. Idle ones are being closed; with none idle, new ones are."
            )
            self.drop_one()

    def forget(self, connection: "HttpConnection") -> None:
        self._open.discard(connection)
        self._stop_watching(connection)

    def _stop_watching(self, connection: "HttpConnection") -> None:
        if connection in (connections := self._by_address.get(connection.address, {})):
            del connections[connection]
            if not connections:
                del self._by_address[connection.address]

    def drop_one(self) -> None:
        """Drops the longest idle connection of the address that has the most."""
        for connections in sorted(self._by_address.values(), key=len, reverse=True):
            if connection := next((each for each in connections if each.awaits_its_client), None):
                connection.drop()
                return

    @web.middleware
    async def note_requests(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if (connection := _connection_of(request)) is None:
            return await handler(request)
        self._note(connection, request.content)
        try:
            return await handler(request)
        finally:
            self._note(connection, None)

    async def note_upgrades(self, request: web.Request, response: web.StreamResponse) -> None:
        if isinstance(response, web.WebSocketResponse) and (connection := _connection_of(request)):
            self._stop_watching(connection)

    def _note(self, connection: "HttpConnection", body: StreamReader | None) -> None:
        connection.body, connection.moved_at = body, self.clock.now()
        if connection in (connections := self._by_address.get(connection.address, {})):
            connections[connection] = connections.pop(connection)

    def _drop_the_stalled(self) -> None:
        now = self.clock.now()
        self._timer = self.clock.call_at(now + _LOOK_EVERY_MS, self._drop_the_stalled)
        for connection in list(chain.from_iterable(self._by_address.values())):
            if connection.has_stalled(now):
                connection.drop()


def _connection_of(request: web.Request) -> "HttpConnection | None":
    """The request's connection, unless that has ended."""
    connection = request.transport and request.transport.get_protocol()
    return connection if isinstance(connection, HttpConnection) else None


class HttpConnection(asyncio.Protocol):
    """One connection. It passes everything on to aiohttp's protocol."""

    def __init__(self, connections: Connections, http: asyncio.Protocol, host: str) -> None:
        self.address = visitor_behind([host], trusted=())
        self.body: StreamReader | None = None
        """That of the request which is being handled, if one is."""
        self.moved_at = connections.clock.now()
        self._connections, self._http = connections, http
        self._bytes_moved = self._unsent = 0

    @property
    def awaits_its_client(self) -> bool:
        """Whether the client has yet to send a request, or the rest of one, or to read."""
        is_working = self.body is not None and self.body.is_eof()
        return not is_working or self._transport.get_write_buffer_size() > 0

    def has_stalled(self, now: float) -> bool:
        """A slow upload or download goes on for as long as it makes some progress."""
        unsent = self._transport.get_write_buffer_size()
        self._bytes_moved += abs(unsent - self._unsent)
        self._unsent = unsent
        if self._bytes_moved >= limits.LEAST_PROGRESS_BYTES or not self.awaits_its_client:
            self._bytes_moved, self.moved_at = 0, now
        return now - self.moved_at >= limits.STALLED_AFTER_MS

    def drop(self) -> None:
        self._connections.forget(self)
        self._transport.abort()

    # The event loop calls the rest.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        self._connections.add(self)

    def data_received(self, data: bytes) -> None:
        self._bytes_moved += len(data)
        self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.forget(self)
        self._http.connection_lost(error)
