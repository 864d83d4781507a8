import zlib

import pytest
from sqlalchemy import text

from spit.server.site import SITE
from spit.table.messages import VERSION
from tests.support.client import Client, new_game
from tests.support.visits import begun, resign, rows


def with_log(actions):
    """Statements that spoil both forms of a log. A game has only one of them."""
    packed = zlib.compress(f"[{actions}, []]".encode())
    return [
        text("UPDATE batches SET actions = :actions").bindparams(actions=actions),
        text("UPDATE logs SET packed = :packed").bindparams(packed=packed),
    ]


DAMAGE = {
    "times that go backwards": with_log('[[9, "spit"], [-8, "spit"]]'),
    "an illegal action": with_log('[[0, "spit"], [1, "spit"]]'),
    "a log that is not JSON": with_log("[[0, "),
    "a log that is cut short": [
        text("UPDATE batches SET actions = substr(actions, 1, 9)"),
        text("UPDATE logs SET packed = substr(packed, 1, 9)"),
    ],
    "a lost deal": [text("UPDATE games SET opening = '{}'")],
    "a broken setup": [text("UPDATE games SET setup = 'x'")],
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
        assert sum(db.execute(each).rowcount for each in DAMAGE[damage]) == 1
    before = rows(site)

    again = Client(await http.ws_connect("/ws"))
    await again.send("join", version=VERSION, game=client.game)
    assert (await again.next("error"))["code"] == "no_such_game"
    assert rows(site) == before
    for path in ("/", "/api/device", "/stats", "/games", "/daily", "/privacy/export"):
        assert (await http.get(path)).status == 200, path
    assert (await http.get(f"/games/{client.game}")).status < 500
    assert (await new_game(http))["game"] != client.game
