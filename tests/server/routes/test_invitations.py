import asyncio
import json
import re
from itertools import count
from random import Random

from bs4 import BeautifulSoup

from spit.records.read import read_bytes
from spit.records.replay import replay
from spit.rules.deal import shuffled
from spit.server import limits
from tests.support.client import Client, new_game
from tests.support.visits import rows, spit

CARD = re.compile(r'"([A2-9TJQK][CDHS])"')


def hand(update, seat):
    return [card for stack in update["view"]["sides"][seat]["stacks"] for card in stack["up"]]


async def page_at(visitor, path):
    return BeautifulSoup(await (await visitor.get(path)).text(), "html.parser")


def codes_heard(client):
    return {json.loads(text).get("code") for text in client.texts}


async def test_a_link_preview_takes_no_seat(http, stranger):
    host = await Client.sit(http, await new_game(http, kind="friend"))
    await host.catch_up()
    code = host.company["code"]
    for path in (f"/join/{code}", f"/join/{code}/qr.svg", f"/join?code={code[:3]}+{code[3:]}"):
        assert (await stranger(http).get(path)).status == 200
    await host.catch_up()
    assert host.company["people"][1] is None


async def test_a_seat_can_be_taken_only_from_someone_who_is_not_there_and_before_the_first_spit(
    friends, stranger, clock
):
    host, in_chat_app = await friends()
    browser, code = stranger(host.http), {"code": host.company["code"]}
    assert (await browser.post("/api/join", json=code)).status == 409
    await in_chat_app.send("visible", visible=False)
    await in_chat_app.catch_up()
    friend = await Client.sit(browser, await (await browser.post("/api/join", json=code)).json())
    assert (await in_chat_app.next("error"))["code"] == "replaced"
    await spit(clock, host, friend)
    late = await in_chat_app.http.post("/api/join", json=code)
    assert (late.status, (await late.json())["code"]) == (409, "seat_taken")
    assert (await host.http.post("/api/join", json=code)).status == 200


async def test_only_those_who_watch_as_the_host_frees_the_seat_are_given_the_code(
    friends, stranger, site
):
    host, friend = await friends()
    watch, visitor = {"game": host.game, "watch": True}, stranger(host.http)
    watcher, code = await Client.sit(visitor, watch), host.company["code"]
    await friend.send("unseat")
    await friend.send("visible", visible=False)
    await friend.catch_up()
    await watcher.catch_up()
    assert code not in codes_heard(watcher)

    await host.send("unseat")
    await host.catch_up()
    await site.tasks.finish()
    latecomer = await Client.sit(stranger(host.http), watch)
    for each in (watcher, latecomer):
        await each.catch_up()
    assert (code in codes_heard(watcher), code in codes_heard(latecomer)) == (True, False)
    assert (await visitor.post("/api/join", json={"code": code})).status == 201


async def test_an_invitations_page_offers_the_seat_only_until_the_first_spit(
    friends, stranger, site, clock
):
    host, friend = await friends()

    async def is_offered_and_watched():
        page = await page_at(stranger(host.http), f"/join/{host.company['code']}")
        is_offered = page.select_one("#accept-panel") is not None
        return is_offered, page.select_one("#table")["data-watch"]

    assert await is_offered_and_watched() == (True, "")
    await spit(clock, host, friend)
    await site.journal.catch_up_on(host.game)
    assert await is_offered_and_watched() == (False, host.game)


async def test_guessing_codes_is_limited_but_a_classrooms_right_codes_are_not(friends, stranger):
    host, friend = await friends()
    for _ in range(limits.WRONG_CODES.burst + 5):
        assert (
            await friend.http.post("/api/join", json={"code": host.company["code"]})
        ).status == 200
    code, steps = int(host.company["code"]), range(1, limits.WRONG_CODES.burst + 2)
    wrong = [{"code": f"{(code + step) % 10**6:06}"} for step in steps]
    statuses = [(await friend.http.post("/api/join", json=each)).status for each in wrong]
    assert statuses == [404] * limits.WRONG_CODES.burst + [429]


async def test_a_class_with_a_dead_link_meets_no_limit(http, stranger):
    host = await Client.sit(http, await new_game(http, kind="friend"))
    code = (await host.next("company"))["code"]
    dead = f"{(int(code) + 1) % 10**6:06}"
    for pupil in [stranger(http) for _ in range(35)]:
        for _ in range(2):
            assert (await pupil.get(f"/join/{dead}")).status == 404
        assert (await pupil.get(f"/join/{code}")).status == 200
        await new_game(pupil, kind="friend")


async def test_six_requests_at_once_make_one_invitation(http, site):
    await http.post("/api/me", json={})
    tickets = await asyncio.gather(*(new_game(http, kind="friend") for _ in range(6)))
    assert len({ticket["game"] for ticket in tickets}) == rows(site)["games"] == 1


async def test_in_speed_the_cards_are_dealt_again_when_the_seat_changes_hands(serve, stranger):
    deals = count()
    http = await serve(lambda _, rules: shuffled(Random(next(deals)), rules))
    host = await Client.sit(http, await new_game(http, kind="friend", rules="speed"))
    code, hands = {"code": (await host.next("company"))["code"]}, []
    for guest in (stranger(http), stranger(http)):
        seated = await Client.sit(guest, await (await guest.post("/api/join", json=code)).json())
        hands.append(hand(await seated.catch_up(), 1))
        await seated.send("visible", visible=False)
        await seated.catch_up()
    assert len(hands[0]) == 5
    assert hands[0] != hands[1]


async def test_someone_in_a_game_is_sent_back_to_it_and_gets_no_other(friends, stranger, clock):
    host, friend = await friends()
    await spit(clock, host, friend)
    third = stranger(host.http)
    inviting = await Client.sit(third, await new_game(third, kind="friend"))
    code = {"code": (await inviting.next("company"))["code"]}
    refusal = await (await friend.http.post("/api/join", json=code)).json()
    assert refusal == {"code": "in_a_game", "detail": host.game}
    assert (await new_game(friend.http, kind="friend"))["game"] == host.game
    assert (await Client(await friend.http.ws_connect("/ws/match")).next("next"))[
        "game"
    ] == host.game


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
    person, bot = host.company["people"]
    assert (person["bot"], bot["name"], bot["bot"], bot["rating"]) == (
        False,
        "<Greedy>",
        True,
        None,
    )
