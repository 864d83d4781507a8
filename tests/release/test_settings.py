"""Today's page obeys `spit.settings` as the released page wrote it, with every setting changed."""

import json
import re

from tests.release.pinned import BROWSER, SITE, assert_keeps
from tests.release.watching import PLACES, expect_phase, expect_tops, overhear, tops_of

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


def test_a_new_game_follows_the_choices(visitor):
    page = visitor(settings=STORED)
    heard = overhear(page)
    page.goto("/")
    page.locator('[data-action="play-computer"]').click()
    expect_phase(page, "countdown", "race")  # with no click on the deck
    assert_keeps(heard["welcome"]["setup"], {"level": 6, "rounds": 3, "rules": CHOSEN["rules"]})
    assert_keeps(heard["options"], {"turn_by_hand": True, "relaxed": True})
    first, last = (page.locator(PLACES["mine"].format(n)).bounding_box()["x"] for n in (0, 3))
    assert first > last, "the left-handed layout"
    ink = page.locator("body").evaluate("body => getComputedStyle(body).color")
    assert max(map(int, re.findall(r"\d+", ink)[:3])) < 100, "the light theme has dark text"


def test_the_players_own_mix_of_rules_is_remembered(visitor, controls):
    page = visitor(settings=STORED)
    heard = overhear(page)
    page.goto("/")
    controls.choose_own_rules(page)
    page.locator('[data-action="play-computer"]').click()
    page.locator('[data-side="mine"] [data-top]').first.wait_for()
    assert heard["welcome"]["setup"]["rules"] == CHOSEN["ownRules"]


def test_a_stored_game_resumes_in_the_page_and_obeys_a_changed_key(visitor):
    game = SITE["unfinished"]["computer"]
    page = visitor(game["seats"][0]["player"], settings=STORED)
    page.goto("/")
    page.locator('[data-action="resume"]').click()
    expect_phase(page, "race")
    expect_tops(page, **tops_of(game["view"], 0))
    page.keyboard.press(CHOSEN["keys"]["pause"])
    expect_phase(page, "paused")


def test_two_on_one_screen_keep_their_seating_and_keys(visitor, controls):
    player, seatings = SITE["unfinished"]["shared"]["seats"][0]["player"], []
    for settings in (None, STORED):
        page = visitor(player, settings=settings)
        page.goto("/")
        expect_phase(page, "paused")
        seatings.append(controls.is_face_to_face(page))
        if settings is None:
            page.close()
    assert seatings == [True, False]
    controls.open_the_settings(page)
    assert keys_shown(page, controls, CHOSEN["sharedKeys"]) == labels(CHOSEN["sharedKeys"])
