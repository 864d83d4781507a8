"""A walk through every screen."""

from tests.support.positions import LAST_CARD, WINNING_CARD

MID_RACE = """
    seat 0: 2H | 4H 4S | (2S 3S) JC | (5D) 6S | (7D 8D 9D TD) AC; deck 8S 8H 9S
    seat 1: QD | (2D) 9C | KS | (3D 4D) QC | (5C 6C) 7H; deck TS TH TC
    piles: 3C 4C 5S | … JH"""


def tour(player, look):
    """Calls `look` with the name of each screen while it shows."""
    page = player.page
    player.visit()
    look("start")
    player.control("settings").click()
    look("settings")
    page.keyboard.press("Escape")
    player.control("tutorial").click()
    player.expect_phase("ready")
    look("tutorial")
    player.visit().start(MID_RACE)
    player.wait_for_their_card()
    look("race")
    player.control("pause").click()
    player.expect_phase("paused")
    look("paused")
    player.control("resign").click()
    player.control("leave").click()
    player.start(LAST_CARD).stack(0).click()
    player.expect_phase("choose")
    look("choose")
    player.pile(0).click()
    player.expect_phase("ready")
    look("between")
    player.deck.click()
    player.expect_phase("countdown")
    look("countdown")
    page.context.clear_cookies()
    player.visit().start(WINNING_CARD).stack(0).click()
    player.expect_phase("over")
    look("won")
    for path in ("rules", "faq", "privacy", "report", "about", "nowhere"):
        player.visit(path)
        look(path)
    page.route("**/moves.js", lambda route: route.abort())
    player.visit()
    look("failure")
