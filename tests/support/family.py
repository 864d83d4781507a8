"""Entering a family's names at one screen."""

from playwright.sync_api import expect

A_FULL_HOUSE = (
    "Meera",
    "Venkatanarasimharaju Sr.",
    "नानी",
    "Kabir",
    "प्रिया",
    "Anu",
    "Jeet",
    "Papa",
)


def add_family(player, *names):
    """Leaves the family's sheet open, over the one that starts a game."""
    page = player.page
    page.locator('[data-opens="seating"]').click()
    page.locator('[data-opens="family"]').click()
    for name in names:
        page.locator("#new-member").fill(name)
        page.keyboard.press("Enter")
    expect(page.locator("#members li")).to_have_count(len(names))
    return player


def open_member(player, name):
    player.page.locator("#members button", has_text=name).click()
    return player.page.locator("#member")
