"""Who the replay shows at the table, and how it leads to the coach."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from spit.clock import seconds
from spit.lobby.secret import hashed
from spit.table.messages import Setup
from tests.support.history import played, store_game


def open_replay(player, setup):
    player.page.request.post(f"{player.host.url}me", form={"name": "Asha", "face": "owl"})
    with player.host.site.database.transaction() as db:
        game = store_game(db, hashed(player.secret), played(0), seconds(player.host.clock), setup)
    return player.visit(f"games/{game}").page


def test_it_shows_the_players_face_and_the_rival_of_each_round(arrive):
    player = arrive(path=None)
    player.page.set_viewport_size({"width": 1280, "height": 720})
    page = open_replay(player, Setup(level=1, auto_level=True, round_levels=(1, 8)))
    mine, theirs = (page.locator(f'[data-side="{side}"] .who') for side in ("mine", "theirs"))
    expect(mine.locator(".face use")).to_have_attribute("href", re.compile("#owl"))
    expect(theirs).to_contain_text("Dheeru Computer · 1")
    page.locator("#rounds").select_option(label="Round 3")
    expect(theirs).to_contain_text("Nawab Computer · 8")
    expect(theirs.locator(".face use")).to_have_attribute("href", re.compile("nawab"))
    assert theirs.bounding_box()["x"] >= 12
    expect(player.visit("games").page.locator(".games").last).to_contain_text("Nawab Computer · 8")


def test_on_a_phone_the_marks_lie_apart_and_a_button_leads_to_the_coach(arrive):
    player = arrive("phone", path=None)
    page = open_replay(player, Setup(level=8))
    expect(page.locator("#marks i")).to_have_count(3)
    boxes = [mark.bounding_box() for mark in page.locator("#marks i").all()]
    assert all(one["x"] + one["width"] < other["x"] for one, other in pairwise(boxes))
    expect(player.control("to-coach")).to_be_in_viewport(ratio=1)
    player.control("to-coach").tap()
    expect(page.locator(".moments li").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#coach")).to_be_focused()
