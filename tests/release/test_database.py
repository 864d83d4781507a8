"""The released database opens whole. Nothing here changes it."""

import json

import pytest

from tests.release.pinned import COMMANDS, EXPORTS, RECORDS, SITE, assert_keeps, load

pytestmark = pytest.mark.parametrize("site", ["sqlite", "postgres"], indirect=True)


async def test_each_cookie_opens_its_players_name_rating_totals_and_results(guest):
    for player, pinned in [*EXPORTS.items(), ("meera-phone", EXPORTS["meera"])]:
        today = await guest(player).get("/privacy/export")
        for part in ("player", "games", "daily_tries"):
            assert_keeps(today[part], pinned[part], f"{player}: {part}")
        assert sorted(today["games_in_progress"]) == sorted(pinned["games_in_progress"])
        totals = {(row["family"], row["level"]): row for row in today["totals"]}
        for row in pinned["totals"]:
            assert_keeps(totals.get((row["family"], row["level"])), row, f"{player}: totals")


async def test_anyone_can_download_each_finished_games_record(guest):
    stranger = guest()
    for name, game in SITE["finished"].items():
        assert_keeps(await stranger.record(game["id"]), load(RECORDS / f"{name}.json"), name)


async def test_each_key_opens_its_seat_at_the_finished_table(guest):
    for name, game in SITE["finished"].items():
        for place in game["seats"]:
            seat = await guest().sit(game["id"], key=place["key"], seat=place["seat"])
            assert_keeps(seat.welcome, {"seat": place["seat"], "setup": game["setup"]}, name)
            assert_keeps(seat.update["result"], game["result"], name)
            await seat.close()


async def test_an_unfinished_games_record_stays_secret(guest):
    for game in SITE["unfinished"].values():
        player = guest(game["seats"][0]["player"])
        async with player.http.get(f"/games/{game['id']}/record.json") as response:
            assert response.status in (403, 404)


async def test_the_pages_of_a_players_history_open(guest):
    for player, pinned in EXPORTS.items():
        http = guest(player).http
        for path in ("/stats", "/daily", "/leaderboard", "/me", "/games"):
            async with http.get(path) as response:
                assert response.status == 200, (player, path)
                text = await response.text()
        assert all(f"/games/{game['game']}" in text for game in pinned["games"])


async def test_a_barred_player_is_still_barred(guest):
    status, refusal = await guest("barred").post("/api/games", kind="friend")
    assert (status, refusal["code"]) == (403, "barred")


def test_the_hosts_commands_find_the_players_and_the_report(site, spit):
    [line] = spit("players", "list", "मीरा", *site.storage).stdout.splitlines()
    assert EXPORTS["meera"]["player"]["id"] in line
    assert_keeps(json.loads(spit("reports", "--json", *site.storage).stdout), COMMANDS["reports"])
