"""Today's page obeys `spit.settings` as the released page wrote it, with every setting changed."""

import json
import re

from tests.release.pinned import BROWSER, assert_keeps
from tests.release.watching import PLACES

STORED = BROWSER["settings"]
CHOSEN = json.loads(STORED)
IN_THE_SETTINGS = set(CHOSEN) - {"level", "short", "rules", "ownRules", "faceToFace"}
IN_THE_SETTINGS -= {"keys", "sharedKeys"}


def keys_shown(page, controls, actions):
    return {action: controls.key_shown(page, action) for action in actions}


def labels(keys):
    return {action: re.sub("^(Key|Digit)", "", code) for action, code in keys.items()}


def test_the_settings_show_every_choice_and_key(visitor, controls):
    page = visitor(settings=STORED)
    page.goto("/")
    controls.open_the_settings(page)
    shown = {name: controls.setting(page, name) for name in IN_THE_SETTINGS}
    assert shown == {name: CHOSEN[name] for name in IN_THE_SETTINGS}
    assert keys_shown(page, controls, CHOSEN["keys"]) == labels(CHOSEN["keys"])


def test_a_new_game_follows_the_choices(visitor, controls):
    page = visitor(settings=STORED)
    page.goto("/")
    setup = controls.play_the_computer(page)
    assert_keeps(setup, {"level": 6, "rounds": 3, "rules": CHOSEN["rules"]})
    first, last = (page.locator(PLACES["mine"].format(n)).bounding_box()["x"] for n in (0, 3))
    assert first > last, "the left-handed layout"
    ink = page.locator("body").evaluate("body => getComputedStyle(body).color")
    assert max(map(int, re.findall(r"\d+", ink)[:3])) < 100, "the light theme has dark text"


def test_the_players_own_mix_of_rules_is_remembered(visitor, controls):
    page = visitor(settings=STORED)
    page.goto("/")
    controls.choose_own_rules(page)
    assert controls.play_the_computer(page)["rules"] == CHOSEN["ownRules"]


def test_two_at_one_keyboard_keep_their_keys(visitor, controls):
    page = visitor(settings=STORED)
    page.goto("/")
    controls.share_a_keyboard(page)
    page.locator("[data-phase]").wait_for()
    controls.open_the_settings(page)
    assert keys_shown(page, controls, CHOSEN["sharedKeys"]) == labels(CHOSEN["sharedKeys"])
