"""The socket's limits and its cost, and how a page learns that it should open one."""

import pytest
from aiohttp import WSMsgType, WSServerHandshakeError

from spit.server import limits
from spit.server.http import render
from spit.server.sockets.upgrade import LIGHT_BEAT_MS
from tests.support.calls import Page, pass_time, seek
from tests.support.client import new_game, until
from tests.support.costs import statements


@pytest.fixture
async def host(http):
    await new_game(http, kind="friend")
    return http


async def test_an_idle_socket_costs_no_query_and_few_pings(host, site, network_clock):
    page = await Page.open(host, autoping=False)
    with statements() as sent:
        await pass_time(host, 50)
        for _ in range(4):
            network_clock.advance(LIGHT_BEAT_MS)
            await page.news(host)
            for nonce in page.pings:
                await page.socket.pong(nonce)
            await page.news(host)
    assert (sent, len(page.pings)) == ([], 2)
    network_clock.advance(3 * LIGHT_BEAT_MS)
    await until(lambda: not site.sockets)


async def test_syncs_are_checked_together(host, stranger):
    visitors = [stranger(host) for _ in range(5)]
    for visitor in visitors:
        await new_game(visitor, kind="friend")
    pages = [await Page.open(visitor) for visitor in visitors]

    async def queries_for(some):
        with statements() as sent:
            for page in some:
                assert await page.now(host) == page.first
            await pass_time(host, 1)
        return len(sent)

    assert await queries_for(pages[:1]) == await queries_for(pages)


async def test_a_flood_is_dropped(host):
    page = await Page.open(host)
    for _ in range(limits.MESSAGES.burst + 1):
        await page.send("sync")
    assert (await page.next("error"))["code"] == "too_fast"


async def test_they_count_among_an_addresss_sockets(host, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 1)
    page = await Page.open(host)
    with pytest.raises(WSServerHandshakeError):
        await Page.open(host)
    await page.socket.close()


async def test_a_class_that_waits_is_not_refused_when_tables_run_short(serve, stranger):
    http, pages = await serve(max_tables=42), []
    for pupil in (stranger(http) for _ in range(40)):
        await new_game(pupil, kind="friend")
        pages += [await Page.open(pupil), await Page.open(pupil)]
    await new_game(http, kind="friend")


async def test_clearing_ones_data_ends_the_socket(host):
    page = await Page.open(host)
    assert (await host.post("/api/clear", json={})).ok
    while (frame := await page.socket.receive(timeout=10)).type is WSMsgType.TEXT:
        pass
    assert frame.type is WSMsgType.CLOSE
    assert (await Page.open(host)).first["awaited"] == []


@pytest.mark.parametrize(
    "doing", ["nothing", "solo", "organising", "inviting", "seeking", "entered"]
)
async def test_a_page_says_whether_a_call_can_come(http, stranger, monkeypatch, doing):
    told = []
    monkeypatch.setattr(render, "page_text", lambda *_, **values: told.append(values) or "")
    if doing in ("solo", "inviting"):
        await new_game(http, kind="computer" if doing == "solo" else "friend")
    elif doing == "seeking":
        await (await seek(http)).socket.close()
    elif doing != "nothing":
        organiser = http if doing == "organising" else stranger(http)
        made = await (await organiser.post("/api/tournaments")).json()
        if doing == "entered":
            await http.post("/api/tournaments/join", json={"code": made["code"]})
    await http.get("/rules")
    overview = await (await http.get("/api/device")).json()
    can_come = doing in ("inviting", "seeking", "entered")
    assert (told[0]["awaits_call"], overview["awaits_call"]) == (can_come, can_come)
