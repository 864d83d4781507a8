import pytest

from tests.support.client import Client, new_game
from tests.support.diagram import position
from tests.support.positions import WINNING_CARD
from tests.support.visits import DAY_MS, begun, resign, rows


async def win_at_once(http):
    ticket = await new_game(http)
    client = await Client.sit(http, ticket)
    await client.ask("play", stack=0, card="7H", pile=1)
    return client, ticket["game"]


@pytest.mark.parametrize(
    "body", [b"", b"[", b'{"level": 21}', b'{"kind": "x"}', b'{"kind": "\xff"}']
)
async def test_a_bad_wish_for_a_game_is_refused(http, site, body):
    response = await http.post("/api/games", data=body)
    assert (response.status, (await response.json())["code"]) == (400, "malformed")
    assert len(site.tables) == 0


async def test_rules_that_cannot_work_are_refused_with_the_reason(serve):
    response = await (await serve()).post("/api/games", json={"rules": "speed+slap"})
    assert response.status == 400
    assert await response.json() == {
        "code": "bad_rules",
        "detail": "slap cannot work in Speed, because nobody takes a pile in it",
    }


async def test_auto_level_rises_after_a_win(serve):
    http = await serve(deal=lambda *_: position(WINNING_CARD))
    client, game = await win_at_once(http)
    assert client.welcome["setup"]["level"] == 1
    await client.next("update")
    assert (await http.get(f"/api/games/{game}/summary")).ok
    client, _ = await win_at_once(http)
    assert client.welcome["setup"]["level"] > 1


async def test_the_daily_deal(http, stranger, site, clock):
    other = stranger(http)
    mine, theirs = await begun(http, clock, kind="daily"), await begun(other, clock, kind="daily")
    clock.advance(20_000)
    first, second = (live.table.game for live in site.tables)
    assert first.record.opening == second.record.opening
    assert [a for _, a in first.actions[:6]] == [a for _, a in second.actions[:6]], (
        "the same computer"
    )
    assert len(first.actions) >= 3
    await resign(mine)
    await resign(theirs)
    await resign(await begun(http, clock, kind="daily"))
    assert rows(site)["daily_tries"] == 2, "only the first try counts"

    paths = [f"/games/{mine.game}", f"/games/{mine.game}/record.json"]
    assert [(await who.get(path)).status for who in (http, other) for path in paths] == [
        200,
        403,
        403,
        403,
    ]
    assert "deal" not in await (await http.get("/privacy/export")).text()
    clock._now += DAY_MS
    assert [(await other.get(path)).status for path in paths] == [200, 200]
