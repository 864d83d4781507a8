import pytest
from playwright.sync_api import expect

from spit.server import limits
from spit.server.play.rematch import OFFER_MS
from spit.table.timeouts import GRACE_MS
from tests.support.people import both_play, match, ratings, says, seek, sit_down, win
from tests.support.positions import A_CARD_EACH

AGAIN = '[data-action="play-again"]'
ALL_GRANTED = "() => JSON.parse(localStorage['spit.wishes']).every((each) => each.grantedAt)"


@pytest.mark.soak
def test_a_rating_is_shown_on_the_result_and_the_nameplates_only_once_it_has_settled(two, host):
    settled, new = two
    seek(settled)
    with host.site.database.transaction() as db:
        db.exec_driver_sql("UPDATE players SET deviation = 60, rated_at = played_at")
    settled.control("cancel-seeking").click()
    match(*two)
    says(new, '[data-side="theirs"] .who', "1500")
    expect(new.page.locator('[data-side="mine"] .who')).not_to_contain_text("1500")
    win(*two)
    says(settled, "#over-news", f"Your rating: {ratings(host)[1]} (+")
    expect(new.page.locator("#over-news")).to_be_empty()


@pytest.mark.soak
def test_a_drop_just_as_an_offer_is_accepted_leads_to_the_new_game(two, host):
    offers, accepts = two
    match(*two)
    win(*two)
    offers.control("play-again").click()
    says(accepts, AGAIN, "Accept the rematch")
    offers.link.stall()
    accepts.control("play-again").click()
    says(accepts, "#away-title", "Waiting for")
    offers.link.cut()
    host.advance(10_000)
    offers.link.mend()
    for each in two:
        each.expect_phase("ready")


def test_an_offer_counts_down_can_be_taken_back_and_lapses(two, host):
    offers, other = two
    match(*two)
    win(*two)
    offers.control("play-again").dblclick()
    says(other, AGAIN, "Accept the rematch")
    says(offers, AGAIN, "Offered (28 s)")
    offers.control("play-again").click()
    expect(other.control("play-again")).to_have_text("Rematch")

    offers.control("play-again").click()
    says(other, AGAIN, "Accept the rematch")
    host.advance(OFFER_MS)
    expect(other.control("play-again")).to_have_text("Rematch")
    other.control("leave").click()
    says(offers, AGAIN, "Find another opponent")


@pytest.mark.soak
def test_the_score_and_the_offer_outlast_a_reload_a_replay_and_a_restart(two, host):
    first, second = two
    match(*two)
    win(*two)
    first.control("play-again").click()
    second.await_replay().page.locator("#to-replay").click()
    expect(second.page.get_by_role("slider")).to_be_visible()
    second.page.go_back()
    says(second, AGAIN, "Accept the rematch")
    host.restart()
    says(first.reload(), "#over-detail", "1–0")
    says(second.visit("?lang=hi"), "#over-detail", "0–1")
    second.control("play-again").click()
    for each in two:
        each.expect_phase("ready")
    assert tuple(host.table.setup.score) == (1, 0)


def test_a_forfeit_is_told_once_with_the_new_rating(two, host):
    stays, leaves = two
    match(*two)
    leaves.visit("rules").page.evaluate("sessionStorage.clear()")
    stays.expect_phase("paused")
    host.advance(GRACE_MS)
    says(stays, "#over-detail", "was away for too long")
    host.advance(3600_000)

    says(leaves.visit(), "#missed", "You lost to")
    expect(leaves.page.locator("#missed")).not_to_contain_text("rating")
    leaves.page.wait_for_function(ALL_GRANTED)
    leaves.page.evaluate("localStorage.clear()")
    expect(leaves.reload().page.locator("#start-panel")).to_be_visible()
    expect(leaves.page.locator("#missed")).to_be_hidden()


