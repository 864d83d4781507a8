import re

from spit.records.read import read_bytes
from spit.records.replay import replay
from spit.server import limits
from tests.support.client import Client, new_game
from tests.support.visits import spit

CARD = re.compile(r'"([A2-9TJQK][CDHS])"')


def hand(update, seat):
    return [card for stack in update["view"]["sides"][seat]["stacks"] for card in stack["up"]]


async def test_a_link_preview_takes_no_seat(http, stranger):
    host = await Client.sit(http, await new_game(http, kind="friend"))
    await host.catch_up()
    code = host.company["code"]
    for path in (f"/join/{code}", f"/join/{code}/qr.svg", f"/join?code={code[:3]}+{code[3:]}"):
        assert (await stranger(http).get(path)).status == 200
    await host.catch_up()
    assert host.company["people"][1] is None


async def test_a_seat_can_be_taken_back_before_the_first_spit_but_not_after(
    friends, stranger, clock
):
    host, in_chat_app = await friends()
    browser, code = stranger(host.http), {"code": host.company["code"]}
    friend = await Client.sit(browser, await (await browser.post("/api/join", json=code)).json())
    assert (await in_chat_app.next("error"))["code"] == "replaced"
    await spit(clock, host, friend)
    late = await in_chat_app.http.post("/api/join", json=code)
    assert (late.status, (await late.json())["code"]) == (409, "seat_taken")
    assert (await host.http.post("/api/join", json=code)).status == 200


async def test_guessing_codes_is_limited_but_a_classrooms_right_codes_are_not(friends, stranger):
    host, friend = await friends()
    for _ in range(limits.WRONG_CODES.burst + 5):
        assert (
            await friend.http.post("/api/join", json={"code": host.company["code"]})
        ).status == 200
    wrong = {"code": f"{(int(host.company['code']) + 1) % 10**6:06}"}
    statuses = [
        (await friend.http.post("/api/join", json=wrong)).status
        for _ in range(limits.WRONG_CODES.burst + 1)
    ]
    assert statuses == [404] * limits.WRONG_CODES.burst + [429]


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
