"""Games that were played on a device, as they reach the server."""

import asyncio
import json

import pytest

from spit.clock import seconds
from spit.records.write import record_value
from spit.server import limits
from spit.server.app import make_app
from spit.server.config import Config
from spit.server.play.device_games import MAX_ACTIONS, MAX_BYTES
from spit.server.site import SITE
from spit.server.world import World
from spit.store.copies import MOST_PER_PLAYER
from spit.table.game import Game
from spit.table.messages import Setup
from tests.support.client import new_game
from tests.support.coaching import measures
from tests.support.history import played
from tests.support.uploads import new_id, upload_of
from tests.support.visits import DAY_MS, plant_seed, rows, text_of


async def put(http, place, id, upload):
    response = await http.put(f"/api/device/{place}/{id}", json=upload)
    return response.status, await response.json()


async def exported(http):
    return await (await http.get("/privacy/export")).json()


@pytest.fixture
async def http(serve):
    """A device that has its cookie."""
    return plant_seed(await serve())


async def test_a_finished_game_gets_its_figures_replay_and_coach(http):
    id, game = new_id(), played(0)
    status, overview = await put(http, "games", id, upload_of())
    (past,), measured = (await exported(http))["games"], measures(game.record, 0)
    assert status == 200
    assert past["record"] == record_value(game.record)
    assert (past["won"], past["ms"]) == (game.result.winner == 0, game.result.ms)
    assert (past["cards"], past["pace_ms"]) == (measured.cards, measured.pace_ms)
    assert past["rating_after"] is None
    assert [(each["game"], each["pace_ms"]) for each in overview["played"]] == [
        (id, measured.pace_ms)
    ]
    assert 'id="record"' in await text_of(http, f"/games/{id}")
    assert (await (await http.get(f"/api/games/{id}/summary")).json())["highlights"]["cards"]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
async def test_a_game_sent_many_times_at_once_is_stored_once(
    aiohttp_client, tmp_path, request, database
):
    url = request.getfixturevalue("postgres").new_database() if database != "sqlite" else None
    config = Config(tmp_path, database_url=url, node_address="127.0.0.1:9")
    http, id = await aiohttp_client(await make_app(config, World())), new_id()
    plant_seed(http)
    assert (await put(http, "copies", id, upload_of(actions=30)))[0] == 200
    answers = await asyncio.gather(*(put(http, "games", id, upload_of()) for _ in range(5)))
    about = await exported(http)
    assert [status for status, _ in answers] == [200] * 5
    assert (len(about["games"]), about["totals"][0]["games"], about["copies"]) == (1, 1, [])


async def test_a_week_of_games_keeps_its_order_and_dates(http, site, clock):
    ids, now = [new_id() for _ in range(7)], seconds(clock)
    for day, id in enumerate(ids):
        ended = (7 - day) * DAY_MS
        await put(
            http, "games", id, upload_of(day % 4, started_ms_ago=ended + 1, ended_ms_ago=ended)
        )
    about = await exported(http)
    assert [(past["game"], past["ended_at"]) for past in reversed(about["games"])] == [
        (id, now - (7 - day) * 86_400) for day, id in enumerate(ids)
    ]
    assert about["player"]["played_at"] == now, "or retention would take the guest for idle"


@pytest.mark.parametrize("age", [-1, -1e300, 55 * 365 * DAY_MS, 1e300])
async def test_a_game_whose_clock_was_changed_is_dated_when_it_arrives(http, clock, age):
    await put(http, "games", new_id(), upload_of(started_ms_ago=age, ended_ms_ago=age))
    assert (await exported(http))["games"][0]["ended_at"] == seconds(clock)


async def test_a_relaxed_game_sets_no_time_and_does_not_move_auto_level(http):
    won = next(number for number in range(4) if played(number).result.winner == 0)
    _, overview = await put(http, "games", new_id(), upload_of(won, relaxed=True))
    (totals,) = (await exported(http))["totals"]
    assert (overview["played"], totals["wins"], totals["best_whole_ms"]) == ([], 1, None)


