"""The words and the key labels follow the device that the player is using."""

from playwright.sync_api import expect

from tests.support.positions import LAST_CARD, RACE


def test_a_finger_is_told_to_tap(arrive):
    player = arrive("phone")
    player.control("play-computer").tap()
    expect(player.status).to_have_text("Tap your deck to start the round")
    expect(player.page.locator("kbd:visible")).to_have_count(0)


def test_a_mouse_has_no_key_labels_until_a_key_is_used_and_then_no_card_moves(arrive):
    player = arrive().start()
    expect(player.status).to_have_text("Click your deck to start the round")
    expect(player.page.locator("kbd:visible")).to_have_count(0)
    before = player.stack(0).bounding_box()
    player.page.keyboard.press("a")
    expect(player.status).to_have_text("Press Space to start the round")
    expect(player.deck.locator("kbd")).to_be_visible()
    assert player.stack(0).bounding_box() == before


def test_whoever_clicks_their_cards_loses_the_labels_and_may_still_use_space(arrive):
    player = arrive().start(RACE)
    player.page.keyboard.press("a")
    expect(player.deck.locator("kbd")).to_be_visible()
    player.stack(1).click()
    expect(player.deck.locator("kbd")).to_be_hidden()
    player.page.keyboard.press("Space")
    player.page.evaluate("new Promise((done) => setTimeout(requestAnimationFrame, 0, done))")
    player.catch_up()
    expect(player.deck.locator("kbd")).to_be_hidden()


def test_keys_are_told_how_to_take_a_pile(arrive):
    player = arrive().start(LAST_CARD)
    player.page.keyboard.press("a")
    expect(player.status).to_have_text("Press ← or → for the pile that looks thinner")
    player.page.keyboard.press("ArrowLeft")
    expect(player.page.locator("#tally .mine b")).to_have_text("18")
