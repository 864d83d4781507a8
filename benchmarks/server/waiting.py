"""What a player who waits for a call costs, against one who plays."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass
from statistics import median
from time import perf_counter

import aiohttp
from picows import WSMsgType

from benchmarks.server import servers
from benchmarks.server.crowd import PATIENCE_S, NotDelivered, crowd_on
from benchmarks.server.link import Link
from benchmarks.server.player import Player
from benchmarks.server.seat import source_address
from spit.server.limits import OPEN_INVITATIONS
from spit.table.messages import VERSION

SYNC_EVERY_S = 60
"""As often as a page asks."""
CLASS = 40
FIRST_ADDRESS = 20_000
"""Past those of the playing seats."""
CALLS_TIMED = 40


@dataclass(frozen=True)
class Cost:
    """Of one player."""

    cpu_us: float
    memory_kib: float


class Guest:
    def __init__(self, url, source):
        self.url, self.source = url, source
        self.cookie = self.link = None
        self._heard = asyncio.Queue()

    async def post(self, path, **body):
        connector = aiohttp.TCPConnector(local_addr=(self.source, 0))
        async with aiohttp.ClientSession(self.url, connector=connector) as http:
            answer = await http.post(path, json=body, raise_for_status=True)
            self.cookie = answer.headers["Set-Cookie"].partition(";")[0]
            return await answer.json()

    async def open(self, path):
        self._heard = asyncio.Queue()
        self.link = Link(self._heard.put_nowait, WSMsgType.TEXT)
        await self.link.open(self.url + path, self.source, self.cookie)

    async def hear(self, field):
        """The next message in which this field is set."""
        async with asyncio.timeout(PATIENCE_S):
            while not (message := json.loads(await self._heard.get())).get(field):
                pass
        return message[field]

    def send(self, type, **fields):
        self.link.send_now(json.dumps({"type": type, **fields}).encode())

    async def listen(self):
        await self.open("/ws/calls")
        await self.hear("awaited")


class School:
    """Classes at an address each. Every fifth is in a tournament's lobby, and the rest invite."""

    def __init__(self, server):
        self.server = server
        self.waiting, self.unanswered, self._projectors = [], [], []

    async def grow_to(self, count):
        while (left := count - len(self.waiting)) > 0:
            number = len(self.waiting) // CLASS
            source = source_address(FIRST_ADDRESS + number)
            pupils = [Guest(self.server.url, source) for _ in range(min(left, CLASS))]
            await (self._enter(pupils) if number % 5 == 1 else self._invite(pupils))
            self.waiting += pupils

    async def listen(self, most=None):
        await asyncio.gather(*(each.listen() for each in self.waiting[:most] if not each.link))

    def hang_up(self):
        for each in (each for each in self.waiting if each.link):
            each.link.drop()
            each.link = None

    def close(self):
        self.hang_up()
        for each in self._projectors:
            each.link.drop()

    async def cpu_us(self, seconds):
        """A second, for each who waits. They sync by turns meanwhile."""
        loop, count = asyncio.get_running_loop(), len(self.waiting)
        syncs = [
            loop.call_later(at, self.waiting[turn % count].send, "sync")
            for turn in range(round(count * seconds / SYNC_EVERY_S))
            if (at := turn * SYNC_EVERY_S / count) < seconds
        ]
        cpu_s, started = self.server.cpu_s(), perf_counter()
        await asyncio.sleep(seconds)
        for each in syncs:
            each.cancel()
        if any(each.link.closed.done() for each in self.waiting):
            raise NotDelivered("a waiting player's socket was closed")
        return (self.server.cpu_s() - cpu_s) / (perf_counter() - started) / count * 1e6

    async def call_ms(self, host):
        """From a friend's sitting down to the host's call."""
        friend = Guest(host.url, host.source)
        ticket = await friend.post("/api/join", code=host.code)
        await friend.open("/ws")
        started = perf_counter()
        friend.send("join", version=VERSION, **ticket)
        await host.hear("call")
        friend.link.drop()
        return (perf_counter() - started) * 1000

    async def _enter(self, pupils):
        teacher = Guest(self.server.url, pupils[0].source)
        made = await teacher.post("/api/tournaments")
        await teacher.open(f"/ws/tournament?id={made['id']}&watch")
        self._projectors.append(teacher)
        for pupil in pupils:
            await pupil.post("/api/tournaments/join", code=made["code"])

    async def _invite(self, hosts):
        for host in hosts:
            ticket = await host.post("/api/games", kind="friend")
            await host.open("/ws")
            host.send("join", version=VERSION, **ticket)
            host.code = await host.hear("code")
            host.link.close()
            host.link = None
            # A site has only so many that nobody has answered. The rest have a friend who has gone.
            if len(self.unanswered) < OPEN_INVITATIONS - 1:
                self.unanswered.append(host)
            else:
                await Guest(host.url, host.source).post("/api/join", code=host.code)


