"""The only source of time for the server and `spit join`, so that tests can supply their own."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Milliseconds, from any starting point, never going back."""

    def date_time(self) -> datetime: ...

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer: ...


def seconds(clock: Clock) -> int:
    """The time of day as the database keeps it: whole seconds since 1970."""
    return int(clock.date_time().timestamp())


class RealClock:
    def now(self) -> float:
        return time.perf_counter() * 1000

    def date_time(self) -> datetime:
        return datetime.now(UTC)

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        # The loop counts whole milliseconds; without the extra one it would wake too early.
        return asyncio.get_running_loop().call_later((when - self.now() + 1) / 1000, callback)
