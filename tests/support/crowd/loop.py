"""An event loop whose time is virtual: when it has nothing to do, it leaps to its next timer."""

import asyncio
import selectors


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._leaper = _Leaper()
        super().__init__(self._leaper)
        self._clock_resolution = 1e-6

    def time(self):
        return self._leaper.now


class _Leaper(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything waits, and no timer is set"
        self.now += timeout
        return []
