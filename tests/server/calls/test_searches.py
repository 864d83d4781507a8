"""A search that goes on while its player is on other pages."""

import pytest

from spit.lobby import seeking
from spit.server.play.matchmaker import MATCHMAKER
from spit.store import players
from spit.table import timeouts
from tests.support.calls import Page, pass_time, seek
from tests.support.client import Client, new_game, until


@pytest.fixture
def queue(http):
    return http.app[MATCHMAKER]


async def leave_the_screen(seeker, site):
    before = len(site.sockets)
    await seeker.socket.close()
    await until(lambda: len(site.sockets) < before)
    await site.tasks.finish()


@pytest.mark.parametrize("listens_first", [True, False])
async def test_a_search_is_taken_up_and_its_match_calls(http, site, stranger, listens_first):
    seeker = await seek(http, "mine")
    page = listens_first and await Page.open(http)
    await leave_the_screen(seeker, site)
    page = page or await Page.open(http)
    assert page.first["awaited"] == [{"kind": "search", "id": "mine"}]
    await pass_time(http, seeking.OUTLASTS_ITS_SOCKET_S + 5)
    assert await page.news(http) == []

    other = await seek(stranger(http))
    await pass_time(http, 1)
    game = (await other.next("next"))["game"]
    told = await page.next("calls")
    call = told["call"]
    assert told["awaited"] == [{"kind": "game", "id": game}]
    assert (call["cause"], call["length"], call["left_ms"]) == (
        "match",
        "short",
        timeouts.ARRIVAL_MS,
    )
    seat = await Client.sit(http, {"game": game})
    await page.hung_up()
    await seat.socket.close()


async def test_the_search_screen_takes_over_quietly_and_is_never_replaced(http, site, queue):
    await leave_the_screen(await seek(http, "mine"), site)
    pages = [await Page.open(http)]
    seeker = await seek(http, "mine")
    pages.append(await Page.open(http))
    await pass_time(http, 5)
    await seeker.send("sync")
    assert (await seeker.next("seeking"))["others"] == 0
    assert not any("replaced" in text for text in seeker.texts)
    assert [await page.news(http) for page in pages] == [[], []]

    for leaving, left in ((seeker, 1), (pages[1], 1), (pages[0], 0)):
        await leave_the_screen(leaving, site)
        assert len(queue) == left


async def test_a_search_from_another_tab_is_awaited_until_it_is_stopped(http, site, queue):
    await new_game(http, kind="friend")
    page = await Page.open(http)
    await leave_the_screen(await seek(http, "mine"), site)
    assert (await page.next("calls"))["awaited"] == [{"kind": "search", "id": "mine"}]
    await http.post("/api/wishes", json={"what": "stop", "id": "mine"})
    await page.released()
    assert len(queue) == 0


async def test_a_search_in_the_background_times_out(http, site, queue, clock):
    await leave_the_screen(await seek(http), site)
    page = await Page.open(http)
    for _ in range(seeking.LASTS_S // 30):
        assert len(queue) == 1
        clock.advance(30_000)
        await site.tasks.finish()
    await page.released()
    assert len(queue) == 0


@pytest.mark.parametrize("why", ["stale", "unnamed", "barred"])
async def test_some_searches_are_not_taken_up(http, site, queue, clock, why):
    if why == "unnamed":
        await (seeker := Client(await http.ws_connect("/ws/match"))).next("seeking")
    else:
        seeker = await seek(http)
    await leave_the_screen(seeker, site)
    if why == "stale":
        clock.advance(1000 * seeking.OUTLASTS_ITS_SOCKET_S)
    if why == "barred":
        with site.database.transaction() as db:
            players.change(db, players.matching(db, "", 1)[0].id, barred=True)
    assert ((await Page.open(http)).first["awaited"], len(queue)) == ([], 0)


async def test_a_slow_line_is_timed_and_a_dead_one_leaves_the_queue(
    http, site, stranger, queue, network_clock
):
    await leave_the_screen(await seek(http), site)
    page = await Page.open(http, autoping=False)
    network_clock.advance(900)
    await page.news(http)
    await page.socket.pong(page.pings[0])
    await page.news(http)
    quick = await seek(stranger(http))
    await pass_time(http, 5)
    assert len(queue) == 2, "their round trips are too unlike for them to be paired yet"
    await leave_the_screen(quick, site)
    network_clock.advance(10_000)
    await until(lambda: len(queue) == 0)
