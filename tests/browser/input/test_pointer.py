"""Mouse, touch and pen."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from spit.table.seat import SLOWDOWN_MS
from tests.support.positions import A_RUN, CONTESTED, GAP, RACE
from tests.support.touchscreen import Touchscreen

FROZEN_TIME = "performance.now = () => 1000;"


def test_a_card_moves_before_the_server_has_heard_of_it(arrive):
    player = arrive().start(RACE)
    player.hold_messages()
    player.stack(0).click()
    assert player.tops("[data-pile]") == ["7H", "6D"]
    expect(player.stack(0).locator(".flipping")).to_have_count(1)
    player.release_messages()
    assert (player.tops("[data-pile]"), player.tops()[0]) == (["7H", "6D"], "3S")


def test_a_played_card_moves_in_the_first_frame_and_never_back(arrive):
    player = arrive("phone").start(RACE)
    player.hold_messages()
    start, end, heights = player.page.evaluate("""async () => {
      const [stack, pile] = ["[data-side=mine] [data-stack]", "[data-pile]"].map(
        (each) => document.querySelector(each));
      const heightOf = (element) => element.getBoundingClientRect().top;
      const [card, heights] = [stack.querySelector(".card"), []];
      stack.click();
      while (card.matches(".flying")) {
        await new Promise(requestAnimationFrame);
        heights.push(heightOf(card));
      }
      return [heightOf(stack), heightOf(pile), heights];
    }""")
    assert heights[0] < start - 1
    assert all(later <= earlier + 1 for earlier, later in pairwise(heights))
    assert heights[-1] == pytest.approx(end, abs=1)


def test_two_cards_that_are_played_within_one_frame_both_land(arrive):
    player = arrive("phone").start(A_RUN)
    player.hold_messages()
    player.stack(0).evaluate("stack => { stack.click(); stack.nextElementSibling.click(); }")
    expect(player.pile(0).locator(".card:not(.flying)")).to_have_count(3)
    player.release_messages()
    assert player.game.position.piles[0] == ("6H", "7H", "8H")


def test_a_run_of_five_needs_no_answer_and_loses_no_card(arrive, host):
    player = arrive("phone").start(A_RUN)
    player.hold_messages()
    for point in [player.centre(player.stack(index)) for index in range(5)]:
        player.page.touchscreen.tap(*point)
    player.expect_top(player.pile(0), "JH")
    player.release_messages()
    assert player.game.position.piles[0] == ("6H", "7H", "8H", "9H", "TH", "JH")
    assert player.tops() == [None, None, None, None, "2C"]


def test_a_card_that_lost_the_race_glides_back_once(arrive):
    player = arrive().start(CONTESTED)
    player.hold_messages()
    player.stack(0).click()
    player.wait_for_their_card()
    assert player.tops("[data-pile]")[0] == "7H", "it stays until its verdict"
    player.advance(130)
    player.release_messages()
    assert (player.tops("[data-pile]")[0], player.tops()[0]) == ("5C", "7H")
    expect(player.page.locator("#remark")).to_have_text(re.compile(r"Beaten by [12]\d\d ms"))


def test_a_tap_that_comes_a_moment_too_late_costs_nothing_and_never_merges(arrive, host):
    player = arrive(script=FROZEN_TIME).start(CONTESTED)
    player.wait_for_their_card()
    player.stack(0).click()
    player.catch_up()
    assert player.tops()[:2] == ["7H", "7D"]
    assert [note.kind for note in player.game.notes] == ["lost-race"]


@pytest.mark.parametrize(
    ("start", "stack", "expected"),
    [
        (RACE, 2, ["7H", "8H", "2C", "KH", "AS"]),
        (GAP, 3, ["7H", "QD", "KH", "4C", "AS"]),
        (RACE.replace("(2C) KH", "KH"), 2, ["7H", "8H", "KD", "4C", "AS"]),
    ],
    ids=["merge", "empty stack", "the twin comes over"],
)
def test_a_tap_on_a_card_that_fits_no_pile_uncovers_one(arrive, start, stack, expected):
    player = arrive("phone").start(start)
    player.stack(stack).tap()
    player.catch_up()
    assert player.tops() == expected


def test_a_wrong_tap_shakes_and_the_table_slows_the_next(arrive, host):
    spy = "window.moved = []; const a = Element.prototype.animate;"
    spy += (
        "Element.prototype.animate = function (f, o) { moved.push(f); return a.call(this, f, o); };"
    )
    player = arrive(script=spy).start(RACE)
    player.stack(4).click()
    assert player.page.evaluate("moved.some(frames => frames.transform?.length === 5)")
    player.stack(0).click()
    player.catch_up()
    assert not player.game.actions
    player.advance(SLOWDOWN_MS)
    player.expect_top(player.stack(0), "3S")


@pytest.mark.parametrize("how", ["flick", "drag", "tap the pile first"])
def test_a_card_that_fits_both_piles_can_be_sent_to_the_right_one(arrive, how):
    player = arrive("phone").start(RACE)
    touch, (x, y) = Touchscreen(player), player.centre(player.stack(0))
    if how == "tap the pile first":
        player.pile(1).tap()
        player.stack(0).tap()
    else:
        touch("Start", (x, y), at_s=0)
        end = (x + 35, y - 22) if how == "flick" else player.centre(player.pile(1))
        touch("Move", end, at_s=0.05)
        touch("End", at_s=(0.08 if how == "flick" else 0.9))
    player.expect_top(player.pile(1), "7H")
    assert player.tops("[data-pile]")[0] == "6H"


def test_a_drop_beside_a_pile_or_on_its_neighbour_goes_to_the_nearest_legal_one(arrive):
    player = arrive().start(A_RUN)
    player.drag(player.stack(0), player.pile(0), by=(-100, 60))
    player.expect_top(player.pile(0), "7H")
    player.drag(player.stack(1), player.pile(1))
    player.expect_top(player.pile(0), "8H")


def test_an_empty_stack_takes_a_drop_and_keeps_its_place(arrive):
    player = arrive().start(GAP)
    places = [player.centre(player.stack(index)) for index in range(5)]
    player.drag(player.stack(0), player.stack(1), by=(30, 45))
    player.expect_top(player.stack(1), "7H")
    assert [player.centre(player.stack(index)) for index in range(5)] == places


def test_two_thumbs_at_once(arrive):
    player = arrive("phone").start(RACE)
    touch, at = Touchscreen(player), player.centre
    touch("Start", at(player.stack(0)), at(player.stack(3)))
    touch("Move", at(player.pile(0)), at(player.stack(2)))
    expect(player.page.locator(".held")).to_have_count(2)
    touch("End")
    player.expect_top(player.pile(0), "7H")
    player.expect_top(player.stack(2), "KD")


def test_a_pen_drags(arrive):
    player = arrive().start(RACE)
    session = player.page.context.new_cdp_session(player.page)
    for kind, place in (
        ("Pressed", player.stack(0)),
        ("Moved", player.pile(1)),
        ("Released", player.pile(1)),
    ):
        x, y = player.centre(place)
        pen = {"pointerType": "pen", "button": "left", "buttons": 1, "clickCount": 1, "force": 0.5}
        session.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", "x": x, "y": y, **pen})
    player.expect_top(player.pile(1), "7H")


@pytest.mark.parametrize("interruption", ["cancel", "blur", "escape", "pause", "nowhere"])
def test_an_interrupted_drag_puts_the_card_back(arrive, host, interruption):
    player = arrive("phone").start(RACE)
    touch = Touchscreen(player)
    touch("Start", player.centre(player.stack(0)), at_s=0)
    touch("Move", (30, 90) if interruption == "nowhere" else player.centre(player.pile(0)))
    expect(player.page.locator(".held")).to_have_count(1)
    if interruption == "blur":
        player.page.evaluate("dispatchEvent(new Event('blur'))")
    elif interruption in ("escape", "pause"):
        player.page.keyboard.press("Escape" if interruption == "escape" else "p")
    if interruption not in ("cancel", "nowhere"):
        expect(player.page.locator(".held")).to_have_count(0)
    touch("Cancel" if interruption == "cancel" else "End", at_s=2)
    expect(player.page.locator(".held")).to_have_count(0)
    player.catch_up()
    assert not player.game.actions
    assert player.stack(0).locator(".card").evaluate("card => card.style.transform") == ""


def test_the_table_does_not_select_scroll_or_zoom_but_other_pages_zoom(arrive):
    player = arrive("phone").start(RACE)
    session = player.page.context.new_cdp_session(player.page)

    def scale_after_pinch():
        touch = Touchscreen(player)
        touch("Start", (170, 300), (190, 300))
        for spread in range(20, 120, 10):
            touch("Move", (180 - spread, 300), (180 + spread, 300))
        touch("End")
        return player.page.evaluate("visualViewport.scale")

    player.drag(player.page.locator(".who-name").first, player.page.locator(".who-count").last)
    assert player.page.evaluate("String(getSelection())") == ""
    session.send("Input.synthesizeTapGesture", {"x": 180, "y": 200, "tapCount": 2})
    assert scale_after_pinch() == 1
    assert (
        player.page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY")
        == "none"
    )
    player.visit("rules")
    assert scale_after_pinch() > 1
