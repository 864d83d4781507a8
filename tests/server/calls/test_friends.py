"""Friends: how two become so, their score and their link, their calls, and who sees them here."""

import re

import pytest

from spit.clock import seconds
from spit.lobby import calling, codes, friendship, moderation
from spit.server import limits
from spit.server.calls.presence import BETWEEN_PAGES_MS
from spit.server.site import SITE
from spit.store import players, retention
from tests.support.calls import Page, pass_time
from tests.support.challenges import answer
from tests.support.client import Client, new_game
from tests.support.costs import statements
from tests.support.friends import store_friends
from tests.support.uploads import new_id
from tests.support.visits import DAY_MS, both_play, matched, rows, text_of


async def listed(http):
    return (await (await http.get("/api/device")).json())["friends"]


async def scores(*visitors):
    return [[(each["wins"], each["losses"]) for each in await listed(v)] for v in visitors]


async def order(http, what, **whom):
    reply = await (await http.post("/api/friends", json={"order": what, **whom})).json()
    return reply.get("bond") or reply["code"]


async def call(http, friend, **terms):
    return await (await http.post("/api/friends/call", json={"friend": friend, **terms})).json()


async def play(clock, winner, loser):
    """Both play a card, and one gives up. They then leave the table."""
    await both_play(clock, winner, loser)
    await loser.send("resign")
    for each in (winner, loser):
        await each.next("outcome")
        await each.catch_up()
    for each in (winner, loser):
        await each.socket.close()


async def invited(host, guest):
    """Their two seats, and the link."""
    first = await Client.sit(host, await new_game(host, kind="friend"))
    await first.catch_up()
    link = first.company["link"]
    ticket = await (await guest.post("/api/join", json={"code": link})).json()
    return first, await Client.sit(guest, ticket), link


async def lead_of(http, link):
    reply = await http.get(f"/join/{link}", allow_redirects=False)
    return reply.headers.get("Location", reply.status)


@pytest.fixture
async def pair(http, stranger, clock):
    """Two friends, each with `friend` as the other's id. The first has won their one game."""
    asha, dev = http, stranger(http)
    *seats, asha.link = await invited(asha, dev)
    await play(clock, *seats)
    for each in (asha, dev):
        (friend,) = await listed(each)
        each.friend = friend["id"]
    return asha, dev


async def test_an_invitations_players_become_friends_and_its_link_stays_theirs(pair, clock):
    asha, dev = pair
    clock.advance(2 * DAY_MS)
    assert await scores(asha, dev) == [[(1, 0)], [(0, 1)]]
    assert await lead_of(dev, asha.link) == f"/?friend={dev.friend}"

    host, guest, later_link = await invited(dev, asha)
    await host.catch_up()
    assert host.company["score"] == [0, 1]
    await play(clock, host, guest)
    assert (host.company["score"], host.company["bond"]) == ([1, 1], "friends")
    assert [(each["link"], each["results"]) for each in await listed(asha)] == [(asha.link, "wl")]
    assert await lead_of(asha, later_link) == f"/?friend={asha.friend}"


async def test_a_score_outlasts_its_games(pair, site, clock):
    with site.database.transaction() as db:
        retention.delete_old_games(db, seconds(clock) + 1, retention.Spared(None, ()))
    assert "games" not in rows(site)
    assert await scores(*pair) == [[(1, 0)], [(0, 1)]]
    assert await lead_of(pair[0], pair[0].link) == f"/?friend={pair[0].friend}"


async def test_a_third_person_can_only_watch_a_game_in_play(pair, stranger, clock):
    (asha, dev), third = pair, stranger(pair[0])
    ticket = await call(asha, asha.friend)
    host = await Client.sit(asha, ticket)
    await host.catch_up()
    for code in (asha.link, host.company["code"]):
        assert ticket["game"] not in await text_of(third, f"/join/{code}")
        assert (await third.post("/api/join", json={"code": code})).status == 404

    guest = await Client.sit(dev, await call(dev, dev.friend))
    assert ticket["game"] not in await text_of(third, f"/join/{asha.link}")
    await both_play(clock, host, guest)
    await asha.app[SITE].journal.catch_up_on(ticket["game"])  # a game is in play once it is stored
    assert f'data-watch="{ticket["game"]}"' in await text_of(third, f"/join/{asha.link}")
    assert await lead_of(dev, asha.link) == "/?call"


