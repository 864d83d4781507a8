"""The real server in a thread of its own, with a clock and a pack that the test controls."""

import asyncio
import inspect
import threading
from contextlib import contextmanager
from random import Random

from aiohttp import web

from spit.lobby.site_words import SiteWords
from spit.server.app import make_app
from spit.server.config import Config
from spit.server.process.run import address_of, listen
from spit.server.site import SITE
from spit.server.world import World
from tests.support.clock import ManualClock
from tests.support.diagram import position
from tests.support.workers import OnTheSpot


class PerfectNetwork(ManualClock):
    """It never pings, and never takes a test's hurry for a flood."""

    def now(self):
        self._now += 100
        return self._now


class Host:
    def __init__(self, data, clock=None, network_clock=None, port=0, **settings):
        self.data = data
        self.clock = clock or ManualClock()
        self._network_clock = network_clock or PerfectNetwork()
        self.seed = 1
        self.next_start = None
        """A diagram that the next game starts from, in place of a shuffled pack."""
        self.every_start = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        listener = listen("127.0.0.1", port)
        self.url, self.port = address_of(listener), listener.getsockname()[1]
        self._config = Config(data, **settings)
        self.call(lambda: self._start(self._config, listener))

    def restart(self):
        self.go_away()
        self.come_back()

    def go_away(self):
        """Stops the server, so that its port refuses connections."""
        self.call(self._runner.cleanup)
        self._runner = None

    def come_back(self):
        self.call(lambda: self._start(self._config, listen("127.0.0.1", self.port)))

    @contextmanager
    def frozen(self):
        """Connections are accepted, and nothing is answered."""
        thawed = threading.Event()
        self._loop.call_soon_threadsafe(thawed.wait)
        try:
            yield
        finally:
            thawed.set()

    def call(self, function):
        """Runs `function` on the server's own thread."""

        async def run():
            result = function()
            return await result if inspect.isawaitable(result) else result

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(30)

    def publish(self, **words):
        self.call(lambda: self.site.published.save(SiteWords(**words)))

    def advance(self, ms):
        self.call(lambda: self.clock.advance(ms))

    def settle(self):
        """Waits for what the server is doing in the background, such as storing a result."""
        self.call(self.site.tasks.finish)

    @property
    def table(self):
        """The table that was opened last."""
        return self.call(lambda: list(self.site.tables)[-1].table)

    def stop(self):
        if self._runner:
            self.go_away()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _deal(self, random, rules):
        start, self.next_start = self.next_start or self.every_start, None
        return position(start, rules.name) if start else World.deal(random, rules)

    async def _start(self, config, listener):
        world = World(
            self.clock, self._network_clock, lambda: Random(self.seed), self._deal, OnTheSpot
        )
        app = await make_app(config, world)
        self.site = app[SITE]
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()
