"""Tournaments in play, over real sockets."""

import csv
import io
from collections import Counter

import pytest

from spit.server.site import SITE
from spit.server.tournaments.changes import IDLE_S, UNSTARTED_S
from tests.support.client import new_game
from tests.support.entrants import Entrant, a_card_each
from tests.support.visits import DAY_MS, rows, text_of


async def play_to_the_end(meeting):
    wins = Counter()
    while meeting.stage != "over":
        for pair in meeting.in_play():
            wins[(await meeting.play(pair)).row["name"]] += 1
        await meeting.wait(3)
    return wins


async def tidy(meeting, seconds):
    meeting.clock.leap(1000 * seconds)
    await meeting.wait(2)


@pytest.mark.parametrize(
    ("format", "games"), [("timed", None), ("round-robin", 10), ("knockout", 4)]
)
async def test_each_format_ends_with_standings_that_equal_its_games(meet, http, format, games):
    meeting = await meet(5, format=format, minutes=0.5)
    await meeting.start()
    wins = await play_to_the_end(meeting)
    standings = await meeting.standings()
    assert {row["name"]: row["wins"] for row in standings if row["wins"]} == wins
    assert sum(row["games"] for row in standings) == 2 * (games or wins.total()) > 0
    assert [row["points"] for row in standings] == sorted(
        (r["points"] for r in standings), reverse=True
    )
    assert (await text_of(http, f"/tournaments/{meeting.id}/games")).count(
        'href="/games/'
    ) == wins.total()
    about = await (await meeting.players[0].http.get("/api/device")).json()
    assert (about["place"]["name"], about["missed"], about["tournament"]) == ("free", [], None)


async def test_a_game_is_unrated_has_no_rematch_and_shows_the_tournaments_names(meet):
    meeting = await meet(3, rounds=3, rules="spit+doubles")
    await meeting.start()
    ((first, second),) = meeting.in_play()
    await first.http.post("/api/me", json={"name": "Something rude"})
    client = await first.sit()
    await client.catch_up()
    assert (client.welcome["setup"]["rounds"], client.welcome["setup"]["rules"]) == (
        3,
        "spit+doubles",
    )
    assert {each["name"] for each in client.company["people"]} == {
        first.row["name"],
        second.row["name"],
    }
    assert not client.company["rated"]
    await client.send("resign")
    await client.next("outcome")
    await client.send("rematch")
    assert "no rematches" in (await client.next("error"))["detail"]
    await meeting.wait(1)
    assert second.row["points"] == 2


async def test_a_ticket_comes_again_after_a_reconnect_and_opens_the_seat_alone(
    meet, http, stranger
):
    meeting = await meet(3)
    await meeting.start()
    ((player, _),) = meeting.in_play()
    await player.socket.close()
    await player.connect()
    await meeting.wait(0)
    assert player.tickets == [player.tickets[0]] * 2
    place = (await (await player.http.get("/api/device")).json())["place"]
    assert (place["id"], place["tournament"]) == (player.tickets[0]["game"], meeting.id)
    player.http = stranger(http)
    assert (await player.sit()).welcome["seat"] in (0, 1)


@pytest.mark.parametrize("way_back", ["a tap", "a new socket"])
async def test_an_absent_player_loses_quickly_and_waits_until_they_are_back(meet, way_back):
    meeting = await meet(3)
    await meeting.start()
    ((present, absent),) = meeting.in_play()
    await present.sit()
    await meeting.wait(21)
    assert (present.row["points"], absent.row["games"], absent.row["doing"]) == (2, 1, "missing")
    await meeting.wait(3)
    await meeting.play(*meeting.in_play())
    await meeting.wait(1)
    assert len(absent.tickets) == 1
    if way_back == "a tap":
        await absent.ask("rest", resting=False)
    else:
        await absent.socket.close()
        await absent.connect()
    await meeting.wait(3)
    assert len(absent.tickets) == 2


async def test_a_game_that_neither_comes_to_counts_for_neither(meet):
    meeting = await meet(3)
    await meeting.start()
    await meeting.wait(25)
    assert [row["games"] for row in await meeting.standings()] == [0, 0, 0]
    assert sorted(each.row["doing"] for each in meeting.players) == ["free", "missing", "missing"]


async def test_a_break_a_late_joiner_and_a_player_who_is_busy_elsewhere(meet, http):
    meeting = await meet(3)
    resting, busy, free = meeting.players
    await resting.ask("rest", resting=True)
    other = await type(meeting)(http, meeting.stranger, meeting.clock).open(2)
    await other.try_to_join(busy.http)
    elsewhere = await Entrant(busy.http, other.id).connect()
    await other.players[0].ask("rest", resting=True)
    await other.start()
    await meeting.start()
    await elsewhere.catch_up()
    assert (meeting.in_play(), busy.row["doing"], len(elsewhere.tickets)) == ([], "missing", 1)
    late = await meeting.enter("Late")
    await meeting.wait(3)
    assert meeting.in_play() == [[free, late]]


