"""Pictures of every screen, for looking at: python -m tests.screenshots [SCREEN-LANGUAGE ...]"""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.host import Host
from tests.support.player import KEEP_SOCKETS, SCREENS, Player, context_options

FOLDER = Path("screenshots")
MID_RACE = """
    seat 0: 2H | 4H 4S | (2S 3S) JC | (5D) 6S | (7D 8D 9D TD) AC; deck 8S 8H 9S
    seat 1: QD | (2D) 9C | KS | (3D 4D) QC | (5C 6C) 7H; deck TS TH TC
    piles: 3C 4C 5S | … JH"""
LAST_CARD = """
    seat 0: 7H | - | - | - | -; deck 8S 8D 2C 3C 4C 5C
    seat 1: (2D) 9C | (3D) TC | JC | QC | -; deck 9S 9D
    piles: AH 2H 3H 4H 5H 9H TH JH QH KH 6H | … 5S"""
WINNING_CARD = """
    seat 0: 7H | - | - | - | -; deck -
    seat 1: (2D) 9C | (3D) TC | JC | QC | -; deck 9S 9D
    piles: - | … 6S
    round 9"""


def tour(player, shoot):
    page = player.page
    player.visit()
    shoot("start")
    player.control("settings").click()
    shoot("settings")
    page.keyboard.press("Escape")
    player.control("tutorial").click()
    player.expect_phase("ready")
    shoot("tutorial")
    player.visit().start(MID_RACE)
    while player.tops("[data-pile]") == ["5S", "JH"]:
        player.host.advance(200)
        player.catch_up()
    page.wait_for_timeout(300)
    shoot("race", animations="allow")
    player.control("pause").click()
    player.expect_phase("paused")
    shoot("paused")
    player.control("resign").click()
    player.control("leave").click()
    player.start(LAST_CARD).stack(0).click()
    player.expect_phase("choose")
    shoot("choose")
    player.pile(0).click()
    player.expect_phase("ready")
    shoot("between")
    player.deck.click()
    player.expect_phase("countdown")
    shoot("countdown")
    page.context.clear_cookies()
    player.visit().start(WINNING_CARD).stack(0).click()
    player.expect_phase("over")
    page.wait_for_timeout(900)
    shoot("won", animations="allow")
    for path in ("rules", "faq", "privacy", "report", "about", "nowhere"):
        player.visit(path)
        shoot(path, full_page=True)
    page.route("**/moves.js", lambda route: route.abort())
    player.visit()
    shoot("failure")


def main(wanted):
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        host, browser = Host(Path(data)), chromium.launch(playwright)
        for name in wanted:
            *words, language = name.removesuffix("-light").split("-")
            options = context_options("-".join(words), language)
            context = browser.new_context(**options, device_scale_factor=1 + options["is_mobile"])
            chosen = json.dumps({"theme": "light", "fourColours": True} if "light" in name else {})
            context.add_init_script(f"{KEEP_SOCKETS} localStorage['spit.settings'] ??= '{chosen}';")
            page = context.new_page()
            page.set_default_timeout(8000)
            page.on("pageerror", lambda error: print(error.stack))

            def shoot(screen, animations="disabled", page=page, name=name, **how):
                page.screenshot(path=FOLDER / f"{name}-{screen}.png", animations=animations, **how)

            tour(Player(page, host), shoot)
            context.close()
        host.stop()


if __name__ == "__main__":
    main(
        sys.argv[1:] or [f"{screen}-{language}" for screen in SCREENS for language in ("en", "hi")]
    )
