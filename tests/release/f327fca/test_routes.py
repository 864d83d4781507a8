"""A client of the tournaments' routes, written from the released docs, still runs one."""

import asyncio

from tests.release.f327fca import client
from tests.release.f327fca.pinned import SITE
from tests.release.f327fca.playing import play_to_the_end, scores
from tests.release.pinned import assert_keeps

DEFAULTS = {"format": "timed", "rounds": 1, "rules": "spit", "minutes": 15}
DEFAULTS |= {"nicknames_only": False, "bots": False, "locked": False}


async def test_the_client_runs_a_knockout(guest, hall):
    organiser, players = guest(), [guest() for _ in range(3)]
    terms = {"format": "knockout", "rounds": 3, "rules": "spit+jokers", "name": "कप", "bots": True}
    made = await client.create(organiser, **terms)
    id, entries = made["id"], ({"name": "Asha"}, {"bot": "Robo"}, {})
    for player, entry in zip(players, entries, strict=True):
        assert await client.join(player, made["code"], **entry) == id
    assert all(each.cookie for each in (organiser, *players))

    desk = await hall(organiser, id, "&brief")
    lobby = await desk.hear("standings")
    assert_keeps(lobby, {"stage": "lobby", "count": 3, "terms": DEFAULTS | terms})
    assert {"Asha", "Robo"} < {row["name"] for row in lobby["players"]}
    await desk.hear("you")
    await desk.socket.send_json({"type": "sync"})
    assert_keeps(await desk.hear("you"), {"row": None, "is_organiser": True, "code": made["code"]})
    assert "left_ms" in desk.latest["you"]

    halls = [await hall(player, id) for player in players]
    numbers = [(await each.hear("you"))["row"]["number"] for each in halls]
    await client.start(organiser, id)
    results = await asyncio.gather(*map(play_to_the_end, halls))
    assert sum(map(len, results)) == 4
    played = zip(numbers, results, strict=True)
    assert await scores(organiser, id) == {number: (sum(won), len(won)) for number, won in played}
    assert (await desk.hear("standings", lambda now: now["stage"] == "over"))["bracket"]
    rows = (await client.standings(organiser, id))["players"]
    assert [row["place"] for row in rows] == [1, 2, 3]
    assert all(row["points"] == 2 * row["wins"] for row in rows)
    assert all(results[numbers.index(rows[0]["number"])])


async def test_each_documented_refusal_is_still_known(guest):
    organiser, stranger, join = guest(), guest(), "/api/tournaments/join"
    made, locked = await client.create(organiser), await client.create(organiser, locked=True)
    assert_keeps((await client.standings(organiser, made["id"]))["terms"], DEFAULTS)
    code, start = made["code"], f"/api/tournaments/{made['id']}/start"
    begun, ended = SITE["running"]["paused"], SITE["finished"]["timed"]
    for who, path, body, expected in (
        (stranger, start, {}, (403, "not_organiser")),
        (organiser, start, {}, (409, "too_few")),
        (organiser, "/api/tournaments/nowhere/start", {}, (404, "no_such_tournament")),
        (organiser, "/api/tournaments", {"name": "x" * 41}, (400, "too_long")),
        (stranger, join, {"code": code, "name": "You"}, (400, "is_label")),
        (stranger, join, {"code": code, "bot": "Robo"}, (403, "no_bots")),
        (stranger, join, {"code": locked["code"]}, (403, "locked")),
        (stranger, join, {"code": begun["code"]}, (409, "started")),
        (guest("teacher"), f"/api/tournaments/{ended['id']}/start", {}, (409, "over")),
        (stranger, "/api/join", {"code": code}, (409, "is_tournament")),
    ):
        status, refusal = await who.post(path, **body)
        assert (status, refusal.get("code")) == expected, path
