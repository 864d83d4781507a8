"""A clock that moves only when a test turns it."""

import heapq
from datetime import UTC, datetime, timedelta
from itertools import count


class ManualClock:
    def __init__(self):
        self._now = 0.0
        self._timers = []
        self._order = count()

    def now(self):
        return self._now

    def date_time(self):
        return datetime(2030, 1, 15, 12, tzinfo=UTC) + timedelta(milliseconds=self._now)

    def call_at(self, when, callback):
        timer = Timer(callback)
        heapq.heappush(self._timers, (when, next(self._order), timer))
        return timer

    def leap(self, ms):
        """Time passes and no timer rings, as in a process that is stopped."""
        self._now += ms

    def advance(self, ms):
        end = self._now + ms
        while self._timers and self._timers[0][0] <= end:
            when, _, timer = heapq.heappop(self._timers)
            self._now = max(self._now, when)
            if timer.callback:
                timer.callback()
        self._now = end


class Timer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None