async def test_strangers_only_ask_and_their_score_begins_from_their_games(http, stranger, clock):
    first, second = await matched([http, stranger(http)], clock)
    await play(clock, first, second)
    assert await order(stranger(http), "add", game=first.game) == "no_player"
    assert await order(first.http, "add", game=first.game) == "asked"
    assert await scores(first.http, second.http) == [[], []]
    assert (await (await second.http.get("/api/device")).json())["asking"] == 1
    assert await order(second.http, "add", game=first.game) == "friends"
    assert await scores(first.http, second.http) == [[(1, 0)], [(0, 1)]]


@pytest.mark.parametrize("ending", ["remove", "block"])
async def test_only_whoever_ended_a_friendship_can_begin_it_again(pair, clock, ending):
    asha, dev = pair
    await order(asha, ending, friend=asha.friend)
    assert [await lead_of(each, asha.link) for each in pair] == [404, 404]
    assert (await call(dev, dev.friend))["code"] == "no_such_friend"
    assert await order(dev, "add", friend=dev.friend) == "asked"
    assert await listed(asha) == [] and "Friend requests" not in await text_of(asha, "/friends")

    if ending == "block":
        host = await Client.sit(asha, await new_game(asha, kind="friend"))
        await host.catch_up()
        assert await lead_of(dev, host.company["link"]) == 404
        assert (await dev.post("/api/join", json={"code": host.company["code"]})).status == 404
        await order(asha, "unblock", friend=asha.friend)
    await play(clock, *(await invited(asha, dev))[:2])
    assert await listed(asha) == []
    assert await order(asha, "add", friend=asha.friend) == "friends"
    assert await scores(asha) == [[(2, 0)]]
    assert (await listed(asha))[0]["link"] != asha.link


async def test_a_block_leaves_no_trace_in_the_others_download(http, stranger, clock):
    first, second = await matched([http, stranger(http)], clock)
    await order(first.http, "block", game=first.game)
    downloads = [await (await each.http.get("/privacy/export")).json() for each in (first, second)]
    assert [[row["stance"] for row in each["friends"]] for each in downloads] == [["blocked"], []]


async def test_clearing_ones_data_ends_the_friendship_and_the_link(pair, site):
    asha, dev = pair
    await dev.post("/privacy/clear")
    assert await listed(asha) == [] and "friends" not in rows(site)
    assert await lead_of(asha, asha.link) == 404


async def test_a_full_list_refuses_the_next_friend_and_drops_none(pair, site, stranger, clock):
    (asha, dev), late = pair, stranger(pair[0])
    with site.database.transaction() as db:
        store_friends(db, dev.friend, friendship.MOST_FRIENDS - 1, seconds(clock))
    before = await listed(asha)
    host, guest, _ = await invited(asha, late)
    await play(clock, host, guest)
    (game,) = re.findall(r'href="/games/([\w-]+)"', await text_of(late, "/games"))
    assert await order(late, "add", game=game) == "asked"
    assert await order(asha, "add", game=game) == "friends_full"
    assert await listed(asha) == before and len(before) == friendship.MOST_FRIENDS


async def test_home_takes_as_many_statements_with_a_hundred_friends_as_with_one(pair, site, clock):
    asha, dev = pair
    with statements() as with_one:
        await asha.get("/")
    with site.database.transaction() as db:
        store_friends(db, dev.friend, 99, seconds(clock))
    with statements() as with_a_hundred:
        await asha.get("/")
    assert len(with_one) == len(with_a_hundred)


async def test_a_call_rings_on_any_page_and_ends_by_itself(pair, clock):
    asha, dev = pair
    page = await Page.open(dev)
    caller = await Client.sit(asha, ticket := await call(asha, asha.friend))
    ringing = await page.called()
    assert (ringing["cause"], ringing["game"]) == ("friend", ticket["game"])
    assert (ringing["length"], ringing["score"]) == ("short", [0, 1])
    clock.advance(1000 * codes.CALL_LASTS_S)
    await page.hung_up()
    assert (await caller.next("outcome"))["called_off"] == "lapsed"
    assert (await listed(dev))[0]["has_called"]
    assert (await (await asha.get("/api/device")).json())["place"]["name"] == "free"


async def test_a_call_stops_ringing_when_its_caller_leaves(pair):
    asha, dev = pair
    page, ticket = await Page.open(dev), await call(asha, asha.friend)
    await page.called()
    await asha.post("/api/wishes", json={"what": "leave", "id": ticket["game"]})
    await page.hung_up()