async def test_an_open_invitation_gives_way_to_the_tournaments_game(meet, site):
    meeting = await meet(4)
    await new_game(meeting.players[0].http, kind="friend")
    await meeting.start()
    assert len(meeting.in_play()) == 2
    assert (
        len(
            (await (await meeting.players[0].http.get("/privacy/export")).json())[
                "games_in_progress"
            ]
        )
        == 1
    )


async def test_a_restart_loses_no_point_and_no_time(meet, serve, clock):
    meeting = await meet(4, minutes=2)
    await meeting.start()
    winner = await meeting.play(meeting.in_play()[0])
    await winner.ask("rest", resting=True)
    await meeting.wait(8)
    before, ((waiting, _),) = await meeting.standings(), meeting.in_play()
    await meeting.http.server.close()
    clock.leap(3600_000)
    cookies = [each.http.cookie_jar for each in meeting.players]
    organisers = {each.key: each.value for each in meeting.http.session.cookie_jar}
    meeting.organiser.http = meeting.http = await serve(deal=a_card_each)
    meeting.http.session.cookie_jar.update_cookies(organisers)
    for player, jar in zip(meeting.players, cookies, strict=True):
        player.http = meeting.stranger(meeting.http)
        player.http.cookie_jar.update_cookies({each.key: each.value for each in jar})
        await player.connect()
    await meeting.organiser.connect()
    await meeting.wait(0)
    assert await meeting.standings() == before
    assert 110_000 <= waiting.heard["you"]["left_ms"] <= 115_000
    assert [each["game"] for each in waiting.tickets] == [waiting.row["game"]] * 2
    await meeting.play(*meeting.in_play())
    assert sum(row["points"] for row in await meeting.standings()) == 4


async def test_the_csv_keeps_hindi_and_makes_no_formula(meet, http):
    meeting = await meet(0)
    for name in ("प्रिया", "=1+1", "＝2", '@a,"b";=3', "007"):
        await meeting.enter(name)
    response = await http.get(f"/tournaments/{meeting.id}/standings.csv")
    data = await response.read()
    assert data.startswith(b"\xef\xbb\xbf")
    table = [*csv.reader(io.StringIO(data.decode("utf-8-sig")))]
    assert [row[1] for row in table] == ["Name", "प्रिया", "'=1+1", "'＝2", '\'@a,"b";=3', "'007"]
    assert (await meeting.standings())[1]["name"] == "=1+1"


async def test_clearing_ones_data_leaves_results_without_a_name(meet, http):
    meeting = await meet(3, name="Cup")
    await meeting.start()
    winner = await meeting.play(*meeting.in_play())
    about = await (await winner.http.get("/privacy/export")).json()
    assert [(each["terms"]["name"], len(each["pairings"])) for each in about["tournaments"]] == [
        ("Cup", 1)
    ]
    name = winner.row["name"]
    await winner.http.post("/api/clear")
    assert (await meeting.standings())[0] | {"number": 0} == {
        "place": 1,
        "name": None,
        "points": 2,
        "wins": 1,
        "games": 1,
        "number": 0,
    }
    assert not any(
        name.encode() in file.read_bytes() for file in http.app[SITE].config.data.glob("spit.*")
    )
    for each in (meeting.organiser, *meeting.players):
        await each.http.post("/api/clear")
    assert rows(http.app[SITE]) == {}


async def test_an_abandoned_one_ends_and_then_loses_its_code(meet):
    meeting = await meet(3, format="knockout")
    await meeting.start()
    await meeting.organiser.ask("pause")
    await meeting.wait(25)
    await tidy(meeting, IDLE_S + 60)
    assert (meeting.stage, await meeting.try_to_join()) == ("over", (409, "over"))
    await tidy(meeting, IDLE_S + 60)
    assert await meeting.try_to_join() == (404, "no_such_code")


async def test_one_that_never_began_is_deleted(meet, site):
    meeting = await meet(1)
    await tidy(meeting, UNSTARTED_S + 60)
    assert "tournaments" not in rows(site)
    assert meeting.organiser.heard["error"]["code"] == "no_such_game"


async def test_the_hosts_retention_covers_them(serve, stranger, clock):
    http = await serve(keep_games_days=2, keep_guests_days=1)
    await http.post("/api/tournaments")
    clock.leap(3 * DAY_MS)
    clock.advance(0)
    await http.app[SITE].tasks.finish()
    assert rows(http.app[SITE]) == {}
