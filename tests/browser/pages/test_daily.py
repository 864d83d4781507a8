import re

import pytest
from playwright.sync_api import expect

from spit.store.daily import has_a_card_played
from tests.support.dailies import next_day


@pytest.mark.parametrize(
    ("language", "options", "told"),
    [
        ("en", {"timezone_id": "America/New_York"}, r"at 7:00\spm, your time"),
        ("en", {"timezone_id": "Asia/Kolkata"}, r"at 5:30\sam, your time"),
        ("hi", {"timezone_id": "Asia/Dubai"}, "अगली बाज़ी सुबह 4:00 बजे"),
        ("en", {"timezone_id": "Asia/Kolkata", "java_script_enabled": False}, "midnight UTC"),
    ],
)
def test_the_next_deals_time_is_in_the_players_zone(arrive, host, language, options, told):
    page = arrive(language=language, path=None, options=options).page
    page.goto(f"{host.url}daily")
    expect(page.locator("[data-local-time]")).to_have_text(re.compile(told))


def test_todays_button_gives_todays_deal_and_yesterdays_keeps_the_streak(arrive, host):
    player = arrive(path="?daily")
    player.expect_phase("ready")
    while not has_a_card_played(player.game.record):
        player.step(300)
    player.control("pause").click()
    player.expect_phase("paused")
    host.settle()
    host.call(lambda: next_day(host.clock))
    player.visit("daily").page.get_by_role("link", name="Play today’s deal").click()
    player.expect_phase("ready")
    assert host.call(lambda: [live.stored.day for live in host.site.tables]) == ["2030-01-16"]
    player.visit("stats")
    expect(player.page.locator(".games li")).to_contain_text("Not finished · Daily deal")
    expect(player.page.locator(".tiles div", has_text="Days in a row")).to_contain_text("1")
