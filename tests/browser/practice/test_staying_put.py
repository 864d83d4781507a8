"""A reload, the other language, or another page and Back: the practice pages keep their screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.replay.test_moments import opened
from tests.support.device import await_stored, cards, on_server, play_ten_to_win, resume
from tests.support.player import Player
from tests.support.positions import TEN_TO_WIN
from tests.support.practice import begin, climb, fail, puzzle_on, solve, sprint


def reload(player):
    player.reload()


def switch_language(player):
    page = player.await_saving().page
    with page.expect_event("load"):
        page.locator(".languages a:not([aria-current])").dispatch_event("click")


def go_away_and_back(player):
    player.visit("rules").page.go_back()


WAYS = pytest.mark.parametrize("come_back", [reload, switch_language, go_away_and_back])


def duplicate(player):
    """A second tab, with a copy of the first one's session storage."""
    with player.page.expect_popup() as popup:
        player.page.evaluate("void open(location.href)")
    return Player(popup.value, player.host)


def expect_counted(player, kind, tries, total):
    """Looks from a fresh page, which has sent whatever the earlier ones left."""
    page = player.visit("sprint").page
    await_stored(page, "all.every((fact) => !fact?.kind)", "facts")
    tally = page.request.get(f"{player.host.url}api/device/drills").json()[kind]
    assert (tally["tries"], tally["total"]) == (tries, total)


def expect_ending(player, pattern):
    expect(player.page.locator("#over-title")).to_be_visible()
    expect(player.page.locator("#over-title")).to_have_text(re.compile(pattern))


def rush_with_one_solved(player):
    solve(begin(player, "rush"))
    player.wait(1000)
    player.expect_phase("race")
    return player


def seconds_left(player):
    minutes, seconds = player.page.locator("#drill-clock").text_content().split(":")
    return 60 * int(minutes) + int(seconds)


@WAYS
def test_a_sprint_comes_back_paused_and_its_result_counts_once(arrive, come_back):
    player = begin(arrive("phone", path="sprint"))
    # The test's chance gives the same first deal after every load, so this takes the second.
    player.control("restart").click()
    page, before = player.page, cards(sprint(player, 4))
    player.wait(20_000 - page.evaluate("device.room.played(device.now).ms"))
    come_back(player)
    player.expect_phase("paused")
    expect(page.locator("#drill-score")).to_have_text("4")
    assert seconds_left(player) == 40
    assert cards(resume(player)) == before
    sprint(player, 5).wait(40_000)
    expect_ending(player, "5")
    come_back(player)
    expect_ending(player, "5")
    page.go_back()
    expect(page.locator("#sprint-last")).to_be_visible()
    expect_counted(player, "sprint", 1, 5)


@WAYS
def test_a_rush_goes_on_and_counts_when_it_is_left(arrive, come_back):
    player = rush_with_one_solved(arrive("phone", path="puzzles"))
    page, before = player.page, puzzle_on(player)
    player.wait(30_000)
    come_back(player)
    player.expect_phase("paused")
    assert 140 < seconds_left(player) < 150
    assert puzzle_on(resume(player)) == before
    solve(player)
    come_back(player)
    player.expect_phase("paused")
    expect(page.locator("#drill-note")).to_contain_text("2")
    page.locator(".brand").click()
    expect(player.control("play-computer")).to_be_visible()
    page.go_back()
    expect_ending(player, "2")
    expect_counted(player, "rush", 1, 2)


@pytest.mark.soak
@WAYS
def test_a_puzzle_keeps_its_theme_its_cards_and_its_verdict(arrive, come_back):
    player = arrive("phone", path="puzzles?theme=wrap")
    page, theme = player.page, player.page.locator('[name="theme"][value="both"]')
    theme.check()
    come_back(player)
    expect(theme).to_be_checked()
    solve(begin(player))
    player.control("next").click()
    before = puzzle_on(player)
    come_back(player)
    assert puzzle_on(player) == before
    fail(player)
    line = page.locator("#over-picture .card").count()
    come_back(player)
    expect(player.control("next")).to_be_visible()
    expect(page.locator("#over-panel")).not_to_have_class(re.compile("won"))
    expect(page.locator("#over-picture .card")).to_have_count(line)
    page.go_back()
    expect(theme).to_be_visible()
    expect(theme).to_be_checked()
    expect_counted(player, "puzzle", 2, 1)


