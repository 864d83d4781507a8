"""Challenges by link, friends' daily times, and the deals of earlier days."""

import json
import re
from random import Random

import pytest

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.records.record import Record
from spit.records.write import record_value
from spit.server.site import SITE
from spit.sim.game import run
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.table import Table
from tests.support.client import new_game
from tests.support.dailies import daily_won, next_day
from tests.support.history import played
from tests.support.host import PerfectNetwork
from tests.support.uploads import new_id, upload_of
from tests.support.visits import rows, text_of


async def named(http, name):
    await http.post("/me", data={"name": name, "face": "owl"})
    return http


async def send(http, upload):
    response = await http.put(f"/api/device/games/{new_id()}?again", json=upload)
    assert response.status == 200, await response.text()
    return (await response.json())["game"]


def answer(challenge, pace=20, number=0, level=8):
    """One round on the cards of `played(number)`."""
    table = Table(Game(Record(played(number).record.opening), Setup("challenge", level)))
    run(table, [Computer(s, Bot(s, skill_at((pace, level)[s]), Random(s))) for s in (0, 1)])
    upload = upload_of(setup={"kind": "challenge", "level": level}, answers=challenge)
    return upload | {"record": record_value(table.game.record)}


def terms_in(page):
    return json.loads(re.search(r'id="challenge">(.*?)</script>', page)[1])


def listed(page):
    return re.findall(r"<bdi>([^<]*)</bdi>\s*<b>", page)


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
async def challenge(http):
    return await send(await named(http, "Asha"), upload_of())


async def test_a_friend_gets_the_same_cards_and_both_see_who_was_quicker(http, stranger, challenge):
    friend = await named(stranger(http), "Ravi")
    page = await text_of(friend, f"/challenge/{challenge}")
    assert terms_in(page)["record"] == record_value(Record(played(0).record.opening))
    assert (terms_in(page)["level"], terms_in(page)["rival"]["name"]) == (8, "Asha")
    assert re.search(r'og:title" content="[^"]*Asha', page)
    await send(friend, answer(challenge))
    await send(friend, answer(challenge, pace=1))
    assert listed(await text_of(friend, f"/challenge/{challenge}")) == ["You", "Asha"]

    assert (await (await http.get("/api/device")).json())["answered"] == challenge
    assert listed(await text_of(http, f"/challenge/{challenge}")) == ["Ravi", "You"]
    assert (await (await http.get("/api/device")).json())["answered"] is None
    about = await (await friend.get("/privacy/export")).json()
    assert (about["totals"], [game["rating_after"] for game in about["games"]]) == ([], [None] * 2)


@pytest.mark.parametrize("changed", [{"number": 1}, {"level": 1}])
async def test_other_cards_or_an_easier_computer_answer_nothing(http, stranger, challenge, changed):
    await send(await named(stranger(http), "Ravi"), answer(challenge, **changed))
    await send(http, answer(challenge))
    assert listed(await text_of(http, f"/challenge/{challenge}")) == ["You"]


async def test_a_game_in_play_is_no_challenge(http):
    for id in ((await new_game(http))["game"], "nothing-here"):
        response = await http.get(f"/challenge/{id}")
        assert (response.status, "challenge" in await response.text()) == (404, True)


async def test_either_can_clear_their_data(http, stranger, challenge):
    friends = [await named(stranger(http), name) for name in ("Ravi", "Mira")]
    for friend in friends:
        await send(friend, answer(challenge))
    await friends[0].post("/privacy/clear")
    assert listed(await text_of(http, f"/challenge/{challenge}")) == ["Mira", "You"]
    await http.post("/privacy/clear")
    assert (await friends[1].get(f"/challenge/{challenge}")).status == 404
    assert "answers" not in rows(http.app[SITE])
    await send(friends[1], answer(challenge))


async def test_friends_see_each_others_daily_times_until_one_of_them_stops(http, stranger, clock):
    game = (await daily_won(await named(http, "Asha"), clock)).game
    assert f"/daily/{game}" in await text_of(http, "/daily")
    friend = await named(stranger(http), "Ravi")
    assert terms_in(await text_of(friend, f"/daily/{game}"))["record"] is None, "today's is secret"
    for _ in range(2):
        await friend.post(f"/challenge/{game}/compare")
    assert listed(await text_of(friend, "/daily")) == ["Asha", "You"]
    page = await text_of(http, "/daily")
    assert listed(page) == ["You", "Ravi"]
    await http.post(
        "/daily/friends/remove", data={"friend": re.search(r'name="friend" value="(\w+)"', page)[1]}
    )
    assert listed(await text_of(friend, "/daily")) == []


async def test_a_day_is_on_the_calendar_and_can_be_played_once_it_is_past(http, stranger, clock):
    game, today = (await daily_won(http, clock)).game, clock.date_time().date()
    for day in (today, today.replace(year=2031)):
        assert (await http.get(f"/daily/{day}")).url.path == "/daily"
    assert (await http.get("/daily/2030-02-31")).status == 404
    next_day(clock)
    assert re.search(rf'"played"\s*>\s*<a href="/daily/{today}"', await text_of(http, "/daily"))
    record = await (await http.get(f"/games/{game}/record.json")).json()
    assert (
        terms_in(await text_of(stranger(http), f"/daily/{today}"))["record"]["deal"]
        == record["deal"]
    )
    assert terms_in(await text_of(http, f"/daily/{today}"))["rival"]["isMe"]
    assert (await http.get("/daily/0001-01-01")).status == 200
    assert (await http.get("/daily?month=nonsense")).status == 200
