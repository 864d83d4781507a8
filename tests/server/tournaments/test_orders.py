"""Who may do what to a tournament, and its limits."""

import asyncio
import re

import pytest

from spit.server import limits
from spit.tournament.messages import BRIEF_ROWS
from spit.tournament.state import MOST_PLAYERS
from tests.support.entrants import Entrant
from tests.support.visits import rows, text_of

ORGANISERS = ("start", "pause", "resume", "end", "terms", "rename", "remove", "again", "link")
ORGANISERS += ("put-back", "hand-over")


async def test_nobody_but_the_organiser_can_do_the_organisers_things(meet, http, stranger):
    meeting = await meet(3)
    before = meeting.organiser.heard["standings"]
    for who in (meeting.players[0], Entrant(stranger(http), meeting.id)):
        for order in ORGANISERS:
            status, answer = await who.ask(order, number=1, tag=1, locked=True)
            assert (status, answer["code"]) == (403, "not_organiser"), order
    await meeting.wait(1)
    assert meeting.organiser.heard["standings"] == before


async def test_someone_who_only_has_the_address_sees_no_code(meet, http, stranger):
    meeting = await meet(3)
    watcher = await Entrant(stranger(http), meeting.id).connect()
    await meeting.wait(0)
    await watcher.catch_up()
    assert (watcher.heard["you"]["code"], watcher.heard["standings"]["count"]) == (None, 3)
    for page in ("", "/games", "/standings.json"):
        assert meeting.code not in await text_of(watcher.http, f"/tournaments/{meeting.id}{page}")


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"format": "swiss"}, "malformed"),
        ({"rounds": 2}, "malformed"),
        ({"minutes": 0}, "malformed"),
        ({"minutes": 121}, "malformed"),
        ({"rules": "poker"}, "bad_rules"),
        ({"rules": "spit+extra-cards=0:4"}, "bad_rules"),
        ({"name": "x" * 41}, "too_long"),
    ],
)
async def test_bad_terms_are_refused_with_their_cause(meet, http, terms, code):
    response = await http.post("/api/tournaments", json=terms)
    answer = await response.json()
    assert (response.status, answer["code"], bool(answer["detail"])) == (400, code, True)
    assert (await (await meet(0)).organiser.ask("terms", **terms))[1]["code"] == code


async def test_the_door(meet):
    meeting = await meet(2, format="knockout")
    ask, first = meeting.organiser.ask, meeting.players[0]
    assert (await ask("start"))[1]["code"] == "too_few"
    assert await meeting.try_to_join(name="You") == (400, "is_label")
    assert await meeting.try_to_join(bot="Robot") == (403, "no_bots")
    assert await meeting.try_to_join(code="12345") == (404, "no_such_code")
    await ask("terms", locked=True)
    assert await meeting.try_to_join() == (403, "locked")
    assert await meeting.try_to_join(first.http) == (200, None), "their place is kept"
    await ask("terms", locked=False)
    await ask("remove", number=0)
    assert await meeting.try_to_join(first.http) == (403, "removed")
    hindi = meeting.code.translate(str.maketrans("0123456789", "०१२३४५६७८९"))
    for code in (hindi, f"http://spit.test/hi/join/{meeting.code}"):
        assert await meeting.try_to_join(code=code) == (200, None)
    await meeting.start()
    assert await meeting.try_to_join() == (409, "started")
    assert (await ask("terms", format="timed"))[1]["code"] == "started"
    assert (await ask("rename", number=99, name="x"))[1]["code"] == "no_such_player"


async def test_only_nicknames_replaces_what_players_typed_but_not_the_organisers_names(meet):
    meeting = await meet(2)
    await meeting.organiser.ask("rename", number=1, name="Roll no. 7")
    await meeting.organiser.ask("terms", nicknames_only=True)
    await meeting.try_to_join(name="Something rude")
    first, second, third = (row["name"] for row in await meeting.standings())
    assert second == "Roll no. 7"
    assert all(re.fullmatch(r"\w+ \w+ \d+", name) for name in (first, third))


async def test_removing_a_player_or_ending_it_stops_the_games_in_play(meet):
    meeting = await meet(4)
    await meeting.start()
    (removed, stays), (other, _) = meeting.in_play()
    clients = [await stays.sit(), await other.sit()]
    await meeting.organiser.ask("remove", number=removed.row["number"])
    await meeting.organiser.ask("end")
    for client in clients:
        assert (await client.next("outcome"))["called_off"] == "cancelled"
    await meeting.wait(1)
    assert [row["points"] for row in await meeting.standings()] == [2, 0, 0]
    assert (removed.heard["you"]["is_removed"], meeting.stage) == (True, "over")


async def test_a_pause_stops_the_clock_and_more_minutes_can_be_given(meet):
    meeting = await meet(3, minutes=1)
    await meeting.start()
    await meeting.wait(4)
    await meeting.organiser.ask("pause")
    await meeting.wait(10)
    for _ in range(2):
        await meeting.organiser.ask("terms", minutes=6)
    await meeting.wait(0)
    assert meeting.organiser.heard["you"]["left_ms"] == 356_000


async def test_again_keeps_the_players_and_the_code(meet):
    meeting = await meet(3, format="knockout")
    assert (await meeting.organiser.ask("again"))[1]["code"] == "not_over"
    await meeting.organiser.ask("end")
    first, second = [(await meeting.organiser.ask("again"))[1]["id"] for _ in range(2)]
    await meeting.wait(0)
    assert first == second == meeting.players[0].heard["standings"]["again"]
    await meeting.try_to_join(name="New")
    meeting.id = first
    assert [row["name"][-1] for row in await meeting.standings()] == [*"ABCw"]


async def test_a_form_that_is_sent_twice_makes_one(http, site):
    await http.post("/api/me", json={})
    made = [await http.post("/tournaments", data={"name": " Cup "}) for _ in range(2)]
    assert (made[0].url, rows(site)["tournaments"]) == (made[1].url, 1)


async def test_200_behind_one_address_meet_no_limit_and_the_next_is_told_why(meet, http, stranger):
    meeting = await meet(0)
    await asyncio.gather(*(meeting.enter(f"Pupil {n}") for n in range(MOST_PLAYERS)))
    assert await meeting.try_to_join() == (409, "tournament_full")
    phone = await Entrant(stranger(http), meeting.id).connect("&brief")
    await meeting.organiser.ask("start")
    await meeting.wait(1)
    await asyncio.gather(*(each.sit() for each in meeting.players))
    await phone.catch_up()
    assert (len(phone.heard["standings"]["players"]), len(meeting.in_play())) == (BRIEF_ROWS, 100)


async def test_an_address_can_make_only_so_many(http):
    made = [await http.post("/api/tournaments") for _ in range(limits.NEW_TOURNAMENTS.burst + 1)]
    assert [each.status for each in made[-2:]] == [201, 429]
    assert (await made[-1].json())["code"] == "too_many_tournaments"


async def test_a_removed_players_name_is_free_again(meet):
    meeting = await meet(2)
    await meeting.organiser.ask("remove", number=0)
    await meeting.organiser.ask("rename", number=1, name="Player A")
    assert [row["name"] for row in await meeting.standings()] == ["Player A"]
