"""What two people at their pages do on the way to a game, and in it."""

from playwright.sync_api import expect

from spit.server.play.matchmaker import PAIR_EVERY_MS
from tests.support.positions import A_CARD_EACH


def path_of(link):
    return link.split("/", 3)[3]


def sit_down(host, friend, diagram=None):
    """Gives the invitation's path."""
    path = path_of(host.invite(diagram))
    friend.visit(path).control("accept").click()
    for each in (host, friend):
        each.expect_phase("countdown" if diagram else "ready")
    return path


def befriend(first, second):
    """They play an invitation's game, which `first` wins, and go home. Gives their link's path."""
    path = sit_down(first, second, A_CARD_EACH)
    both_play(first, second)
    win(first, second)
    for each in (first, second):
        each.control("leave").click()
    return path


def call(caller):
    """Calls their only friend, and gives that friend's name."""
    caller.page.locator("[data-friend]").click()
    name = caller.page.locator("[data-friend] bdi").inner_text()
    caller.control("call").click()
    return name


def seek(*players):
    for player in players:
        player.control("quick-match").click()
        expect(player.page.locator("#seek-clock")).not_to_be_empty()


def await_rival(seeker):
    """Gives the button that offers the computer, after a wait. A page has a clock of its own."""
    seeker.host.advance(10_000)
    return seeker.reload().page.locator("#seek-panel .meanwhile")


def match(first, second):
    """Pairs them, and has each play a card. `first` can then win with two more."""
    seek(first, second)
    first.host.next_start = A_CARD_EACH
    first.host.advance(10 * PAIR_EVERY_MS)
    both_play(first, second)


def both_play(first, second):
    for each in (first, second):
        each.expect_phase("countdown")
    first.count_down()
    second.expect_phase("race")
    second.stack(0).click()
    first.expect_top(first.pile(1), "7C")
    first.stack(1).click()
    second.expect_top(second.pile(1), "8H")


def win(first, second):
    first.stack(0).click()
    for each in (first, second):
        expect(each.page.locator("#over-panel")).to_be_visible()


def says(player, selector, text):
    expect(player.page.locator(selector)).to_be_visible()
    expect(player.page.locator(selector)).to_contain_text(text)


def ratings(host):
    with host.site.database.transaction() as db:
        return sorted(round(r) for (r,) in db.exec_driver_sql("SELECT rating FROM players"))
