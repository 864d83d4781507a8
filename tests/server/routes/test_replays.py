import re

from spit.records.read import read_bytes
from spit.records.replay import replay
from spit.sim.game import play_game
from spit.table.messages import Setup
from tests.support.history import store_game, three_rounds
from tests.support.visits import begun, resign, spit, text_of


async def test_a_game_in_progress_is_readable_by_nobody_and_a_finished_one_by_anybody(
    http, stranger, clock
):
    client = await begun(http, clock)
    paths = [
        f"/games/{client.game}",
        f"/games/{client.game}/record.json",
        f"/api/games/{client.game}/summary",
    ]
    assert [(await http.get(path)).status for path in paths] == [404] * 3
    assert "deal" not in await (await http.get("/privacy/export")).text()
    await resign(client)
    other = stranger(http)
    assert [(await other.get(path)).status for path in paths] == [200] * 3
    assert replay(read_bytes(await (await other.get(paths[1])).read())).position.winner == 1


async def test_a_replay_is_shared_from_the_sharers_side(friends, http, stranger, clock):
    host, friend = await friends()
    await spit(clock, host, friend)
    await resign(friend)
    for seat, sharer in enumerate((host, friend)):
        page = await text_of(sharer.http, f"/games/{host.game}")
        (link,) = re.findall(r'value="http://[^/]+(/games/[^"<]+)', page)
        assert f'data-seat="{seat}"' in await text_of(stranger(http), link)


def rounds_named(page):
    return {int(number) for number in re.findall(r"Round (\d+)", page)}


async def test_a_replay_names_only_the_rounds_that_were_played(http, site):
    with site.database.transaction() as db:
        short = store_game(db, "device", three_rounds(), 0, Setup(level=8, rounds=3))
        speed = play_game("s", (9, 9), "speed")
        speed = store_game(db, "device", speed, 0, Setup(level=9, rules="speed"))
    assert rounds_named(await text_of(http, f"/games/{short}")) == {1, 2, 3}
    assert rounds_named(await text_of(http, f"/games/{speed}")) == set()
