"""A daily link only asks for a friendship, and its page says so first."""

import pytest
from bs4 import BeautifulSoup

from spit.lobby import friendship
from spit.records.read import read_value
from spit.store import players
from tests.support.challenges import named, one_round, send
from tests.support.dailies import daily_won, next_day
from tests.support.host import PerfectNetwork
from tests.support.visits import id_of, text_of


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
async def game(http, clock):
    """Asha's daily deal."""
    return (await daily_won(await named(http, "Asha"), clock)).game


@pytest.fixture
async def ravi(http, stranger):
    return await named(stranger(http), "Ravi")


@pytest.fixture
def order(site):
    async def give(who, what, other):
        wish = {"friend": id_of(site, other), "order": what}
        assert (await who.post("/api/friends", json=wish)).status == 200

    return give


async def told(who, game):
    page = BeautifulSoup(await text_of(who, f"/daily/{game}"), "html.parser")
    return page.select_one("#link-effect").text


async def follow(who, game):
    assert (await who.post(f"/challenge/{game}/compare")).status == 200


async def friends_today(who):
    page = BeautifulSoup(await text_of(who, "/daily"), "html.parser")
    return sorted(each.text for each in page.select(".paper > .ranks bdi, details .ranks bdi"))


async def test_two_see_each_others_times_only_once_the_sender_agrees(http, ravi, game, order):
    assert f"/daily/{game}" in await text_of(http, "/daily")
    assert '"record":null' in await text_of(ravi, f"/daily/{game}"), "today's cards are secret"
    assert "Playing asks" in await told(ravi, game)
    for _ in range(2):
        await follow(ravi, game)
    assert "You have asked" in await told(ravi, game)
    assert await friends_today(ravi) == await friends_today(http) == []
    assert "Someone asks to be friends" in await text_of(http, "/daily")
    await order(http, "add", ravi)
    assert await told(ravi, game) == "You two are friends."
    assert await friends_today(ravi) == ["Asha", "You"]
    assert await friends_today(http) == ["Ravi", "You"]


@pytest.mark.parametrize("ending", ["remove", "block"])
async def test_a_removed_friend_stays_so_by_an_old_link_and_is_not_told(
    http, ravi, game, order, clock, stranger, ending
):
    await follow(ravi, game)
    await order(http, "add", ravi)
    await order(http, ending, ravi)
    next_day(clock, 365)
    unknown = await named(stranger(http), "Mira")
    assert await told(ravi, game) == await told(unknown, game)
    for who in (ravi, unknown):
        await follow(who, game)
    assert await told(ravi, game) == await told(unknown, game)
    await order(http, "remove", unknown)
    assert await friends_today(ravi) == await friends_today(http) == []
    assert "Someone asks" not in await text_of(http, "/daily")


@pytest.mark.parametrize(("ending", "words"), [("remove", "chose not"), ("block", "have blocked")])
async def test_playing_a_link_does_not_undo_ones_own_choice(
    http, site, ravi, game, order, ending, words
):
    pair = id_of(site, http), id_of(site, ravi)
    with site.database.transaction() as db:
        friendship.give_order(db, *pair, "add", 0)
    assert "playing says yes" in await told(ravi, game)
    await order(ravi, ending, http)
    await follow(ravi, game)
    assert words in await told(ravi, game)
    assert await friends_today(ravi) == []


async def test_a_hundred_guests_on_one_link_push_no_friend_out(
    http, site, ravi, game, order, stranger
):
    await follow(ravi, game)
    await order(http, "add", ravi)
    asha = id_of(site, http)
    with site.database.transaction() as db:
        guests = [players.ensure(db, f"guest {number}", 0).id for number in range(100)]
        for guest in guests:
            friendship.ask_by_link(db, guest, asha, 1)
    assert await friends_today(http) == ["Ravi", "You"]
    with site.database.transaction() as db:
        for guest in guests[:99]:
            friendship.give_order(db, asha, guest, "add", 2)
    assert "full list" in await told(stranger(http), game)
    assert len(names := await friends_today(http)) == 101
    assert "Ravi" in names


async def test_yesterdays_link_says_that_it_asks_and_then_does(http, ravi, game, clock):
    next_day(clock)
    assert "Playing asks" in await told(ravi, game)
    record = await (await http.get(f"/games/{game}/record.json")).json()
    opening = read_value(
        {key: value for key, value in record.items() if key != "notes"} | {"actions": []}
    )
    await send(ravi, one_round(opening, pace=20, level=4, challenge=game))
    assert "You have asked" in await told(ravi, game)
    assert await friends_today(ravi) == []