def test_a_spectator_is_told_who_won_and_why_and_follows_the_series(two, person, host):
    first, second = two
    match(*two)
    watcher = person(path=f"watch/{list(host.site.tables)[-1].id}")
    winner = second.page.locator('[data-side="theirs"] .who bdi').inner_text()
    watcher.expect_phase("race")
    second.give_up("resign-match")
    says(watcher, "#over-title", winner)
    says(watcher, "#over-detail", "gave up")
    says(watcher, "#over-detail", "1–0")

    old_address, host.next_start = watcher.page.url, A_CARD_EACH
    for each in two:
        each.control("play-again").click()
    both_play(first, second)
    for address in (watcher.page.url, old_address):
        watcher.visit(url=address).expect_phase("race")


@pytest.mark.soak
def test_an_offer_stands_though_a_reaction_is_refused(two):
    offers, other = two
    match(*two)
    win(*two)
    offers.control("play-again").click()
    for _ in range(limits.REACTIONS.burst + 1):
        offers.page.locator('[data-react="nice"]').click()
    offers.catch_up()
    says(offers, AGAIN, "Take back")
    says(other, AGAIN, "Accept the rematch")


@pytest.mark.soak
def test_an_offer_that_is_refused_ends(two, monkeypatch):
    match(*two)
    win(*two)
    monkeypatch.setattr(limits.REMATCHES, "burst", 0)
    two[0].control("play-again").click()
    two[0].catch_up()
    assert two[0].control("play-again").inner_text() == "Rematch"


def stop_the_clock(player):
    """From now on the page's timers run only when the test moves its clock."""
    player.page.clock.install()
    player.page.clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 5)


def look_at_the_replay(player, other):
    player.await_replay().page.locator("#to-replay").click()
    expect(other.page.locator('[data-side="theirs"] .signal.none')).to_be_attached()


def test_an_opponent_who_closes_the_page_is_shown_as_gone(two):
    stays, leaves = two
    match(*two)
    win(*two)
    stays.control("play-again").click()
    leaves.page.close()
    says(stays, "#over-gone", "They have left")
    says(stays, AGAIN, "Find another opponent")
    stays.control("play-again").click()
    expect(stays.page.locator("#seek-panel")).to_be_visible()


@pytest.mark.soak
def test_a_short_absence_shows_nothing_and_after_a_long_one_the_offer_is_back(two):
    stays, leaves = two
    match(*two)
    win(*two)
    stays.control("play-again").click()
    stop_the_clock(stays)
    look_at_the_replay(leaves, stays)
    stays.page.clock.run_for(3000)
    assert "Take back" in stays.control("play-again").inner_text()
    stays.page.clock.run_for(3000)
    says(stays, AGAIN, "Find another opponent")
    leaves.page.go_back()
    says(leaves, AGAIN, "Accept the rematch")
    says(stays, AGAIN, "Take back")
    expect(stays.page.locator("#over-gone")).to_be_hidden()


@pytest.mark.soak
def test_a_press_that_was_meant_for_a_rematch_starts_no_search(two):
    stays, leaves = two
    match(*two)
    win(*two)
    button, page = stays.control("play-again"), stays.page
    button.hover()
    stop_the_clock(stays)
    look_at_the_replay(leaves, stays)
    page.mouse.down()
    page.clock.run_for(5000)
    says(stays, AGAIN, "Find another opponent")
    page.clock.run_for(1000)
    page.mouse.up()
    assert page.locator("#over-panel").is_visible()
    button.click()
    expect(page.locator("#seek-panel")).to_be_visible()


@pytest.mark.soak
def test_when_a_friend_has_gone_the_result_offers_a_new_invitation(two):
    stays, leaves = two
    sit_down(*two, A_CARD_EACH)
    both_play(*two)
    win(*two)
    leaves.page.close()
    says(stays, AGAIN, "Play a friend")
    stays.control("play-again").click()
    expect(stays.page.locator("#invite-code")).to_be_visible()
