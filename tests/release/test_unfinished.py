"""The games that were left open at the release go on. Each is a few cards from its end."""

import asyncio

import pytest

from tests.release.pinned import EXPORTS, INVITATION, SITE, assert_keeps

pytestmark = pytest.mark.parametrize("site", ["sqlite", "postgres"], indirect=True)


async def test_every_unfinished_game_is_played_to_its_end(guest):
    """All at once, because countdowns run in real time."""
    async with asyncio.TaskGroup() as games:
        for name, game in SITE["unfinished"].items():
            games.create_task(finish(name, game, guest))


async def finish(name, game, guest):
    kind, id = game["setup"]["kind"], game["id"]
    if kind in ("computer", "shared", "friend"):
        ticket = await guest(game["seats"][0]["player"]).ticket(**game["wish"])
        assert ticket == {"game": id, "key": None}, name

    seats = {}
    for place in game["seats"]:
        join = {"seat": place["seat"]} if kind == "shared" else {}
        by_key = await guest().sit(id, key=place["key"], **join)
        # At the relaxed pace the computer waits for the player, so it wins no race.
        by_cookie = await guest(place["player"]).sit(id, relaxed=len(game["seats"]) == 1, **join)
        for seat in (by_key, by_cookie):
            assert_keeps(seat.welcome, {"seat": place["seat"], "setup": game["setup"]}, name)
        seats[place["seat"]] = by_cookie

    first, winner = seats[game["seats"][0]["seat"]], seats[game["winner"]]
    if kind not in ("friend", "match"):
        await first.send("resume")
    assert_keeps((await first.reach("race"))["view"], game["view"], name)
    result = (await winner.play())["result"]
    assert result["winner"] == game["winner"], name
    assert result["reason"] in ("cards", "rounds"), name

    record, before = await guest().record(id), game["record"]["actions"]
    assert len(record["actions"]) > len(before)
    assert_keeps(record | {"actions": record["actions"][: len(before)]}, game["record"], name)

    for place in game["seats"][:1] if kind == "shared" else game["seats"]:
        was = EXPORTS[place["player"]]
        now = await guest(place["player"]).get("/privacy/export")
        assert [past["game"] for past in now["games"]] == [id, *(g["game"] for g in was["games"])]
        latest, has_won = now["games"][0], place["seat"] == game["winner"]
        assert latest["won"] == has_won, name
        if kind == "match":
            assert latest["rating_before"] == was["player"]["rating"]
            assert (now["player"]["rating"] > was["player"]["rating"]) == has_won


async def test_an_open_invitation_seats_a_friend_at_the_stored_deal(guest):
    id, friend = INVITATION["game"], guest()
    host = await guest().sit(id, key=INVITATION["key"])
    ticket = await friend.ticket("/api/join", code=INVITATION["code"])
    assert ticket["game"] == id
    seats = [host, await friend.sit(**ticket)]
    await asyncio.gather(*(seat.play(until=lambda seat: seat.events("played")) for seat in seats))
    await host.send("resign")
    await host.reach("over")
    record = await friend.record(id)
    assert_keeps(record | {"actions": []}, INVITATION["record"])
