import pytest
from playwright.sync_api import expect

from spit.store import reports
from tests.support.people import both_play, match, says, sit_down, win
from tests.support.positions import A_CARD_EACH

NAMEPLATE = '[data-side="theirs"] [data-action="about-opponent"]'


def reported(host):
    with host.site.database.transaction() as db:
        return [reports.read_line(line).about.reason for line in reports.stored_lines(db).values()]


def report(player, reason):
    player.control("report-player").click()
    player.page.get_by_label(reason).check()
    player.page.get_by_role("button", name="Send the report").click()


def test_strangers_can_ask_and_agree_and_a_block_ends_it_quietly(two):
    asks, agrees = two
    match(*two)
    expect(asks.page.locator(NAMEPLATE)).to_be_hidden()
    win(*two)
    asks.page.locator("#over-bond button").click()
    says(asks, "#over-bond", "You have asked")
    says(agrees, "#over-bond", "They ask to be friends")
    agrees.page.locator("#over-bond button").click()
    says(asks, "#over-bond", "You are now friends")
    says(agrees, "#over-detail", "All your games: 0–1")

    asks.page.locator("#score-theirs button").click()
    asks.control("block").click()
    says(asks, '[data-action="block"]', "Unblock")
    agrees.control("play-again").click()
    says(agrees, '[data-action="play-again"]', "Offered")
    expect(agrees.page.locator("#over-panel")).not_to_contain_text("block")
    says(asks, '[data-action="play-again"]', "Find another")
    asks.control("block").click()
    expect(asks.control("play-again")).not_to_contain_text("Find another")


@pytest.mark.soak
def test_two_who_play_by_invitation_are_told_once_and_see_their_whole_score(two, host):
    sit_down(*two, A_CARD_EACH)
    for score in ("1–0", "2–0"):
        both_play(*two)
        win(*two)
        says(two[0], "#over-detail", f"All your games: {score}")
        told = "You are now friends" if score == "1–0" else ""
        expect(two[1].page.locator("#over-bond span")).to_have_text(told)
        host.next_start = A_CARD_EACH
        for each in two:
            each.control("play-again").click()
    says(two[1], '[data-side="theirs"] .who', "2 wins")


@pytest.mark.soak
def test_a_report_is_made_by_keyboard_survives_a_failure_and_gives_way_to_the_race(two, host):
    player, other = two
    sit_down(*two)
    player.page.locator(NAMEPLATE).press("Enter")
    player.page.route("**/api/reports", lambda route: route.abort(), times=1)
    report(player, "Cheating")
    says(player, "#other-answer", "try again")
    player.page.get_by_role("button", name="Send the report").click()
    says(player, "#other-answer", "has been sent")
    assert reported(host) == ["cheating"]

    other.deck.click()
    player.deck.dispatch_event("click")
    player.expect_phase("countdown")
    expect(player.page.locator("#other-player")).to_be_hidden()
