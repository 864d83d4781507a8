"""The open sockets, and the one timer that has them all pinged."""

from collections.abc import Iterator, Sequence
from itertools import chain

from spit.clock import Clock, Timer
from spit.server.sockets.connection import Connection
from spit.table.lag import FIRST_PINGS_MS, PING_EVERY_MS

_GROUPS = 20


class Heartbeat:
    """Sockets beat in groups, by turns, so that a thousand idle ones make no pause."""

    def __init__(
        self,
        clock: Clock,
        every_ms: float = PING_EVERY_MS,
        first_pings_ms: Sequence[float] = FIRST_PINGS_MS,
    ) -> None:
        self._clock, self._every_ms, self._first_pings_ms = clock, every_ms, first_pings_ms
        self._groups: list[set[Connection]] = [set() for _ in range(_GROUPS)]
        self._timer: Timer | None = None
        self._due = 0.0

    def __len__(self) -> int:
        return sum(map(len, self._groups))

    def __iter__(self) -> Iterator[Connection]:
        return chain.from_iterable(self._groups)

    def add(self, connection: Connection) -> None:
        min(self._groups, key=len).add(connection)
        now = self._clock.now()
        for delay in self._first_pings_ms:
            self._clock.call_at(now + delay, connection.ping)
        if self._timer is None:
            self._due = now
            self._plan(now)

    def discard(self, connection: Connection) -> None:
        for group in self._groups:
            group.discard(connection)
        if self._timer and not self:
            self._timer.cancel()
            self._timer = None

    def _plan(self, now: float) -> None:
        self._due = max(self._due + self._every_ms / _GROUPS, now)
        self._timer = self._clock.call_at(self._due, self._beat)

    def _beat(self) -> None:
        now = self._clock.now()
        if now - self._due > PING_EVERY_MS:  # the server has stood still, and pongs lie unread
            for connection in self:
                connection.forget_pings()
        self._plan(now)
        self._groups.append(self._groups.pop(0))
        for connection in self._groups[-1]:
            connection.beat(now)
