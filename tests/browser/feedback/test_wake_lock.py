"""A player who waits has their screen kept on, or is told that it is not."""

import pytest
from playwright.sync_api import expect

from tests.support.hall import enter, make

# An imitation of Safari, which gives a page its first lock only during a tap.
AS_ON_AN_IPHONE = """window.locks = new Set();
  navigator.wakeLock.request = async () => {
    const isTap = ["click", "pointerup", "touchend"].includes(window.event?.type);
    if (window.savesPower || !(window.hadLock || isTap)) {
      throw new DOMException("", "NotAllowedError");
    }
    const lock = { release: () => locks.delete(lock) && lock.onrelease?.() };
    window.hadLock = locks.add(lock);
    return lock;
  };"""


@pytest.fixture
def pupil(arrive):
    organiser = arrive(path=None, script=AS_ON_AN_IPHONE)
    code = make(organiser)
    expect(note_on(organiser)).to_have_count(0)
    pupil = enter(arrive("phone", path=None, script=AS_ON_AN_IPHONE), code, "Asha").reload()
    expect(pupil.page.locator("#mine")).to_be_visible()
    return pupil


def note_on(player):
    return player.page.locator(".wake-note:visible")


def test_a_refused_lock_is_asked_for_again_at_the_next_tap(pupil):
    page = pupil.page
    for _ in ("refused", "taken back by the system"):
        expect(note_on(pupil)).to_have_text("Tap anywhere to keep the screen on.")
        page.locator("#hall-title").tap()
        expect(note_on(pupil)).to_have_count(0)
        assert page.evaluate("locks.size") == 1
        page.evaluate("hadLock = false; locks.forEach((lock) => lock.release())")
    page.evaluate("savesPower = true")
    page.locator("#hall-title").tap()
    expect(note_on(pupil)).to_contain_text("Don’t let your screen lock")


@pytest.mark.parametrize("control", ["play-friend", "quick-match"])
def test_over_plain_http_there_is_no_lock_and_the_player_is_told(arrive, host, control):
    player = arrive("phone", path=None).visit(url=f"http://spit.test:{host.port}/")
    player.control(control).click()
    expect(note_on(player)).to_contain_text("Don’t let your screen lock")
