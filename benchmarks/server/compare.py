"""Spit against a Colyseus room that runs the same game, and against two bare relays."""

import asyncio
from collections import Counter
from dataclasses import replace
from functools import partial

from benchmarks.server import servers
from benchmarks.server.colyseus_clients import InRoom, OnColyseus
from benchmarks.server.crowd import NotDelivered, crowd_on
from benchmarks.server.player import Player
from benchmarks.server.relayed import OnAiohttp
from spit.table.lag import PING_EVERY_MS, SETTLED_BEATS

CONTENDERS = {
    "aiohttp": (servers.aiohttp_relay, OnAiohttp),
    "colyseus": (servers.colyseus_relay, OnColyseus),
    "room": (servers.colyseus_room, InRoom),
    "room-pinging-less": (partial(servers.colyseus_room, SETTLED_BEATS * PING_EVERY_MS), InRoom),
    "spit": (servers.spit, Player),
}
GAMES_READ_BACK = 20


def contenders(names, checkouts):
    """The named servers, and after them the Spit of each other checkout."""
    others = {f"spit in {c.name}": (partial(servers.spit, checkout=c), Player) for c in checkouts}
    return {name: CONTENDERS[name] for name in names} | others


async def readings_of(contender, sizes, seconds, settle_s, lag_ms):
    """One reading a size, with the memory as a table's share of the growth since the first."""
    start, seat_type = contender
    readings = []
    with start() as server:
        async with crowd_on(server, seat_type, lag_ms) as crowd:
            await crowd.grow_to(1)
            await crowd.until(lambda: crowd.counts["answered"] >= 4, "the first moves")
            one_table_kib = server.memory_kib()
            for tables in sizes:
                await crowd.grow_to(tables)
                await asyncio.sleep(settle_s)
                reading = await crowd.measure(seconds)
                each_kib = (reading.memory_kib - one_table_kib) / (tables - 1)
                readings.append(replace(reading, memory_kib=each_kib))
            await crowd.stop_and_check()
            if seat_type is Player:
                await _check_storage(crowd)
    return readings


async def compare(servers_by_name, sizes, at_once, **load):
    """With `at_once` the servers share the core, so that a change in its speed hits all alike."""
    print("| Server | Tables | Pace | CPU a move | p50 | p99 | Memory a table | Clients' core |")
    print("|---|---|---|---|---|---|---|---|")
    runs = [readings_of(contender, sizes, **load) for contender in servers_by_name.values()]
    if at_once:
        runs = [asyncio.create_task(run) for run in runs]
    results = {}
    for name, run in zip(servers_by_name, runs, strict=True):
        results[name] = await run
        for each in results[name]:
            print(
                f"| {name} | {each.tables} | {each.pace:.2f} | {each.cpu_us:.0f} µs "
                f"| {each.p50_ms:.2f} ms | {each.p99_ms:.1f} ms | {each.memory_kib:.0f} KiB "
                f"| {each.client_busy:.0%} |",
                flush=True,
            )
    if "spit" in results:
        _print_ratios(results)
    if off := [name for name in results if not all(each.kept_pace for each in results[name])]:
        raise NotDelivered(f"the pace was more than 10% off for {', '.join(off)}")


def _print_ratios(results):
    fewest, ours = results["spit"][0], results["spit"][-1]
    print(f"\nCPU a move at {ours.tables} tables over that at {fewest.tables}: ", end="")
    print(f"{ours.cpu_us / fewest.cpu_us:.2f}")
    for name, (*_, theirs) in results.items():
        if name != "spit":
            print(
                f"Spit over {name} at {ours.tables} tables: CPU {ours.cpu_us / theirs.cpu_us:.2f}, "
                f"p99 {ours.p99_ms / theirs.p99_ms:.2f}, "
                f"memory {ours.memory_kib / theirs.memory_kib:.2f}"
            )


async def _check_storage(crowd):
    """Some games are ended and read back: each record has every card that was seen played."""
    played = Counter()
    for seat in crowd.seats:
        played[seat.game] += seat.cards_played
    resigning = [seat for seat in crowd.seats if seat.is_seated and seat.seat == 0]
    for seat in resigning[:GAMES_READ_BACK]:
        seat.say("resign")
        await seat.link.closed
        async with crowd.http.get(f"{crowd.server.url}/games/{seat.game}/record.json") as response:
            stored = sum(action[1] == "play" for action in (await response.json())["actions"])
        if stored != played[seat.game]:
            raise NotDelivered(f"{played[seat.game]} cards were played, and {stored} stored")
