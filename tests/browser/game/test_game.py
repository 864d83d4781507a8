"""Whole games, and the flow around them."""

import pytest
from playwright.sync_api import expect

from spit.records.replay import replay
from tests.support.player import Player
from tests.support.positions import LAST_CARD, RACE

HIDE_TAB = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.soak
def test_a_whole_game_to_the_win_through_real_clicks(arrive, host):
    player = arrive().start()
    seen = set()
    while (phase := player.phase) != "over":
        line = player.status.inner_text()
        assert line, "a line always says what to do next"
        seen.add(line)
        if phase == "race" and player.tops("[data-pile]").count(None) == 1:
            seen.add("one pile")
        player.step()

    assert {
        "Click your deck to spit a new card",
        "Click the pile that looks thinner",
        "one pile",
    } <= seen
    expect(player.page.get_by_role("heading", name="You win!")).to_be_visible()
    assert replay(player.game.record).position.winner == 0
    player.control("play-again").click()
    player.expect_phase("ready")
    expect(player.page.locator("#round")).to_have_text("Round 1")


def test_a_short_match_is_decided_by_the_cards_held(arrive):
    player = arrive("phone", "hi")
    player.page.get_by_label("3 राउंड").first.check()
    player.start(LAST_CARD + "\nround 3").stack(0).tap()
    player.expect_phase("choose")
    player.pile(0).tap()
    expect(player.page.locator("#over-detail")).to_have_text("16 पत्तों से")


def test_between_rounds_the_cards_held_are_shown_and_piles_are_never_counted(arrive):
    player = arrive().start(LAST_CARD)
    player.stack(0).click()
    player.expect_phase("choose")
    assert player.thinner_pile() == 0
    assert "12" not in player.pile(0).inner_text() + player.pile(0).get_attribute("aria-label")
    player.pile(0).dblclick()
    expect(player.page.locator("#tally :is(bdi, b)")).to_have_text(["Dheeru", "34", "You", "18"])
    expect(player.page.locator("#round")).to_have_text("Round 2")


def test_a_pause_covers_the_cards_and_a_reload_returns_to_the_same_game(arrive):
    player = arrive().start(RACE)
    cards = player.tops("[data-stack], [data-pile]")
    player.control("pause").click()
    player.expect_phase("paused")
    assert player.page.locator("[data-top], #board .card:not(.back)").count() == 0
    player.page.get_by_role("link", name="Rules", exact=True).click()
    player.page.get_by_role("link", name="Back to your game").click()
    player.reload()
    player.control("resume").click()
    player.count_down()
    assert player.tops("[data-stack], [data-pile]") == cards


def test_a_hidden_tab_pauses_the_game(arrive):
    player = arrive().start(RACE)
    player.page.evaluate(HIDE_TAB)
    player.expect_phase("paused")


def test_a_lost_connection_shows_and_heals_and_no_stale_move_is_sent(arrive, host):
    player = arrive().start_on_server(RACE)
    player.hold_messages()
    player.stack(0).click()
    player.page.context.set_offline(True)
    host.call(lambda: [connection.abort() for connection in host.site.sockets])
    expect(player.page.get_by_role("heading", name="Connection lost")).to_be_visible()
    player.page.context.set_offline(False)
    player.control("resume").click()
    player.count_down()
    assert player.tops()[0] == "7H"
    assert not player.game.actions


def test_a_socket_that_only_looks_open_is_replaced(arrive):
    player = arrive(path=None)
    player.page.clock.install()
    player.visit().start_on_server(RACE).hold_messages()
    player.page.clock.run_for(9000)
    player.expect_phase("paused")
    assert player.page.evaluate("sockets.length") == 2


def test_a_second_tab_takes_the_game_and_the_first_can_take_it_back(arrive, host):
    player = arrive().start(RACE)
    player.stack(0).click()
    player.control("pause").click()
    player.await_saving()
    Player(player.page.context.new_page(), host).visit().carry_on()
    player.page.get_by_role("button", name="Play here").click()
    expect(player.control("resume")).to_be_visible()


def test_giving_up_and_choosing_another_opponent(arrive, host):
    player = arrive().start(RACE)
    player.control("pause").click()
    player.give_up()
    expect(player.page.locator("#over-detail")).to_contain_text("You gave up")
    player.control("leave").click()
    player.open_opponents().page.get_by_role("slider").fill("15")
    player.control("level-up").click()
    player.reload().page.locator("#opponent .sheet-foot button").click()
    player.start()
    assert player.game.setup.level == 16


def test_a_first_game_is_the_easiest_and_the_whole_game(arrive, host):
    player = arrive().start()
    assert (player.game.setup.level, player.game.setup.rounds) == (1, None)


def test_the_language_follows_the_browser_and_the_switch_is_remembered(arrive):
    player = arrive("phone", "hi")
    expect(player.control("play-computer")).to_have_text("खेलें")
    player.page.get_by_role("link", name="English").click()
    expect(player.visit().control("play-computer")).to_have_text("Play")


def test_it_plays_over_plain_http_under_another_name(arrive, host):
    player = arrive(path=None).visit(url=f"http://spit.test:{host.port}/")
    assert not player.page.evaluate("isSecureContext")
    player.start(RACE).reload()
    player.expect_phase("paused")


@pytest.mark.parametrize("motion", ["full", "reduced"])
def test_the_deal_can_be_skipped_and_reduced_motion_has_none(arrive, motion):
    slow = "const a = Element.prototype.animate; Element.prototype.animate = function (...r) {"
    slow += "const made = a.apply(this, r); made.playbackRate = 0.001; return made; };"
    moving = "document.getAnimations().filter(a => a.effect.target.matches('.card')).length"
    player = arrive(script=slow, motion=motion).start()
    assert (player.page.evaluate(moving) > 0) == (motion == "full")
    player.page.keyboard.press("x")
    assert player.page.evaluate(moving) == 0
