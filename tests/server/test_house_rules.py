import re

import pytest

from spit.records.read import read_bytes
from spit.records.replay import replay
from spit.table.messages import VERSION
from tests.support.client import Client, new_game

CARD = re.compile(r'"([A2-9TJQK][CDHS])"')


def hand(update, seat):
    return [card for stack in update["view"]["sides"][seat]["stacks"] for card in stack["up"]]


async def test_rules_that_cannot_work_are_refused_with_the_reason(serve):
    response = await (await serve()).post("/api/games", json={"rules": "speed+slap"})
    assert response.status == 400
    assert await response.json() == {
        "code": "bad_rules",
        "detail": "slap cannot work in Speed, because nobody takes a pile in it",
    }


async def test_an_invitation_carries_its_rules_and_each_hand_stays_with_its_holder(
    serve, stranger, clock
):
    http = await serve()
    ticket = await new_game(http, kind="friend", rules="doubles+speed", short=True)
    host = await Client.sit(http, ticket)
    code = (await host.next("company"))["code"]
    other = stranger(http)
    friend = await Client.sit(
        other, await (await other.post("/api/join", json={"code": code})).json()
    )
    watcher = await Client.sit(stranger(http), {"game": ticket["game"], "watch": True})
    assert friend.welcome["setup"]["rules"] == "speed+doubles"
    assert friend.welcome["setup"]["rounds"] is None
    for seat in (host, friend):
        await seat.ask("ready")
        await seat.catch_up()
    clock.advance(2000)

    updates = [await client.catch_up() for client in (host, friend, watcher)]
    tops = {pile["top"] for pile in updates[2]["view"]["piles"]}
    hands = [hand(updates[0], 0), hand(updates[1], 1), []]
    assert [len(cards) for cards in hands] == [5, 5, 0]
    for client, own in zip((host, friend, watcher), hands, strict=True):
        assert set(CARD.findall("".join(client.texts))) == {*tops, *own}

    await friend.send("resign")
    while (await host.next("update"))["phase"] != "over":
        pass
    record = read_bytes(await (await http.get(f"/games/{ticket['game']}/record.json")).read())
    assert (record.rules.name, replay(record).position.winner) == ("speed+doubles", 0)
    assert record.opening.seed not in "".join(host.texts)


@pytest.mark.parametrize(("kind", "seat"), [("shared", 1), ("computer", 0), ("friend", 0)])
async def test_only_a_shared_screen_may_ask_for_the_other_seat(serve, kind, seat):
    http = await serve()
    client = Client(await http.ws_connect("/ws"))
    await client.send("join", version=VERSION, seat=1, **await new_game(http, kind=kind))
    assert (await client.next("welcome"))["seat"] == seat


async def test_a_bot_is_marked_as_one(serve, stranger):
    http = await serve()
    host = await Client.sit(http, await new_game(http, kind="friend"))
    code = (await host.next("company"))["code"]
    program = stranger(http)
    too_long = await program.post("/api/join", json={"code": code, "bot": "x" * 21})
    assert "at most 20 characters" in (await too_long.json())["detail"]
    await program.post("/api/join", json={"code": code, "bot": "<Greedy>"})
    await host.catch_up()
    people = [
        (person["name"], person["bot"], person["rating"]) for person in host.company["people"]
    ]
    assert people == [(None, False, None), ("<Greedy>", True, None)]
