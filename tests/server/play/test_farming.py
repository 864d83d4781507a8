"""Ratings and the leaderboard cannot be had without playing."""

from dataclasses import replace

import pytest

from spit.lobby import endings, ratings
from spit.lobby.ratings import Conduct
from spit.server import limits
from spit.store import games, players
from spit.table import timeouts
from spit.table.messages import Setup
from tests.support.client import Client
from tests.support.history import finish_game, played
from tests.support.visits import DAY_MS, both_play, matched, resign, rows, text_of


async def end_by(loser, other):
    """Gives the outcome."""
    await loser.send("resign")
    await loser.next("outcome")
    return await other.next("outcome")


async def rematch(*clients):
    for client in clients:
        await client.send("rematch")
    again = []
    for client in clients:
        again.append(await Client.sit(client.http, {"game": (await client.next("next"))["game"]}))
        again[-1].http = client.http
        await client.socket.close()
    return again


async def test_games_with_no_card_are_called_off_and_rematches_are_limited(http, stranger, clock):
    first, second = await matched([http, stranger(http)], clock)
    for _ in range(limits.REMATCHES.burst):
        outcome = await end_by(second, first)
        assert (outcome["called_off"], outcome["ratings"]) == ("unplayed", [None, None])
        first, second = await rematch(first, second)
    assert first.welcome["setup"]["score"] == [0, 0]
    await end_by(second, first)
    await first.send("rematch")
    assert (await first.next("error"))["code"] == "too_fast"


async def test_nothing_is_won_from_one_who_never_joins_in(http, stranger, site, clock):
    plays, sleeps = await matched([http, stranger(http)], clock)
    await plays.ask("ready")
    await plays.catch_up()
    while (await plays.catch_up())["phase"] != "over":
        await plays.ask("turn", stack=0)
        await plays.catch_up()
        clock.advance(timeouts.READY_MS)
        await site.tasks.finish()
    assert '"called_off":"unplayed"' in "".join(plays.texts)
    assert "totals" not in rows(site)
    assert sleeps.game not in await text_of(http, "/games")


async def test_only_three_games_a_day_between_the_same_two_are_rated(http, stranger, clock):
    visitors, rated = [http, stranger(http)], []
    pair = await matched(visitors, clock)
    for _ in range(ratings.RATED_A_DAY + 1):
        await both_play(clock, *pair)
        announced = pair[0].company["rated"]
        rated.append((announced, (await end_by(*pair))["ratings"][0] is not None))
        pair = await rematch(*pair)
    assert rated == [(True, True)] * 3 + [(False, False)]
    await end_by(*pair)
    clock.leap(DAY_MS)
    clock.advance(0)
    seekers = [Client(await visitor.ws_connect("/ws/match")) for visitor in visitors]
    for seeker in seekers:
        await seeker.next("seeking")
    clock.advance(30_000)
    tomorrow = await Client.sit(http, {"game": (await seekers[0].next("next"))["game"]})
    assert (await tomorrow.next("company"))["rated"]


async def test_someone_who_keeps_leaving_matches_unplayed_waits_longer(http, stranger, clock):
    for _ in range(endings.FREE_NO_SHOWS + 1):
        leaves, stays = await matched([http, stranger(http)], clock)
        await resign(leaves)

    async def wait_ms(visitor):
        return (await Client(await visitor.ws_connect("/ws/match")).next("seeking"))["wait_ms"]

    assert (await wait_ms(http), await wait_ms(stays.http)) == (20_000, 0)
    clock.leap(3600_000)
    assert await wait_ms(http) == 0


@pytest.mark.parametrize(
    ("opponents", "actions", "is_listed"), [(5, None, True), (4, None, False), (5, 12, False)]
)
async def test_the_leaderboard_asks_for_real_games_against_several(
    site, opponents, actions, is_listed
):
    game = played(0)
    record = replace(game.record, actions=game.record.actions[:actions])
    with site.database.transaction() as db:
        for number in range(30):
            devices = ("farmer", f"guest {number % opponents}")
            seated = {seat: players.ensure(db, each, 0) for seat, each in enumerate(devices)}
            occupants = {seat: games.Occupant(player, "") for seat, player in seated.items()}
            games.create(db, games.StoredGame(str(number), Setup("match"), record, 0, occupants))
            finish_game(db, str(number), Setup("match"), record, game.result, 1)
            ratings.rate(db, str(number), seated, number % 2, [Conduct("keys", False)] * 2, 1)
        farmer = players.by_cookie(db, "farmer")
        assert not farmer.is_provisional
        assert (farmer in ratings.leaderboard(db, 1)) == is_listed
