"""The results of sprints and puzzles, the ladder's stars, and the coach's word for a device."""

import asyncio
from random import Random

import pytest

from spit.coach.review import examine
from spit.jobs import coaching
from spit.records.write import record_value
from spit.server.app import make_app
from spit.server.config import Config
from spit.server.site import SITE
from spit.server.world import World
from tests.support.coaching import measures
from tests.support.learners import against_computer
from tests.support.uploads import new_id, upload_of
from tests.support.visits import plant_seed, rows, text_of
from tests.support.weaknesses import CutsRunsShort, Sound
from tests.support.workers import OnTheSpot


@pytest.fixture(params=["sqlite", "postgresql"])
async def device(aiohttp_client, tmp_path, request):
    is_shared = request.param == "postgresql"
    url = request.getfixturevalue("postgres").new_database() if is_shared else None
    config = Config(tmp_path, database_url=url, node_address="127.0.0.1:9")
    http = await aiohttp_client(await make_app(config, World(worker=OnTheSpot)))
    return plant_seed(http)


async def send(http, *drills):
    response = await http.put("/api/device/drills", json={"drills": drills})
    return response.status, await response.json()


async def send_game(http, game, **fields):
    upload = upload_of(setup={"level": fields.pop("level"), "rounds": game.setup.rounds}, **fields)
    upload["record"] = record_value(game.record)
    response = await http.put(f"/api/device/games/{new_id()}", json=upload)
    assert response.status == 200
    return await response.json()


def sprint(score, **more):
    return {"id": new_id(), "kind": "sprint", "score": score, **more}


async def test_a_result_sent_many_times_at_once_counts_once(device):
    drills = sprint(30), sprint(41, ms_ago=60_000)
    await asyncio.gather(*(send(device, *drills) for _ in range(4)))
    tally = (await (await device.get("/api/device/drills")).json())["sprint"]
    assert (tally["tries"], tally["total"], tally["best"]) == (2, 71, 41)
    assert [each["score"] for each in tally["recent"]] == [41, 30]


async def test_a_result_counts_once_however_many_have_come_since(device):
    batches = [[sprint(2) for _ in range(50)] for _ in range(3)]
    for batch in (*batches, batches[0]):
        _, answer = await send(device, *batch)
    assert (answer["sprint"]["tries"], answer["sprint"]["total"]) == (150, 300)
    latest = [each["id"] for each in batches[1] + batches[2]]
    assert [each["id"] for each in answer["sprint"]["recent"]] == latest


async def test_the_best_outlasts_the_results_that_are_shown(device):
    await send(device, sprint(99))
    for _ in range(2):
        _, answer = await send(device, *(sprint(5) for _ in range(50)))
    assert (answer["sprint"]["tries"], answer["sprint"]["best"]) == (101, 99)
    assert [each["score"] for each in answer["sprint"]["recent"]] == [5] * 100


async def test_a_malformed_result_is_refused_and_nothing_of_its_batch_is_stored(device):
    for bad in (
        sprint(-1),
        sprint(10**30),
        sprint(1, kind="x"),
        sprint(1, id="a\0"),
        sprint(1, about="<"),
    ):
        status, answer = await send(device, sprint(3), bad)
        assert (status, answer["code"]) == (400, "malformed")
    assert (await send(device, *(sprint(3) for _ in range(51))))[0] == 400
    assert await (await device.get("/api/device/drills")).json() == {}


async def test_stars_come_from_the_record_and_not_at_the_relaxed_pace(device):
    game = against_computer(Sound(0, 14, Random(1)), 2, "stars", rounds=3)
    assert measures(game.record, 0).lead >= 10
    assert (await send_game(device, game, level=2, relaxed=True))["bests"]["stars"] == {}
    await send_game(device, game, level=2)
    assert (await send_game(device, game, level=20))["bests"]["stars"] == {"2": 3, "20": 2}


async def test_a_game_whose_level_moved_earns_no_star_or_time_and_counts_at_its_last(device):
    game = against_computer(Sound(0, 14, Random(1)), 2, "stars", rounds=3)
    for levels, status in (([1, 21], 400), ([1, 12, 13], 200)):
        setup = {"level": 1, "rounds": 3, "auto_level": True, "round_levels": levels}
        upload = {"setup": setup, "record": record_value(game.record)}
        assert (await device.put(f"/api/device/games/{new_id()}", json=upload)).status == status
    overview = await (await device.get("/api/device")).json()
    assert (overview["bests"]["stars"], overview["bests"]["wins"]) == ({}, {})
    assert [played["level"] for played in overview["played"]] == [13]


async def test_the_coach_reads_each_game_once_and_all_of_it_can_be_cleared(device, monkeypatch):
    read = []

    def counted(*game):
        read.append(game)
        return examine(*game)

    monkeypatch.setattr(coaching, "examine", counted)
    for number in range(4):
        await text_of(device, "/stats")
        assert len(read) == max(number - 1, 0), "the page waits for no game to be read"
        assert "Practise it" not in await text_of(device, "/stats/habit") or number > 2
        game = against_computer(CutsRunsShort(0, 8, Random(number)), 8, f"cut/{number}")
        await send_game(device, game, level=8)
    said = await (await device.get("/api/device/coach")).json()
    assert said["habit"] == {"kind": "shorter_run", "ranks": "", "drill": "own"}
    assert len(said["missed"]) >= 4
    page = await text_of(device, "/stats")
    assert "A longer run was there." in page and 'href="/puzzles?theme=own"' in page
    assert len(read) == 4

    await send(device, sprint(12))
    assert (await (await device.get("/privacy/export")).json())["drills"]["sprint"]["best"] == 12
    await device.post("/privacy/clear")
    assert set(rows(device.app[SITE])) <= {"nodes"}
