"""The coach's moments: marked in a replay, and tried again as puzzles."""

import pytest
from playwright.sync_api import expect

from spit.records.record import Record, Timed
from spit.records.write import record_text
from spit.rules.actions import Play
from spit.server.workers.accounts import QueuePlace
from tests.support.diagram import position

A_KING_AND_A_JACK = """
    seat 0: (5H) KS | (5S) JH | (5C) AH | (5D) 8H | (8C) 2H; deck 8S 8D
    seat 1: (2D) 6C | 6D | 6H | 6S | 4H; deck 9S 9D
    piles: QH | … 4S"""


def opened(player, seat):
    """The jack was played, where the king would have begun a run of three."""
    diagram = A_KING_AND_A_JACK
    if seat:
        diagram = (
            diagram.replace("seat 0", "seat x").replace("seat 1", "seat 0").replace("x:", "1:")
        )
    text = record_text(Record(position(diagram), (Timed(900, Play(seat, 1, 0)),)))
    file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
    player.visit("replay").page.locator("#file").set_input_files(file)
    player.page.locator("main form button").click()
    if seat:
        player.page.get_by_role("link", name="other side").click()
    return player


@pytest.mark.parametrize("seat", [0, 1])
def test_a_moment_marks_its_cards_plays_its_line_and_is_tried_again(arrive, seat):
    player = opened(arrive(path=None), seat)
    page = player.page
    page.locator(".moments a").click()
    expect(page.locator("#marks i")).to_have_count(1)
    expect(page.locator("#caption")).to_contain_text("king on the queen first, 3 of your face-up")
    assert (player.tops(".hinted"), player.tops(".blamed")) == (["QH", "KS"], ["JH"])
    player.control("better-line").click()
    expect(page.locator('[data-pile][data-top="2H"]')).to_be_visible()

    page.locator(".moments button").click()
    expect(page.locator("#drill-score")).to_have_text("Shed 3 cards")
    player.stack(1).click()
    expect(page.locator("#over-title")).to_contain_text("Not that one")
    page.get_by_role("button", name="Try again").click()
    player.expect_phase("race")
    for stack in (0, 2, 4):
        player.stack(stack).click()
        player.wait(500)
    expect(page.locator("#over-title")).to_have_text("Found it, in 1 s!")
    page.get_by_role("button", name="Back to the replay").click()
    expect(page.locator("#caption")).to_contain_text("With your king")


def test_a_link_that_was_cut_short_says_so(arrive):
    expect(arrive(path="puzzles#eyJyZWNv").page.locator("#notice-panel")).to_be_visible()


@pytest.mark.parametrize("is_lost", [False, True])
def test_in_a_class_the_moments_come_after_the_replay(arrive, monkeypatch, is_lost):
    monkeypatch.setattr(QueuePlace, "has_others_waiting", True)
    player, held = arrive(path=None), []
    page = player.page
    page.route("**/*coach=*", lambda route: held.append(route), times=1)
    with page.expect_request("**/*coach=*"):
        opened(player, 0)
    expect(page.get_by_text("The coach is taking a look")).to_be_visible()
    assert "KS" in player.tops("[data-stack]")
    if is_lost:
        held.pop().abort()
        page.get_by_text("Ask the coach").click()
    else:
        held.pop().continue_()
    page.locator(".moments a").click()
    expect(page.locator("#marks i")).to_have_count(1)
    assert (player.tops(".hinted"), player.tops(".blamed")) == (["QH", "KS"], ["JH"])
