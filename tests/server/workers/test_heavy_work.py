"""Heavy work is done elsewhere, once, and in a queue that suits its size and its asker."""

import asyncio
import json
import os
import pickle
from dataclasses import replace

import pytest

from spit.jobs import coaching
from spit.records.logged import logged
from spit.records.write import record_text
from spit.rules import judge
from spit.server import limits
from spit.server.site import SITE
from spit.server.workers import pool
from spit.server.world import World
from spit.store import games
from spit.store.games import StoredGame
from spit.table.messages import Setup
from tests.support.client import Client, until
from tests.support.history import load_game
from tests.support.long_games import long_record
from tests.support.uploads import new_id, open_file, upload_of
from tests.support.visits import begun, resign, text_of
from tests.support.workers import OnTheSpot


class Watched(OnTheSpot):
    """It notes its jobs, can be held up, and can claim that each took long."""

    def __init__(self, niceness):
        super().__init__(niceness)
        self.jobs, self.free, self.cpu_ms = [], asyncio.Event(), 0
        self.free.set()

    async def run(self, call):
        self.jobs.append(pickle.loads(call)[0].__name__)
        await self.free.wait()
        return (await super().run(call))._replace(cpu_ms=self.cpu_ms)


@pytest.fixture
def workers():
    """For tables, for quick work and for slow work."""
    return []


@pytest.fixture
async def http(serve, workers):
    def make(niceness):
        workers.append(Watched(niceness))
        return workers[-1]

    return await serve(worker=make, trusted_proxies="127.0.0.1")


def from_(address):
    return {"headers": {"X-Forwarded-For": f"192.0.2.{address}"}}


async def stored(http, number=0):
    await http.put(f"/api/device/games/{(id := new_id())}", json=upload_of(number))
    return id


async def test_a_game_is_analysed_once_for_every_page_and_language(http, workers):
    id = await stored(http)
    pages = [f"/api/games/{id}/summary", f"/games/{id}", f"/games/{id}?lang=hi&moment=x"]
    pages += ["/stats/habit"]
    for path in pages * 2:
        assert (await http.get(path)).status == 200
    assert workers[1].jobs == ["rechecked", "coached", "playback_of"]


async def test_a_long_upload_holds_up_no_summary_and_no_result(http, workers, clock):
    id, (_, _, slow) = await stored(http), workers
    slow.free.clear()
    upload = asyncio.create_task(open_file(http, record_text(long_record(5000)), **from_(1)))
    await until(lambda: slow.jobs)
    assert (await http.get(f"/api/games/{id}/summary", **from_(2))).status == 200
    await resign(await begun(http, clock))
    slow.free.set()
    assert ((await upload).status, slow.niceness > workers[1].niceness) == (200, True)


async def test_classmates_behind_the_same_address_wait_for_no_long_replay(http, workers):
    id, (_, _, slow) = await stored(http), workers
    tournament = (await (await http.post("/api/tournaments")).json())["id"]
    slow.cpu_ms = 5000
    assert (await open_file(http, record_text(long_record(4000)))).status == 200
    slow.jobs.clear()
    slow.free.clear()
    file = record_text(long_record(4300))
    replays = asyncio.gather(open_file(http, file), open_file(http, file))
    await until(lambda: slow.jobs)
    for path in (f"/tournaments/{tournament}", f"/api/games/{id}/summary", f"/games/{id}"):
        assert (await asyncio.wait_for(http.get(path), 20)).status == 200
    slow.cpu_ms = 0
    slow.free.set()
    assert [each.status for each in await replays] == [200, 200]
    # If the two overlapped, each has left the coach's part for later. A visit alone does not.
    assert (await http.get((await replays)[0].url.relative())).status == 200
    assert slow.jobs.count("coached") == 1


async def test_a_class_has_its_replays_before_the_coach_reads_any(http, workers):
    ids, (_, quick, _) = [await stored(http, number) for number in range(3)], workers
    accounts = http.app[SITE].workers._accounts._by_address

    async def together(paths):
        """They queue in this order, behind the first."""
        quick.jobs.clear()
        quick.free.clear()
        asking = []
        for path in paths:
            asking.append(asyncio.ensure_future(text_of(http, path)))
            await until(lambda: accounts["127.0.0.1"].waiting == len(asking))
        quick.free.set()
        return await asyncio.gather(*asking)

    pages = await together(f"/games/{id}" for id in ids)
    assert ["data-later" in page for page in pages] == [True, True, False]
    assert quick.jobs == [*["playback_of"] * 3, "coached"]

    notes = [f"/games/{id}?coach=1" for id in ids[:2]]
    pages = await together([*notes, f"/games/{ids[2]}/record.json"])
    assert not any("data-later" in page for page in pages)
    assert quick.jobs == ["coached", "file_of", "coached"], "notes give way to a later request"


async def test_the_coach_leaves_an_address_enough_for_its_next_page(http, workers, network_clock):
    (first, second), (_, quick, slow) = [await stored(http, number) for number in (0, 1)], workers
    waits, call_at = [], network_clock.call_at
    network_clock.call_at = lambda when, then: waits.append(when) or call_at(when, then)
    quick.cpu_ms = limits.HEAVY_MS.burst - 4000
    habit = asyncio.ensure_future(http.get("/stats/habit"))
    await until(lambda: waits)
    assert (quick.jobs.count("coached"), slow.jobs) == (1, [])
    for id in (first, second):
        assert (await asyncio.wait_for(http.get(f"/games/{id}/record.json"), 20)).status == 200
    network_clock.advance(waits[0] - network_clock.now())
    assert (await habit).status == 200


