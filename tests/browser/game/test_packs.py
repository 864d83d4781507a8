"""The traditional pack."""

from playwright.sync_api import expect

NUMBERS = """
    seat 0: AH | 2H | 3H | 4H | 5H; deck 8S 8D
    seat 1: 6C | 7C | 8C | 9C | TC; deck 9S 9D
    piles: KD | … QS"""
RANK_HEIGHT = """(card) => card.querySelector('[href^="#rank"]').getBoundingClientRect().height"""


def test_it_has_a_pip_for_each_point_and_ranks_as_tall_and_needs_no_network(arrive):
    player = arrive("phone", motion="reduced").start(NUMBERS)
    page, five = player.page, player.stack(4).locator(".card")
    bold = five.evaluate(RANK_HEIGHT)
    player.press("settings")
    switch = page.get_by_role("switch", name="Traditional pack")
    expect(switch).to_be_visible()
    page.context.set_offline(True)
    switch.check()
    page.keyboard.press("Escape")
    if player.phase == "paused":
        player.control("resume").click()
    for points in range(1, 11):
        stack = player.stack((points - 1) % 5, "mine" if points <= 5 else "theirs")
        expect(stack.locator('.figure[href^="#suit"]')).to_have_count(points)
    assert five.evaluate(RANK_HEIGHT) >= bold - 0.1
