import pytest
from playwright.sync_api import expect

from spit.table.messages import Pong
from spit.table.timeouts import DROPS
from tests.support.people import match, ratings, says, sit_down
from tests.support.visits import rows

TAP_AS_IT_APPEARS = """(selector) => new Promise((done) => {
  const panel = document.querySelector(selector);
  new MutationObserver(() => {
    const { x, y, width, height } = panel.querySelector(".button.quiet").getBoundingClientRect();
    done(document.elementFromPoint(x + width / 2, y + height / 2).tagName);
  }).observe(panel, { attributeFilter: ["hidden"] });
})"""


@pytest.mark.soak
def test_a_panel_that_appears_by_itself_takes_no_tap_and_giving_up_asks_first(person, host):
    player = person("phone", options={"viewport": {"width": 390, "height": 740}})
    other = person()
    match(player, other)
    player.page.evaluate(f"void (window.tapped = ({TAP_AS_IT_APPEARS})('#away-panel'))")
    other.link.cut()
    assert player.page.evaluate("tapped") != "BUTTON"

    button = player.control("walk-away")
    button.tap()
    finger = player.centre(button)
    expect(player.page.locator("#give-up.arriving")).to_have_count(0)
    says(player, "#give-up-detail", "your rating goes down")
    box = player.control("confirm").bounding_box()
    assert not box["y"] - 40 < finger[1] < box["y"] + box["height"] + 40
    player.control("keep-playing").tap()
    assert ratings(host) == [1500, 1500]
    player.give_up("walk-away")
    says(player, "#over-detail", "You gave up")
    expect(player.page.locator('.reactions [data-action^="resign"]')).to_have_count(0)


@pytest.mark.soak
def test_the_notice_of_a_drop_says_whether_the_game_waits(two):
    drops, other = two
    match(*two)
    for _ in range(DROPS):
        drops.link.cut()
        says(drops, "#notice-detail", "opponent waits")
        other.expect_phase("paused")
        drops.link.mend()
        drops.reload().count_down()
    drops.link.cut()
    says(drops, "#notice-detail", "the game goes on meanwhile")
    other.catch_up()
    assert other.phase == "race"


def test_a_stalled_link_shows_within_two_seconds(person):
    player, other = person(path="rules"), person()
    player.page.clock.install()
    match(player.visit(), other)
    player.page.clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 0.5)
    player.catch_up()
    player.link.stall()
    player.page.clock.run_for(2000)
    says(player, "#status", "Slow connection")
    player.link.mend()
    expect(player.status).not_to_contain_text("Slow connection")


def test_a_proxy_that_drops_upgrades_is_named_as_the_likely_cause(person):
    player = person()
    player.link.drops_upgrades = True
    player.control("play-friend").click()
    says(player, "#notice-detail", "blocking WebSockets")
    player.link.drops_upgrades = False
    expect(player.page.locator("#invite-code")).to_be_visible()


def test_giving_up_during_a_drop_reaches_the_server_afterwards(two, host):
    leaves, stays = two
    match(*two)
    leaves.link.cut()
    leaves.give_up("walk-out")
    expect(leaves.page.locator("#start-panel")).to_be_visible()
    leaves.link.mend()
    says(stays, "#over-detail", "gave up")
    says(stays, '[data-action="play-again"]', "Find another opponent")
    says(leaves, "#missed", "You lost to")
    assert ratings(host) == [1338, 1662]


def test_a_stall_of_the_server_is_nobodys_silence(two, host):
    match(*two)
    host.call(lambda: (host.clock.leap(47_000), host.clock.advance(0)))
    for each in two:
        each.expect_phase("countdown")
    assert ratings(host) == [1500, 1500]


def test_far_friends_are_told_of_a_long_hold(two, host):
    sit_down(*two)
    for seat, round_trip_ms in enumerate((20, 300)):
        host.call(lambda s=seat, ms=round_trip_ms: list(host.site.tables)[-1].receive(s, Pong(ms)))
    says(two[0], "#table", "your moves wait a moment")
    says(two[1], "#table", "your friend’s moves wait a moment")


@pytest.mark.soak
def test_going_back_to_the_start_in_a_drop_gives_no_game_up(person):
    leaves, stays = person(options={"service_workers": "allow"}), person()
    leaves.page.wait_for_function("() => navigator.serviceWorker.controller")
    match(leaves, stays)
    leaves.link.cut()
    leaves.reload().control("acknowledge").click()
    expect(leaves.page.locator("#start-panel")).to_be_visible()
    leaves.link.mend()
    leaves.expect_phase("countdown")

    leaves.visit("?daily").expect_phase("countdown")
    assert rows(leaves.host.site)["games"] == 1


def test_a_double_tap_does_not_press_what_the_first_tap_brings(person):
    player = person("phone")
    player.page.wait_for_function("() => document.documentElement.dataset.scripts")
    player.page.evaluate(f"void (window.tapped = ({TAP_AS_IT_APPEARS})('#seek-panel'))")
    player.control("quick-match").tap()
    assert player.page.evaluate("tapped") != "BUTTON"
