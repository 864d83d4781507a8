"""Races on real sockets, through delaying proxies on loopback: python -m benchmarks.races

Both seats hold a card for the one pile that fits. Each plays it a reaction time after it sees the
race begin, drawn from the same distribution. The server runs on the real clock.
"""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from statistics import fmean

from aiohttp import ClientSession

from spit.clock import RealClock
from spit.server import limits
from spit.table import lag
from tests.support.client import Client, new_game
from tests.support.host import Host
from tests.support.positions import CONTESTED
from tests.support.proxy import delaying_proxy

RACES = 400
AT_ONCE = 10
ROUND_TRIPS_MS = (20, 170)


async def answer(client, card, reaction_ms):
    while (await client.next("update"))["phase"] != "race":
        pass
    await asyncio.sleep(reaction_ms / 1000)
    await client.ask("play", stack=0, card=card, pile=0)
    while not (accepted := (await client.next("update"))["accepted"]):
        pass
    return accepted[0]


async def run_race(host, ports, number, one_deal_at_a_time):
    """Whether the nearer seat won, and whether it had the quicker reaction."""
    near_seat, random = number % 2, Random(number)
    reactions_ms = [random.gauss(400, 40) for _ in range(2)]
    urls = [f"http://127.0.0.1:{ports[seat != near_seat]}" for seat in (0, 1)]
    async with ClientSession(urls[0]) as first, ClientSession(urls[1]) as second:
        async with one_deal_at_a_time:
            host.next_start = CONTESTED
            async with ClientSession(host.url) as direct:
                ticket = await new_game(direct, kind="friend")
        inviter = await Client.sit(first, ticket)
        code = (await inviter.next("company"))["code"]

        async def accept():
            invited = await (await second.post("/api/join", json={"code": code})).json()
            return await answer(await Client.sit(second, invited), "5C", reactions_ms[1])

        winner, _ = await asyncio.gather(answer(inviter, "7H", reactions_ms[0]), accept())
        return winner == near_seat, reactions_ms[near_seat] == min(reactions_ms)


async def run_races(host, races):
    ports = [(await delaying_proxy(host.port, ms))[1] for ms in ROUND_TRIPS_MS]
    lock, room = asyncio.Lock(), asyncio.Semaphore(AT_ONCE)

    async def race(number):
        async with room:
            return await run_race(host, ports, number, lock)

    return await asyncio.gather(*map(race, range(races)))


if __name__ == "__main__":
    limits.NEW_GUESTS.burst = limits.NEW_GAMES.burst = 10 * RACES
    for name, cap_ms, races in (
        ("evened out", lag.MAX_FRIENDS_HOLD_MS, RACES),
        ("remedy off", 0, RACES // 4),
    ):
        lag.MAX_FRIENDS_HOLD_MS = cap_ms
        with tempfile.TemporaryDirectory() as data:
            host = Host(Path(data), RealClock(), RealClock())
            results = asyncio.run(run_races(host, races))
            host.stop()
        won, was_quicker = map(fmean, zip(*results, strict=True))
        deserved = fmean(near_won == near_quicker for near_won, near_quicker in results)
        print(
            f"{name}: the nearer seat wins {won:.1%} of {races} races, and was quicker in "
            f"{was_quicker:.1%}. The quicker seat wins {deserved:.1%}.",
            flush=True,
        )
