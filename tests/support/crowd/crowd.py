"""What every crowd has: the browsers, the network, the server, and their mishaps."""

import asyncio
import json
import logging
from collections import Counter
from functools import partial
from random import Random
from typing import NamedTuple

from spit.store.database import database_file
from tests.support.crowd.checks import Checks
from tests.support.crowd.network import Link, Request, Socket
from tests.support.crowd.server import Process

VISITORS = 8
BUSY_S = 120
NIGHT_S = 25 * 3600


class Story(NamedTuple):
    faults: list[tuple[str, str]]
    counts: Counter
    """The visitors' deeds, the mishaps, and the games' endings."""


class Crowd(logging.Handler):
    """A subclass says in `_live` what the visitors have come for."""

    checks = Checks

    def __init__(self, node, data, seed, trace):
        super().__init__(logging.ERROR)
        self._node, self._data, self._trace = node, data, trace or (lambda *_: None)
        self._random = random = Random(seed)
        delays = (0.01, 0.02, 0.08, 0.2)
        self._links = [Link(f"10.0.0.{n % 3}", random.choice(delays)) for n in range(VISITORS)]
        self._checks = self.checks(database_file(data), self._links)
        self._counts, self._wires, self._news = Counter(), {}, []
        self._alarm = self._process = None
        self._lives = []
        """Kept, or the collector would complain of a killed server's tasks."""

    def emit(self, record):
        self._checks.faults.add(("error", self.format(record)))

    async def live(self):
        self._loop = asyncio.get_running_loop()
        logging.getLogger().addHandler(self)
        try:
            return await self._live()
        finally:
            logging.getLogger().removeHandler(self)
            self._checks.close()
            self._node = None
            # A killed server's tasks start others as they end, which would outlast this crowd.
            while left := asyncio.all_tasks() - {asyncio.current_task()}:
                for task in left:
                    task.cancel()
                await asyncio.wait(left)

    def _story(self, reports):
        for report in reports:
            self._counts.update(report["deeds"])
        self._counts.update(f"ended: {how}" for how in self._checks.endings())
        return Story(sorted(self._checks.faults), self._counts)

    async def _start(self):
        process = Process(self._random, self._checks.after_write)
        await process.start(self._data)
        self._process = process
        self._lives.append(process)

    async def _trouble_the_server(self):
        random = self._random
        await asyncio.sleep(random.uniform(10, BUSY_S - 10))
        mishap = random.choice(("none", "stall", "restart", "kill"))
        self._note(f"server: {mishap}")
        if mishap == "stall":
            self._process.stall()
            await asyncio.sleep(random.choice((2, 7, 47)))
            self._process.go_on()
        elif mishap != "none":
            await self._process.stop() if mishap == "restart" else self._process.kill()
            await asyncio.sleep(random.choice((1, 5, 40)))
            await self._start()
        await asyncio.sleep(BUSY_S - self._loop.time())

    async def _trouble(self, link):
        random = self._random
        while (gap := random.expovariate(1 / 40)) < BUSY_S - self._loop.time():
            await asyncio.sleep(gap)
            mishap, seconds = random.choice(("late", "lost", "reset")), random.choice((2.5, 10, 35))
            ways = random.choice((["up"], ["down"], ["up", "down"]))
            self._note(f"link: {mishap}", self._links.index(link), ways, seconds)
            if mishap == "reset":
                for wire in [each for each in self._wires.values() if each in link.wires]:
                    wire.reset()
                continue
            until = link.stalled_until if mishap == "late" else link.dead_until
            until.update(dict.fromkeys(ways, self._loop.time() + seconds))
            await asyncio.sleep(seconds)

    def _note(self, mishap, *details):
        self._counts[mishap] += 1
        self._trace(self._loop.time(), mishap, *details)

    def _tell(self, id, *news):
        self._trace(self._loop.time(), id, *news)
        if not self._news:
            self._loop.call_soon(self._exchange)
        self._news.append(["network", id, *news])

    def _order(self, *order):
        self._trace(self._loop.time(), *order)
        self._news.append(order)
        return self._exchange()

    def _exchange(self):
        """Tells the browsers the time and the news, and does what they ask."""
        if self._node is None:
            return None
        news, self._news = self._news, []
        print(json.dumps([self._loop.time() * 1000, news]), file=self._node.stdin, flush=True)
        effects, wake_ms, errors, answer = json.loads(self._node.stdout.readline())
        self._checks.faults.update(("error", error) for error in errors)
        for effect in effects:
            self._trace(self._loop.time(), *effect)
            self._carry_out(*effect)
        if self._alarm:
            self._alarm.cancel()
        self._alarm = wake_ms and self._loop.call_at((wake_ms + 0.01) / 1000, self._exchange)
        return answer

    def _carry_out(self, what, id, *details):
        if what == "say":
            self._wires[id].say(*details)
        elif what == "close":
            self._wires.pop(id).hang_up()
        else:
            kind, link = Request if what == "request" else Socket, self._links[details[0]]
            self._wires[id] = kind(link, self._process, partial(self._tell, id), *details[1:])
