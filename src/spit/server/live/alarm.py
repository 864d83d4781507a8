"""Waking a table on time.

Its next wake-up moves with every card, and replacing a timer that often costs too much. So a timer
is added only for an earlier time, and one that rings too early does no harm.
"""

from collections.abc import Callable
from math import inf

from spit.clock import Clock, Timer


class Alarm:
    __slots__ = ("_clock", "_on_ring", "_pending", "_soonest")

    def __init__(self, clock: Clock, on_ring: Callable[[], None]) -> None:
        self._clock = clock
        self._on_ring: Callable[[], None] | None = on_ring
        self._soonest = inf
        self._pending: list[tuple[Timer, float]] = []
        """The timers, latest first. Each has the time that is soonest once it has rung."""

    def ring_by(self, when: float) -> None:
        """Makes sure that it rings at `when` or before. Call it again after each ring."""
        if when < self._soonest and self._on_ring:
            self._pending.append((self._clock.call_at(when, self._ring), self._soonest))
            self._soonest = when

    def stop(self) -> None:
        """Stops for good, and drops the callback, so that no cycle keeps the table in memory."""
        self._on_ring = None
        while self._pending:
            self._pending.pop()[0].cancel()

    def _ring(self) -> None:
        if self._on_ring:
            _, self._soonest = self._pending.pop()
            self._on_ring()
