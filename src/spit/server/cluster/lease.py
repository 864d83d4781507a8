"""The time for which a node may answer for its tables."""

from collections.abc import Callable
from datetime import datetime
from math import inf

from spit.clock import Clock, Timer

HOLD_MS = 4000
"""From the start of the last heartbeat that got through."""


class Lease:
    """It is also the node's clock.

    Whatever a table does begins with reading the time, so a process that was frozen learns here
    that its lease has run out, before it can say anything. The time that it slept is left out,
    or players would lose on timeouts that they never saw.
    """

    def __init__(self, clock: Clock) -> None:
        self.on_lapse: Callable[[], None] = lambda: None
        self._clock = clock
        self._until = inf
        self._slept_ms = 0.0

    @property
    def is_held(self) -> bool:
        self.now()
        return self._until != inf

    def begin_renewal(self) -> float:
        """Gives what to pass to `renew` once the heartbeat has got through."""
        return self._clock.now()

    def renew(self, begun_at: float) -> None:
        if self.is_held:
            self._until = max(self._until, begun_at + HOLD_MS)
        elif begun_at + HOLD_MS > self._clock.now():
            self._until = begun_at + HOLD_MS

    def give_up(self) -> None:
        if self._until != inf:
            self._until = inf
            self.on_lapse()

    def now(self) -> float:
        now = self._clock.now()
        if now > self._until:
            self._slept_ms += now - self._until
            self.give_up()
        return now - self._slept_ms

    def date_time(self) -> datetime:
        return self._clock.date_time()

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        return self._clock.call_at(when + self._slept_ms, callback)
