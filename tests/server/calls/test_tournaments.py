"""Entrants who are on other pages than the tournament's."""

import pytest

from spit.lobby.waiting import AWAITS_AGAIN_S
from spit.server.site import SITE
from spit.server.tournaments.directors import ABANDONED_AFTER_S
from spit.table.timeouts import IN_A_TOURNAMENT
from tests.support.calls import Page, pass_time
from tests.support.client import Client, until
from tests.support.entrants import Meeting, a_card_each
from tests.support.visits import matched


@pytest.fixture
async def http(serve):
    return await serve(deal=a_card_each)


@pytest.fixture
def meet(http, site, stranger, clock):
    """Opens a tournament whose hall is empty, with each entrant on another page."""

    async def open(count, **terms):
        meeting = await Meeting(http, stranger, clock).open(count, **terms)
        for each in (meeting.organiser, *meeting.players):
            await each.socket.close()
        await until(lambda: not site.sockets.busy_at("127.0.0.1"))
        for each in meeting.players:
            each.page = await Page.open(each.http)
        return meeting

    return open


async def calls_of(meeting):
    return [(await each.page.now(meeting.http))["call"] for each in meeting.players]


async def test_entrants_are_paired_and_called_with_the_hall_empty(http, meet):
    meeting = await meet(4, name="Class 8", format="knockout")
    awaited = [{"kind": "tournament", "id": meeting.id}]
    assert meeting.players[0].page.first["awaited"] == awaited
    assert (await Page.open(http)).first["awaited"] == [], "the organiser does not play"
    await pass_time(http, 15)  # by when the tournament has left the memory
    await meeting.start()
    calls = [await each.page.called() for each in meeting.players]
    assert {(c["cause"], c["tournament"], c["title"], c["left_ms"]) for c in calls} == {
        ("tournament", meeting.id, "Class 8", IN_A_TOURNAMENT.arrival_ms)
    }
    assert sorted(call["name"] for call in calls) == [f"Player {letter}" for letter in "ABCD"]
    first = meeting.players[0]
    seat = await Client.sit(first.http, {"game": calls[0]["game"]})
    await first.page.hung_up()
    await seat.socket.close()
    assert (await first.page.called())["cause"] == "game"
    assert not any("standings" in text for text in first.page.texts)


async def test_an_organiser_who_plays_awaits_until_they_leave(http, meet):
    meeting = await meet(0)
    await meeting.try_to_join(http, name="Teacher")
    page = await Page.open(http)
    assert page.first["awaited"]
    await meeting.organiser.ask("leave")
    await page.released()


async def test_one_who_ignored_a_call_stays_out_until_they_say_so(http, meet):
    meeting = await meet(4)
    await meeting.start()
    assert all(await calls_of(meeting))
    await pass_time(http, IN_A_TOURNAMENT.arrival_ms // 1000)
    for each in meeting.players:
        await each.page.socket.close()
        each.page = await Page.open(each.http)
    await pass_time(http, 10)
    assert not any(await calls_of(meeting))
    for each in meeting.players:
        await each.ask("rest", resting=False)
    await pass_time(http, 3)
    assert all(await calls_of(meeting))


async def test_again_calls_all_but_the_removed(http, meet):
    meeting = await meet(5, format="knockout")
    await meeting.organiser.ask("remove", number=4)
    await meeting.players.pop().page.released()
    await meeting.start()
    await meeting.organiser.ask("end")
    assert not any(await calls_of(meeting))
    again = meeting.organiser.id = (await meeting.organiser.ask("again"))[1]["id"]
    for each in meeting.players:
        await each.page.told(lambda told: told["awaited"] == [{"kind": "tournament", "id": again}])
    await meeting.start()
    assert [call["tournament"] for call in await calls_of(meeting)] == [again] * 4


async def test_one_who_is_knocked_out_still_awaits_an_again(http, meet):
    meeting = await meet(4, format="knockout")
    await meeting.start()
    loser = meeting.players[0]
    game = (await loser.page.called())["game"]
    await loser.http.post("/api/wishes", json={"what": "resign", "id": game})
    await pass_time(http, 3)
    told = await loser.page.now(http)
    assert (told["awaited"], told["call"]) == ([{"kind": "tournament", "id": meeting.id}], None)


async def test_a_finished_tournament_is_awaited_for_an_hour(http, meet, clock):
    meeting = await meet(1)
    await meeting.organiser.ask("end")
    page = meeting.players[0].page
    await pass_time(http, 15)
    assert (await page.now(http))["awaited"]
    clock.leap(1000 * AWAITS_AGAIN_S)
    await page.now(http)
    await pass_time(http, 1)
    await page.released()


async def test_an_abandoned_tournament_is_not_lost_by_all_to_one_who_visits(http, meet, clock):
    meeting = await meet(3, format="round-robin")
    for each in meeting.players:
        await each.page.socket.close()
    await until(lambda: not http.app[SITE].sockets)
    await meeting.start()
    await pass_time(http, 15)
    clock.leap(1000 * ABANDONED_AFTER_S)
    await Page.open(meeting.players[0].http)
    await pass_time(http, 30)
    assert [row["points"] for row in await meeting.standings()] == [0, 0, 0]


async def test_an_entrant_in_another_game_is_paired_once_it_ends(http, meet, stranger, clock):
    meeting = await meet(3)
    busy, free, gone = meeting.players
    await gone.page.socket.close()
    seat, _ = await matched([busy.http, stranger(http)], clock)
    await meeting.start()
    await pass_time(http, 3)
    assert (await free.page.now(http))["call"] is None
    await seat.send("resign")
    await seat.next("outcome")
    await pass_time(http, 3)
    assert (await busy.page.now(http))["call"]["name"] == "Player B"


async def test_entrants_of_two_tournaments_are_called_to_one_game_at_a_time(http, meet):
    first, second = await meet(4), await meet(0)
    for each in first.players:
        await second.try_to_join(each.http)
    assert len((await first.players[0].page.now(http))["awaited"]) == 2
    await first.start()
    await second.start()
    assert {call["tournament"] for call in await calls_of(first)} == {first.id}
    await first.organiser.ask("end")
    await pass_time(http, 3)
    assert {call["tournament"] for call in await calls_of(first)} == {second.id}
