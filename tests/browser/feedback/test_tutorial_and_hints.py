import pytest
from playwright.sync_api import expect

from tests.support.positions import RACE


@pytest.mark.parametrize("language", ["en", "hi"])
@pytest.mark.soak
def test_the_tutorial_leads_to_a_win_whatever_else_is_tapped(arrive, host, language):
    player = arrive("phone", language, turnByHand=True)
    player.control("tutorial").tap()
    player.expect_phase("ready")
    lessons = []
    while (phase := player.phase) != "over":
        lessons.append(player.page.locator("#lesson").inner_text())
        marked = player.page.locator(".hinted")
        if phase == "ready":
            player.spit()
        elif marked.count():
            target = marked.element_handle()
            for stray in player.page.locator("button.slot:not(.hinted, .missing)").all():
                stray.tap()
            target.tap()
        else:
            player.stack(player.useful_stack()).tap()
        player.catch_up()
        assert len(lessons) < 25
    assert len(set(lessons)) == 11
    assert player.game.position.winner == 0
    player.control("play-again").tap()
    player.expect_phase("ready")
    assert player.game.setup.kind == "computer"


def with_still_clock(arrive, start, **settings):
    player = arrive(path=None, **settings)
    player.page.clock.install(time=0)
    player.visit().page.clock.pause_at(60)
    return player.start(start)


def test_a_hint_comes_when_the_computer_is_waiting_and_goes_with_the_move(arrive):
    player = with_still_clock(arrive, RACE)
    player.page.clock.run_for(2900)
    expect(player.page.locator(".hinted")).to_have_count(0)
    player.page.clock.run_for(200)
    expect(player.status).to_have_text("Hint: play the 7 from stack 1")
    player.click(player.page.locator(".hinted"))
    expect(player.page.locator(".hinted")).to_have_count(0)


def test_hints_can_be_turned_off(arrive):
    player = with_still_clock(arrive, RACE, hints=False)
    player.page.clock.run_for(3900)
    player.catch_up()
    assert player.page.locator(".hinted").count() == 0


def test_spitting_without_the_click(arrive):
    player = with_still_clock(arrive, None, autoSpit=True)
    player.page.clock.run_for(2500)
    player.expect_phase("countdown")


def test_turning_cards_up_by_hand(arrive):
    player = arrive(turnByHand=True).start(RACE)
    player.stack(0).click()
    player.catch_up()
    assert player.tops()[0] is None
    player.hold_messages()
    player.stack(0).click()
    expect(player.stack(0).locator(".flipping")).to_have_count(1)
    player.release_messages()
    player.expect_top(player.stack(0), "3S")