def ending_in(*last, actions=10, **more):
    upload = upload_of(actions=actions, **more)
    upload["record"]["actions"].append([upload["record"]["actions"][-1][0], *last])
    return upload


def with_record(**changes):
    upload = upload_of()
    return upload | {"record": upload["record"] | changes}


def short_match():
    game = Game(type(played(0).record)(played(0).record.opening), Setup(rounds=3))
    for ms, action in played(0).record.actions:
        if not game.result:
            game.act(action, ms)
    assert game.result.reason == "rounds"
    return upload_of(setup={"rounds": 3}) | {"record": record_value(game.record)}


def with_the_other_winner(upload):
    upload["record"]["actions"][-1][2] ^= 1
    return upload


@pytest.mark.parametrize(
    ("upload", "code", "reason"),
    [
        (ending_in("choose", 0, 0), "illegal_record", "actions[10] is refused: wrong_phase"),
        (ending_in("end", 0, "resigned"), "illegal_record", "actions[10] cannot happen"),
        (ending_in("end", 0, "rounds"), "illegal_record", "actions[10] cannot happen"),
        (ending_in("forced-spit"), "illegal_record", "actions[10] cannot happen"),
        (ending_in("spit", actions=None), "illegal_record", "game_over"),
        (upload_of(actions=50), "illegal_record", "stops before the end"),
        (upload_of(actions=0), "illegal_record", "stops before the end"),
        (with_the_other_winner(short_match()), "illegal_record", "does not end the match"),
        (upload_of(setup={"rounds": 3}), "illegal_record", "does not end the match"),
        (upload_of(setup={"rules": "speed"}), "illegal_record", "not the setup's"),
        (with_record(deal=["7H"] * 52), "illegal_record", "7H 52 times"),
        (with_record(actions=[[0, "spit"], [2**50, "end", 1, "resigned"]]), "too_large", "7 days"),
        (with_record(actions=[[0, "spit"]] * (MAX_ACTIONS + 1)), "too_large", "20,000 actions"),
        (with_record(padding="x" * MAX_BYTES), "too_large", "1 MB"),
        (upload_of(setup={"kind": "match"}), "malformed", "this kind"),
        (upload_of(setup={"kind": "daily"}), "malformed", "this kind"),
        (upload_of(setup={"kind": "tutorial"}), "malformed", "this kind"),
        (upload_of(setup={"level": 21}), "malformed", "from 1 to 20"),
        (upload_of(setup={"score": [9, 0]}), "malformed", "no score"),
        (with_record(actions=None), "malformed", "no list of actions"),
        ([], "malformed", "object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_game_is_refused_with_the_reason(http, site, upload, code, reason):
    status, refusal = await put(http, "games", new_id(), upload)
    assert (status, refusal["code"]) == (413 if code == "too_large" else 400, code)
    assert reason in refusal["detail"]
    assert rows(site) == {}


@pytest.mark.parametrize(
    "upload",
    [
        short_match(),
        ending_in("end", 1, "resigned"),
        ending_in("end", 0, "resigned", setup={"kind": "shared"}),
    ],
    ids=["short match", "given up", "player 2 gives up"],
)
async def test_the_other_endings_are_taken(http, upload):
    assert (await put(http, "games", new_id(), upload))[0] == 200


async def test_a_body_of_unknown_length_is_bounded_too(http):
    async def chunks():
        yield json.dumps(with_record(padding="x" * MAX_BYTES)).encode()

    assert (await http.put(f"/api/device/games/{new_id()}", data=chunks())).status == 413


async def test_of_two_endings_the_first_stands(http):
    id = new_id()
    await put(http, "games", id, upload_of())
    for place, upload in (("games", ending_in("end", 1, "resigned")), ("copies", upload_of(0, 9))):
        status, refusal = await put(http, place, id, upload)
        assert (status, refusal["code"]) == (409, "finished_elsewhere")
    assert [past["reason"] for past in (await exported(http))["games"]] == ["cards"]


async def test_a_device_that_was_signed_out_cannot_end_the_game_for_its_owner(http, stranger):
    id = new_id()
    await put(stranger(http), "games", id, ending_in("end", 1, "resigned"))
    assert (await put(http, "copies", id, upload_of(actions=20)))[0] == 200
    (stored_as,) = {(await put(http, "games", id, upload_of()))[1]["game"] for _ in range(2)}
    about = await exported(http)
    assert [(past["game"], past["reason"]) for past in about["games"]] == [(stored_as, "cards")]
    assert (about["copies"], (await put(http, "copies", id, upload_of(actions=30)))[0]) == ([], 409)


async def test_without_cookies_a_finished_game_is_stored_and_a_copy_is_not(http, site, stranger):
    assert (await put(stranger(http), "copies", new_id(), upload_of(actions=20)))[0] == 200
    assert rows(site) == {}
    await put(stranger(http), "games", new_id(), upload_of())
    assert rows(site)["games"] == 1


async def test_a_device_cannot_name_a_game_of_the_servers(http):
    id = (await new_game(http))["game"]
    assert (await http.put(f"/api/device/games/{id}", json=upload_of())).status == 404


async def test_the_longest_copy_is_kept_for_its_own_player_alone(http, stranger, clock):
    id, other = new_id(), stranger(http)
    for actions in (40, 90, 60):
        await put(http, "copies", id, upload_of(actions=actions, started_ms_ago=5000))
    clock.advance(2000)
    copy = await (await http.get(f"/api/device/copies/{id}")).json()
    assert copy["content"]["record"] == upload_of(actions=90)["record"]
    assert copy["started_ms_ago"] == 7000
    assert (await (await http.get("/api/device")).json())["copies"] == {id: 90}
    assert (await exported(http))["copies"][0]["content"] == copy["content"]
    await new_game(other)
    assert (await other.get(f"/api/device/copies/{id}")).status == 404
    assert (await http.get(f"/games/{id}/record.json")).status == 404


async def test_only_its_own_player_can_remove_a_copy(http, stranger):
    id, other = new_id(), stranger(http)
    await put(http, "copies", id, upload_of(actions=40))
    await new_game(other)
    for client, left in ((other, {id: 40}), (http, {}), (http, {})):
        assert (await client.delete(f"/api/device/copies/{id}")).ok
        assert (await (await http.get("/api/device")).json())["copies"] == left


async def test_copies_are_few_and_go_with_their_player(http, site, clock):
    ids = [new_id() for _ in range(MOST_PER_PLAYER + 2)]
    for id in ids:
        clock.advance(1000)
        await put(http, "copies", id, upload_of(actions=5))
    assert list((await (await http.get("/api/device")).json())["copies"]) == ids[:1:-1]
    await http.post("/privacy/clear")
    assert rows(site) == {}


async def test_old_copies_go_with_old_games(serve, clock):
    http = plant_seed(await serve(keep_games_days=2))
    await put(http, "copies", new_id(), upload_of(actions=5))
    for days, left in ((1, 1), (1.1, 0)):
        clock.leap(days * DAY_MS - 60_000)
        clock.advance(60_000)
        await http.app[SITE].tasks.finish()
        assert rows(http.app[SITE]).get("copies", 0) == left


async def test_large_uploads_use_up_an_addresss_allowance_sooner(http, clock):
    large = upload_of(actions=5, padding="x" * (99 * limits.DEVICE_GAMES.bytes_each))
    statuses = [(await put(http, "copies", new_id(), large))[0] for _ in range(7)]
    assert statuses == [200] * 6 + [429]
    clock.advance(limits.DEVICE_GAMES.every_ms)
    assert (await put(http, "copies", new_id(), upload_of(actions=5)))[0] == 200
