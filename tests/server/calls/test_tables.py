"""Calls to an invitation, and to a game that is under way."""

import pytest

from spit.server.live.calling import INVITATION_RINGS_MS
from spit.table import timeouts
from tests.support.calls import Page, pass_time
from tests.support.client import Client, new_game, until
from tests.support.visits import both_play, result_of, secret_of


@pytest.fixture
def invite(http, site):
    """Opens an invitation whose host has gone to another page."""

    async def start():
        ticket = await new_game(http, kind="friend")
        page = await Page.open(http)
        page.game, page.code = ticket["game"], site.tables.get(ticket["game"]).stored.code
        return page

    return start


async def join(visitor, code):
    answer = await visitor.post("/api/join", json={"code": code, "name": "Meera", "face": "fox"})
    return await answer.json()


async def drop(client, site, game):
    seat = client.welcome["seat"]
    await client.socket.close()
    await until(lambda: seat not in site.tables.get(game).audience.seated)


async def test_a_guest_with_no_player_awaits_nothing(http):
    page = await Page.open(http)
    assert (page.first["awaited"], page.first["call"], page.first["here"]) == ([], None, [])
    assert await page.closed() == 1000


async def test_a_host_is_called_while_the_friend_is_there(http, stranger, invite, clock):
    page, visitor = await invite(), stranger(http)
    assert page.first["awaited"] == [{"kind": "invitation", "id": page.game}]
    ticket = await join(visitor, page.code)
    assert await page.news(http) == [], "the friend has the seat, but is not there yet"

    friend = await Client.sit(visitor, ticket)
    await friend.catch_up()
    shown = friend.company["people"][1]
    assert await page.called() == {
        "cause": "invitation",
        "game": page.game,
        "tournament": None,
        "title": None,
        "name": shown["name"],
        "face": shown["face"],
        "length": "whole",
        "left_ms": INVITATION_RINGS_MS,
        "total_ms": INVITATION_RINGS_MS,
        "link": None,
        "score": None,
        "names": {},
    }
    clock.advance(INVITATION_RINGS_MS - 40_000)
    assert (await page.now(http))["call"]["left_ms"] == 40_000
    clock.advance(40_000)
    assert (await page.hung_up())["awaited"]

    await friend.socket.close()
    friend = await Client.sit(visitor, ticket)
    assert (await page.called())["left_ms"] == INVITATION_RINGS_MS
    await friend.socket.close()
    await page.hung_up()
    friend = await Client.sit(visitor, ticket)
    await page.called()
    host = await Client.sit(http, {"game": page.game})
    await page.hung_up()
    await host.socket.close()


async def test_a_friend_whose_page_is_hidden_is_called_when_the_host_comes(http, stranger, invite):
    host, visitor = await invite(), stranger(http)
    friend = await Client.sit(visitor, await join(visitor, host.code))
    page = await Page.open(visitor)
    await host.called()
    await friend.send("visible", visible=False)
    await host.hung_up()
    seated = await Client.sit(http, {"game": host.game})
    assert (await page.called())["cause"] == "invitation"
    await seated.send("unseat")
    await page.released()


async def test_an_invitation_that_is_cancelled_with_no_table_is_awaited_no_more(http, site, invite):
    page = await invite()
    site.tables.get(page.game).close(None)
    assert (await page.now(http))["awaited"]
    assert not site.tables, "an invitation is not loaded for a page that waits"
    await http.post("/api/wishes", json={"what": "leave", "id": page.game})
    await page.released()


async def test_a_player_who_drops_is_called_until_the_game_is_lost(http, site, friends, clock):
    host, friend = await friends()
    await both_play(clock, host, friend)
    await drop(host, site, host.game)
    clock.advance(4000)
    page = await Page.open(http)
    call = page.first["call"]
    assert page.first["awaited"] == [{"kind": "game", "id": host.game}]
    assert (call["cause"], call["left_ms"], call["total_ms"]) == ("game", 26_000, timeouts.GRACE_MS)
    clock.advance(25_999)
    assert (await page.now(http))["call"]["left_ms"] == 1
    clock.advance(1)
    assert (await result_of(friend))["reason"] == "left"
    await page.released()


async def test_a_player_with_no_pauses_left_is_called_while_the_game_goes_on(
    http, site, friends, clock
):
    host, friend = await friends()
    await both_play(clock, host, friend)
    game = host.game
    for _ in range(timeouts.DROPS):
        await drop(host, site, game)
        host = await Client.sit(http, {"game": game})
    await drop(host, site, game)
    call = (await Page.open(http)).first["call"]
    assert (call["cause"], call["total_ms"]) == ("game", timeouts.IDLE_MS)


async def test_an_agreed_rematch_calls_whoever_has_not_come(http, friends, clock):
    host, friend = await friends()
    await both_play(clock, host, friend)
    await friend.send("resign")
    for each in (host, friend):
        await result_of(each)
        await each.send("rematch")
    again = (await host.next("next"))["game"]
    call = (await Page.open(http)).first["call"]
    assert (call["cause"], call["game"], call["left_ms"]) == ("game", again, timeouts.ARRIVAL_MS)


async def test_a_call_is_told_again_after_a_restart(http, serve, friends, clock):
    host, friend = await friends()
    await both_play(clock, host, friend)
    cookie = {"spit_guest": secret_of(http)}
    await http.close()
    restarted = await serve()
    restarted.session.cookie_jar.update_cookies(cookie)
    page = await Page.open(restarted)
    call = page.first["call"]
    assert (call["cause"], call["game"], call["left_ms"]) == (
        "game",
        host.game,
        timeouts.ARRIVAL_MS,
    )
    await pass_time(restarted, timeouts.ARRIVAL_MS // 1000)
    await page.released()
