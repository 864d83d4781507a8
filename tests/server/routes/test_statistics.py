"""The figures agree with the list of games under them."""

import re

import pytest

from spit.lobby.secret import hashed
from spit.sim.game import play_game
from spit.table.messages import Setup
from tests.support.challenges import answer, named, send
from tests.support.client import new_game
from tests.support.dailies import daily_won, next_day
from tests.support.entrants import Meeting, a_card_each
from tests.support.history import played, store_game
from tests.support.host import PerfectNetwork
from tests.support.uploads import upload_of
from tests.support.visits import both_play, nickname_of, resign, result_of, secret_of, spit, text_of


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
    rows = dict(re.findall(r'(?s)<a class="game" href="/games/([\w-]+)">(.*?)</a>', page))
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


def rows_of(page):
    """The words of each game in the list, newest first."""
    rows = re.findall(r'(?s)<a class="game" href="/games/[\w-]+">(.*?)</a>', page)
    words = (" ".join(re.sub("<.*?>|[\u2068\u2069]", "", row).split()) for row in rows)
    return [f"{outcome} · {rest}" for rest, outcome in (row.rsplit(" ", 1) for row in words)]


def headlines(page):
    return [re.split(r" \w+ \w+,? \d{4}", row)[0] for row in rows_of(page)]


async def test_a_challenge_is_won_or_lost_against_the_challenger(http, stranger):
    quick = answer(None)
    asha, mira = await named(stranger(http), "Asha"), await named(stranger(http), "Mira")
    challenge = await send(asha, quick)
    slower = answer(challenge, pace=17)
    assert slower["record"]["actions"][-1][1:3] == ["end", 0], "the computer is beaten"
    await send(http, slower)
    await send(http, quick | {"answers": challenge})
    await send(http, quick | {"answers": challenge, "relaxed": True})
    await send(http, answer(await send(mira, slower | {"answers": None})))
    await send(http, quick)
    for path in ("/stats", "/games"):
        assert headlines(await text_of(http, path)) == [
            "Won · An earlier day’s deal",
            f"Won · Challenge from {await nickname_of(mira)}",
            f"Played · Challenge from {await nickname_of(asha)}",
            f"Drawn · Challenge from {await nickname_of(asha)}",
            f"Lost · Challenge from {await nickname_of(asha)}",
        ]


async def test_a_game_that_is_not_counted_says_so_and_moves_no_figure(http, stranger):
    challenge = await send(stranger(http), upload_of())
    await send(http, answer(challenge))
    assert tiles(await text_of(http, "/stats")) == {}
    await send(http, upload_of(1))
    before = tiles(await text_of(http, "/stats"))
    coaching = await text_of(http, "/api/device/coach")
    await send(http, answer(challenge, pace=2))
    await send(http, answer(None, pace=3))
    page = await text_of(http, "/stats")
    assert (tiles(page), before["Games"]) == (before, "1")
    assert await text_of(http, "/api/device/coach") == coaching
    assert ["not counted" in row for row in rows_of(page)] == [True, True, False, True]


@pytest.mark.parametrize("rounds", [1, 3])
async def test_a_tournaments_games_count_in_the_wins(serve, stranger, clock, rounds):
    http = await serve(deal=a_card_each)
    meeting = await Meeting(http, stranger, clock).open(4, format="knockout", rounds=rounds)
    await meeting.start()
    while meeting.stage != "over":
        for pair in meeting.in_play():
            await meeting.play(pair)
        await meeting.wait(1)
    seen = []
    for player in meeting.players:
        page = await text_of(player.http, "/stats")
        won = [row.startswith("Won") for row in rows_of(page)]
        streak = [*won, False].index(False)
        expected = {"Games": len(won), "Wins": sum(won), "Wins in a row": streak}
        assert {name: int(tiles(page)[name]) for name in expected} == expected
        by_opponent = re.search(r"(?s)Tournaments</th>.*?>(\d+)</td>.*?>(\d+)</td>", page)
        assert by_opponent.groups() == (str(len(won)), str(sum(won)))
        seen.append(won)
    assert [True, True] in seen


async def test_a_win_by_the_others_giving_up_gives_no_time_for_a_round(friends, clock):
    host, friend = await friends()
    await spit(clock, host, friend)
    await both_play(clock, host, friend)
    clock.advance(2000)
    await resign(friend)
    await result_of(host)
    shown = tiles(await text_of(host.http, "/stats"))
    assert shown["Wins"] == "1"
    assert [name for name in shown if name.startswith("Seconds a round")] == []
