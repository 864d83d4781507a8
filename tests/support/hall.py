"""What people do at a tournament's page."""

from playwright.sync_api import expect

from spit.server.tournaments.director import TICK_EVERY_MS
from tests.support.positions import A_CARD_EACH


def make(organiser, name="Friday cup"):
    """Goes from the home screen to a tournament's own, and gives its code."""
    page = organiser.visit().page
    page.locator('[data-tile="together"]').click()
    page.locator('[data-tile="tournament"]').click()
    page.locator("#name").fill(name)
    page.locator("main form button").click()
    expect(page.locator("#door .hall-code")).not_to_be_empty()
    return page.locator("#door .hall-code").inner_text().replace(" ", "")


def enter(player, code, name=""):
    page = player.visit(f"join/{code}").page
    if name:
        page.locator("#entry-name").fill(name)
    page.locator("#join-button").click()
    expect(page.locator("#mine")).to_be_visible()
    return player


def confirm(organiser, action):
    organiser.control(action).click()
    organiser.control("sure").click()


def get_key(organiser):
    """Gives the key and its link."""
    page = organiser.page
    page.locator('#start-panel [data-opens="key"]').click()
    organiser.control("make-key").click()
    expect(page.locator("#key-signs")).not_to_be_empty()
    return page.locator("#key-signs").inner_text(), page.locator("#organiser-link").input_value()


def pupil(beside, code, name):
    """Enters someone who opens no page. Gives their browser."""
    context = beside.page.context.browser.new_context()
    context.request.post(
        f"{beside.host.url}api/tournaments/join", data={"code": code, "name": name}
    )
    return context


def pass_time(host, seconds):
    for _ in range(seconds):
        host.advance(TICK_EVERY_MS)
        host.settle()


def tables_in_play(host):
    """The names at each table, by seat."""
    host.settle()
    games = host.call(lambda: [live.stored for live in host.site.tables])
    going = (game for game in games if game.tournament and game.ended_at is None)
    return [[game.occupants[seat].alias for seat in (0, 1)] for game in going]


def deal_short_games(host):
    host.every_start = A_CARD_EACH


def play_games(pairs):
    """Each pair plays a card each, and the first of them wins."""
    for player in (each for pair in pairs for each in pair):
        player.expect_phase("countdown")
    pass_time(pairs[0][0].host, 2)
    for first, second in pairs:
        second.expect_phase("race")
        second.click(second.stack(0))
        first.expect_top(first.pile(1), "7C")
        first.click(first.stack(1))
        first.click(first.stack(0))
        second.expect_phase("over")
