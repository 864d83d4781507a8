"""What a test can see of a page: its documented attributes."""

from playwright.sync_api import expect

PATIENCE_MS = 30_000
PLACES = {
    "mine": '[data-side="mine"] [data-stack="{}"]',
    "theirs": '[data-side="theirs"] [data-stack="{}"]',
    "piles": '[data-pile="{}"]',
}


def expect_phase(page, *phases):
    table = page.locator(", ".join(f'[data-phase="{phase}"]' for phase in phases))
    expect(table).to_be_visible(timeout=PATIENCE_MS)


def expect_tops(page, **tops):
    for row, cards in tops.items():
        for number, card in enumerate(cards):
            place = page.locator(PLACES[row].format(number) + "[data-top]")
            if card:
                expect(place).to_have_attribute("data-top", card, timeout=PATIENCE_MS)
            else:
                expect(place).to_have_count(0, timeout=PATIENCE_MS)


def tops_of(view, seat):
    mine, theirs = (
        [stack["up"][-1] if stack["up"] else None for stack in view["sides"][side]["stacks"]]
        for side in (seat, 1 - seat)
    )
    return {"mine": mine, "theirs": theirs, "piles": [pile["top"] for pile in view["piles"]]}
