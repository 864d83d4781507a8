"""Noticing that the server itself has stood still, so that no player is timed out for it."""

from collections.abc import Sized
from math import inf

from spit.clock import Clock, Timer
from spit.server.live.ownership import Ownership

TICK_MS = 1000
STALL_MS = 5000
"""After a longer stall the tables are loaded anew, as after a restart."""


class Watchdog(Ownership):
    """A lone server's ownership. A stall ends it, and it begins again at once."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._clock = clock
        self._timer: Timer | None = None

    def is_held(self, now: float) -> bool:
        return True

    def enforce(self, now: float) -> bool:
        if now > self._until:
            self.give_up()
            self._until = now + STALL_MS
        return True

    def watch_over(self, tables: Sized) -> None:
        def tick() -> None:
            self._timer = None
            self.enforce(self._clock.now())
            self._until = inf
            self.watch_over(tables)

        if tables and self._timer is None:
            self._until = self._clock.now() + STALL_MS
            self._timer = self._clock.call_at(self._clock.now() + TICK_MS, tick)
