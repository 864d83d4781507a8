import pytest

from spit.server.site import SITE
from spit.table.messages import VERSION
from tests.support.client import Client, new_game
from tests.support.visits import begun, resign, rows

DAMAGE = {
    "times that go backwards": """UPDATE batches SET actions = '[[9, "spit"], [1, "spit"]]'""",
    "an illegal action": """UPDATE batches SET actions = '[[0, "spit"], [1, "spit"]]'""",
    "a log that is not JSON": "UPDATE batches SET actions = '[[0, '",
    "a lost deal": "UPDATE games SET opening = '{}'",
    "a broken setup": "UPDATE games SET setup = 'x'",
}


@pytest.mark.parametrize("is_finished", [False, True], ids=["unfinished", "finished"])
@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_bad_game_is_set_aside_and_locks_nobody_out(serve, clock, damage, is_finished):
    http = await serve()
    client, site = await begun(http, clock), http.app[SITE]
    await (resign(client) if is_finished else site.journal.flush())
    for live in site.tables:
        live.close(None)
    with site.database.transaction() as db:
        db.exec_driver_sql(DAMAGE[damage])
    before = rows(site)

    again = Client(await http.ws_connect("/ws"))
    await again.send("join", version=VERSION, game=client.game)
    assert (await again.next("error"))["code"] == "no_such_game"
    assert rows(site) == before
    for path in ("/", "/api/device", "/stats", "/games", "/daily", "/privacy/export"):
        assert (await http.get(path)).status == 200, path
    assert (await http.get(f"/games/{client.game}")).status < 500
    assert (await new_game(http))["game"] != client.game
