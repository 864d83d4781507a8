"""Nothing on the board overlaps, spills or is cut off, whatever the screen and the words."""

import pytest
from playwright.sync_api import expect

from tests.support.board_layout import faults_at_every_size, stretch_english
from tests.support.people import sit_down
from tests.support.positions import LAST_CARD, RACE
from tests.support.tour import EVERY_HOUSE_RULE, MID_RACE

# A remark stays for as long as the test looks at it.
LASTING_REMARKS = """
  Element.prototype.animate = new Proxy(Element.prototype.animate, {
    apply(animate, element, given) {
      const animation = animate.apply(element, given);
      if (element.id === "remark") animation.pause();
      return animation;
    },
  });"""

A_LOST_RACE = """
    seat 0: 7H | - | - | - | -; deck 8S 8D
    seat 1: 5C | 4C | - | - | -; deck 9S 9D
    piles: 6H | … JH"""


def tap_wrongly(player, stack, side):
    player.click(player.stack(stack, side))
    expect(player.page.locator("#remark")).not_to_be_empty()
    player.wait(3000)


def against_the_computer(player):
    player.control("settings").click()
    player.page.locator('[data-rebind="spit"]').click()
    player.page.keyboard.press("Shift")
    yield "settings"
    player.visit().start(MID_RACE)
    yield "race"
    player.forget().visit().start(A_LOST_RACE).hold_messages()
    player.stack(0).click()
    player.wait_for_their_card()
    player.release_messages()
    expect(player.page.locator("#remark")).not_to_be_empty()
    player.wait_for_their_card()
    player.expect_phase("choose")
    yield "beaten"
    player.forget().visit().start(LAST_CARD).stack(0).click()
    player.expect_phase("choose")
    yield "choose"
    player.hold_the_count().pile(0).click()
    player.expect_phase("ready")
    yield "counting"
    player.skip_the_count()
    yield "tally"
    player.forget().visit().win_a_round_quickly().skip_the_count()
    yield "new rival"
    player.forget().visit().choose_length("short").start(LAST_CARD + "\nround 3").stack(0).click()
    player.expect_phase("choose")
    player.hold_the_count().pile(0).click()
    player.expect_phase("over")
    yield "final count"


def by_other_rules(player):
    player.choose_rules(EVERY_HOUSE_RULE).start()
    yield "house rules"
    player.forget().visit().choose_rules("speed").start().spit()
    yield "speed"


def on_one_screen(player):
    player.share_the_screen("keyboard", MID_RACE)
    yield "keyboard"
    player.forget().visit().choose_rules("playground").share_the_screen("facing", LAST_CARD)
    tap_wrongly(player, 2, "theirs")
    player.stack(0).click()
    player.expect_phase("choose")
    yield "slap"


def with_a_friend(player):
    sit_down(player, player.another(), LAST_CARD)
    player.count_down()
    player.stack(0).click()
    player.expect_phase("choose")
    expect(player.page.locator("#deadline")).to_be_visible()
    yield "deadline"


@pytest.mark.parametrize("language", ["hi", "en", "longer"])
@pytest.mark.parametrize(
    "screens", [by_other_rules, against_the_computer, on_one_screen, with_a_friend]
)
def test_the_board_fits(arrive, monkeypatch, screens, language):
    if language == "longer":
        stretch_english(monkeypatch)
    handheld = {"has_touch": True} if language == "hi" else {}
    player = arrive(
        language=language.replace("longer", "en"), script=LASTING_REMARKS, options=handheld
    )
    found = {name: faults_at_every_size(player.page) for name in screens(player)}
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_longer_words_in_the_status_line_do_not_move_the_cards(arrive):
    player = arrive("small").start(RACE)
    before = player.stack(0).bounding_box()
    player.status.evaluate("line => { line.textContent = line.textContent.repeat(4); }")
    assert player.status.evaluate("line => line.scrollHeight <= line.clientHeight + 1")
    assert player.stack(0).bounding_box() == before
