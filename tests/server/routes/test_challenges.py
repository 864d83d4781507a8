"""Challenges by link, and the deals of earlier days."""

import json
import re

import pytest

from spit.clock import seconds
from spit.language.catalogue import clock_time
from spit.records.logged import Logged
from spit.records.read import read_value
from spit.records.record import Record
from spit.records.write import record_value
from spit.server.site import SITE
from spit.store import challenges, players
from spit.table.game import Game
from spit.table.messages import Setup
from tests.support.challenges import answer, listed, named, one_round, send
from tests.support.client import new_game
from tests.support.dailies import daily_won, next_day
from tests.support.history import load_game, played, store_game
from tests.support.host import PerfectNetwork
from tests.support.uploads import new_id, upload_of
from tests.support.visits import nickname_of, rows, text_of


def terms_in(page):
    return json.loads(re.search(r'id="challenge">(.*?)</script>', page)[1])


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
async def http(serve):
    """Typed names make the lists easy to read. test_what_strangers_see.py has a closed site."""
    return await serve(open_names=True)


@pytest.fixture
async def challenge(http):
    return await send(await named(http, "Asha"), upload_of())


async def test_a_friend_gets_the_same_cards_and_both_see_who_was_quicker(http, stranger, challenge):
    friend = await named(stranger(http), "Ravi")
    page = await text_of(friend, f"/challenge/{challenge}")
    assert terms_in(page)["record"] == record_value(Record(played(0).record.opening))
    assert (terms_in(page)["level"], terms_in(page)["rival"]["name"]) == (8, "Asha")
    assert re.search(f'og:title" content="[^"]*{await nickname_of(http)}', page)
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
    assert terms_in(await text_of(http, f"/daily/{today}"))["rival"]["is_own"]
    assert (await http.get("/daily/0001-01-01")).status == 200
    assert (await http.get("/daily?month=nonsense")).status == 200


async def test_a_past_deal_keeps_the_players_best_time_and_races_their_last(http, stranger):
    path = "/daily/2020-02-02"
    terms = terms_in(await text_of(http, path))
    opening, times = read_value(terms["record"]), []
    for pace in (20, 16):
        await send(http, one_round(opening, pace, terms["level"]))
        times.append(terms_in(page := await text_of(http, path))["rival"]["times"][-1])
    assert times[0] < times[1]
    assert listed(page) == ["Your best", "Last time"]
    assert all(clock_time(ms, tenths=True) in page for ms in times)
    assert terms_in(await text_of(http, "/daily/2020-02-03"))["rival"] is None
    assert terms_in(await text_of(stranger(http), path))["rival"] is None


def at_once(upload):
    actions = [[0, *rest] for _, *rest in upload["record"]["actions"]]
    return upload | {"record": upload["record"] | {"actions": actions}}


def stored_answer(site, challenge, name, upload, now):
    """Stores a new guest's try with no check of its pace, as the release did."""
    record, setup = Logged(json.dumps(upload["record"])).read(), Setup("challenge", 8)
    with site.database.transaction() as db:
        game = store_game(db, name, Game(record, setup), now, setup)
        player, owner = players.by_cookie(db, name), load_game(db, challenge).occupants[0].player
        players.change(db, player.id, name=name)
        challenges.answer(db, challenge, owner.id, player.id, game, now)


def removal_of(name, page):
    return re.search(rf'(?s)<bdi>{name}</bdi>.*?action="([^"]+)"', page)[1]


async def test_an_impossible_time_is_refused_and_never_listed(http, site, stranger, challenge):
    cheat, forged = await named(stranger(http), "Cheat"), at_once(answer(challenge))
    response = await cheat.put(f"/api/device/games/{new_id()}", json=forged)
    assert (response.status, (await response.json()).get("code")) == (400, "illegal_record")
    stored_answer(site, challenge, "Earlier", forged, now=0)
    assert listed(await text_of(http, f"/challenge/{challenge}")) == ["You"]


async def test_a_crowd_pushes_nobody_off_the_list(http, site, stranger, challenge, clock):
    await send(await named(stranger(http), "Ravi"), answer(challenge, pace=3))
    crowd, quick = [f"Guest {number}" for number in range(50)], answer(challenge)
    for number, name in enumerate(crowd):
        stored_answer(site, challenge, name, quick, seconds(clock) + 1 + number)
    first = await text_of(http, f"/challenge/{challenge}")
    assert sorted(listed(first)) == sorted(["Ravi", "You", *crowd[:49]])
    later = re.search(r'href="(\S+)" rel="next"', first)[1]
    second = await text_of(http, f"/challenge/{challenge}{later}")
    assert (listed(second), 'rel="next"' in second) == (["Guest 49", "You"], False)
    for page in ("0", "-1", "x", "9" * 30):
        assert (await http.get(f"/challenge/{challenge}?page={page}")).status == 200


async def test_only_the_owner_removes_a_try_and_it_stays_removed(http, stranger, challenge):
    friend, path = await named(stranger(http), "Ravi"), f"/challenge/{challenge}"
    id, upload = new_id(), answer(challenge)
    await friend.put(f"/api/device/games/{id}", json=upload)
    removal = removal_of("Ravi", await text_of(http, path))
    assert "/remove" not in await text_of(friend, path)
    await friend.post(removal)
    assert listed(await text_of(http, path)) == ["Ravi", "You"]

    after = await (await http.post(removal)).text()
    assert listed(after) == ["You"]
    await friend.put(f"/api/device/games/{id}", json=upload)
    await send(friend, answer(challenge, pace=19))
    assert listed(await text_of(http, path)) == ["You"]
    theirs = await text_of(friend, path)
    assert (listed(theirs), "taken your try off" in theirs) == (["Asha"], True)

    await http.post(re.search(r'action="(\S+/restore)"', after)[1])
    assert listed(await text_of(http, path)) == ["Ravi", "You"]


async def test_a_relaxed_try_is_listed_apart_with_no_rank(http, stranger, challenge):
    await send(await named(stranger(http), "Ravi"), answer(challenge) | {"relaxed": True})
    ranked, _, apart = (await text_of(http, f"/challenge/{challenge}")).partition("not ranked</p>")
    assert (listed(ranked), listed(apart)) == (["You"], ["Ravi"])
