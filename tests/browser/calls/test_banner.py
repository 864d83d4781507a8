"""The banner beside a game in play."""

import re

import pytest
from playwright.sync_api import expect

from spit.server.live.calling import INVITATION_RINGS_MS
from tests.support.called import banner, expect_call, invite_and_leave, sit
from tests.support.inspection import (
    DESKTOP_SIZES,
    HANDHELD_SIZES,
    accessibility_faults,
    layout_faults_at,
)
from tests.support.positions import RACE

COVERED = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const call = document.querySelector("#call").getBoundingClientRect();
  const isShared = document.body.matches(".together");
  const own = `.pile, ${isShared ? "" : '[data-side="mine"]'} .row .card`;
  return [...document.querySelectorAll(own)].filter((each) => {
    const { top, left, right } = each.getBoundingClientRect();
    return top < call.bottom - 1 && left < call.right && right > call.left;
  }).length;
}"""


def test_it_takes_no_tap_as_it_arrives_or_in_a_flurry_and_no_key(arrive):
    player, friend = arrive(motion="reduced"), arrive(path=None)
    page = player.page
    page.clock.install()
    invitation = invite_and_leave(player.reload(), None)
    player.start(RACE)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    sit(friend, invitation)
    expect_call(player, "Your friend is here")
    player.click(player.control("accept"))
    for _ in range(8):
        page.clock.run_for(300)
        player.click(player.pile(0))
        player.click(player.control("close-call"))
    page.clock.run_for(600)
    page.keyboard.press("p")
    player.expect_phase("paused")
    assert player.is_on_device
    page.keyboard.press("Tab")
    expect(player.control("accept")).to_be_focused()
    page.keyboard.press("Enter")
    friend.expect_phase("ready")


@pytest.mark.soak
def test_it_goes_when_its_time_has_run_out(arrive):
    player = arrive(path=None)
    player.page.clock.install()
    sit(arrive(path=None), invite_and_leave(player.visit(), "rules"))
    player.host.advance(INVITATION_RINGS_MS - 40_000)
    expect_call(player.visit("faq"), "Your friend is here")
    expect(banner(player)).to_contain_text(re.compile(r"0:(40|3\d)"))
    player.page.clock.fast_forward(41_000)
    expect(banner(player)).to_have_count(0)
    assert "●" not in player.page.title()


@pytest.mark.soak
@pytest.mark.parametrize("seating", [None, "facing"])
@pytest.mark.parametrize("language", ["en", "hi"])
def test_it_fits_and_covers_no_card_of_a_player_at_any_size(arrive, language, seating):
    player = arrive("phone", language, motion="reduced")
    page, invitation = player.page, invite_and_leave(player, None)
    player.share_the_screen(seating, RACE) if seating else player.start(RACE)
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)
    sit(arrive(path=None), invitation)
    expect(banner(player)).to_be_visible()
    assert [fault for fault in accessibility_faults(page) if "call" in str(fault)] == []
    assert layout_faults_at(page, HANDHELD_SIZES + DESKTOP_SIZES) == {}
    for width, height, _ in HANDHELD_SIZES + DESKTOP_SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(COVERED) == 0, (width, height)
