"""Screen readers' touches, second buttons, palms and zoomed pages."""

import pytest
from playwright.sync_api import expect

from tests.support.positions import A_RUN, RACE
from tests.support.touchscreen import Touchscreen

# As VoiceOver on iOS does it. The click is sent only if the page lets the touch end as usual.
DOUBLE_TAP = """([wrong, meant, size]) => {
  const common = { bubbles: true, cancelable: true };
  const touch = { ...common, pointerType: "touch", width: size, height: size, pressure: 0 };
  for (const type of ["pointerdown", "pointerup"]) {
    wrong.dispatchEvent(new PointerEvent(type, touch));
  }
  if (wrong.dispatchEvent(new Event("touchend", common))) {
    meant.dispatchEvent(new MouseEvent("click", { ...common, detail: 1 }));
  }
}"""


def expect_nothing_played(player):
    expect(player.page.locator(".held")).to_have_count(0)
    player.catch_up()
    assert (list(player.game.actions), list(player.game.notes)) == ([], [])


def carry_to_pile(player):
    player.page.mouse.move(*player.centre(player.stack(0)))
    player.page.mouse.down()
    player.page.mouse.move(*player.centre(player.pile(0)), steps=2)
    expect(player.page.locator(".held")).to_have_count(1)


@pytest.mark.parametrize("size", [0, 1 / 3])
def test_voiceovers_click_counts_and_its_stray_touch_does_not(arrive, size):
    player = arrive("phone").start(A_RUN)
    player.stack(0).tap()
    for wrong, meant in ((player.stack(4), player.stack(1)), (player.pile(1), player.stack(2))):
        player.page.evaluate(DOUBLE_TAP, [wrong.element_handle(), meant.element_handle(), size])
    player.expect_top(player.pile(0), "9H")
    expect(player.page.locator(".aimed")).to_have_count(0)
    assert not player.game.notes


@pytest.mark.parametrize("button", ["right", "middle"])
def test_a_second_button_puts_a_dragged_card_back(arrive, button):
    player = arrive().start(RACE)
    carry_to_pile(player)
    player.page.mouse.down(button=button)
    expect(player.page.locator(".held")).to_have_count(0)
    player.page.mouse.up()
    player.page.mouse.up(button=button)
    expect_nothing_played(player)


@pytest.mark.parametrize(
    "how", [{"button": "right"}, {"button": "middle"}, {"modifiers": ["Control"]}]
)
def test_only_a_plain_click_plays(arrive, how):
    player = arrive().start(RACE)
    player.stack(0).click(**how)
    expect_nothing_played(player)


def test_a_card_that_is_let_go_outside_the_window_goes_back(arrive):
    player = arrive().start(RACE)
    carry_to_pile(player)
    player.page.mouse.move(-40, 700)
    player.page.mouse.up()
    expect_nothing_played(player)


@pytest.mark.parametrize("radii", [[90], [20, 90]], ids=["at once", "spreading"])
def test_a_palm_plays_nothing(arrive, radii):
    player = arrive("tablet").start(RACE)
    session, (x, y) = (
        player.page.context.new_cdp_session(player.page),
        player.centre(player.stack(0)),
    )
    for step, radius in enumerate(radii):
        palm = {"x": x + step, "y": y, "radiusX": radius, "radiusY": radius}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [palm]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_nothing_played(player)


def test_a_long_press_plays_one_card(arrive):
    player = arrive("phone").start(RACE)
    touch = Touchscreen(player)
    touch("Start", player.centre(player.stack(0)), at_s=0)
    player.stack(0).dispatch_event("contextmenu")
    touch("End", at_s=3)
    player.expect_top(player.stack(0), "3S")
    assert not player.game.notes


def test_a_zoomed_page_plays_and_can_be_zoomed_out_on_the_board(arrive):
    player = arrive("phone").start(RACE)
    page, touch = player.page, Touchscreen(player)
    page.context.new_cdp_session(page).send(
        "Emulation.setPageScaleFactor", {"pageScaleFactor": 1.2}
    )
    expect(page.locator("#board")).to_contain_class("zoomed")
    x, y = player.centre(player.stack(0))
    left, top = page.evaluate("[visualViewport.offsetLeft, visualViewport.offsetTop]")
    touch("Start", (x - left, y - top))
    touch("End")
    player.expect_top(player.pile(0), "7H")
    touch("Start", (30, 250), (270, 250))
    for spread in range(110, 20, -10):
        touch("Move", (150 - spread, 250), (150 + spread, 250))
    touch("End")
    page.wait_for_function("() => visualViewport.scale === 1")
