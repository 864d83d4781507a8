"""A timed tournament from one address, against the same games as quick matches."""

import asyncio
from statistics import median, quantiles
from time import perf_counter

import aiohttp
from picows import WSMsgType

from benchmarks.server import servers
from benchmarks.server.choices import read
from benchmarks.server.crowd import crowd_on
from benchmarks.server.link import Link
from benchmarks.server.player import Player, ShortMatchPlayer
from benchmarks.server.seat import source_address

SYNC_EVERY_S = 4
"""As often as a page asks a quiet socket for a sign of life."""


class Entrant(Player):
    async def run(self):
        self.source, tickets = source_address(0), asyncio.Queue()
        connector = aiohttp.TCPConnector(local_addr=(self.source, 0))
        async with aiohttp.ClientSession(self.crowd.server.url, connector=connector) as http:
            entry = {"code": self.crowd.tournament["code"]}
            joined = await http.post("/api/tournaments/join", json=entry, raise_for_status=True)
        self._cookie = joined.headers["Set-Cookie"].partition(";")[0]

        def hear(payload):
            if payload.startswith(b'{"type":"next"'):
                tickets.put_nowait(read(payload))

        hall = await follow(self.crowd, hear, self.source, self._cookie)
        self.crowd.counts["entered"] += 1
        syncing = asyncio.create_task(self._sync(hall))
        try:
            await self._play(await tickets.get())
            while self.crowd.is_playing:
                free_since, ticket = perf_counter(), await tickets.get()
                self.crowd.waits_s.append(perf_counter() - free_since)
                await self._play(ticket)
        finally:
            syncing.cancel()
            hall.drop()

    async def _sync(self, hall):
        while True:
            await asyncio.sleep(SYNC_EVERY_S)
            hall.send_now(b'{"type":"sync"}')


async def follow(crowd, hear, source, cookie):
    link, id = Link(hear, WSMsgType.TEXT), crowd.tournament["id"]
    await link.open(f"{crowd.server.url}/ws/tournament?id={id}&brief", source, cookie)
    return link


async def in_a_tournament(tables, seconds, settle_s, lag_ms):
    """Gives the reading, and each wait between two games."""
    with servers.spit() as server:
        async with crowd_on(server, Entrant, lag_ms) as crowd:
            terms = {"format": "timed", "rounds": 3, "minutes": 60}
            made = await crowd.http.post(f"{server.url}/api/tournaments", json=terms)
            crowd.tournament, crowd.waits_s = await made.json(), []
            cookie = made.headers["Set-Cookie"].partition(";")[0]
            organiser = await follow(crowd, lambda _: None, source_address(0), cookie)
            seating = asyncio.create_task(crowd.grow_to(tables))
            await crowd.until(lambda: crowd.counts["entered"] == 2 * tables, "entrants")
            start = f"{server.url}/api/tournaments/{crowd.tournament['id']}/start"
            await crowd.http.post(start, headers={"Cookie": cookie}, raise_for_status=True)
            await seating
            reading = await _measure(crowd, seconds, settle_s)
            organiser.drop()
    return reading, crowd.waits_s


async def compare_with_quick_matches(tables, seconds, settle_s, lag_ms):
    with servers.spit() as server:
        async with crowd_on(server, ShortMatchPlayer, lag_ms) as crowd:
            await crowd.grow_to(tables)
            alone = await _measure(crowd, seconds, settle_s)
    together, waits = await in_a_tournament(tables, seconds, settle_s, lag_ms)
    print("| Games | Pace | Ended | p50 | p99 | The core is busy |\n" + "|---" * 6 + "|")
    for name, each in (("quick matches", alone), ("a tournament", together)):
        print(
            f"| {name} | {each.pace:.2f} | {each.games_ended} | {each.p50_ms:.2f} ms "
            f"| {each.p99_ms:.2f} ms | {each.server_busy:.0%} |"
        )
    print(f"\np99 in the tournament over that without: {together.p99_ms / alone.p99_ms:.2f}")
    if len(waits) > 1:
        slow = quantiles(waits, n=20)[-1]
        print(f"{len(waits)} waits: median {median(waits):.1f} s, p95 {slow:.1f} s")


async def _measure(crowd, seconds, settle_s):
    await asyncio.sleep(settle_s)
    reading = await crowd.measure(seconds)
    await crowd.stop_and_check()
    return reading
