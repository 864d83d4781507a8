import pytest

from tests.support.client import Client, new_game
from tests.support.dailies import daily_with_a_card, daily_won, next_day, streak_shown
from tests.support.host import PerfectNetwork
from tests.support.visits import begun, resign, rows, text_of


@pytest.fixture
def network_clock():
    return PerfectNetwork()


async def test_the_streak_grows_by_the_day_and_ends_with_a_day_missed(http, clock):
    for day in (1, 2):
        await resign(await daily_with_a_card(http, clock))
        assert f"Day {day}\n" in await text_of(http, "/daily")
        next_day(clock)
        assert await streak_shown(http) == day
    next_day(clock)
    assert await streak_shown(http) == 0


async def test_yesterdays_unfinished_deal_is_closed_with_no_loss_and_keeps_its_day(
    http, site, clock
):
    old = await daily_with_a_card(http, clock)
    next_day(clock)
    new = await daily_with_a_card(http, clock)
    assert new.game != old.game
    assert [live.stored.day for live in site.tables] == ["2030-01-16"]
    await site.journal.flush()
    assert await streak_shown(http) == 2

    listed, replay = await text_of(http, "/stats"), await text_of(http, f"/games/{old.game}")
    assert ("Not finished" in listed, ">Lost<" in listed) == (True, False)
    assert "<dt>Played</dt><dd>0</dd>" in listed
    assert "<small>15 Jan 2030" in listed
    assert ("Not finished" in replay, "Winner" in replay) == (True, False)


async def test_a_deal_left_with_no_card_played_leaves_nothing(http, site, clock):
    old = await new_game(http, kind="daily")
    assert await streak_shown(http) == 0
    next_day(clock)
    await resign(new := await daily_with_a_card(http, clock))
    assert (new.game != old["game"], rows(site)["games"], await streak_shown(http)) == (True, 1, 1)


async def test_a_deal_is_closed_from_the_database_after_a_restart(http, site, clock):
    old = await daily_with_a_card(http, clock)
    await site.journal.flush()
    next(iter(site.tables)).close(None)
    next_day(clock)
    assert await streak_shown(http) == 1
    assert (await new_game(http, kind="daily"))["game"] != old.game
    assert await streak_shown(http) == 1


async def test_a_game_that_runs_past_midnight_resumes_and_counts_for_its_own_day(http, clock):
    client = await daily_with_a_card(http, clock)
    await client.send("pause")
    await client.catch_up()
    next_day(clock)
    await resign(await Client.sit(http, {"game": client.game}))
    assert await streak_shown(http) == 1
    assert "Play today’s deal" in await text_of(http, "/daily")
    await resign(await daily_with_a_card(http, clock))
    assert await streak_shown(http) == 2


async def test_giving_up_before_any_card_uses_the_try_but_adds_no_day(http, site, clock):
    await resign(await daily_with_a_card(http, clock))
    next_day(clock)
    for _ in range(2):
        await resign(await begun(http, clock, kind="daily"))
        page = await text_of(http, "/daily")
        assert ("You played no card" in page, "of my streak" in page) == (True, False)
        assert await streak_shown(http) == 1

    await daily_won(http, clock)
    assert await streak_shown(http) == 2
    assert "<dt>Your time</dt><dd>–</dd>" in await text_of(http, "/daily")
    await resign(await begun(http, clock, kind="daily"))
    assert await streak_shown(http) == 2
