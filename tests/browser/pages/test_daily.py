import re

import pytest
from playwright.sync_api import expect

from spit.store.daily import has_a_card_played
from tests.support.dailies import next_day

HOUR_MS = 3600_000
IN_AUCKLAND = {"timezone_id": "Pacific/Auckland"}


@pytest.mark.parametrize(
    ("language", "options", "date", "told"),
    [
        ("en", {"timezone_id": "America/New_York"}, "15 Jan", "at midnight, your time"),
        ("en", IN_AUCKLAND, "16 Jan", "at midnight, your time"),
        ("hi", IN_AUCKLAND, "16 जन", "रात 12 बजे"),
        ("en", IN_AUCKLAND | {"java_script_enabled": False}, "15 Jan", "on 16 Jan"),
    ],
)
def test_a_first_visit_has_the_players_own_day(arrive, host, language, options, date, told):
    page = arrive(language=language, path=None, options=options).page
    page.goto(f"{host.url}daily", wait_until="commit")
    expect(page.locator("#next-deal")).to_contain_text(told)
    expect(page.locator("main .quiet-text").first).to_contain_text(date)


def test_screens_that_are_left_open_move_on_at_the_players_midnight(arrive, host):
    player = arrive(path=None, options=IN_AUCKLAND)  # it is 01:00 there
    player.page.clock.install()
    player.visit("?daily").expect_phase("ready")
    while not has_a_card_played(player.game.actions):
        player.step(300)
    player.control("pause").click()
    player.give_up()
    player.expect_phase("over")
    home, daily, stats = pages = [player.page.context.new_page() for _ in range(3)]
    for page, path in zip(pages, ("", "daily", "stats"), strict=True):
        page.goto(host.url + path)
    tile, streak = (
        home.locator('[data-tile="daily"] small'),
        stats.locator(".tiles div", has_text="Days in a row").locator("dd"),
    )
    done = tile.inner_text()

    def pass_hours(hours):
        host.call(lambda: host.clock.leap(hours * HOUR_MS))
        home.clock.fast_forward(hours * HOUR_MS)

    pass_hours(22)
    expect(daily.get_by_role("link", name="Play it again")).to_be_visible()
    expect(tile).to_have_text(done)
    pass_hours(2)
    expect(daily.get_by_role("link", name="Play today’s deal")).to_be_visible()
    expect(tile).not_to_have_text(done)
    expect(tile).to_contain_text("1")
    pass_hours(24)
    expect(tile).not_to_contain_text("1")
    expect(streak).to_have_text("0")


def test_todays_button_gives_todays_deal_and_yesterdays_keeps_the_streak(arrive, host):
    player = arrive(path="?daily")
    player.expect_phase("ready")
    while not has_a_card_played(player.game.actions):
        player.step(300)
    player.control("pause").click()
    player.expect_phase("paused")
    host.settle()
    host.call(lambda: next_day(host.clock))
    player.visit("daily").page.get_by_role("link", name="Play today’s deal").click()
    player.expect_phase("ready")
    assert host.call(lambda: [live.stored.day for live in host.site.tables]) == ["2030-01-16"]
    player.visit("stats")
    expect(player.page.locator(".games li")).to_contain_text(
        re.compile("Daily deal.*Not finished", re.S)
    )
    expect(player.page.locator(".tiles div", has_text="Days in a row")).to_contain_text("1")
