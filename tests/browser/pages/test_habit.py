"""The coach's part of the statistics comes after the page, and moves nothing when it does."""

import pytest
from playwright.sync_api import expect

from spit.language.catalogue import say
from spit.lobby.secret import hashed
from spit.sim.game import play_game
from tests.support.history import add_games, add_habit, store_game

LATER = "**/stats/habit"


@pytest.fixture
def pupil(arrive):
    def known_to_the_server(*how, **options):
        player = arrive(*how, path=None, **options)
        player.page.request.post(f"{player.host.url}me", form={"name": "Asha", "face": "owl"})
        return player

    return known_to_the_server


def let_the_coach_answer(player, language="en"):
    """Opens the statistics, and checks that what lies under the coach's part keeps its place."""
    page, held = player.page, []
    page.route(LATER, lambda route: held.append(route), times=1)
    with page.expect_request(LATER):
        player.visit("stats")
    below = page.get_by_role("heading", name=say(language, "stats.title"))
    before = below.bounding_box()
    expect(page.locator("#habit.awaited")).to_be_visible()
    held.pop().continue_()
    expect(page.locator("#habit[data-later]")).to_have_count(0)
    assert below.bounding_box() == pytest.approx(before, abs=0.1)


@pytest.mark.parametrize(("screen", "language"), [("laptop", "en"), ("small", "hi")])
def test_a_new_habit_comes_folded_and_is_then_there_at_once(pupil, host, screen, language):
    player = pupil(screen, language)
    page, habit = player.page, player.page.get_by_text(say(language, "coach.habit.shorter_run"))
    add_habit(host, player.secret)
    let_the_coach_answer(player, language)
    page.get_by_text(say(language, "coach.costliest")).click()
    expect(habit).to_be_visible()
    expect(page.locator(".button:not(.quiet):visible")).to_have_count(1)

    add_games(host, player.secret, 1)
    let_the_coach_answer(player, language)
    expect(habit).to_be_visible()
    expect(page.locator("#habit")).to_contain_text(" 5 ")


def test_with_no_habit_the_coach_says_so_once(pupil, host):
    player = pupil("phone")
    with host.site.database.transaction() as db:
        for number in range(3):
            store_game(db, hashed(player.secret), play_game(f"sound/{number}", (20, 1)), 0)
    let_the_coach_answer(player)
    expect(player.page.locator("#habit")).to_have_text("The coach sees no costly habit.")
    expect(player.visit("stats").page.locator("#habit")).to_have_count(0)


@pytest.mark.parametrize("has_script", [True, False])
def test_with_a_lost_answer_or_no_script_a_link_leads_to_the_habit(pupil, host, has_script):
    player = pupil(options={"java_script_enabled": has_script})
    page = player.page
    add_habit(host, player.secret)
    page.route(LATER, lambda r: r.continue_() if r.request.is_navigation_request() else r.abort())
    page.goto(f"{host.url}stats")
    page.get_by_text("Ask the coach").click()
    expect(page.get_by_text("A longer run was there.")).to_be_visible()
