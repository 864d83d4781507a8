"""The table's page before its late part has come, and when that part cannot be fetched."""

import pytest
from playwright.sync_api import expect

from spit.pages.assets import assets
from tests.support.device import await_stored
from tests.support.positions import WINNING_CARD

TRYING_AGAIN = "Can’t reach the server. Trying again…"
FILES = ["**/table-late.js", "**/table-late.css", "**/late-en.json"]
SIGN_IN_PAGE = {"body": "<h1>Sign in</h1>", "content_type": "text/html"}


@pytest.fixture
def newcomer(arrive):
    return arrive("phone", path=None).visit(whole=False)


def win(player):
    player.start(WINNING_CARD).stack(0).click()
    player.expect_phase("over")


def test_the_first_spit_brings_it(newcomer):
    newcomer.start().spit()
    expect(newcomer.page.locator("#loading-panel")).to_have_count(0)


@pytest.mark.parametrize(
    ("action", "shown"),
    [("settings", "#key-list"), ("play-friend", "#invite-code"), ("quick-match", "#seek-clock")],
)
def test_a_press_that_needs_it_waits_and_is_answered(newcomer, action, shown):
    newcomer.press(action)
    expect(newcomer.page.locator(shown)).to_be_visible()


def test_an_invitation_is_accepted_on_a_first_visit(newcomer):
    friend = newcomer.another().visit(url=newcomer.invite(), whole=False)
    friend.control("accept").click()
    friend.expect_phase("ready")


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("fault", ["sign-in page", "no network"])
def test_a_game_ends_without_it_and_the_result_follows(newcomer, file, fault):
    page = newcomer.page
    is_cut = fault == "no network"
    page.route(file, lambda route: route.abort() if is_cut else route.fulfill(**SIGN_IN_PAGE))
    win(newcomer)
    expect(page.locator("#loading-title")).to_have_text("You win!")
    expect(page.locator("#loading-detail")).to_have_text(TRYING_AGAIN)
    page.unroute(file)
    expect(page.locator("#over-title")).to_be_focused()
    newcomer.await_replay()


def test_with_no_network_the_game_is_kept_and_another_can_be_played(newcomer):
    newcomer.page.context.set_offline(True)
    win(newcomer)
    await_stored(newcomer.page, "all.some((game) => game.ending)")
    newcomer.control("stop-loading").click()
    newcomer.start().expect_phase("ready")


def test_a_press_is_told_why_it_waits_and_is_dropped_when_the_player_moves_on(newcomer):
    page = newcomer.page
    page.context.set_offline(True)
    newcomer.press("settings")
    expect(page.locator("#late-note")).to_have_text(TRYING_AGAIN)
    newcomer.start()
    expect(page.locator("#late-note")).to_be_empty()
    page.context.set_offline(False)
    expect(page.locator("#loading-panel")).to_have_count(0)
    expect(page.locator("#settings")).to_be_hidden()


def test_a_page_that_is_older_than_the_server_reloads_into_its_result(newcomer, monkeypatch):
    monkeypatch.setattr(assets(), "version", "upgraded")
    newcomer.page.evaluate("skipped += 60_000")
    newcomer.start(WINNING_CARD).wait(1000)
    newcomer.stack(0).click()
    expect(newcomer.page.locator("#over-title")).to_be_visible()
    expect(newcomer.page.locator("script[src*=upgraded]")).to_have_count(1)
    newcomer.await_replay()
