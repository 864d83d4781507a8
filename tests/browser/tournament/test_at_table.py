"""What a tournament's player sees and can do at the table, on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.support.hall import deal_short_games, enter, make, pass_time, pupil
from tests.support.inspection import TIGHTEST_SIZES, accessibility_faults, layout_faults_at


@pytest.fixture
def racing(arrive, host):
    """An organiser who plays, their opponent, and a way to give the organiser's orders."""

    def begin(language="en", **terms):
        deal_short_games(host)
        organiser = arrive("small", language, path=None)
        code, page = make(organiser), organiser.page
        orders = f"{host.url}api/tournaments/{page.url.split('/')[-1]}"
        page.request.post(f"{host.url}api/tournaments/join", data={"code": code, "name": "Asha"})
        opponent = enter(arrive("small", path=None), code, "Rude")
        organiser.companions.append(pupil(organiser, code, "Absent"))

        def order(what, **body):
            assert page.request.post(f"{orders}/{what}", data=body).ok

        order("terms", **terms)
        order("start")
        for each in (organiser, opponent):
            each.expect_phase("countdown")
        pass_time(host, 2)
        return organiser, opponent, order

    return begin


def from_the_menu(player, action):
    player.page.locator(".menu summary").tap()
    player.page.locator(f'.menu [data-action="{action}"]').tap()


def test_a_break_and_a_pause_from_a_game_and_the_result_of_a_removal(racing):
    organiser, opponent, order = racing(minutes=5)
    page, theirs = organiser.page, opponent.page
    from_the_menu(organiser, "toggle-break")
    expect(page.locator("#table-clock")).to_contain_text("Break next")
    from_the_menu(organiser, "pause-at-table")
    expect(theirs.locator("#table-clock")).to_contain_text("4:58 left Paused")
    order("remove", number=1)
    expect(page.locator("#over-title")).to_have_text("You win!")
    expect(page.locator("#over-detail")).to_contain_text("was taken out by the organiser")
    expect(theirs.locator("#over-detail")).to_have_text("The organiser took you out.")
    expect(page.locator("#over-panel")).not_to_contain_text("Rude")
    expect(page.locator("#break-at-result")).to_have_text("Cancel the break")
    organiser.control("to-hall").first.tap()
    expect(page.locator("#mine")).to_contain_text("You are taking a break.")
    expect(page.locator("#last-game")).to_contain_text("You won your last game.")


@pytest.mark.soak
@pytest.mark.parametrize(("language", "rounds"), [("hi", 3), ("en", 3), ("en", 1)])
def test_the_clock_says_that_time_is_up_and_moves_no_card(racing, host, language, rounds):
    organiser, opponent, order = racing(language, minutes=0.1, rounds=rounds)
    page, clock = organiser.page, organiser.page.locator("#table-clock")
    organiser.expect_phase("race")
    place = organiser.pile(0).bounding_box()
    assert page.locator(".bar").bounding_box()["height"] == 48
    pass_time(host, 5)
    order("pause")
    expect(clock).to_contain_text("समय ख़त्म" if language == "hi" else "Time’s up")
    expect(clock.locator("b")).to_have_text("4:59")
    assert organiser.pile(0).bounding_box() == place
    assert not layout_faults_at(page, [*TIGHTEST_SIZES, (360, 640, 200)])
    assert not accessibility_faults(page)

    host.go_away()
    expect(opponent.page.locator("#notice-detail")).to_contain_text("waits for 20 seconds")
    host.come_back()


@pytest.mark.soak
def test_the_projector_says_who_won_a_game_that_one_has_left(racing, arrive):
    organiser, opponent, _ = racing(minutes=5)
    projector = arrive(path=None).visit(url=f"{organiser.page.url}?projector")
    projector.control("show-games").click()
    projector.expect_phase("race")
    from_the_menu(opponent, "drop-out")
    opponent.control("sure").tap()
    expect(projector.page.locator("#over-detail")).to_contain_text("left the tournament.")
    expect(projector.page.locator("#over-title")).to_contain_text("wins")
    expect(opponent.page.locator("#over-detail")).to_have_text("You left the tournament.")
    expect(organiser.page.locator("#over-title")).to_have_text("You win!")
