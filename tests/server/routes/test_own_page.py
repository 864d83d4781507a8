"""A player's page: its trophies, its rating, and the copy that friends see."""

import pytest
from bs4 import BeautifulSoup

from spit.lobby.secret import hashed
from spit.store import players, schema
from tests.support.challenges import named
from tests.support.dailies import daily_won
from tests.support.history import played, store_game
from tests.support.host import PerfectNetwork
from tests.support.uploads import new_id
from tests.support.visits import both_play, id_of, nickname_of, resign, secret_of, text_of


@pytest.fixture
def network_clock():
    return PerfectNetwork()


async def page_of(who, path):
    return BeautifulSoup(await text_of(who, path), "html.parser").main


async def test_trophies_follow_from_what_is_stored(http, clock):
    async def won():
        return [
            li["data-trophy"] for li in (await page_of(http, "/stats")).select(".won[data-trophy]")
        ]

    assert await won() == []
    await named(http, "Asha")
    for score, expected in ((49, []), (50, ["sprint"])):
        sprint = {"id": new_id(), "kind": "sprint", "score": score}
        assert (await http.put("/api/device/drills", json={"drills": [sprint]})).ok
        assert await won() == expected
    await daily_won(http, clock)
    assert await won() == ["first_win", "sprint"]
    assert "1 of 7" in (await page_of(http, "/stats")).select_one("[data-trophy=week]").text


async def test_a_rating_shows_only_once_it_has_settled(http, site):
    id = id_of(site, await named(http, "Asha"))
    with site.database.transaction() as db:
        store_game(db, hashed(secret_of(http)), played(0), 0)
        db.execute(schema.seats.update().values(rating_after=1637))
        players.change(db, id, rating=1637, deviation=120, rated_at=1)
    unsettled = (await page_of(http, "/stats")).text
    assert "after about 2 more quick matches" in unsettled
    assert "637" not in unsettled
    with site.database.transaction() as db:
        players.change(db, id, deviation=109)
    assert "1637 rating" in (await page_of(http, "/stats")).text


async def test_the_pencil_shows_both_names(http):
    await named(http, "Asha")
    path = (await page_of(http, "/stats")).select_one(".pencil")["href"]
    names = [each.text for each in (await page_of(http, path)).select(".seen-as dd")]
    assert names == ["Asha", await nickname_of(http)]


async def test_only_a_friend_sees_it_and_with_nothing_private(http, site, friends, clock, stranger):
    await named(http, "Asha")
    others = []
    for name in ("Ravi", "Mira"):
        host, guest = await friends()
        others.append(await named(guest.http, name))
        await both_play(clock, host, guest)
        await resign(guest)
        await site.tasks.finish()
    (ravi, mira), path = others, f"/friends/{id_of(site, http)}"
    secret_deal = (await daily_won(http, clock)).game
    await http.post("/me/link")

    page = await page_of(ravi, path)
    assert (page.h1.text, page.select_one("#our-score").text) == ("Asha", "Your score: 0–1")
    assert [each.text for each in page.select(".games bdi")] == [await nickname_of(mira), "Ravi"]
    assert [link["href"] for link in page.select("a, form")] == ["/friends"]
    assert secret_deal not in await text_of(ravi, path)

    asker = await named(stranger(http), "Zoya")
    await asker.post(f"/challenge/{secret_deal}/compare")
    await http.post("/api/friends", json={"friend": id_of(site, ravi), "order": "remove"})
    await http.post("/api/friends", json={"friend": id_of(site, mira), "order": "block"})
    for who in (ravi, mira, asker, stranger(http)):
        assert (await who.get(path)).status == 404
        assert await page_of(who, path) == await page_of(who, "/friends/" + "0" * 12)
