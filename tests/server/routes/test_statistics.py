"""The figures agree with the list of games under them."""

import re

import pytest

from spit.server.http.cookies import hashed
from spit.sim.game import play_game
from spit.table.messages import Setup
from tests.support.client import new_game
from tests.support.dailies import daily_won, next_day
from tests.support.history import played, store_game
from tests.support.host import PerfectNetwork
from tests.support.visits import secret_of, text_of


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
async def store(http, site):
    await new_game(http)

    def add(game, **setup):
        with site.database.transaction() as db:
            store_game(db, hashed(secret_of(http)), game, 0, Setup(**setup))

    return add


def tiles(page):
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", page))


async def test_daily_deals_have_their_own_figures_and_a_try_for_fun_is_marked(http, clock):
    first, again = await daily_won(http, clock), await daily_won(http, clock)
    page = await text_of(http, "/stats")
    expected = {"Played": "1", "Won": "1", "Days in a row": "1"}
    assert expected.items() <= tiles(page).items()
    assert "Games" not in tiles(page)
    rows = dict(re.findall(r'(?s)<a href="/games/([\w-]+)">(.*?)</a>', page))
    assert ["for fun" in rows[each.game] for each in (first, again)] == [False, True]
    assert "Not counted" in page


async def test_todays_deal_gets_a_link_to_its_record_only_tomorrow(http, clock):
    replay = f"/games/{(await daily_won(http, clock)).game}"
    assert "record.json" not in await text_of(http, replay)
    next_day(clock)
    (link,) = re.findall(r'href="(\S+record.json)"', await text_of(http, replay))
    assert (await http.get(link)).status == 200


async def test_the_tiles_and_the_list_take_in_every_family_of_rules(http, store):
    store(play_game("lost", (1, 20)), level=20)
    store(play_game("won", (20, 1), "speed"), level=1, rules="speed")
    for family in ("spit", "speed"):
        page = await text_of(http, f"/stats?rules={family}")
        assert {"Games": "2", "Wins": "1", "Wins in a row": "1"}.items() <= tiles(page).items()
        assert re.findall(r">(Won|Lost)</b>", page) == ["Won", "Lost"]
        assert "Not counted" not in page


async def test_a_few_games_give_the_latest_figures_and_no_trend(http, store):
    for level in (1, 19, 5, 1, 2, 3, 4, 5, 6):
        store(played(0), level=level)
    page = await text_of(http, "/stats")
    assert ("Lately" in page, "<polyline" in page) == (False, False)
    assert tiles(page)["The computer’s level"] == "6"
    store(played(0), level=7)
    assert "Lately 5; earlier 2." in await text_of(http, "/stats")
