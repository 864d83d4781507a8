"""Speech keeps up with a fast race, on a screen reader that queues and in the page's own voice."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.listening import listener
from tests.support.people import sit_down
from tests.support.positions import FAST_RACE, RACE

MS_A_MOVE = 500


def race(player):
    """Gives what was heard, and when each card was played."""
    page = player.start(FAST_RACE).page
    page.clock.run_for(1500)
    played_at = []
    for key in "asdfg" * 3:
        page.keyboard.press(key)
        player.catch_up()
        played_at.append(page.evaluate("performance.now()"))
        for _ in range(2):
            page.clock.run_for(MS_A_MOVE // 2)
    assert player.tops("[data-pile]")[0] == "3D"
    for _ in range(20):
        page.clock.run_for(MS_A_MOVE)
    return page.evaluate("heard"), played_at


@pytest.mark.parametrize(("own_voice", "most_ms"), [(False, 2000), (True, 1400)])
@pytest.mark.soak
def test_speech_keeps_up_with_two_cards_a_second(arrive, own_voice, most_ms):
    heard, played_at = race(listener(arrive, ownVoice=own_voice, hints=False))
    piles = [each for each in heard if "Piles" in each["text"]]
    behind_ms = max(
        next(each["begun"] for each in piles if each["sent"] >= at) - at for at in played_at
    )
    queued_ms = max(each["begun"] - each["sent"] for each in heard)
    print(f"Speech was up to {behind_ms:.0f} ms behind. The queue reached {queued_ms:.0f} ms.")
    assert "Piles 3, 5" in piles[-1]["text"]
    assert behind_ms <= most_ms
    assert queued_ms <= 1500
    assert {each["rate"] > 1 for each in heard} == {own_voice}
    stacks = dict(re.findall(r"Stack (\d): (\w+)", " ".join(each["text"] for each in heard)))
    assert stacks == {"1": "empty", "2": "empty", "3": "empty", "4": "empty", "5": "4"}


def test_stacks_that_went_unsaid_are_given_when_both_are_stuck(arrive):
    player = listener(arrive).start(FAST_RACE.replace("4S", "KD"))
    for key in "asdfg" * 3:
        player.page.keyboard.press(key)
        player.catch_up()
    region = player.page.locator("#announcer")
    expect(region).to_contain_text(re.compile("stuck.*Yours: empty, empty, empty, empty, king"))


def test_an_answer_cuts_the_pages_own_voice_short(arrive):
    player = listener(arrive, ownVoice=True).start(RACE)
    for key in "wq":
        player.page.keyboard.press(key)
    last = player.page.evaluate("heard.at(-1)")
    assert (last["text"], last["begun"]) == ("Piles 6, 6.", last["sent"])


def test_a_voice_that_fails_hands_over_to_the_screen_reader(arrive):
    failing = """speechSynthesis.speak = (utterance) =>
      queueMicrotask(() => utterance.onerror?.({ error: "language-unavailable" }));"""
    player = arrive(script=failing, ownVoice=True).start(RACE)
    expect(player.page.locator("#announcer")).to_have_text("Piles 6, 6.")


def test_a_spectator_hears_names_and_nothing_is_called_theirs(arrive, host):
    player = arrive()
    sit_down(player, player.another())
    watcher = arrive(path=f"watch/{list(host.site.tables)[-1].id}")
    watcher.expect_phase("ready")
    region = watcher.page.locator("#announcer")
    far, near = watcher.page.locator(".who-name").all_inner_texts()
    expect(region).to_contain_text(f"{near} holds 26, {far} holds 26. {near}: ")
    watcher.page.keyboard.press("e")
    expect(region).to_contain_text(re.compile(f"^{far}: "))
    assert "Your" not in watcher.page.locator("#board").aria_snapshot()
