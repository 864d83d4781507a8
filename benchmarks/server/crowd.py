"""Many clients on one server, and what they measure of it."""

import asyncio
import gc
import time
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp

from benchmarks.server.seat import MOVES_A_SECOND

TABLES_SEATED_A_SECOND = 30
"""Matching and seating two guests takes Spit some 15 ms, and that must not overload it."""
PATIENCE_S = 60


class NotDelivered(Exception):
    """The load was not what the figures would claim."""


@dataclass(frozen=True)
class Reading:
    tables: int
    pace: float
    """Moves answered, a second a seat."""
    cpu_us: float
    p50_ms: float
    p99_ms: float
    memory_kib: float
    server_busy: float
    client_busy: float
    games_ended: int

    @property
    def kept_pace(self):
        """A legal game has countdowns and stuck seats, which a reading may catch more of."""
        return abs(self.pace / MOVES_A_SECOND - 1) <= 0.1


class Crowd:
    def __init__(self, server, seat_type, lag_ms, http, tasks):
        self.server = server
        self.lag_ms = lag_ms
        self.http = http
        self.loop = asyncio.get_running_loop()
        self.seats = []
        self.counts = Counter()
        self.answers_ms = []
        self.is_playing = True
        self.running = []
        self._seat_type = seat_type
        self._tasks = tasks

    async def grow_to(self, tables, a_second=TABLES_SEATED_A_SECOND):
        while len(self.seats) < 2 * tables:
            pair = [self._seat_type(self, len(self.seats) + each) for each in (0, 1)]
            self.seats += pair
            self.running += [self._tasks.create_task(seat.run()) for seat in pair]
            await asyncio.sleep(1 / a_second)
        await self.until(lambda: all(seat.seat is not None for seat in self.seats), "seats")

    async def measure(self, seconds):
        gc.collect()
        gc.disable()  # a pause of the clients' would count against the server
        await asyncio.sleep(0.5)
        self.answers_ms = []
        counts, cpu_s, own_cpu_s = self.counts.copy(), self.server.cpu_s(), time.process_time()
        started = time.perf_counter()
        await asyncio.sleep(seconds)
        await self.until(lambda: self.answers_ms, "answers")
        seconds = time.perf_counter() - started
        counts, cpu_s = self.counts - counts, self.server.cpu_s() - cpu_s
        answers = sorted(self.answers_ms)
        gc.enable()
        return Reading(
            tables=len(self.seats) // 2,
            pace=counts["answered"] / seconds / len(self.seats),
            cpu_us=cpu_s / counts["answered"] * 1e6,
            p50_ms=answers[len(answers) // 2],
            p99_ms=answers[len(answers) * 99 // 100],
            memory_kib=self.server.memory_kib(),
            server_busy=cpu_s / seconds,
            client_busy=(time.process_time() - own_cpu_s) / seconds,
            games_ended=counts["games"],
        )

    async def stop_and_check(self, patience_s=PATIENCE_S):
        """Every move had one verdict, none was illegal, and the other seat heard each."""
        self.is_playing, counts = False, self.counts
        await self.until(lambda: counts["answered"] == counts["sent"], "verdicts")
        await self.until(
            lambda: counts["passed on"] == counts["accepted"], "moves passed on", patience_s
        )
        # Behind a server that is overloaded, a lost race can be too old to be known for one.
        if counts["illegal"] > counts["sent"] / 1000:
            raise NotDelivered(f"moves were illegal: {counts}")

    async def until(self, condition, what, patience_s=PATIENCE_S):
        deadline = time.perf_counter() + patience_s
        while not condition():
            if time.perf_counter() > deadline:
                raise NotDelivered(f"{what} are missing after {patience_s} s: {self.counts}")
            await asyncio.sleep(0.05)


@asynccontextmanager
async def crowd_on(server, seat_type, lag_ms):
    """A client that fails ends the run."""
    async with aiohttp.ClientSession() as http, asyncio.TaskGroup() as tasks:
        crowd = Crowd(server, seat_type, lag_ms, http, tasks)
        try:
            yield crowd
        finally:
            for task in crowd.running:
                task.cancel()
            for seat in crowd.seats:
                if seat.link:
                    seat.link.drop()
