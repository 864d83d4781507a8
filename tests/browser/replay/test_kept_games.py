import re

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from spit.records.record import Record
from spit.records.replay import replay
from spit.records.write import record_text
from spit.store.schema import daily_tries
from tests.support.history import add_games, played
from tests.support.inspection import accessibility_faults

RECORD = played(0).record


def position_after(count):
    return replay(Record(RECORD.opening, RECORD.actions[:count])).position


def expect_position(player, count):
    position = position_after(count)
    assert player.tops("[data-pile]") == list(position.tops)
    assert player.tops() == [s.up[-1] if s.up else None for s in position.players[0].stacks]


def at_the_replay(arrive, **options):
    player = arrive(**options)
    (game,) = add_games(player.host, "someone else", 1)
    return player.visit(f"games/{game}")


def shown(player):
    return int(player.page.locator("#scrub").input_value())


def test_a_replay_steps_scrubs_and_jumps_from_the_keyboard(arrive):
    player = at_the_replay(arrive)
    for control in ("step-on",) * 4 + ("step-back",):
        player.control(control).press("Enter")
        expect_position(player, shown(player))
    assert 3 <= shown(player) <= 5
    expect(player.page.locator("#described")).to_contain_text("Piles")
    player.page.locator("#scrub").press("End")
    expect_position(player, len(RECORD.actions))
    player.page.get_by_label("Jump to a round").select_option(label="Round 3")
    assert [position_after(shown(player) - back).round for back in (1, 0)] == [2, 3]


def test_a_replay_plays_at_the_chosen_speed(arrive):
    player = at_the_replay(arrive)
    player.page.clock.install(time=0)
    player.page.clock.pause_at(60)
    player.page.get_by_label("Speed").select_option("4")
    player.control("toggle").click()
    player.page.clock.run_for(2500)
    assert RECORD.actions[shown(player) - 1].ms <= 10_100
    assert RECORD.actions[shown(player)].ms >= 9900
    expect_position(player, shown(player))


def test_an_opened_file_is_coached_and_a_moment_can_be_tried_again(arrive, tmp_path, host):
    (tmp_path / "game.json").write_text(record_text(RECORD))
    player = arrive("phone", path="replay")
    player.page.get_by_label("The record’s file").set_input_files(tmp_path / "game.json")
    player.page.get_by_role("button", name="Open it").click()
    expect(player.page.locator("#time")).to_have_text("0:00")
    moments = player.page.locator(".moments [data-at]")
    expect(moments).to_have_count(3)
    moments.first.click()
    at = shown(player)
    assert at == int(moments.first.get_attribute("data-at"))
    expect_position(player, at)
    player.page.locator(".moments button").first.click()
    expect(player.page.locator("#drill-note")).to_have_text("From your own game")


@pytest.mark.soak
def test_the_daily_deal_is_timed_compared_and_shared(arrive):
    for pace_ms, verdict in ((900, "first to finish"), (300, "1 of 2")):
        player = arrive("phone")
        player.page.locator('[data-tile="daily"]').click()
        player.page.get_by_role("link", name="Play today’s deal").click()
        player.expect_phase("ready")
        expect(player.page.locator("#stopwatch")).to_have_text("0:00")
        while player.phase != "over":
            player.step(pace_ms)
        player.control("play-again").click()
        expect(player.page.locator("main")).to_contain_text(verdict)
    expect(player.page.locator("#share")).to_contain_text(re.compile(r"15 Jan\s.*0:\d\d\.\d"))
    assert accessibility_faults(player.page) == []


@pytest.mark.soak
def test_todays_deal_is_replayed_to_its_player_with_nothing_to_try_or_download(arrive):
    player = arrive("phone")
    player.page.locator('[data-tile="daily"]').click()
    player.page.get_by_role("link", name="Play today’s deal").click()
    player.expect_phase("ready")
    while player.phase != "over":
        player.step(300)
    cards = player.tops("[data-stack], [data-pile]")
    with player.host.site.database.transaction() as db:
        game = db.scalar(select(daily_tries.c.game))
    player.visit(f"games/{game}").page.locator("#scrub").press("End")
    assert player.tops("[data-stack], [data-pile]") == cards
    expect(player.page.locator("#try-here")).to_be_hidden()
    expect(player.page.locator("#files")).to_have_count(0)


def test_a_private_link_brings_the_game_to_another_browser(arrive):
    first, second = arrive().start(), arrive("phone", path=None)
    first.spit()
    cards = first.tops("[data-stack], [data-pile]")
    with first.page.expect_response(lambda response: "copies" in response.url and response.ok):
        first.control("pause").click()
    first.visit("me").page.get_by_role("button", name="Make my private link").click()
    second.visit(url=first.page.locator("#private-link").input_value())
    second.page.get_by_role("button", name="Use this browser").click()
    second.page.get_by_role("link", name="Back to your game").click()
    second.control("resume").click()
    second.count_down()
    assert second.tops("[data-stack], [data-pile]") == cards
