import pytest
from playwright.sync_api import expect

from spit.lobby.codes import CALL_LASTS_S
from tests.support.people import befriend, call, path_of, says


def test_the_length_is_three_rounds_until_it_is_changed_and_the_link_stays(two):
    host, friend = two
    link = host.invite()
    says(friend.visit(path_of(link)), "#accept-length", "3 rounds")
    for each in two:
        says(each, ".tray:visible", "Playing makes you friends")

    host.page.locator('[name="invite-length"]:checked').focus()
    with host.page.expect_response("**/api/games"):
        host.page.keyboard.press("ArrowRight")
    says(friend.reload(), "#accept-length", "Speed")
    expect(host.page.locator('[name="invite-length"][value="speed"]')).to_be_focused()
    expect(host.page.locator("#invite-link")).to_have_value(link)
    friend.control("accept").click()
    host.expect_phase("ready")
    assert host.game.setup.rules == "speed"
    expect(host.page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.soak
def test_both_can_play_meanwhile_and_each_is_called_when_the_other_comes(two):
    host, friend = two
    path = path_of(host.invite())
    host.page.locator("#invite-panel .meanwhile").click()
    host.expect_phase("ready")
    friend.visit(path).control("accept").click()
    expect(host.page.locator("#call")).to_be_visible()
    friend.control("tell-sender").click()
    says(friend, '[data-action="tell-sender"]', "Copied")
    friend.control("learn-meanwhile").click()
    expect(host.page.locator("#call")).to_be_hidden()
    host.visit("?call")
    expect(friend.page.locator("#call")).to_be_visible()


@pytest.mark.soak
def test_a_guest_who_learns_first_is_brought_back_to_the_invitation(two):
    host, friend = two
    path = path_of(host.invite())
    friend.visit(path).control("learn-first").click()
    friend.expect_phase("ready")
    friend.reload().expect_phase("ready")
    friend.page.go_back()
    expect(friend.control("accept")).to_be_visible()
    assert friend.page.url.endswith(path)

    friend.visit(f"{path}?tutorial=win").expect_phase("race")
    friend.stack(0).click()
    friend.stack(1).click()
    says(friend, '[data-action="play-again"]', "Take your seat")
    friend.control("play-again").click()
    host.expect_phase("ready")


@pytest.mark.soak
def test_a_call_rings_then_offers_the_link_and_ends_in_plain_words(two, host):
    caller, friend = two
    path = befriend(caller, friend)
    name = call(caller)
    says(caller, "#invite-title", name)
    says(caller, "#invite-title", "Calling")
    expect(caller.page.locator("#invite-title")).to_be_focused()
    expect(caller.control("share-invitation")).to_be_hidden()
    expect(caller.page.locator("#invite-code")).to_be_hidden()

    host.advance(31_000)
    says(caller.reload(), "#invite-title", "No answer yet")
    says(caller, '[data-action="share-invitation"]', "Send our link")
    assert path_of(caller.page.locator("#invite-link").input_value()) == path

    friend.page.close()
    host.advance(1000 * (CALL_LASTS_S + 120))
    says(caller, "#invite-title", "didn’t answer")
    caller.control("call-off").click()
    expect(caller.page.locator("#start-panel")).to_be_visible()
