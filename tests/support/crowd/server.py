"""The real application on the virtual loop, in a process that can stall, stop and be killed."""

import asyncio
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

from aiohttp import web

from spit.server.app import make_app
from spit.server.config import Config
from spit.server.site import SITE
from spit.server.world import World
from tests.support.diagram import position
from tests.support.workers import OnTheSpot

FIRST_DAY = datetime(2030, 1, 1, 12, tzinfo=UTC)
# Seat 0 is three cards from winning, so that a game is short and most of a visit lies around it.
NEARLY_OVER = position("""
    seat 0: 7H | 8H | 9H | - | -
    seat 1: 7C | 8C | 9C | KC | KD; deck … TS 9S 8S 7S TD 9D 8D 7D 6D
    piles: |
""")


class Process:
    """One life of the server. It is also that server's clock."""

    def __init__(self, random, after_write):
        self.wires = set()
        self._random, self._after_write = random, after_write
        self._loop = asyncio.get_running_loop()
        self._held = None
        """While the process stands still, what it will do when it goes on."""
        self.is_listening = False

    async def start(self, data):
        def chance():
            return Random(self._random.random())

        world = World(self, self, chance, lambda *_: NEARLY_OVER, lambda _: _Worker(self))
        with patch("spit.store.database.Threads", lambda count: _Threads(self, count)):
            app = await make_app(Config(data), world)
        self.site = app[SITE]
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        self.is_listening = True

    def accept(self):
        return self._runner.server()

    async def stop(self):
        self.is_listening = False
        await self._runner.cleanup()

    def kill(self):
        self.is_listening = False
        self.stall()
        for wire in list(self.wires):
            wire.abort()
        self.site.database.close()

    def stall(self):
        self._held = []

    def go_on(self):
        """The order in which a woken process finds its timers and its sockets is not defined."""
        held, self._held = self._held, None
        timers_first = self._random.random() < 0.5
        for _, callback in sorted(held, key=lambda each: each[0] != timers_first):
            self._loop.call_soon(callback)

    def run(self, callback, is_timer=False):
        if self._held is None:
            callback()
        else:
            self._held.append((is_timer, callback))

    def now(self):
        return self._loop.time() * 1000

    def date_time(self):
        return FIRST_DAY + timedelta(seconds=self._loop.time())

    def call_at(self, when, callback):
        return _Timer(self, self._loop, when, callback)

    async def work(self, job):
        """Does a job on the database, with a moment before and after for others to get between."""
        await self.pass_a_moment()
        result = job()
        self._after_write()
        await self.pass_a_moment()
        return result

    async def pass_a_moment(self):
        passed = asyncio.Event()
        self.call_at(self.now() + self._random.choice((0, 0, 1, 3, 40)), passed.set)
        await passed.wait()


class _Timer:
    def __init__(self, process, loop, when, callback):
        self._callback = callback
        self._handle = loop.call_at((when + 0.01) / 1000, process.run, self._ring, True)

    def cancel(self):
        self._callback = None
        self._handle.cancel()

    def _ring(self):
        if self._callback:
            self._callback()


class _Worker(OnTheSpot):
    def __init__(self, process):
        self._process = process

    async def run(self, order):
        await self._process.pass_a_moment()
        return await super().run(order)


class _Threads:
    """Stands in for the database's threads, which would run in real time."""

    def __init__(self, process, count):
        self._process, self._free = process, asyncio.Semaphore(count)

    async def run(self, job):
        async with self._free:
            return await self._process.work(job)

    def close(self, patience_s):
        pass
