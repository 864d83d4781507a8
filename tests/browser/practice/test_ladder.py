"""The ladder, whose games are played on the table's page."""

import re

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
    expect(page.get_by_role("img", name="Star earned")).to_have_count(3)
    expect(page.locator("#rung-note")).to_have_text("Your quickest win: 0:08")
    expect(page.locator("#unlock")).to_have_text("New table 5 more stars")


def test_it_opens_at_the_next_opponent_and_the_keys_pick_another(arrive):
    player = arrive("phone", path="ladder", level=8)
    page, greeting = player.page, player.page.locator("#greeting")
    for part in (greeting, page.locator("#climber"), page.locator("#unlock button")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(greeting).to_contain_text(re.compile("Nawab Computer · 8.*lounge.*by 10 cards", re.S))
    expect(page.locator("#unlock")).to_have_text("New card back 3 more stars")
    expect(player.control("start")).to_have_text("Play Nawab")
    desert = page.get_by_role("list", name="Desert Fair")
    expect(desert.get_by_role("radio", checked=True)).to_have_accessible_name(
        "Level 8: Nawab, the computer. 0 stars. Your next opponent."
    )
    rung(player, 8).press("ArrowUp")
    expect(rung(player, 9)).to_be_focused()
    expect(rung(player, 9)).to_have_accessible_description(re.compile("Chhaila Computer · 9"))
    expect(greeting).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Enter")
    player.expect_phase("ready")
    assert player.game.setup.level == 9


def test_the_second_half_of_a_double_tap_picks_no_other_rung(arrive):
    player = arrive("phone", path="ladder", level=8, motion="reduced")
    rung(player, 6).dblclick()
    expect(player.control("start")).to_have_text("Play Gajju")
    expect(rung(player, 6)).to_be_checked()


@pytest.mark.soak
def test_beating_the_next_opponent_moves_auto_level_on_at_home_too(arrive):
    player = climb(arrive(path="ladder"), pace_ms=1500).visit("ladder")
    chosen = player.page.locator('.known .chosen [name="rung"]:checked')
    level = int(chosen.input_value())
    setup = climb(player, pace_ms=1500).game.setup
    assert (setup.level, setup.auto_level) == (level, True)
    player.page.go_back()
    expect(chosen).not_to_have_value(str(level))
    assert int(chosen.input_value()) > level > 1
    name = player.page.locator("#rung-name").text_content()
    expect(player.visit().page.locator("#start-panel")).to_contain_text(name)


@pytest.mark.soak
def test_in_the_export_a_rung_is_played_and_back_leads_to_the_ladder(arrive, files):
    player = arrive("phone", path=None).visit("hi/ladder/", url=files.url)
    rung(player, 3).check()
    climb(player).page.go_back()
    expect(player.page.locator("#all-stars")).to_have_text("3")


@pytest.mark.parametrize("path", ["ladder", "sprint", "puzzles"])
def test_each_way_to_practise_is_one_tap_from_the_others(arrive, path):
    page = arrive("phone", path=path).page
    for name in ("Sprint", "Puzzles", "Ladder"):
        page.locator(".tabs").get_by_role("link", name=name).click()
        expect(page.locator(".tabs [aria-current]")).to_have_text(name)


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
    page.get_by_role("button", name="Looks").click()
    first.check()
    with page.expect_response("**/back-marigold.svg*"):
        player.visit().start()


def test_a_loss_on_a_chosen_rung_offers_that_rung_again(arrive):
    player = arrive("phone", path="ladder")
    rung(player, 12).check()
    begin(player).fetch_late_part().spit()
    player.control("pause").click()
    player.give_up()
    expect(player.control("play-again")).to_contain_text("Play Natkhat again")
    player.control("play-again").click()
    player.expect_phase("ready")
    assert (player.game.setup.level, player.game.setup.rounds) == (12, 3)
