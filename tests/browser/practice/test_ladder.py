"""The ladder, whose games are played on the table's page."""

import pytest
from playwright.sync_api import expect

from tests.support.practice import begin, climb


def rung(player, level):
    return player.page.locator(f'[name="rung"][value="{level}"]')


def test_any_rung_can_be_played_and_back_leads_to_its_stars(arrive):
    player = arrive("phone", path="ladder", speed=True)
    page = player.page
    rung(player, 4).check()
    climb(player)
    setup = player.game.setup
    assert (setup.level, setup.auto_level, setup.rounds, setup.rules) == (4, False, 3, "spit")
    page.go_back()
    expect(page.locator("#rungs label", has=rung(player, 4))).to_contain_text("★★★")


@pytest.mark.soak
def test_a_rung_outlasts_a_reload_and_being_left(arrive):
    player = begin(arrive(path="ladder")).await_saving()
    player.spit()
    before = player.tops()
    player.control("pause").click()
    player.reload().expect_phase("paused")
    player.page.go_back()
    expect(player.control("start")).to_contain_text("Carry on")
    begin(player).count_down()
    assert player.tops() == before


@pytest.mark.parametrize("asked", ["21", "0", "1.5", "x"])
def test_an_address_with_no_such_rung_opens_home(arrive, asked):
    player = arrive(path=f"?ladder={asked}")
    player.page.wait_for_url(player.host.url)
    expect(player.control("play-computer")).to_be_visible()


@pytest.mark.soak
def test_stars_open_a_look_which_then_shows_at_every_table(arrive):
    player = arrive(path="ladder")
    page, first = player.page, player.page.locator('[name="back"][value="marigold"]')
    expect(first).to_be_disabled()
    climb(player).visit("ladder")
    page.locator('[data-opens="looks"]').first.click()
    first.check()
    with page.expect_response("**/back-marigold.svg*"):
        player.visit().start()
