"""Waiting for a call at a page, and answering it."""

import re

from playwright.sync_api import expect

from spit.server.play.matchmaker import PAIR_EVERY_MS
from tests.support.people import path_of, seek
from tests.support.player import Player

NOTE_BUZZES = """
  window.buzzes = 0;
  navigator.vibrate = (pattern) => (buzzes += pattern[0] === 150);
  Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: true } });"""
"""Counts the vibrations that go with a call's sound."""

_OPEN = "sockets.filter((each) => each.url.includes('/ws/calls') && each.readyState === 1).length"


def open_sockets(player):
    return player.page.evaluate(_OPEN)


def await_sockets(player, count=1):
    player.page.wait_for_function(f"() => {_OPEN} === {count}")
    return player


def await_listening(player):
    """Waits until the server has taken note of the page's socket."""
    await_sockets(player).page.evaluate(
        """() => new Promise((heard) => {
          const socket = sockets.findLast((each) => each.url.includes("/ws/calls"));
          socket.addEventListener("message", () => heard());
          socket.send(JSON.stringify({ type: "sync" }));
        })"""
    )
    return player


def go_home(player):
    player.page.locator(".brand").click()
    expect(player.page.locator("#waiting")).to_be_visible()
    return player


def new_tab(player, path=""):
    return Player(player.page.context.new_page(), player.host).visit(path)


def invite_and_leave(player, path):
    """Gives the invitation's path."""
    invitation = path_of(player.invite())
    await_listening(go_home(player) if path is None else player.visit(path))
    return invitation


def sit(friend, invitation):
    friend.visit(invitation).control("accept").click()
    expect(friend.page.locator("#away-panel")).to_be_visible()
    return friend


def be_matched(stranger):
    """With the one player who is looking already."""
    seek(stranger)
    expect(stranger.page.locator("#seek-detail")).to_contain_text("1 other player")
    stranger.host.advance(10 * PAIR_EVERY_MS)


def banner(player):
    return player.page.locator("#call")


def expect_call(player, title):
    expect(banner(player).locator("b")).to_have_text(title)
    expect(player.page).to_have_title(f"● {title}")


def answer(player, title):
    expect_call(player, title)
    player.control("accept").click()
    expect(player.table).to_have_attribute("data-phase", re.compile("ready|countdown"))
    expect(player.page.locator("body")).to_have_class(re.compile("with-people"))
    expect(banner(player)).to_have_count(0)
    expect(player.page).not_to_have_title(re.compile("●"))
