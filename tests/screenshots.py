"""Pictures of every screen, for looking at: python -m tests.screenshots [SCREEN-LANGUAGE ...]

SPIT_TOUR names one part of tests/support/tour.py, such as getting_faster, to take only that.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.host import Host
from tests.support.player import IN_OUR_HANDS, SCREENS, Player, context_options
from tests.support.tour import tour

FOLDER = Path("screenshots")
MID_FLIGHT_MS = {"race": 300, "won": 900}


def main(wanted):
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        browser = chromium.launch_bare(playwright)
        for name in wanted:
            host = Host(Path(data) / name)
            *words, language = name.removesuffix("-light").split("-")
            options = context_options("-".join(words), language)
            context = browser.new_context(**options, device_scale_factor=1 + options["is_mobile"])
            chosen = json.dumps({"theme": "light", "fourColours": True} if "light" in name else {})
            context.add_init_script(f"{IN_OUR_HANDS} localStorage['spit.settings'] ??= '{chosen}';")
            page = context.new_page()
            page.set_default_timeout(8000)
            page.on("pageerror", lambda error: print(error.stack))

            def shoot(screen, page=page, name=name):
                page.wait_for_timeout(MID_FLIGHT_MS.get(screen, 0))
                animations = "allow" if screen in MID_FLIGHT_MS else "disabled"
                path = FOLDER / f"{name}-{screen}.png"
                page.screenshot(path=path, animations=animations, full_page=True)

            tour(Player(page, host), shoot, os.environ.get("SPIT_TOUR", ""))
            for opened in browser.contexts:
                opened.close()
            host.stop()


if __name__ == "__main__":
    main(
        sys.argv[1:] or [f"{screen}-{language}" for screen in SCREENS for language in ("en", "hi")]
    )
