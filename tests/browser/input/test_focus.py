"""Whatever was clicked last, Space spits. A control that is reached by Tab can still be pressed."""

import pytest
from playwright.sync_api import expect

from tests.support.people import sit_down


def tab_to(player, control):
    for _ in range(30):
        player.page.keyboard.press("Shift+Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail("Tab does not reach it")


@pytest.mark.parametrize("released", ["on it", "elsewhere"])
def test_space_spits_after_the_mouse_has_pressed_the_sound_button(arrive, released):
    player = arrive().start()
    sound = player.control("sound")
    player.drag(sound, sound if released == "on it" else player.status)
    was_on = sound.get_attribute("aria-pressed")
    player.page.keyboard.press("Space")
    player.expect_phase("countdown")
    expect(sound).to_have_attribute("aria-pressed", was_on)


@pytest.mark.parametrize("opener", ['[data-action="settings"]', ".menu:last-child summary"])
@pytest.mark.parametrize("among_people", [False, True])
def test_space_goes_on_with_the_game_after_the_settings_or_the_menu(arrive, opener, among_people):
    player = arrive()
    sit_down(player, player.another()) if among_people else player.start()
    player.page.locator(opener).click()
    if not among_people:
        player.expect_phase("paused")
    player.page.keyboard.press("Escape")
    if not among_people:
        expect(player.control("resume")).to_be_focused()
        player.page.keyboard.press("Space")
        player.expect_phase("ready")
    expect(player.page.locator("#board:focus-within")).to_have_count(1)
    player.page.keyboard.press("Space")
    expect(player.deck).not_to_contain_class("hinted")


def test_a_control_that_was_tabbed_to_keeps_space_until_a_key_of_the_game_is_pressed(arrive):
    player = arrive().start()
    tab_to(player, sound := player.control("sound"))
    for key, is_on in (("Space", "false"), ("Enter", "true")):
        player.page.keyboard.press(key)
        expect(sound).to_have_attribute("aria-pressed", is_on)
    assert player.phase == "ready"
    player.page.keyboard.press("q")
    player.page.keyboard.press("Space")
    player.expect_phase("countdown")
    expect(sound).to_have_attribute("aria-pressed", "true")
