"""How many tables one core holds, and what happens to them when more people, or abusers, come."""

import asyncio
from collections import Counter
from itertools import cycle

import aiohttp

from benchmarks.server import servers
from benchmarks.server.crowd import NotDelivered, crowd_on
from benchmarks.server.player import OneGamePlayer, ShortMatchPlayer
from benchmarks.server.seat import source_address
from spit.server.live.capacity import KEEP_UNATTENDED_WHEN_FULL_MS
from tests.support.abuse import abuse, flood, garbage, never_reading

SLOWEST_P99_MS = 50
MOST_TABLES = 8000
NEWCOMERS_A_SECOND = 100
ABUSERS_A_SECOND = 15
UNREAD_FOR_S = 8


async def find_cap(first, step, seconds, settle_s, lag_ms):
    """Short matches, so that games end, are rated and start anew all the while."""
    print("| Tables | Pace | Games ended a second | CPU a move | p50 | p99 | Server | Clients |")
    print("|---|---|---|---|---|---|---|---|")
    held = 0
    with servers.spit() as server:
        async with crowd_on(server, ShortMatchPlayer, lag_ms) as crowd:
            # Spread over the length of a match, or they would all end together.
            await crowd.grow_to(first, a_second=first / (6 * seconds))
            for tables in range(first, MOST_TABLES + 1, step):
                await crowd.grow_to(tables)
                await asyncio.sleep(settle_s)
                each = await crowd.measure(seconds)
                print(
                    f"| {tables} | {each.pace:.2f} | {each.games_ended / seconds:.0f} "
                    f"| {each.cpu_us:.0f} µs | {each.p50_ms:.2f} ms | {each.p99_ms:.1f} ms "
                    f"| {each.server_busy:.0%} | {each.client_busy:.0%} |",
                    flush=True,
                )
                if each.p99_ms > SLOWEST_P99_MS or not each.kept_pace:
                    break
                held = tables
            await crowd.stop_and_check()
    print(f"\nOne core held {held} tables at full pace with p99 within {SLOWEST_P99_MS} ms.")


async def overfill(tables, **load):
    """Times the games of a full server, before and during a rush of newcomers."""
    with servers.spit(max_tables=tables) as server:
        crowd, before, during, told = await _disturb(
            server, tables, _knock, NEWCOMERS_A_SECOND, **load
        )
    answers = Counter(told)
    _report("Full", before)
    _report(f"With {NEWCOMERS_A_SECOND} more a second", during)
    print(f"The newcomers were told: {dict(answers)}")
    # A newcomer never sits down, so their table is freed for another after a while.
    turns = 1 + (load["seconds"] + 0.5) * 1000 // KEEP_UNATTENDED_WHEN_FULL_MS
    if answers.total() - answers["503 server_full"] > turns * crowd.counts["games"]:
        raise NotDelivered("more newcomers got in than games ended")


async def besiege(tables, **load):
    """Times games before and during floods, garbage and slow readers on other sockets."""
    ways = cycle((flood, garbage, never_reading(lambda: asyncio.sleep(UNREAD_FOR_S))))

    def misbehave(url, connector):
        return abuse(url, next(ways), connector=connector)

    with servers.spit() as server:
        _, before, during, dropped = await _disturb(
            server, tables, misbehave, ABUSERS_A_SECOND, **load
        )
    _report(f"{tables} tables", before)
    _report(f"With {ABUSERS_A_SECOND} abusers a second", during)
    print(f"All {len(dropped)} were dropped.")


async def _disturb(server, tables, visit, a_second, seconds, settle_s, lag_ms):
    """Reads the games alone, then while visitors come, each from an address of its own."""

    async def come(number):
        await asyncio.sleep(number / a_second)
        source = (source_address(len(crowd.seats) + number), 0)
        return await visit(server.url, aiohttp.TCPConnector(local_addr=source))

    async with crowd_on(server, OneGamePlayer, lag_ms) as crowd:
        await crowd.grow_to(tables)
        await asyncio.sleep(settle_s)
        before = await crowd.measure(seconds)
        visitors = map(come, range(round((seconds + 0.5) * a_second)))
        during, *outcomes = await asyncio.gather(crowd.measure(seconds), *visitors)
        await crowd.stop_and_check()
    return crowd, before, during, outcomes


async def _knock(url, connector):
    async with (
        aiohttp.ClientSession(connector=connector) as http,
        http.post(f"{url}/api/games", json={}) as response,
    ):
        return f"{response.status} {(await response.json()).get('code')}"


def _report(name, each):
    print(f"{name}: pace {each.pace:.2f}, p50 {each.p50_ms:.2f} ms, p99 {each.p99_ms:.1f} ms")