@pytest.mark.parametrize("is_caller", [True, False])
async def test_a_call_stops_ringing_when_either_is_barred(pair, site, is_caller):
    asha, dev = pair
    page = await Page.open(dev)
    await call(asha, asha.friend)
    await page.called()
    await site.database.write(moderation.bar, dev.friend if is_caller else asha.friend, 0)
    assert (await Page.open(dev)).first["call"] is None


async def test_a_call_waits_for_the_end_of_a_game(pair, stranger, clock):
    asha, dev = pair
    busy, other = await matched([dev, stranger(asha)], clock)
    page = await Page.open(dev)
    await call(asha, asha.friend)
    assert (await page.now(asha))["call"] is None
    assert (await call(dev, dev.friend))["game"] == busy.game
    await play(clock, busy, other)
    await page.told(lambda message: message["call"] and message["call"]["cause"] == "friend")


async def test_a_refusal_is_quiet_and_holds_for_a_while(pair, clock):
    asha, dev = pair
    page, callers_page = await Page.open(dev), await Page.open(asha)
    caller = await Client.sit(asha, ticket := await call(asha, asha.friend))
    await page.called()
    await caller.catch_up()
    await callers_page.news(asha)
    heard = len(caller.texts)
    await dev.post("/api/wishes", json={"what": "decline", "id": ticket["game"]})
    await page.hung_up()
    await caller.catch_up()
    assert len(caller.texts) == heard + 1 and await callers_page.news(asha) == []

    await call(asha, asha.friend, short=False)
    assert (await page.now(asha))["call"] is None
    clock.advance(1000 * calling.QUIET_S)
    await call(asha, asha.friend)
    await page.called()


async def test_calls_are_limited_but_answering_is_not(pair):
    asha, dev = pair
    for _ in range(limits.CALLS.burst):
        ticket = await call(asha, asha.friend)
    assert (await call(asha, asha.friend))["code"] == "too_many_calls"
    await asha.post("/api/wishes", json={"what": "leave", "id": ticket["game"]})
    assert (await call(dev, dev.friend))["game"] == (await call(asha, asha.friend))["game"]


async def test_friends_see_each_other_come_and_go_unless_one_hides(pair):
    asha, dev = pair
    page = await Page.open(asha)
    assert page.first["here"] == []
    visit = await Page.open(dev)
    here = await page.told(lambda message: message["here"] == [asha.friend])
    assert (await listed(asha))[0]["is_here"]

    await dev.post("/friends/hide", data={"hidden": "yes"})
    hidden = await page.told(lambda message: not message["here"])
    assert hidden == here | {"here": []} and not (await listed(asha))[0]["is_here"]
    await call(asha, asha.friend)
    await visit.called()

    await dev.post("/friends/hide", data={"hidden": "no"})
    await page.told(lambda message: message["here"])
    await visit.socket.close()
    await pass_time(asha, 2)
    assert (await page.now(asha))["here"] == [asha.friend]  # they may be between two pages
    await pass_time(asha, BETWEEN_PAGES_MS // 1000)
    await page.told(lambda message: not message["here"])


async def test_a_round_waits_on_a_friends_home_until_they_have_raced_it(pair, stranger):
    (asha, dev), round = pair, new_id()
    tried = answer(round)
    left = tried | {"answers": None, "left_for": asha.friend}
    await stranger(asha).put(f"/api/device/games/{new_id()}", json=left)
    assert (await listed(dev))[0]["round"] is None
    await asha.put(f"/api/device/games/{round}", json=left)
    assert (await listed(dev))[0]["round"] == round
    await dev.put(f"/api/device/games/{new_id()}", json=tried)
    await asha.put(f"/api/device/games/{round}", json=left)  # its first answer was lost
    assert (await listed(dev))[0]["round"] is None
    assert (await (await asha.get("/api/device")).json())["answered"] == round


async def test_the_list_takes_its_orders_by_form(pair, site):
    asha, _ = pair
    page = await asha.post("/friends", data={"order": "block", "friend": asha.friend})
    assert "Unblock" in await page.text()
    assert (await asha.post("/friends", data={"order": "hug", "friend": asha.friend})).status == 400
    with site.database.transaction() as db:
        unknown = players.ensure(db, "someone else", 0).id
    assert await order(asha, "add", friend=unknown) == "no_such_friend"
