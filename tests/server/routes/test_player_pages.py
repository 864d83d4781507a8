import json
import re

from spit.lobby.secret import hashed
from spit.records.read import read_bytes
from tests.support.client import new_game
from tests.support.history import played, store_game
from tests.support.visits import begun, both_play, resign, result_of, rows, secret_of


async def test_statistics_and_the_paged_list(http, site):
    await new_game(http)
    with site.database.transaction() as db:
        ids = [store_game(db, hashed(secret_of(http)), played(n % 4), n) for n in range(45)]
    wins = sum(played(n % 4).result.winner == 0 for n in range(45))
    page = await (await http.get("/stats")).text()
    assert "<dt>Games</dt><dd>45</dd>" in page
    assert f"<dt>Wins</dt><dd>{wins}</dd>" in page
    assert page.count("<polyline") == page.count("The same as a table") == 5

    listed, path = [], "/games"
    while path:
        page = await (await http.get(path)).text()
        listed += re.findall(r'href="/games/([\w-]+)"', page)
        path = next(iter(re.findall(r'href="([^"]+)" rel="next"', page)), None)
    assert listed == ids[::-1]
    assert (await http.get("/games?before=%C2%B2")).status == 200


async def test_a_player_can_download_everything_and_delete_it(http, site, clock):
    await resign(await begun(http, clock, kind="daily"))
    with site.database.transaction() as db:
        for n in range(21):
            store_game(db, hashed(secret_of(http)), played(0), n)
    playing = await begun(http, clock)
    export = json.loads(await (await http.get("/privacy/export")).text())
    assert (len(export["games"]), export["games_in_progress"]) == (22, [playing.game])
    assert (
        read_bytes(json.dumps(export["games"][0]["record"]).encode()).opening
        == played(0).record.opening
    )

    await http.post("/privacy/clear")
    await site.tasks.finish()
    assert rows(site) == {"daily_deals": 1}
    assert await playing.closed() == 1008


async def test_deleting_oneself_leaves_the_opponent_their_win(friends, site, clock):
    host, friend = await friends()
    await friend.http.post("/me", data={"name": "नवीन"})
    await both_play(clock, host, friend)
    await friend.http.post("/privacy/clear")
    assert (await result_of(host))["winner"] == 0
    for path in ("/games", f"/games/{host.game}"):
        page = await (await host.http.get(path)).text()
        assert host.game in page
        assert "नवीन" not in page
