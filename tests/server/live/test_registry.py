from spit.server.live import capacity
from spit.server.site import SITE
from spit.table.messages import VERSION
from tests.support.client import Client, new_game, until
from tests.support.visits import DAY_MS, begun


async def test_tables_are_capped_and_abandoned_ones_are_freed(serve, stranger, clock):
    http = await serve(max_tables=2)
    await new_game(http)
    await begun(stranger(http), clock)
    latecomer = stranger(http)
    response = await latecomer.post("/api/games", json={})
    assert (response.status, (await response.json())["code"]) == (503, "server_full")

    clock.advance(capacity.KEEP_UNATTENDED_MS + capacity.SWEEP_EVERY_MS)
    await new_game(latecomer)
    for _ in range(2):
        await http.app[SITE].tasks.finish()
        clock.advance(capacity.KEEP_MS + capacity.SWEEP_EVERY_MS)
    await new_game(stranger(http))
    await new_game(stranger(http))


async def test_a_finished_table_leaves_memory_with_its_last_player_and_can_be_seen_again(
    http, site
):
    client = await Client.sit(http, ticket := await new_game(http, kind="daily"))
    await client.send("resign")
    while not (result := (await client.next("update"))["result"]):
        pass
    await client.socket.close()
    await until(lambda: not site.tables)
    assert (await Client.sit(http, ticket)).update["result"] == result


async def test_a_freed_game_comes_back_paused_a_week_later(http, site, clock):
    client = await begun(http, clock, level=20)
    clock.advance(4000)
    await client.socket.close()
    await site.tasks.finish()
    before = next(iter(site.tables)).table.game.record
    clock.advance(capacity.KEEP_UNATTENDED_MS + capacity.SWEEP_EVERY_MS)
    await site.tasks.finish()
    clock.advance(2 * capacity.SWEEP_EVERY_MS)
    assert len(site.tables) == 0
    clock._now += 7 * DAY_MS

    assert (await new_game(http))["game"] == client.game, "a game in progress is never thrown away"
    again = await Client.sit(http, {"game": client.game})
    assert (again.update["phase"], again.welcome["setup"]["level"]) == ("paused", 20)
    assert next(iter(site.tables)).table.game.record == before
    assert len(before.actions) > 3


async def test_a_full_server_turns_a_new_game_away_and_stays_ready(serve, stranger):
    http = await serve(max_tables=1)
    await new_game(http)
    refusal = await stranger(http).post("/api/games", json={})
    assert (refusal.status, (await refusal.json())["code"]) == (503, "server_full")
    assert await (await http.get("/readyz")).text() == "ready\n"


async def test_asking_how_much_room_there_is_frees_no_table_but_making_room_does(serve, clock):
    http = await serve(max_tables=1)
    tables = http.app[SITE].tables
    await new_game(http)
    clock.advance(capacity.KEEP_UNATTENDED_WHEN_FULL_MS + 1)
    assert (tables.capacity.room, len(tables)) == (0, 1)
    tables.capacity.make_room()
    assert (tables.capacity.room, len(tables)) == (1, 0)


async def test_even_an_overfull_server_says_that_a_game_does_not_exist(serve, stranger, clock):
    http = await serve(max_tables=1)
    first = await begun(http, clock)
    await first.socket.close()
    await until(lambda: not http.app[SITE].sockets)
    await http.app[SITE].tasks.finish()
    clock.advance(capacity.KEEP_UNATTENDED_WHEN_FULL_MS + 1)
    await begun(stranger(http), clock)
    await Client.sit(http, {"game": first.game})
    assert len(http.app[SITE].tables) == 2, "a game that is under way gets in past the cap"

    client = Client(await http.ws_connect("/ws"))
    await client.send("join", version=VERSION, game="gone")
    assert (await client.next("error"))["code"] == "no_such_game"
