"""A browser has one socket for calls, and only while it needs one."""

import pytest
from playwright.sync_api import expect

from tests.support.called import (
    NOTE_BUZZES,
    answer,
    await_listening,
    await_sockets,
    banner,
    expect_call,
    invite_and_leave,
    new_tab,
    open_sockets,
    sit,
)
from tests.support.people import says, seek

FETCHED = "performance.getEntries().filter((each) => each.name.includes('calls')).length"


def test_nothing_is_fetched_or_opened_for_someone_who_waits_for_nothing(arrive):
    player = arrive(path=None)
    player.page.clock.install()
    for path in ("", "rules", "ladder"):
        player.visit(path).page.clock.run_for(2000)
        assert player.page.evaluate(f"[{FETCHED}, sockets.length]") == [0, 0]
    seek(player.visit())
    player.page.wait_for_function("() => localStorage['spit.calls']")
    player.page.clock.run_for(2000)
    assert player.page.evaluate("sockets.length") == 1
    player.control("cancel-seeking").click()
    player.page.wait_for_function("() => !localStorage['spit.calls']")
    assert open_sockets(player) == 0


def test_tabs_share_a_socket_and_a_sound_and_hand_the_socket_on(arrive):
    first = arrive(script=NOTE_BUZZES)
    invitation = invite_and_leave(first, "rules")
    second = new_tab(first, "faq")
    sit(arrive(path=None), invitation)
    for tab in (first, second):
        expect_call(tab, "Your friend is here")
    first.page.wait_for_function("() => localStorage['spit.calls'].includes('rung')")
    assert open_sockets(first) + open_sockets(second) == 1
    assert sum(tab.page.evaluate("buzzes") for tab in (first, second)) <= 1
    first.page.close()
    answer(await_listening(second), "Your friend is here")


@pytest.mark.soak
def test_a_frozen_tab_hands_the_socket_to_one_that_was_open_before_the_wait(arrive):
    idle = arrive(path="faq")
    host = new_tab(idle)
    host.invite()
    await_listening(idle)
    host.visit("rules")
    idle.page.evaluate("document.dispatchEvent(new Event('freeze'))")
    await_listening(host)
    assert open_sockets(idle) == 0


@pytest.mark.soak
def test_a_closed_call_stays_closed_in_every_tab_and_costs_nothing(arrive):
    player, friend = arrive(), arrive(path=None)
    sit(friend, invite_and_leave(player, "rules"))
    other = new_tab(player, "faq")
    expect_call(other, "Your friend is here")
    player.control("close-call").click()
    expect(banner(other)).to_have_count(0)
    other.page.close()
    expect(banner(await_listening(player.reload()))).to_have_count(0)
    player.visit("?call")
    friend.expect_phase("ready")


@pytest.mark.soak
def test_a_browser_that_has_no_note_learns_of_the_wait_from_the_server(arrive):
    player = arrive()
    invitation = invite_and_leave(player, "rules")
    player.visit("healthz").page.evaluate("localStorage.clear()")
    player.visit("about")
    sit(arrive(path=None), invitation)
    answer(player, "Your friend is here")


@pytest.mark.soak
@pytest.mark.parametrize("part", ["**/calls.js*", "**/calls.css"])
def test_a_fetch_that_fails_is_tried_again(arrive, part):
    player = arrive()
    player.page.route(part, lambda route: route.abort(), times=2)
    invite_and_leave(player, None)


@pytest.mark.soak
def test_clearing_ones_data_closes_the_socket(arrive):
    player = arrive()
    invite_and_leave(player, "privacy")
    player.page.locator("#clear input").check()
    player.page.locator("#clear button").click()
    says(player, "#cleared", "")
    assert await_sockets(player, 0).page.evaluate("localStorage.length") == 0
