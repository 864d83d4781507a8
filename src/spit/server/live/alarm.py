"""A table's timers. Its next wake-up moves with every card, and timers are dear to replace."""

from collections.abc import Callable
from math import inf

from spit.clock import Clock, Timer


class Alarm:
    """It may ring early, and is then set again."""

    __slots__ = ("_clock", "_on_ring", "_pending", "_soonest")

    def __init__(self, clock: Clock, on_ring: Callable[[], None]) -> None:
        self._clock = clock
        self._on_ring: Callable[[], None] | None = on_ring
        self._soonest = inf
        self._pending: list[tuple[Timer, float]] = []
        """Each timer and the time of the one before it in this list, which rings later."""

    def ring_by(self, when: float) -> None:
        if when < self._soonest and self._on_ring:
            self._pending.append((self._clock.call_at(when, self._ring), self._soonest))
            self._soonest = when

    def stop(self) -> None:
        """For good. The table can then be freed without the garbage collector."""
        self._on_ring = None
        while self._pending:
            self._pending.pop()[0].cancel()

    def _ring(self) -> None:
        if self._on_ring:
            _, self._soonest = self._pending.pop()
            self._on_ring()
