"""How many tables one core holds, and what happens to them when more people, or abusers, come."""

import asyncio
from collections import Counter

import aiohttp

from benchmarks.server import servers
from benchmarks.server.crowd import NotDelivered, crowd_on
from benchmarks.server.player import OneGamePlayer, ShortMatchPlayer
from benchmarks.server.seat import source_address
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


async def overfill(tables, seconds, settle_s, lag_ms):
    """Times the games of a full server, before and during a rush of newcomers."""
    with servers.spit(max_tables=tables) as server:
        async with crowd_on(server, OneGamePlayer, lag_ms) as crowd:
            await crowd.grow_to(tables)
            await asyncio.sleep(settle_s)
            before = await crowd.measure(seconds)
            during, answers = await asyncio.gather(crowd.measure(seconds), _rush(crowd, seconds))
            await crowd.stop_and_check()
    _report("Full", before)
    _report(f"With {NEWCOMERS_A_SECOND} more a second", during)
    print(f"The newcomers were told: {dict(answers)}")
    if answers.total() - answers["503 server_full"] > crowd.counts["games"]:
        raise NotDelivered("more newcomers got in than games ended")


async def besiege(tables, seconds, settle_s, lag_ms):
    """Times games before and during floods, garbage and slow readers on other sockets."""
    with servers.spit() as server:
        async with crowd_on(server, OneGamePlayer, lag_ms) as crowd:
            await crowd.grow_to(tables)
            await asyncio.sleep(settle_s)
            before = await crowd.measure(seconds)
            during, dropped = await asyncio.gather(crowd.measure(seconds), _abuse(crowd, seconds))
            await crowd.stop_and_check()
    _report(f"{tables} tables", before)
    _report(f"With {ABUSERS_A_SECOND} abusers a second", during)
    print(f"All {dropped} were dropped.")


def _report(name, each):
    print(f"{name}: pace {each.pace:.2f}, p50 {each.p50_ms:.2f} ms, p99 {each.p99_ms:.1f} ms")


def _own_address(crowd, number):
    return aiohttp.TCPConnector(local_addr=(source_address(len(crowd.seats) + number), 0))


async def _abuse(crowd, seconds):
    async def come(number):
        await asyncio.sleep(number / ABUSERS_A_SECOND)
        await abuse(crowd.server.url, ways[number % 3], connector=_own_address(crowd, number))

    ways = (flood, garbage, never_reading(lambda: asyncio.sleep(UNREAD_FOR_S)))
    return len(await asyncio.gather(*map(come, range(round((seconds + 0.5) * ABUSERS_A_SECOND)))))


async def _rush(crowd, seconds):
    async def knock(number):
        await asyncio.sleep(number / NEWCOMERS_A_SECOND)
        async with (
            aiohttp.ClientSession(connector=_own_address(crowd, number)) as http,
            http.post(f"{crowd.server.url}/api/games", json={}) as response,
        ):
            return f"{response.status} {(await response.json()).get('code')}"

    newcomers = range(round((seconds + 0.5) * NEWCOMERS_A_SECOND))
    return Counter(await asyncio.gather(*map(knock, newcomers)))