@asynccontextmanager
async def school_on(server):
    school = School(server)
    try:
        yield school
    finally:
        school.close()


async def cost_of_playing(tables, seconds, settle_s, lag_ms):
    with servers.spit() as server:
        async with crowd_on(server, Player, lag_ms) as crowd:
            await crowd.grow_to(few := max(tables // 10, 1))
            await asyncio.sleep(settle_s)
            before_kib = server.memory_kib()
            await crowd.grow_to(tables)
            await asyncio.sleep(settle_s)
            reading = await crowd.measure(seconds)
            await crowd.stop_and_check()
    memory_kib = (reading.memory_kib - before_kib) / (2 * (tables - few))
    return Cost(reading.server_busy / (2 * tables) * 1e6, memory_kib)


async def compare_with_playing(players, tables, seconds, settle_s, lag_ms):
    playing = await cost_of_playing(tables, seconds, settle_s, lag_ms)
    with servers.spit() as server:
        async with school_on(server) as school, crowd_on(server, Player, lag_ms) as crowd:
            # An invitation's table leaves memory within minutes, and so is not counted.
            await school.grow_to(players)
            await school.listen(few := players // 10)
            before_kib = server.memory_kib()
            await school.listen()
            await asyncio.sleep(settle_s)
            cpu_us = await school.cpu_us(3 * seconds)
            waiting = Cost(cpu_us, (server.memory_kib() - before_kib) / (players - few))

            await crowd.grow_to(tables)
            await asyncio.sleep(settle_s)
            calm = await crowd.measure(seconds / 2)
            calls_ms = [await school.call_ms(each) for each in school.unanswered[:CALLS_TIMED]]
            school.hang_up()
            await asyncio.sleep(settle_s)
            rush, back_s = await asyncio.gather(crowd.measure(seconds / 2), _come_back(school))
            await crowd.stop_and_check()

    print(f"| Each of | {2 * tables} playing | {players} waiting | Ratio |\n|---|---|---|---|")
    for name, unit, one, other in (
        ("CPU a second", "µs", playing.cpu_us, waiting.cpu_us),
        ("memory", "KiB", playing.memory_kib, waiting.memory_kib),
    ):
        ratio = f"{other / one:.2f}" if one > 0 else "too few to tell"
        print(f"| {name} | {one:.0f} {unit} | {other:.0f} {unit} | {ratio} |")
    print(
        f"\nA call took {median(calls_ms):.1f} ms at the median, and {max(calls_ms):.1f} at most."
    )
    print(
        f"All connected again at once, in {back_s:.1f} s. "
        f"Meanwhile a move's p99 went from {calm.p99_ms:.1f} to {rush.p99_ms:.1f} ms."
    )


async def _come_back(school):
    await asyncio.sleep(0.6)  # until the reading has begun
    started = perf_counter()
    await school.listen()
    return perf_counter() - started
