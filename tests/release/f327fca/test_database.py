"""The database of format 0009 opens whole, and its tournaments go on."""

import asyncio
import csv
import json

import pytest

from tests.release.f327fca import client
from tests.release.f327fca.pinned import EXPORTS, RECORDS, SITE
from tests.release.f327fca.playing import play_to_the_end, scores
from tests.release.pinned import assert_keeps

pytestmark = pytest.mark.parametrize("site", ["sqlite", "postgres"], indirect=True)

AT_REST = ("asha", "meera", "ravi", "teacher")
"""The players who are in no running tournament."""


def only(value, *names):
    return {name: value[name] for name in names}


def assert_has_all_that_was_stored(today, pinned, who):
    """A later release may count more games towards a streak, and add rows of totals."""
    player = {name: value for name, value in pinned["player"].items() if "streak" not in name}
    assert_keeps(today["player"], player, who)
    assert today["player"]["best_streak"] >= pinned["player"]["best_streak"], who
    totals = {(row["family"], row["level"]): row for row in today["totals"]}
    for row in pinned["totals"]:
        assert_keeps(totals.get((row["family"], row["level"])), row, f"{who}: totals")
    parts = ("games", "daily_tries", "drills", "challenges_answered", "copies")
    assert_keeps(today, only(pinned, *parts, "games_in_progress"), who)
    assert_keeps(today["friends"], pinned["daily_friends"], f"{who}: friends")
    entered = {part["id"]: part for part in today["tournaments"]}
    for part in pinned["tournaments"]:
        kept = only(part, "terms", "is_organiser", "number", "pairings")
        kept["entrant"] = part["entrant"] and only(part["entrant"], "name", "face", "bot")
        assert_keeps(entered.get(part["id"]), kept, f"{who}: tournaments")


async def text_at(visitor, path):
    async with visitor.http.get(path) as response:
        assert response.status == 200, path
        return await response.text()


async def test_the_running_tournaments_go_on_to_their_ends(guest, hall):
    """All at once, because they run in real time. It comes first, before anyone can forfeit."""
    for tournament in SITE["running"].values():
        organiser = guest(tournament["organiser"])
        assert_keeps(await client.standings(organiser, tournament["id"]), tournament["standings"])
        for who in (tournament["organiser"], *tournament["players"]):
            today = await guest(who).get("/privacy/export")
            assert_has_all_that_was_stored(today, EXPORTS[who], who)
    in_play = [each for each in SITE["running"].values() if "game" in each]
    assert len(in_play) == 3
    await asyncio.gather(*(finish(each, guest, hall) for each in in_play))


async def finish(tournament, guest, hall):
    id, game, organiser = tournament["id"], tournament["game"], guest(tournament["organiser"])
    before = await scores(organiser, id)
    halls = {who: await hall(guest(who), id) for who in tournament["players"]}
    numbers = [(await each.hear("you"))["row"]["number"] for each in halls.values()]
    seats = [await guest(who).sit(game["id"]) for who in game["seats"]]
    assert [seat.number for seat in seats] == list(game["seats"].values())
    assert_keeps((await seats[0].reach("race"))["view"], game["view"])

    tickets = {who: {"game": game["id"]} for who in game["seats"]}
    results = await asyncio.gather(*(play_to_the_end(halls[w], tickets.get(w)) for w in halls))
    assert await scores(organiser, id) == {
        number: (before[number][0] + sum(won), before[number][1] + len(won))
        for number, won in zip(numbers, results, strict=True)
    }
    record, length = await organiser.record(game["id"]), len(game["record"]["actions"])
    assert_keeps(record | {"actions": record["actions"][:length]}, game["record"])


async def test_a_lobby_keeps_its_code_and_its_organiser(guest):
    lobby = SITE["running"]["lobby"]
    assert await client.join(guest(), lobby["code"], name="Late") == lobby["id"]
    await client.start(organiser := guest(lobby["organiser"]), lobby["id"])
    now = await client.standings(organiser, lobby["id"])
    assert now["stage"] == "running"
    assert {row["name"] for row in now["players"]} == {"Asha", "Robo", "Ravi", "Late"}


async def test_each_cookie_opens_all_that_its_player_had(guest):
    for who in AT_REST:
        assert_has_all_that_was_stored(await guest(who).get("/privacy/export"), EXPORTS[who], who)


async def test_anyone_can_download_each_finished_games_record(guest):
    stranger = guest()
    for id, record in RECORDS.items():
        assert_keeps(await stranger.record(id), record, id)


async def test_a_finished_tournament_keeps_its_standings_and_its_games(guest):
    teacher = guest("teacher")
    for tournament in SITE["finished"].values():
        id, pinned = tournament["id"], tournament["standings"]
        assert_keeps(await client.standings(teacher, id), pinned)
        sheet = await text_at(teacher, f"/tournaments/{id}/standings.csv")
        assert sheet.startswith("\ufeff")
        for row, player in zip(
            [*csv.reader(sheet.splitlines())][1:], pinned["players"], strict=True
        ):
            assert player["name"].replace("=", "'=") in row
        await text_at(teacher, f"/tournaments/{id}")
        listed = await text_at(teacher, f"/tournaments/{id}/games")
        [part] = [part for part in EXPORTS["asha"]["tournaments"] if part["id"] == id]
        assert part["pairings"]
        assert all(f"/games/{game}" in listed for _, game, _ in part["pairings"])


async def test_the_links_and_pages_of_challenges_friends_and_days_open(guest):
    asha = guest("asha")
    assert "Ravi" in await text_at(asha, f"/challenge/{SITE['challenge']}")
    assert "Ravi" in await text_at(asha, "/daily")
    for link in (f"/challenge/{SITE['challenge']}", f"/daily/{SITE['daily']}"):
        await text_at(guest(), link)
    for attempt in EXPORTS["asha"]["daily_tries"]:
        page = await text_at(guest(), f"/daily/{attempt['day']}")
        assert json.dumps(RECORDS[attempt["game"]]["deal"], separators=(",", ":")) in page
    for who in AT_REST:
        for path in ("/stats", "/games", "/me", "/tournaments"):
            await text_at(guest(who), path)


def test_the_hosts_command_finds_the_reports(site, spit):
    lines = spit("reports", "--json", *site.storage).stdout.splitlines()
    assert_keeps([json.loads(line) for line in lines], SITE["reports"])
