"""Who is on which board, and under which name."""

from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from spit.lobby import friendship
from spit.lobby.secret import hashed
from spit.store import players, schema
from tests.support.challenges import named
from tests.support.client import Client, new_game
from tests.support.dailies import daily_won, next_day, timed_daily
from tests.support.host import PerfectNetwork
from tests.support.visits import both_play, id_of, nickname_of, resign, secret_of, text_of


@pytest.fixture
def network_clock():
    return PerfectNetwork()


async def board(who, name, query=""):
    """Each row's place, name and result."""
    page = BeautifulSoup(await text_of(who, f"/leaderboard{query}"), "html.parser")
    rows = page.select(f"#{name} li")
    assert rows or not page.select(f"#{name}"), "an empty board is hidden"
    return [tuple(part.text for part in row.select(".nth, bdi, b")) for row in rows]


def change(site, id, **values):
    with site.database.transaction() as db:
        players.change(db, id, **values)


@pytest.fixture
def beat(site, clock):
    async def play(winner, loser, **joining):
        host = await Client.sit(winner, await new_game(winner, kind="friend"))
        await host.catch_up()
        wish = {"code": host.company["code"], **joining}
        guest = await Client.sit(loser, await (await loser.post("/api/join", json=wish)).json())
        await both_play(clock, host, guest)
        await resign(guest)
        await site.tasks.finish()
        for client in (host, guest):
            await client.socket.close()

    return play


async def test_the_week_counts_each_person_once_and_no_bot(http, site, stranger, beat, clock):
    await named(http, "Asha")
    ravi, mira, bot, outsider = (stranger(http) for _ in range(4))
    await named(ravi, "Ravi")
    await beat(http, bot, bot="Robo")
    assert await board(http, "week") == []
    for winner, loser in ((http, ravi), (http, ravi), (ravi, http), (http, mira), (mira, ravi)):
        await beat(winner, loser)
    seen = await board(outsider, "week")
    assert seen[0] == ("1", await nickname_of(http), "2")
    assert [(place, count) for place, _, count in seen[1:]] == [("2", "1")] * 2
    assert ("2", "Ravi", "1") in await board(http, "week", "?friends")
    assert id_of(site, http) not in await text_of(outsider, "/leaderboard")

    change(site, id_of(site, mira), flag="lag")
    change(site, id_of(site, ravi), barred=True)
    for query in ("", "?friends"):
        assert await board(http, "week", query) == [("1", "You", "2")]
    next_day(clock, 7)
    assert await board(http, "week") == []
    await beat(http, mira)
    assert await board(http, "week") == [("1", "You", "1")]


async def test_a_daily_time_is_ranked_if_a_person_could_make_it(http, stranger, clock):
    await daily_won(http, clock)
    assert await board(http, "today") == []
    assert "This time is not ranked" in await text_of(http, "/daily")
    person = stranger(http)
    person.app = http.app
    await daily_won(person, clock, think_ms=300)
    assert [row[:2] for row in await board(person, "today")] == [("1", "You")]
    assert "Your place: 1 of 1" in await text_of(person, "/daily")


async def test_a_bots_daily_time_is_not_ranked(http, stranger, beat, clock):
    await beat(stranger(http), http, bot="Robo")
    await daily_won(http, clock, think_ms=300)
    assert await board(http, "today") == []


async def test_a_place_leaves_out_the_same_players_as_the_board(http, site, clock):
    host = SimpleNamespace(site=site, clock=clock)
    await named(http, "Asha")
    me = id_of(site, http)
    timed_daily(host, secret_of(http), 50_900)
    for number in range(14):
        timed_daily(host, f"other {number}", 50_800 - 300 * number)
    with site.database.transaction() as db:
        ids = [players.by_cookie(db, hashed(f"other {number}")).id for number in range(14)]
        db.execute(schema.daily_tries.update().filter_by(player=ids[1]).values(unranked=True))
        for other in ids[:4]:
            friendship.give_order(db, other, me, "add", 0)
            friendship.give_order(db, me, other, "add", 0)
    change(site, ids[0], flag="speed")
    change(site, ids[13], barred=True)
    assert "Your place: 12 of 12" in await text_of(http, "/daily")
    listed = await board(http, "today")
    assert (listed[0][::2], listed[10:]) == (("1", "0:47.2"), [("", "You", "0:50.9")])
    among_friends = await board(http, "today", "?friends")
    assert [row[::2] for row in among_friends] == [
        ("1", "0:49.9"),
        ("2", "0:50.2"),
        ("3", "0:50.9"),
    ]
