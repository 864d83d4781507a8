from collections import namedtuple
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from spit.clock import seconds
from spit.server.admin.figures import GAUGES
from spit.server.site import SITE
from spit.store.backup_notes import note_backup
from tests.support.admin import DAY_S, add_bare_game, add_player, sign_in
from tests.support.host import PerfectNetwork
from tests.support.visits import begun, matched, resign, spit, text_of

Usage = namedtuple("Usage", "used free")


@pytest.fixture
def network_clock():
    return PerfectNetwork()


async def figures_of(http, zone="UTC"):
    return await http.app[GAUGES].read(http.app[SITE].clock.date_time().astimezone(ZoneInfo(zone)))


async def test_a_day_counts_each_finished_game_and_each_player_once(http, site, clock):
    noon = seconds(clock)
    with site.database.transaction() as db:
        asha, ravi, idle = (add_player(db, None, noon) for _ in range(3))
        add_bare_game(db, noon, asha, ravi)
        add_bare_game(db, noon - 60, asha)
        add_bare_game(db, noon - 60)  # its players have cleared their data
        add_bare_game(db, noon, idle, called_off="lapsed")
        add_bare_game(db, noon, idle, ended_at=None)
        add_bare_game(db, noon - 14 * 3600, ravi)
        for hours in (-2, -1, 1):
            add_bare_game(db, noon - 7 * DAY_S + 3600 * hours, ravi)
        add_bare_game(db, noon - 14 * DAY_S, idle)
    figures = await figures_of(http)
    assert [*figures.games.days.values()] == [0] * 6 + [3] + [0] * 5 + [1, 3]
    assert [*figures.players.days.values()] == [0] * 6 + [1] + [0] * 5 + [1, 2]
    assert (figures.games.rise_percent, figures.players.rise_percent) == (50, 100)
    assert [*(await figures_of(http, "Asia/Kolkata")).games.days.values()][-2:] == [0, 4]

    with site.database.transaction() as db:
        add_bare_game(db, noon, idle)
        add_bare_game(db, noon - DAY_S, idle)  # as from a device that was offline
    assert (await figures_of(http)).games.today == 4
    clock.leap(3600_000)
    assert [*(await figures_of(http)).games.days.values()][-2] == 2


async def test_days_whose_games_are_not_kept_are_left_out(serve, clock):
    games = (await figures_of(await serve(keep_games_days=3))).games
    assert (min(games.days), games.week_ago) == (clock.date_time().date() - timedelta(2), None)


async def test_games_now_are_those_in_play_by_kind(http, stranger, clock, friends):
    _yet_to_begin, rivals = await friends(), await two_matched(http, stranger, clock)
    await spit(clock, *rivals)
    daily = await begun(stranger(http), clock, kind="daily")
    figures = await figures_of(http)
    assert (figures.playing, figures.people) == ({"matches": 1, "daily": 1}, 5)
    await resign(daily)
    assert (await figures_of(http)).health.tables == (1, 700)


async def two_matched(http, stranger, clock):
    visitors = [stranger(http), stranger(http)]
    for each in visitors:
        await each.post("/api/me", json={})
    return await matched(visitors, clock)


async def test_health_says_what_is_wrong(http, site, clock, tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: Usage(4.1e9, 15.9e9))
    await sign_in(http, site)
    assert "no backup yet" in await text_of(http, "/admin/figures")
    note_backup(tmp_path, seconds(clock))
    clock.leap(1000 * (2 * DAY_S - 60))
    page = await text_of(http, "/admin/figures")
    assert all(words in page for words in ("All is well", "47 hours ago", "4.1 of 20 GB"))
    clock.leap(60_000)
    monkeypatch.setattr("shutil.disk_usage", lambda _: Usage(19e9, 1e9))
    page = await text_of(http, "/admin/figures")
    assert all(words in page for words in ("Needs a look", "no backup for two days", "nearly full"))
