"""Days are the player's own. The test's clock begins on Tuesday 15 January 2030, at 12:00 UTC."""

import re
from datetime import datetime
from html import unescape
from zoneinfo import ZoneInfo

import pytest

from spit.server.site import SITE
from tests.support.challenges import listed, named
from tests.support.client import new_game
from tests.support.dailies import daily_with_a_card, daily_won, streak_shown
from tests.support.host import PerfectNetwork
from tests.support.uploads import new_id, upload_of
from tests.support.visits import nickname_of, resign, text_of

CALIFORNIA, INDIA, KIRIBATI = "America/Los_Angeles", "Asia/Calcutta", "Pacific/Kiritimati"


@pytest.fixture
def network_clock():
    return PerfectNetwork()


def travel(http, zone):
    http.session.cookie_jar.update_cookies({"spit_zone": zone})


def set_time(clock, zone, when):
    """`when` is a day of January and an hour there, such as "16 05"."""
    then = datetime(2030, 1, *map(int, when.split()), tzinfo=ZoneInfo(zone))
    assert then >= clock.date_time()
    clock.leap((then - clock.date_time()).total_seconds() * 1000)


async def play(http, clock):
    """Plays the daily deal, and gives its game."""
    await resign(client := await daily_with_a_card(http, clock))
    return client.game


async def streaks(http):
    """What the home screen, the daily deal's page and the statistics each say."""
    own = re.search(r"(\d+)</b> day streak", await text_of(http, "/stats"))[1]
    home = (await (await http.get("/api/device")).json())["daily"]["streak"]
    return {home, int(own), await streak_shown(http)}


async def dates_listed(http):
    return re.findall(r"<small>(\d+) Jan 2030", await text_of(http, "/games"))


@pytest.mark.parametrize(
    ("zone", "times", "streak"),
    [
        (CALIFORNIA, ("21 10", "22 18"), 2),
        (INDIA, ("21 20", "22 05", "23 20"), 3),
        (CALIFORNIA, ("21 18", "23 10"), 1),  # these are days in a row only by UTC
        (INDIA, ("21 20", "23 05"), 1),
    ],
)
async def test_the_streak_and_the_dates_follow_the_players_calendar(
    http, clock, zone, times, streak
):
    travel(http, zone)
    for when in times:
        set_time(clock, zone, when)
        await play(http, clock)
    assert await streaks(http) == {streak}
    assert await dates_listed(http) == [when.split()[0] for when in reversed(times)]
    assert f"daily deal, {times[-1].split()[0]} Jan" in await text_of(http, "/daily")


async def test_other_games_are_dated_by_the_players_calendar_too(http, clock):
    set_time(clock, INDIA, "16 02")
    await http.put(f"/api/device/games/{new_id()}", json=upload_of())
    for zone, day in ((INDIA, "16"), (CALIFORNIA, "15")):
        travel(http, zone)
        assert await dates_listed(http) == [day]


@pytest.mark.parametrize(
    "zone", [None, "", "Mars/Olympus", "America", "../../etc/passwd", "a" * 999]
)
async def test_a_client_that_names_no_known_zone_keeps_utc(http, site, clock, zone):
    if zone is not None:
        travel(http, zone)
    for when in ("15 23", "16 00"):
        set_time(clock, "UTC", when)
        await new_game(http, kind="daily")
        assert [live.stored.day for live in site.tables] == [f"2030-01-{when[:2]}"]


@pytest.mark.parametrize(
    ("zone", "by_utc", "then"),
    [
        (INDIA, ("16 23", "17 23"), "19 04"),  # the 18th has gone by there, but not by UTC
        (KIRIBATI, ("16 01", "17 01"), "19 13"),
        (CALIFORNIA, ("16 02", "17 02"), "18 20"),
    ],
)
async def test_a_streak_made_by_utc_goes_on_in_the_players_zone(http, clock, zone, by_utc, then):
    for when in by_utc:
        set_time(clock, "UTC", when)
        await play(http, clock)
    travel(http, zone)
    assert await streaks(http) == {2}
    set_time(clock, zone, then)
    assert await streaks(http) == {2}
    await play(http, clock)
    assert await streaks(http) == {3}


async def test_a_players_date_never_goes_back(http, site, clock):
    travel(http, KIRIBATI)
    await play(http, clock)
    travel(http, CALIFORNIA)
    assert "The next deal comes on 17 Jan." in await text_of(http, "/daily")
    await play(http, clock)
    assert (await dates_listed(http), await streaks(http)) == (["16", "16"], {1})


async def test_cards_are_secret_until_their_day_has_ended_everywhere(http, clock, stranger):
    travel(http, INDIA)
    game, other = await play(http, clock), stranger(http)
    other.cookie_jar.update_cookies({"spit_zone": KIRIBATI})
    with http.app[SITE].database.transaction() as db:
        pack = db.exec_driver_sql("SELECT pack FROM daily_deals").scalar().split()
    paths = (f"/games/{game}", f"/games/{game}/record.json", f"/daily/{game}", f"/challenge/{game}")
    asked = [(who, path) for who in (http, other) for path in (*paths, "/daily/2030-01-15")]

    async def shows_the_pack(who, path):
        text = unescape(await text_of(who, path))
        return " ".join(pack) in " ".join(re.findall(r"\b[2-9TJQKA][CDHS]\b", text))

    for when, is_public in (("16 11 59", False), ("16 12", True)):
        set_time(clock, "UTC", when)
        for who, path in (*asked, (http, "/privacy/export")):
            assert await shows_the_pack(who, path) == is_public, path
        assert ('href="/daily/2030-01-15"' in await text_of(http, "/daily")) == is_public


@pytest.mark.parametrize(
    ("zone", "when", "hours"), [(CALIFORNIA, "15 20", 4), (INDIA, "17 08", 10)]
)
async def test_a_link_to_another_days_deal_says_when_it_opens(
    http, clock, stranger, zone, when, hours
):
    set_time(clock, INDIA, "16 07")
    travel(http, INDIA)
    game, friend = await play(http, clock), stranger(http)
    friend.cookie_jar.update_cookies({"spit_zone": zone})
    set_time(clock, zone, when)
    page = await text_of(friend, f"/daily/{game}")
    assert f"deal of 16 Jan, which opens for you within {hours} hours" in page
    assert '"record":null' in page and '"rival":null' in page


async def test_yesterdays_link_lists_the_friends_who_played_it(http, clock, stranger):
    game, friend = await play(await named(http, "Wen"), clock), await named(stranger(http), "Zoya")
    friend.app = http.app
    theirs = (await daily_won(friend, clock)).game
    await friend.post(f"/challenge/{game}/compare")
    await http.post(f"/challenge/{theirs}/compare")
    for when in ("16 08", "16 12"):
        set_time(clock, "UTC", when)
        for who, names in ((http, ["Zoya", "You"]), (friend, ["You", "Wen"])):
            page = await text_of(who, f"/daily/{game}")
            assert listed(page) == names
            assert not re.search(
                "opens for you|Playing asks|/remove", page.split('id="messages"')[0]
            )
        assert listed(await text_of(stranger(http), f"/daily/{game}")) == [await nickname_of(http)]
