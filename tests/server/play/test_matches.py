import pytest

from spit.lobby import seeking
from spit.lobby.ratings import Conduct, leaderboard, rate
from spit.records.record import Record, Timed
from spit.server.play.matchmaker import REVIEW_EVERY_MS
from spit.store import games, players
from spit.table import timeouts
from spit.table.messages import Setup
from tests.support.client import Client, new_game, until
from tests.support.history import finish_game, played
from tests.support.visits import both_play, matched, result_of


async def test_a_rematch_offer_lapses_when_its_sender_leaves_and_the_score_runs_on(
    friends, site, clock
):
    host, friend = await friends()
    await both_play(clock, host, friend)
    await friend.send("resign")
    await result_of(friend)
    await friend.send("rematch")
    await friend.socket.close()
    await until(lambda: len(site.sockets) == 1)
    await host.send("rematch")
    await host.catch_up()
    assert [person["wants_rematch"] for person in host.company["people"]] == [True, False]
    assert len(site.tables) == 1

    friend = await Client.sit(friend.http, {"game": host.game})
    for _ in range(2):
        await friend.send("rematch")
    again = await Client.sit(host.http, {"game": (await host.next("next"))["game"]})
    assert (again.welcome["setup"]["score"], len(site.tables)) == ([1, 0], 2)


async def test_a_quick_match_is_short_and_rated_and_leaving_loses_it(http, stranger, site, clock):
    stays, leaves = await matched([http, stranger(http)], clock)
    assert stays.welcome["setup"]["rounds"] == 3
    await both_play(clock, stays, leaves)
    await leaves.socket.close()
    await until(lambda: next(iter(site.tables)).table.phase == "paused")
    clock.advance(timeouts.GRACE_MS)
    assert (await result_of(stays))["reason"] == "left"
    back = await Client.sit(leaves.http, {"game": leaves.game})
    rating = (await back.next("outcome"))["ratings"][back.welcome["seat"]]
    assert rating == {"before": 1500, "after": 1338, "provisional": True}


@pytest.mark.parametrize(
    ("speed_up", "faked_lag", "listed"), [(1, False, 2), (1, True, 1), (20, False, 0)]
)
async def test_faked_lag_and_inhuman_speed_stay_off_the_leaderboard(
    site, speed_up, faked_lag, listed
):
    game = played(0)
    record = Record(
        game.record.opening, [Timed(ms // speed_up, action) for ms, action in game.actions]
    )
    with site.database.transaction() as db:
        for seat in (0, 1):
            players.change(db, players.ensure(db, str(seat), 0).id, deviation=60, proven=True)
        seated = {seat: players.by_cookie(db, str(seat)) for seat in (0, 1)}
        occupants = {seat: games.Occupant(player, "") for seat, player in seated.items()}
        games.create(db, games.StoredGame("g", Setup("match"), record, 0, occupants))
        finish_game(db, "g", Setup("match"), record, game.result, 1)
        rate(db, "g", seated, 0, [Conduct("keys", faked_lag), Conduct("touch", False)], 1)
        assert len(leaderboard(db, 1)) == listed


async def test_a_search_with_no_name_outlasts_a_named_one_and_is_no_place_to_return_to(
    http, stranger, site, clock
):
    patient = Client(await http.ws_connect("/ws/match"))
    assert (await patient.next("seeking"))["ends_ms"] is None
    assert (await (await http.get("/api/device")).json())["place"]["name"] == "free"
    clock.advance(1000 * seeking.LASTS_S + REVIEW_EVERY_MS)
    await site.tasks.finish()
    late = Client(await stranger(http).ws_connect("/ws/match"))
    await late.next("seeking")
    clock.advance(REVIEW_EVERY_MS)
    assert (await patient.next("next"))["game"] == (await late.next("next"))["game"]


async def test_a_search_with_no_name_ends_when_its_player_invites_a_friend(http, clock):
    seeker = Client(await http.ws_connect("/ws/match"))
    await seeker.next("seeking")
    await new_game(http, kind="friend")
    clock.advance(REVIEW_EVERY_MS)
    error = await seeker.next("error")
    assert (error["code"], error["reason"]) == ("search_ended", "stopped")
