import pytest

from spit.server import limits
from spit.server.calls.census import ASKER_STAYS_MS, FRESH_MS
from spit.server.play.matchmaker import PAIR_EVERY_MS, REVIEW_EVERY_MS
from spit.store import games, players, privacy, reports
from tests.support.client import Client, new_game
from tests.support.process import spit
from tests.support.reports import read_reports
from tests.support.visits import both_play, matched, result_of


@pytest.fixture
async def met(http, stranger, clock):
    """Two strangers in a quick match that has begun."""
    two = await matched([stranger(http), stranger(http)], clock)
    await both_play(clock, *two)
    return two


async def end(met):
    await met[0].send("resign")
    for each in met:
        await result_of(each)


async def order(client, word):
    answer = await client.http.post("/api/friends", json={"order": word, "game": client.game})
    assert answer.ok


async def seek(http):
    seeker = Client(await http.ws_connect("/ws/match"))
    seeker.others = (await seeker.next("seeking"))["others"]
    return seeker


async def turnout(http):
    return await (await http.get("/api/waiting")).json()


async def report(client, reason="name"):
    return await client.http.post("/api/reports", json={"game": client.game, "reason": reason})


def player_at(site, client):
    with site.database.transaction() as db:
        return games.seating_of(db, client.game).occupants[client.welcome["seat"]].player.id


def change(site, client, **values):
    id = player_at(site, client)
    with site.database.transaction() as db:
        players.change(db, id, **values)


async def pass_time(site, clock, rounds):
    for _ in range(rounds):
        clock.advance(PAIR_EVERY_MS)
        await site.tasks.finish()


@pytest.mark.parametrize("is_during_the_search", [False, True])
async def test_the_blocked_are_never_paired_and_go_on_to_meet_others(
    met, http, stranger, site, clock, is_during_the_search
):
    await end(met)
    for each in met:
        change(site, each, rating=1500)
    if not is_during_the_search:
        await order(met[0], "block")
    seekers = [await seek(each.http) for each in met]
    assert seekers[1].others == int(is_during_the_search)
    await order(met[0], "block")
    await pass_time(site, clock, 5)
    assert len(site.tables) == 1

    newcomers = [await seek(stranger(http))]
    await pass_time(site, clock, 1)
    newcomers.append(await seek(stranger(http)))
    await pass_time(site, clock, 1)
    found = [{(await each.next("next"))["game"] for each in two} for two in (seekers, newcomers)]
    assert found[0] == found[1]
    assert len(found[0]) == 2


async def test_a_block_that_is_lifted_during_the_search_lets_the_two_meet(met, site, clock):
    await end(met)
    await order(met[0], "block")
    seekers = [await seek(each.http) for each in met]
    await pass_time(site, clock, 10)
    await order(met[0], "unblock")
    await pass_time(site, clock, REVIEW_EVERY_MS // PAIR_EVERY_MS + 1)
    assert len({(await each.next("next"))["game"] for each in seekers}) == 1


async def test_the_blocked_get_no_rematch(met, site):
    await end(met)
    await order(met[0], "block")
    for each in met:
        await each.send("rematch")
    assert (await met[1].next("error"))["answers"] == "rematch"
    assert len(site.tables) == 1


async def test_the_count_is_of_other_people_who_are_still_here(http, stranger, site, clock):
    other = stranger(http)
    for each in (http, other):
        await new_game(each)
    for _ in range(3):
        assert await turnout(http) == {"waiting": 0, "here": 0, "watch": None}
        clock.advance(FRESH_MS)
    assert (await turnout(other))["here"] == 1
    clock.advance(ASKER_STAYS_MS)
    assert (await turnout(other))["here"] == 0

    seeker = await seek(http)
    assert [(await turnout(each))["waiting"] for each in (http, other)] == [0, 1]
    await seeker.socket.close()


async def test_a_match_is_offered_to_watch_unless_a_player_hides_or_is_apart(
    met, http, stranger, site, clock
):
    await end(met)
    await order(met[0], "block")
    playing = await matched([met[0].http, stranger(http)], clock)
    await both_play(clock, *playing)
    await met[1].socket.close()
    offers = [(await turnout(each))["watch"] for each in (http, met[0].http, met[1].http)]
    assert offers == [playing[0].game, None, None]

    before = (await turnout(http))["here"]
    change(site, playing[1], hidden=True)
    change(site, met[1], hidden=True)
    clock.advance(FRESH_MS)
    assert await turnout(http) == {"waiting": 0, "here": 1, "watch": None}
    assert before > 1


async def test_a_report_is_stored_once_and_leads_the_host_to_the_player(met, site, tmp_path):
    change(site, met[1], name="Rude\x1b[2J")
    assert [(await report(met[0], reason)).status for reason in ("name", "other")] == [200, 200]
    (stored,), id = read_reports(tmp_path), player_at(site, met[1])
    assert (stored.game, stored.about["player"], stored.about["reason"]) == (
        met[0].game,
        id,
        "name",
    )
    listed = spit("reports", "--data", tmp_path).stdout
    assert f'"Rude\\x1b[2J" and "{stored.about["nickname"]}": a rude' in listed
    assert f"spit players bar {id}" in listed


async def test_only_a_games_players_can_report_and_not_without_end(met, http, tmp_path):
    await new_game(http)
    outsider = await http.post("/api/reports", json={"game": met[0].game, "reason": "name"})
    assert (outsider.status, (await report(met[0], "<b>")).status) == (404, 400)
    assert not list(read_reports(tmp_path))
    statuses = [(await report(met[1])).status for _ in range(limits.PLAYER_REPORTS.burst + 1)]
    assert statuses[-2:] == [200, 429]


async def test_a_report_is_in_its_senders_export_and_goes_with_the_data_of_either(met, site):
    await end(met)
    await report(met[0])
    sender, about = (player_at(site, each) for each in met)
    with site.database.transaction() as db:
        exports = [privacy.profile(db, players.by_id(db, each)) for each in (sender, about)]
        (sent,), told = (each["reports_of_players"] for each in exports)
        assert (sent["game"], sent["reason"], told) == (met[0].game, "name", [])
        privacy.forget(db, sender)
        (row,) = db.exec_driver_sql("SELECT * FROM reports").all()
        assert sender not in str(row)
        privacy.forget(db, about)
        assert reports.stored_lines(db) == {}
