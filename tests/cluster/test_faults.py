import asyncio
from time import monotonic

import pytest
from aiohttp import ClientSession

from spit.table.messages import Code, Error
from tests.support.abuse import abuse, flood, garbage, never_reading
from tests.support.client import Client
from tests.support.playing import Seat, eventually, matched

OUTAGE_S = 30
COUNTED = "SELECT sum(finished), (SELECT sum(games) FROM totals) FROM players"


async def all_play_on(duels):
    await asyncio.gather(*(duel.plays_on() for duel in duels))


def countdowns(duel, since):
    return [
        at for at, m in duel.first.heard if at > since and getattr(m, "phase", "") == "countdown"
    ]


async def status_of(url):
    async with ClientSession() as http, http.get(url) as answer:
        return answer.status


async def test_a_killed_nodes_games_resume_on_the_other(cluster, in_play):
    doomed, survivor = cluster.nodes
    ended, *going = await in_play(doomed, cluster.url, 4)
    (bystander,) = await in_play(survivor, cluster.url)
    await ended.resign()
    await eventually(lambda: ended.first.result)
    doomed.process.kill()
    killed_at = monotonic()
    await eventually(lambda: all(duel.first.sockets > 1 for duel in going))
    await all_play_on(going)

    for duel in going:
        assert countdowns(duel, since=killed_at + 1)[0] - killed_at < 10
        kept, safe = await duel.finish(), duel.first.plays(until=killed_at - 1)
        assert kept[: len(safe)] == safe
    assert await ended.finish() == ended.first.plays()
    assert await bystander.finish() == bystander.first.plays()
    assert bystander.first.sockets == 1
    assert cluster.rows(COUNTED) == [(10, 10)]


async def test_a_node_that_wakes_cannot_answer_for_or_write_to_what_it_lost(cluster, in_play):
    sleeper, other = cluster.nodes
    (duel,) = await in_play(sleeper, other.url)
    async with ClientSession(sleeper.url) as http:
        duel.seats[1].task.cancel()
        stale = await Client.sit(http, duel.tickets[1])
        await stale.catch_up()
        sleeper.freeze()
        await stale.send("resign")
        duel.seats[1] = Seat(other.url, duel.tickets[1], 1)
        await eventually(lambda: "node_gone" in other.events)
        await duel.plays_on()
        sleeper.wake()
        since_waking = [frame.data async for frame in stale.socket]
        assert not any('"result":{' in text for text in since_waking)

        await eventually(lambda: sleeper.metric("ready") and other.metric("nodes") == 2)
        await duel.plays_on()
        assert (sleeper.metric("tables"), "lease_lapsed" in sleeper.events) == (0, True)
        watcher = await Client.sit(http, {"game": duel.id, "watch": True})
        assert watcher.update["ms"] >= duel.first.updates()[-5].ms
    kept, seen = await duel.finish(), duel.first.plays(since=countdowns(duel, since=0)[-1])
    assert kept[len(kept) - len(seen) :] == seen
    assert duel.first.result.winner == 1
    assert cluster.rows(COUNTED) == [(2, 2)]


async def test_a_deploy_of_one_node_after_the_other_loses_no_accepted_move(cluster, in_play):
    duels = await in_play(cluster.nodes[0], cluster.url, 3)
    for node in cluster.nodes:
        node.process.terminate()
        assert await asyncio.to_thread(node.process.wait, 30) == 0
        await all_play_on(duels)
        await asyncio.to_thread(node.start().await_start)
    for duel in duels:
        assert duel.first.sockets >= 3
        assert await duel.finish() == duel.first.plays()


@pytest.mark.soak
async def test_games_go_on_while_postgresql_is_away(cluster, in_play):
    node = cluster.nodes[0]
    ending, *going = await in_play(node, cluster.url, 3)
    await asyncio.to_thread(cluster.postgres.stop)
    try:
        back_at = monotonic() + OUTAGE_S
        await ending.resign()
        await eventually(lambda: any(m == Error(Code.NOT_SAVED) for _, m in ending.first.heard))
        async with ClientSession(cluster.url) as http:
            assert (await (await http.post("/api/games", json={})).json())["code"] == "not_saved"
        while monotonic() < back_at:
            await all_play_on(going)
            assert node.metric("unsaved_tables") <= 3
        assert [await status_of(f"{node.url}/{path}") for path in ("healthz", "readyz")] == [
            200,
            503,
        ]
        assert ending.first.result is None
    finally:
        await asyncio.to_thread(cluster.postgres.start)

    await eventually(lambda: ending.first.result and all(n.metric("ready") for n in cluster.nodes))
    for duel in (ending, *going):
        assert await duel.finish() == duel.first.plays()
        assert duel.first.sockets == 1
    assert cluster.rows(COUNTED) == [(6, 6)]


@pytest.mark.soak
async def test_games_go_on_while_valkey_is_away(cluster, in_play):
    first, second = cluster.nodes
    duels = await in_play(first, cluster.url, 2)
    cluster.valkey.stop()
    back_at = monotonic() + OUTAGE_S
    assert len(set(await matched(first.url, first.url))) == 1
    while monotonic() < back_at:
        await all_play_on(duels)
    assert (first.metric("valkey_up"), first.metric("ready")) == (0, 1)
    cluster.valkey.start()
    assert len(set(await matched(first.url, second.url))) == 1
    for duel in duels:
        assert await duel.finish() == duel.first.plays()
        assert duel.first.sockets == 1


async def test_with_both_away_games_stop_and_then_resume_with_every_move(cluster, in_play):
    node = cluster.nodes[0]
    (duel,) = await in_play(node, cluster.url)
    cluster.valkey.stop()
    await asyncio.to_thread(cluster.postgres.stop)
    try:
        await eventually(lambda: "lease_lapsed" in node.events)
        assert node.metric("tables") == 0
    finally:
        await asyncio.to_thread(cluster.postgres.start)
        cluster.valkey.start()
    await duel.plays_on()
    assert await duel.finish() == duel.first.plays()


@pytest.mark.soak
async def test_a_player_who_drops_while_postgresql_is_away_gets_back_in(cluster, in_play):
    owner, other = cluster.nodes
    (duel,) = await in_play(owner, cluster.url)
    await asyncio.to_thread(cluster.postgres.stop)
    try:
        await eventually(lambda: not other.metric("ready"))
        duel.seats[1].task.cancel()
        duel.seats[1] = Seat(other.url, duel.tickets[1], 1)
        await eventually(lambda: duel.seats[1].plays())
    finally:
        await asyncio.to_thread(cluster.postgres.start)
    await eventually(lambda: all(node.metric("ready") for node in cluster.nodes))
    assert await duel.finish() == duel.first.plays()


@pytest.mark.soak
async def test_floods_slow_readers_and_garbage_are_dropped_and_games_go_on(cluster, in_play):
    node = cluster.nodes[0]
    (duel,) = await in_play(node, cluster.url)
    ways = (flood, garbage, never_reading(lambda: eventually(lambda: node.metric("sockets") == 2)))
    await asyncio.gather(*(abuse(node.url, how) for how in ways for _ in range(10)))
    await duel.plays_on()
    assert [seat.sockets for seat in duel.seats] == [1, 1]
    assert await duel.finish() == duel.first.plays()