@pytest.mark.soak
@pytest.mark.parametrize("way", ["back", "pause"])
def test_a_rush_that_is_left_for_the_start_screen_counts(arrive, way):
    player = arrive("phone", path="puzzles")
    solve(begin(player, "rush"))
    if way == "back":
        player.page.go_back()
    else:
        player.wait(1000)
        player.control("pause").click()
        player.control("put-aside").click()
    expect(player.page.locator("#puzzle-rush")).to_have_text("1")
    player.wait(5000)
    expect(player.control("rush")).to_be_visible()
    expect_counted(player, "rush", 1, 1)


@pytest.mark.soak
def test_a_rush_whose_tab_is_closed_counts_at_the_next_visit(arrive):
    first = rush_with_one_solved(arrive(path="puzzles"))
    player = Player(first.page.context.new_page(), first.host)
    first.page.close()
    expect(player.visit("puzzles").page.locator("#puzzle-rush")).to_have_text("1")
    expect_counted(player, "rush", 1, 1)


@pytest.mark.soak
def test_a_rush_in_two_tabs_counts_once(arrive):
    player = rush_with_one_solved(arrive(path="puzzles"))
    player.hide()
    player.expect_phase("paused")
    twin = duplicate(player)
    twin.reload()
    solve(resume(twin))
    twin.wait(200_000)
    expect_ending(twin, "2")
    expect_counted(twin, "rush", 1, 2)
    player.hide(False)
    expect_ending(player, "2")
    expect_counted(player, "rush", 1, 2)


@pytest.mark.soak
@WAYS
def test_a_moment_leads_back_to_its_replay(arrive, come_back):
    player = opened(arrive(path=None), 0)
    page = player.page
    page.locator(".moments a").click()
    page.locator(".moments button").click()
    player.stack(0).click()
    player.wait(500)
    player.control("settings").click()
    expect(page.locator("#settings")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#settings")).to_be_hidden()
    come_back(player)
    player.expect_phase("race")
    assert player.tops("[data-pile]")[0] == "KS"
    for stack in (2, 4):
        player.stack(stack).click()
        player.wait(500)
    come_back(player)
    expect(page.locator("#over-panel")).to_have_class(re.compile("won"))
    player.control("next").click()
    expect(page.locator("#caption")).to_be_visible()


@pytest.mark.soak
@WAYS
def test_a_rung_stays_chosen_and_so_does_its_result(arrive, come_back):
    player = arrive("phone", path="ladder")
    page, rung = player.page, player.page.locator('[name="rung"][value="4"]')
    rung.check()
    come_back(player)
    expect(rung).to_be_checked()
    climb(player)
    come_back(player)
    expect(page.locator("#over-title")).to_be_visible()
    page.go_back()
    expect(rung).to_be_visible()


@pytest.mark.soak
@WAYS
def test_a_challenge_keeps_its_game_and_its_result(arrive, come_back):
    asha = play_ten_to_win(arrive().start(TEN_TO_WIN), 900).await_replay()
    friend = begin(arrive("phone", path=f"challenge/{on_server(asha)[0]['game']}"))
    come_back(friend)
    friend.expect_phase("paused")
    play_ten_to_win(resume(friend), 300)
    await_stored(friend.page, "all.length === 0")
    come_back(friend)
    expect(friend.page.locator("#figures b")).to_have_text(["0:07.7", "0:13.1"])
    friend.page.go_back()
    expect(friend.page.locator(".attempts b")).to_have_text(["0:07.7", "0:13.1"])


@pytest.mark.soak
def test_in_the_export_a_rush_outlasts_the_other_language_and_counts_once(arrive, files):
    player = arrive("phone", path=None).visit(url=files.url)
    page = player.page
    page.locator('[data-tile="practice"]').click()
    page.get_by_role("link", name="Puzzles").click()
    before = puzzle_on(rush_with_one_solved(player))
    switch_language(player)
    assert puzzle_on(resume(player)) == before
    page.locator(".brand").click()
    expect(player.control("play-computer")).to_be_visible()
    page.go_back()
    expect_ending(player, "1")
    page.go_back()
    expect(page.locator("#puzzle-rush")).to_be_visible()
    await_stored(
        page, "all.some((fact) => fact?.rush?.tries === 1 && fact.rush.best === 1)", "facts"
    )