async def test_a_tournaments_page_waits_for_no_worker_at_all(http, workers):
    id, (_, quick, _) = await stored(http), workers
    tournament = (await (await http.post("/api/tournaments")).json())["id"]
    quick.free.clear()
    summary = asyncio.ensure_future(http.get(f"/api/games/{id}/summary"))
    await until(lambda: "coached" in quick.jobs)
    assert (await asyncio.wait_for(http.get(f"/tournaments/{tournament}"), 20)).status == 200
    quick.free.set()
    assert (await summary).status == 200


async def test_a_busy_address_is_moved_to_the_slow_queue_then_waits_and_is_then_refused(
    http, workers, network_clock
):
    ids, (_, quick, slow) = [await stored(http, number) for number in range(4)], workers
    quick.jobs.clear()
    quick.cpu_ms, slow.cpu_ms = 10_000, limits.HEAVY_MS.burst - 9000

    waits, call_at = [], network_clock.call_at
    network_clock.call_at = lambda when, then: waits.append(when) or call_at(when, then)

    async def summary(number, address):
        asking = asyncio.ensure_future(
            http.get(f"/api/games/{ids[number]}/summary", **from_(address))
        )
        await until(lambda: asking.done() or waits)
        waited_ms = waits.pop() - network_clock.now() if waits else 0
        network_clock.advance(waited_ms)
        return (await asking).status, waited_ms > 0

    assert [await summary(number, 1) for number in range(3)] == [(200, False)] * 2 + [(200, True)]
    assert (len(quick.jobs), len(slow.jobs)) == (1, 2)
    assert await summary(3, 1) == (429, True)
    assert await summary(3, 2) == (200, False)
    assert len(quick.jobs) == 2


async def test_exports_without_pause_use_up_an_addresss_share(http, network_clock):
    await http.post("/api/me", json={})
    waits, call_at = [], network_clock.call_at
    network_clock.call_at = lambda when, then: waits.append(when) or call_at(when, then)

    async def export_again_and_again():
        for _ in range(100):
            await (await http.get("/privacy/export")).read()

    exporting = asyncio.ensure_future(export_again_and_again())
    await until(lambda: exporting.done() or waits)
    assert not exporting.done()
    exporting.cancel()
    network_clock.advance(10_000)


async def test_the_server_replays_no_action_to_resume_or_end_a_long_game(
    http, workers, monkeypatch
):
    site, record = http.app[SITE], long_record(30_000, is_over=False)
    client = await begun(http, site.clock)
    with site.database.transaction() as db:
        seated = load_game(db, client.game).occupants
        games.create(db, StoredGame("long", Setup(), replace(record, actions=()), 0, seated))
        games.append(db, [games.Batch("long", 0, record.actions, ())])
    in_workers, outside, move = [0], [], judge.race.move

    async def run(call, run=workers[2].run):
        in_workers[0] += 1
        try:
            return await run(call)
        finally:
            in_workers[0] -= 1

    monkeypatch.setattr(workers[2], "run", run)
    monkeypatch.setattr(
        judge.race, "move", lambda *a: (in_workers[0] or outside.append(a), move(*a))[1]
    )
    await resign(await Client.sit(http, {"game": "long"}))
    assert (workers[2].jobs, outside) == (["resumed", "closing_of"], [])
    assert len(json.loads(await text_of(http, "/games/long/record.json"))["actions"]) == 30_001


async def test_a_game_too_long_for_the_coach_still_opens_with_every_action(http, monkeypatch):
    monkeypatch.setattr(coaching, "MOST_ACTIONS", 999)
    page = await (await open_file(http, record_text(long_record(1000)))).text()
    assert ("too long for the coach" in page, 'max="1000"' in page) == (True, True)
    assert page.count('"move"') == 997


async def test_a_long_game_goes_to_the_slow_worker_however_well_it_compresses():
    workers, log = pool.Workers(World(worker=Watched)), logged(long_record(5000))
    assert len(pickle.dumps(log)) < pool.LARGEST_QUICK_BYTES
    async with workers.reserve(None) as reservation:
        await reservation.run(len, log)
    assert (workers.quick.jobs, workers.slow.jobs) == ([], ["len"])


async def test_the_cache_is_bounded_and_drops_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(pool, "CACHE_BYTES", 25_000)
    workers = pool.Workers(World(worker=Watched))
    async with workers.reserve(None) as reservation:
        for job in (bytes, bytearray, bytes, os.urandom, bytes, bytearray):
            await reservation.recall(job, 10_000)
    assert workers.quick.jobs == ["bytes", "bytearray", "urandom", "bytearray"]


async def test_one_address_with_no_socket_cannot_take_every_table(serve, stranger):
    http = await serve(max_tables=100, trusted_proxies="127.0.0.1")
    asked = (stranger(http).post("/api/games", json={}, **from_(1)) for _ in range(110))
    assert 85 <= [answer.status for answer in await asyncio.gather(*asked)].count(201) <= 91
    assert (await stranger(http).post("/api/games", json={}, **from_(1))).status == 503
    assert (await http.post("/api/games", json={}, **from_(2))).status == 201
