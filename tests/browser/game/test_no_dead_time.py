"""Skipping ahead, and a first game whose level finds the player's pace."""

import pytest
from playwright.sync_api import expect

from spit.table.room import SKIPPED_WAIT_MS
from tests.support.device import await_stored, stored
from tests.support.listening import listener
from tests.support.positions import LONG_WAIT


def test_the_computer_hurries_until_a_move_opens_and_the_table_says_so(arrive):
    player = arrive("phone").start(LONG_WAIT)
    expect(player.page.get_by_text("Skipping ahead", exact=True)).to_be_visible()
    expect(player.status).to_contain_text("No move for you")
    player.wait(3 * SKIPPED_WAIT_MS)
    assert player.tops("[data-pile]")[1] == "7S"
    assert player.game.actions[-1].ms > 5000
    expect(player.page.locator("#skipping")).to_be_hidden()
    expect(player.page.locator("#announcer")).to_contain_text("Piles 3, 7")


@pytest.mark.parametrize("settings", [{"skipAhead": False}, {"relaxed": True}])
def test_a_setting_stops_it_but_not_in_the_daily_deal(arrive, host, settings):
    player = arrive(**settings).start(LONG_WAIT)
    player.wait(3 * SKIPPED_WAIT_MS)
    assert not player.game.actions
    expect(player.page.locator("#skipping")).to_be_hidden()
    player.visit("?daily").expect_phase("ready")
    player.spit()
    assert host.table.seats[0].skips_ahead


def test_it_waits_until_a_listener_has_heard_all_and_then_says_only_the_opening(arrive):
    start = LONG_WAIT.replace("seat 0: 8H", "seat 0: (8H) 2H").replace("Q", "J")
    player = listener(arrive, ownVoice=True).start(start)
    page = player.page
    page.clock.run_for(2000)
    page.keyboard.press("a")
    player.wait(3 * SKIPPED_WAIT_MS)
    assert player.tops("[data-pile]") == ["2H", "4D"]
    for _ in range(8):
        page.clock.run_for(250)
    player.wait(3 * SKIPPED_WAIT_MS)
    page.clock.run_for(50)
    *earlier, opening = page.evaluate("heard.slice(-3)")
    assert {each["text"] for each in earlier} == {"Stack 1: 8.", "Skipping ahead."}
    assert (opening["text"], opening["begun"]) == ("Piles 2, 7.", opening["sent"])


def first_round(player):
    return player.win_a_round_quickly().game.setup


def test_a_first_game_finds_the_pace_after_a_round_and_keeps_it_through_a_reload(arrive):
    player = arrive()
    first, found = first_round(player).round_levels
    assert (first, 12 <= found <= 16) == (1, True)
    plate = player.page.locator('[data-side="theirs"] .who-detail')
    expect(plate).to_contain_text(f"{found:.0f}")
    name = player.page.locator('[data-side="theirs"] .who-name').inner_text()
    for place in ("#rival-words", "#announcer"):
        expect(player.page.locator(place)).to_contain_text(f"A new rival: {name}")
    await_stored(player.page, "all[0]?.setup.round_levels.length === 2")
    player.reload()
    expect(plate).to_contain_text(f"{found:.0f}")
    player.page.locator(".brand").click()
    expect(player.control("carry-on")).to_contain_text(f"Level {found:.0f}")


@pytest.mark.soak
@pytest.mark.parametrize("settings", [{"level": 1}, {"relaxed": True}])
def test_a_chosen_level_and_the_relaxed_pace_stay_as_they_are(arrive, settings):
    assert set(first_round(arrive(**settings)).round_levels) <= {1}


@pytest.mark.soak
def test_a_match_whose_level_moved_earns_no_star(arrive, host):
    player = arrive(short=True)
    host.go_away()
    first_round(player)
    while player.phase != "over":
        player.step(pace_ms=50)
    assert player.game.result.winner == 0
    await_stored(player.page, "all[0]?.ending")
    (ending,) = (game["ending"] for game in stored(player.page).values())
    assert (ending["marks"]["stars"], ending["marks"]["wins"]) == ({}, {})
    assert ending["played"]["level"] == player.game.setup.last_level > 10
    expect(player.page.locator("#next-star")).to_contain_text("found your pace")
