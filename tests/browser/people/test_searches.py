import pytest
from playwright.sync_api import expect

from spit.lobby import seeking
from spit.server.calls.census import FRESH_MS
from spit.server.play.matchmaker import PAIR_EVERY_MS
from tests.support.called import await_listening
from tests.support.device import stored
from tests.support.people import await_rival, match, ratings, says, seek

NOTE_CALLS = """
  window.buzzes = 0;
  window.locks = 0;
  navigator.vibrate = () => ++buzzes;
  navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });"""


def test_stopping_in_a_stall_calls_the_match_off(two, host):
    stays, stops = two
    seek(stays, stops)
    stops.link.stall()
    stops.control("cancel-seeking").click()
    host.advance(PAIR_EVERY_MS)
    says(stays, "#away-detail", "or the game is called off")
    stops.link.mend()
    says(stays, "#over-title", "Game called off")
    says(stays, '[data-action="play-again"]', "Find another opponent")
    expect(stops.reload().page.locator("#start-panel")).to_be_visible()
    assert ratings(host) == [1500, 1500]


def test_one_who_wants_a_whole_game_gets_a_short_match_with_one_who_does_not(two, host):
    seek(*two)
    with two[0].page.expect_websocket() as changed:
        two[0].page.locator("#seek-whole").check()
    assert "whole" in changed.value.url
    says(two[0], "#seek-detail", "1 other player")
    host.advance(PAIR_EVERY_MS)
    for each in two:
        each.expect_phase("ready")
    assert host.table.setup.rounds == 3


def test_a_seeker_is_kept_awake_and_called_from_another_tab(person, host):
    away, other = person("phone", script=NOTE_CALLS), person()
    seek(away)
    assert away.page.evaluate("[locks, buzzes]") == [1, 0]
    away.hide()
    seek(other)
    host.advance(PAIR_EVERY_MS)
    expect(away.page).to_have_title("● Your game is ready")
    away.page.wait_for_function("() => buzzes === 1 && locks === 0")
    away.hide(False)
    expect(away.page).not_to_have_title("● Your game is ready")
    assert away.page.evaluate("locks") == 1


def test_a_search_goes_on_through_a_reload_and_the_other_language_and_then_ends(person, host):
    player = person()
    seek(player)
    host.advance(60_000)
    for path in ("?lang=hi", "?lang=en"):
        host.settle()
        says(player.visit(path), "#seek-clock", " 9:00")
    host.advance(1000 * seeking.LASTS_S)
    host.settle()
    says(player, "#notice-title", "No opponent was found")


def test_a_lone_seeker_is_offered_their_rival_in_a_game_that_is_kept_and_is_called(two, host):
    player, other = two
    seek(player)
    says(player, "#seek-detail", "Nobody else is here")
    expect(player.page.locator("#seek-panel .meanwhile")).to_be_hidden()
    await_rival(player).click()
    player.expect_phase("ready")
    player.spit()
    (game,) = stored(await_listening(player).page)

    seek(other)
    says(other, "#seek-detail", "1 other player")
    host.advance(10 * PAIR_EVERY_MS)
    player.page.locator('#call [data-action="accept"]').click()
    other.expect_phase("ready")
    assert game in stored(player.page)


@pytest.mark.soak
def test_a_seeker_is_told_who_is_here_and_can_watch_a_match_while_the_search_goes_on(
    two, person, host
):
    match(*two)
    host.advance(FRESH_MS)
    third = person()
    says(third, '[data-action="quick-match"]', "2 here")
    seek(third)
    says(third, "#seek-detail", "2 other players are here")
    third.control("watch-match").click()
    third.expect_phase("race")
    says(third, "#status", "watching")
    third.page.go_back()
    says(third, "#waiting", "Finding an opponent")
